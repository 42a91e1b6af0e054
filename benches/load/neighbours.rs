//! What one room's heaviest requests do to another room, and to the server's memory.

use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{net::SocketAddr, thread};

use crate::client::Client;
use crate::http::Routes;
use crate::millis;
use crate::mischief::wide_gradebook;
use crate::process::{Process, scratch};

const THINKING: Duration = Duration::from_millis(10);
/// Each honest measure goes on for at least this long, or until the trouble ends.
const LEAST_TIME: Duration = Duration::from_secs(6);

/// Sends many requests without waiting, and returns the last reply.
pub fn pipeline(client: &mut Client, requests: impl Iterator<Item = String>) -> Vec<String> {
    let requests: Vec<_> = requests.collect();
    let mut last = Vec::new();
    for burst in requests.chunks(200) {
        client.send(&burst.join("\n"));
        for request in burst {
            last = client.try_reply().unwrap();
            assert_ne!(last[0], "ERR", "{request}: {last:?}");
        }
    }
    last
}

/// A room of 2,000 students with long names. Returns its host, its routes and a student's token.
fn large_room(server: &Process, rounds: usize) -> (Client, Routes, String) {
    let (mut host, code, key) = Client::for_load(server.address).host();
    let seats = (0..2000).map(|n| format!("SEAT {n} P{n} {}", "Name".repeat(25)));
    let token = pipeline(&mut host, seats).remove(2);
    pipeline(&mut host, (0..rounds).flat_map(|_| ["START RWX".into(), "END".into()]));
    (host, Routes { web: server.web.unwrap(), code, key }, token)
}

pub fn waits() {
    let folder = scratch();
    let start = || Process::rwx(folder.path(), "warn", "--rooms-per-minute 100000");
    let server = start();
    // Four rooms with 45,000 `VOID`s each make a file of about 13 MiB.
    let voided: Vec<_> = (0..4).map(|_| large_room(&server, 200)).collect();
    let voided: Vec<_> = thread::scope(|scope| {
        let fill = |(mut host, routes, token): (Client, Routes, String)| {
            scope.spawn(move || {
                pipeline(&mut host, (0..45_000).map(|n| format!("VOID {}", n % 200 + 1)));
                (routes, token)
            })
        };
        voided
            .into_iter()
            .map(fill)
            .collect::<Vec<_>>()
            .into_iter()
            .map(|room| room.join().unwrap())
            .collect()
    });
    server.stop();
    let file_mib = std::fs::metadata(folder.path().join("rwx.db")).unwrap().len() >> 20;
    println!("beside a data file of {file_mib} MiB:");

    let server = start();
    let address = server.address;
    let web = server.web.unwrap();
    let with_token = Routes { web, key: voided[0].1.clone(), ..voided[0].0.clone() };
    beside("loading four rooms of 45,000 VOIDs", &server, 4, |n| {
        Client::for_load(address).resume(&voided[n].0.key);
    });
    beside("500 downloads with a student's token", &server, 500, |_| {
        assert!(with_token.ask("grades.csv", b"").unwrap().starts_with(b"HTTP/1.1 401"));
    });
    beside("50 downloads with a large room's key", &server, 50, |_| {
        Routes { web, ..voided[0].0.clone() }.ask("grades.csv", b"").unwrap();
    });
    beside("deleting 100 rooms", &server, 100, |_| {
        let (mut host, code, _) = Client::for_load(address).host();
        host.request(&format!("DELETE {code}"), "OK");
    });
    beside("5,000 VOIDs in a large room", &server, 1, |_| {
        let mut host = Client::for_load(address).resume(&voided[1].0.key);
        pipeline(&mut host, (0..5000).map(|n| format!("VOID {}", n % 200 + 1)));
    });
    beside("deleting the four large rooms", &server, 4, |n| {
        let mut host = Client::for_load(address).resume(&voided[n].0.key);
        host.request(&format!("DELETE {}", voided[n].0.code), "OK");
    });
}

/// Runs `trouble` on this many threads at once, while an honest room guesses and downloads.
pub fn beside(name: &str, server: &Process, threads: usize, trouble: impl Fn(usize) + Sync) {
    let (mut host, code, key) = Client::for_load(server.address).host();
    host.request("START DURDLE 8 OWN GAMES 1000", "OK");
    let routes = Routes { web: server.web.unwrap(), code: code.clone(), key };
    let is_over = &AtomicBool::new(false);
    let began = Instant::now();
    thread::scope(|scope| {
        let guesses = scope.spawn(|| guess_times(server.address, &code, is_over));
        let downloads = scope.spawn(|| {
            timed(is_over, || {
                assert!(routes.ask("grades.csv", b"").unwrap().starts_with(b"HTTP/1.1 200"))
            })
        });
        let trouble = &trouble;
        let troubles: Vec<_> = (0..threads).map(|n| scope.spawn(move || trouble(n))).collect();
        troubles.into_iter().for_each(|thread| thread.join().unwrap());
        let took = millis(began);
        thread::sleep(LEAST_TIME.saturating_sub(began.elapsed()));
        is_over.store(true, Relaxed);
        let guesses = guesses.join().unwrap();
        let downloads = downloads.join().unwrap();
        println!(
            "{name} ({took:.0} ms): a guess takes {:.1} ms at the 99th percentile and {:.1} at most; a download {:.1} at most",
            guesses[guesses.len() * 99 / 100],
            guesses[guesses.len() - 1],
            downloads[downloads.len() - 1]
        );
    });
}

fn guess_times(address: SocketAddr, code: &str, is_over: &AtomicBool) -> Vec<f64> {
    let mut player = Client::for_load(address);
    player.request(&format!("JOIN {code} Ann"), "JOINED");
    timed(is_over, || {
        if player.try_request("GUESS qqqqqqqq").unwrap()[0] != "HINT" {
            player.request("AGAIN Y", "GAME");
        }
    })
}

/// How long each request took, in milliseconds and in order of length.
fn timed(is_over: &AtomicBool, mut request: impl FnMut()) -> Vec<f64> {
    let mut times = Vec::new();
    while !is_over.load(Relaxed) {
        let sent = Instant::now();
        request();
        times.push(millis(sent));
        thread::sleep(THINKING);
    }
    times.sort_by(f64::total_cmp);
    times
}

pub fn memory() {
    let folder = scratch();
    let server = Process::rwx(folder.path(), "warn", "");
    let rooms: Vec<_> = (0..3).map(|_| large_room(&server, 95).1).collect();
    let report =
        |what: &str| println!("{what}: {:.0} MiB at the peak so far", server.peak_kib() / 1024.0);
    report("three rooms of 2,000 seats");

    let answer =
        rooms[0].ask("filled-gradebook?column=Codes", wide_gradebook().as_bytes()).unwrap();
    assert!(answer.starts_with(b"HTTP/1.1 200"));
    report(&format!(
        "a gradebook of 992 columns and 100,000 blank rows, answered with {} KB",
        answer.len() / 1000
    ));

    let almost_all = vec![b'a'; (1 << 20) - 1];
    let keyless = Routes { key: String::new(), ..rooms[0].clone() };
    let mut held = Vec::new();
    for (whose, routes) in [("no key", &keyless), ("the key", &rooms[0])] {
        thread::scope(|scope| {
            let uploads: Vec<_> = (0..1000)
                .map(|_| scope.spawn(|| routes.begin("class-list", 1 << 20, &almost_all)))
                .collect();
            held.extend(uploads.into_iter().filter_map(|upload| upload.join().unwrap().ok()));
        });
        report(&format!("1,000 unfinished uploads with {whose}"));
    }

    let mut unread: Vec<_> =
        (0..63).map(|n| rooms[n % 3].begin("results.csv", 0, b"").unwrap()).collect();
    // The first byte shows that a response has been made, or that its connection had to give way.
    unread.iter_mut().for_each(|download| drop(download.read(&mut [0])));
    let (_host, code, key) = Client::for_load(server.address).host();
    let honest = Routes { code, key, ..keyless };
    assert!(honest.ask("grades.csv", b"").unwrap().starts_with(b"HTTP/1.1 200"));
    report("63 unread downloads of 30 MiB, and another teacher's that succeeds");
}
