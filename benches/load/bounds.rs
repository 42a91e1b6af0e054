//! The most that a host or a group can cost the server.

use std::time::Instant;

use crate::client::Client;
use crate::http::Routes;
use crate::millis;
use crate::neighbours::{beside, pipeline};
use crate::process::{Process, scratch};

pub fn run() {
    for measure in [workbooks, idle_seats, groups, deletion] {
        let folder = scratch();
        let server = Process::rwx(folder.path(), "warn", "--rooms-per-minute 100000");
        measure(&server);
        let file_mib = std::fs::metadata(folder.path().join("rwx.db")).unwrap().len() >> 20;
        println!("  peak memory {:.0} MiB, data file {file_mib} MiB", server.peak_kib() / 1024.0);
    }
}

fn workbooks(server: &Process) {
    let (_host, code, key) = Client::for_load(server.address).host();
    let routes = Routes { web: server.web.unwrap(), code, key };
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/lists/oversized");
    for file in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let start = Instant::now();
        let answer = routes.ask("class-list", &std::fs::read(file.path()).unwrap()).unwrap();
        assert!(String::from_utf8_lossy(&answer).contains("too much memory or time"));
        println!("{} is refused in {:.0} ms", file.file_name().display(), millis(start));
    }
}

fn idle_seats(server: &Process) {
    let room = |_| {
        let (mut host, ..) = Client::for_load(server.address).host();
        pipeline(&mut host, (0..50).map(|_| "ASSIGN RWX TIME 7d".into()));
        pipeline(&mut host, (0..2000).map(|n| format!("SEAT {n} P{n} Lee")));
        host
    };
    let hosts: Vec<_> = (0..7).map(room).collect();
    println!("{} rooms, each with 50 assignments and then 2,000 seats", hosts.len());
}

/// Each group adds words until it is refused, since words take the most memory for their size.
fn groups(server: &Process) {
    let word = |n: usize| {
        String::from_iter(format!("{n:04}").bytes().map(|d| char::from(d + b'a' - b'0')))
    };
    let list = Vec::from_iter((0..90).map(word)).join(" ");
    let mut founders = Vec::new();
    loop {
        let mut founder = Client::for_load(server.address);
        if founder.try_request("GROUP Ann").unwrap()[0] == "ERR" {
            break;
        }
        let requests = [format!("WORDS ADD {list}"), "WORDS CLEAR".into()];
        let mut requests = requests.iter().cycle().take(10_000);
        assert!(requests.any(|request| founder.try_request(request).unwrap()[0] == "ERR"));
        founders.push(founder);
    }
    Client::for_load(server.address).host().0.request("START RWX", "OK");
    println!("{} groups have filled their share, and a class still starts", founders.len());
}

fn deletion(server: &Process) {
    let room = |_| {
        let (mut host, code, key) = Client::for_load(server.address).host();
        pipeline(&mut host, (0..600).map(|n| format!("SEAT {n} P{n} Lee")));
        let rounds = (0..500).flat_map(|_| ["START DURDLE 8 GAMES 1000".into(), "END".into()]);
        pipeline(&mut host, rounds);
        (code, key)
    };
    let rooms: Vec<_> = (0..40).map(room).collect();
    let (code, key) = &rooms[20];
    let host = Client::for_load(server.address).resume(key);
    let host = std::sync::Mutex::new(host);
    beside("deleting one room of 40", server, 1, |_| {
        host.lock().unwrap().request(&format!("DELETE {code}"), "OK DELETE");
    });
}
