//! Rooms: starting a round, durable guesses, large rooms, and a file full of old ones.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{path::Path, thread};

use crate::client::{Client, connect_for_load};
use crate::crowd::{self, Outcome};
use crate::process::{Process, scratch};
use crate::strategy::Racer;
use crate::{interleaved, median, millis, spread, teams};

pub const RUN_TIME: Duration = Duration::from_secs(3);

/// A new room's host and code, and this many players in it.
pub fn class(server: &Process, size: usize) -> (Client, String, Vec<Client>) {
    let (host, code, _) = Client::for_load(server.address).host();
    let mut players: Vec<_> = (0..size).map(|_| Client::for_load(server.address)).collect();
    (0..).zip(&mut players).for_each(|(n, player)| player.send(&format!("JOIN {code} p{n}")));
    players.iter_mut().for_each(|player| assert_eq!(player.try_fields().unwrap()[0], "JOINED"));
    (host, code, players)
}

fn await_round(players: &mut [Client]) {
    players
        .iter_mut()
        .for_each(|player| assert_eq!(player.try_fields().unwrap()[..2], ["EVENT", "ROUND"]));
}

pub fn start_fan_out() {
    let runs = interleaved(&[2000], |&size| {
        let folder = scratch();
        let server = Process::rwx(folder.path(), "warn", "");
        let (mut host, _, mut players) = class(&server, size);
        host.request("PING", "PONG");
        let start = Instant::now();
        host.send("START RWX OWN");
        await_round(&mut players);
        millis(start)
    });
    let [_, middle, worst] = spread(runs.concat());
    println!(
        "START until the last of 2000 players has the event: {middle:.1} ms (worst {worst:.1})"
    );
}

/// A room's players guess flat out. Also returns the server's CPU time.
fn race(size: usize, has_projectors: bool) -> (Outcome, f64) {
    let folder = scratch();
    let server = Process::rwx(folder.path(), "warn", "");
    let (mut host, code, mut players) = class(&server, size);
    host.request("START RWX OWN GAMES 1000", "OK");
    await_round(&mut players);
    let racers = players.into_iter().map(|player| (player.into_stream(), Racer::new())).collect();

    let play = || crowd::play(racers, RUN_TIME);
    let (outcome, cpu) = cpu_during(&server, has_projectors.then_some(&code), play);
    let on_board: u64 = host.list("BOARD").iter().map(|row| row[4].parse::<u64>().unwrap()).sum();
    assert_eq!(on_board, outcome.counted);
    (outcome, cpu)
}

/// Plays, and also returns the server's CPU time. With a room's code, its projector page polls meanwhile, and a
/// `SCREEN` of it is open.
pub fn cpu_during<T>(server: &Process, room: Option<&str>, play: impl FnOnce() -> T) -> (T, f64) {
    let measure = || {
        let cpu_before = server.cpu_micros();
        (play(), server.cpu_micros() - cpu_before)
    };
    let Some(code) = room else { return measure() };
    let mut screen = Client::for_load(server.address);
    screen.request(&format!("SCREEN {code}"), "OK SCREEN");
    let screen = screen.into_stream();
    let (playing, finished) = mpsc::channel::<()>();
    let web = server.web.unwrap();
    thread::scope(|scope| {
        scope.spawn(|| io::copy(&mut &screen, &mut io::sink()));
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(400))
                == Err(RecvTimeoutError::Timeout)
            {
                fetch(web, &format!("/room/{code}/board.json"));
            }
        });
        let measured = measure();
        drop(playing);
        screen.shutdown(Shutdown::Both).unwrap();
        measured
    })
}

fn fetch(web: SocketAddr, path: &str) {
    let mut stream = connect_for_load(web).unwrap();
    let mut response = String::new();
    write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    assert!(response.starts_with("HTTP/1.0 200"));
}

/// One row, committed as the server commits, with nothing else going on.
fn commit_millis() -> f64 {
    let folder = scratch();
    let db = rusqlite::Connection::open(folder.path().join("probe.db")).unwrap();
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")
        .unwrap();
    median((0..200).map(|n| {
        let start = Instant::now();
        db.execute("INSERT INTO t VALUES (?)", [n]).unwrap();
        millis(start)
    }))
}

pub fn durable_latency() {
    let runs = interleaved(&[300], |&size| {
        let (outcome, _) = race(size, false);
        let at = |quantile| outcome.latency_micros.value_at_quantile(quantile) as f64 / 1e3;
        [outcome.counted as f64 / outcome.seconds, at(0.5), at(0.99), commit_millis()]
    });
    let [rate, p50, p99, commit] =
        [0, 1, 2, 3].map(|figure| median(runs[0].iter().map(|run| run[figure])));
    println!(
        "300 players flat out: {rate:.0} durable guesses/s, median {p50:.1} ms, 99th percentile {p99:.1} ms"
    );
    println!("one commit on this disk: {commit:.2} ms");
}

pub fn cpu_by_room_size() {
    let each_alone = |&size: &usize| {
        let (outcome, cpu) = race(size, true);
        cpu / outcome.counted as f64
    };
    for (what, runs) in [
        ("a guess", interleaved(&[200, 2000], each_alone)),
        ("a team's guess", interleaved(&[200, 2000], |&size| teams::cpu_for_a_guess(size))),
    ] {
        let [small, large] = [0, 1].map(|size| median(runs[size].iter().copied()));
        let ratio = large / small;
        println!(
            "CPU for {what}: {small:.1} µs among 200, {large:.1} µs among 2000, ratio {ratio:.2}"
        );
    }
}

/// Fills a data file with rooms in which 30 players each took five guesses. Returns their keys.
fn archive(folder: &Path, rooms: usize) -> Vec<String> {
    const THREADS: usize = 50;
    let server = Process::rwx(folder, "warn", "--rooms-per-minute 100000");
    let lesson = |_| {
        let (mut host, code, key) = Client::for_load(server.address).host();
        host.request("START RWX SECRET 123", "OK");
        for n in 0..30 {
            let mut client = Client::for_load(server.address);
            client.send(&format!("JOIN {code} p{n}\n456\n789\n012\n321\n123"));
            let words = [(); 6].map(|()| client.try_reply().unwrap().remove(0));
            assert_eq!(words, ["JOINED", "HINT", "HINT", "HINT", "HINT", "WIN"]);
        }
        key
    };
    let keys = thread::scope(|scope| {
        let threads = [(); THREADS]
            .map(|()| scope.spawn(|| (0..rooms / THREADS).map(lesson).collect::<Vec<_>>()));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    server.stop();
    keys
}

pub fn old_rooms() {
    let archives = [100, 1000].map(|rooms| {
        let folder = scratch();
        (archive(folder.path(), rooms), folder)
    });
    let runs = interleaved(&archives, |(keys, folder)| {
        let start_up = || {
            let start = Instant::now();
            (Process::rwx(folder.path(), "warn", ""), millis(start))
        };
        let (server, after_stop) = start_up();
        let load = median(keys.iter().step_by(keys.len() / 20).map(|key| {
            let mut host = Client::for_load(server.address);
            let start = Instant::now();
            host.request(&format!("RESUME {key}"), "RESUMED");
            millis(start)
        }));
        drop(server);
        let (server, after_kill) = start_up();
        server.stop();
        [after_stop, load, after_kill]
    });
    for (figure, name) in
        ["start-up", "loading one room", "start-up after kill -9"].into_iter().enumerate()
    {
        let [few, many] = [0, 1].map(|size| median(runs[size].iter().map(|run| run[figure])));
        println!(
            "{name}: {few:.2} ms with 100 old rooms, {many:.2} ms with 1000, ratio {:.2}",
            many / few
        );
    }
}
