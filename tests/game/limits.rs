//! The server keeps running: crowds, hostile clients, and stopping.

use std::io::{ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{thread, time::Duration};

#[cfg(unix)]
use crate::common::RWX;
use crate::common::{Client, Home, Server, allow_many_sockets};

#[test]
fn a_crowd_is_greeted_up_to_1024_from_one_address() {
    allow_many_sockets();
    let server = Server::start("--secret 123");
    let mut crowd: Vec<_> = (0..1024).map(|_| Client::connect(server.address)).collect();
    crowd.iter_mut().for_each(|client| drop(client.expect("GAME RWX")));
    let mut extra = Client::connect(server.address);
    extra.expect("BYE FULL");
    extra.expect_close();
    // Each has a game of its own.
    crowd.iter_mut().step_by(2).for_each(|client| drop(client.ask("132", "HINT RXX")));
    for (index, client) in crowd.iter_mut().enumerate() {
        client.ask("123", ["WIN 2", "WIN 1"][index % 2]);
    }
}

#[test]
fn a_slot_comes_back_when_its_client_vanishes() {
    let mut server = Server::start("--max-connections 2");
    let logs = server.logs();
    let _first = server.client();
    let second = server.client();
    Client::connect(server.address).expect("BYE FULL");
    socket2::SockRef::from(second.socket()).set_linger(Some(Duration::ZERO)).unwrap();
    drop(second);
    logs.find("disconnected");
    server.client().ask("PING", "PONG");
}

#[cfg(unix)]
#[test]
fn with_few_descriptors_everyone_still_gets_an_answer() {
    allow_many_sockets();
    let home = Home::new();
    let mut command = home.command("sh");
    command.args(["-c", "ulimit -Sn 40; ulimit -Hn 128; exec \"$0\" --listen 127.0.0.1:0", RWX]);
    let server = Server::spawn(&home, command);
    let mut crowd: Vec<_> = (0..300).map(|_| Client::connect(server.address)).collect();
    let answers: Vec<_> = crowd.iter_mut().map(Client::line).collect();
    let count = |start| answers.iter().filter(|line| line.starts_with(start)).count();
    assert!((41..128).contains(&count("GAME")), "the soft limit is raised, the hard one kept");
    assert_eq!(count("GAME") + count("BYE FULL"), 300);
}

#[test]
fn the_line_limit_is_512_bytes_and_fires_once() {
    let server = Server::start("");
    let mut client = server.client();
    client.ask(&format!("{}{:512}", "\0".repeat(600), "PING"), "PONG");
    client.ask(&format!("{:513}", "PING"), "ERR TOO_LONG");
    client.send_bytes(&vec![b'a'; 4 << 20]);
    client.expect("ERR TOO_LONG");
    client.ask("QUIT\nPING", "PONG");
    client.ask(&format!("POST /{} HTTP/1.1\r\nPING", "a".repeat(600)), "BYE PROTOCOL");
}

#[test]
fn an_endless_telnet_subnegotiation_does_not_swallow_the_session() {
    let server = Server::start("");
    let mut client = server.client();
    client.send_bytes(b"\xff\xfa");
    client.ask(&"a".repeat(600), "ERR BAD_LINE");
    client.ask("PING", "PONG");
}

#[test]
fn a_client_that_never_reads_is_held_back_and_then_dropped() {
    let mut server = Server::start("--idle-timeout 1");
    let logs = server.logs();
    let hog = server.client();
    let requests = "HELP\n".repeat(100_000);
    hog.socket().set_nonblocking(true).unwrap();
    if let Err(error) = hog.socket().write_all(requests.as_bytes()) {
        assert_eq!(error.kind(), ErrorKind::WouldBlock);
    }
    // A server that went on reading, and so buffering, would reach the end and say IDLE.
    assert!(logs.find("disconnected").contains("SLOW"));
}

#[test]
fn a_flood_is_answered_in_full_and_holds_nobody_up() {
    let home = Home::new();
    let mut command = home.rwx("--listen 127.0.0.1:0");
    command.env("TOKIO_WORKER_THREADS", "1");
    let server = Server::spawn(&home, command);
    let mut flooder = server.client();
    let mut socket = flooder.socket().try_clone().unwrap();
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            let bursts = (0..100_000).take_while(|_| !done.load(Ordering::SeqCst));
            let sent = bursts.map(|_| socket.write_all(&b"PING\n".repeat(1000)).unwrap()).count();
            socket.shutdown(std::net::Shutdown::Write).unwrap();
            sent
        });
        flooder.expect("PONG");
        let reader = scope.spawn(|| std::iter::from_fn(|| flooder.try_line().unwrap()).count());
        let mut honest = server.client();
        (0..20).for_each(|_| drop(honest.ask("PING", "PONG")));
        assert!(!writer.is_finished());
        done.store(true, Ordering::SeqCst);
        assert_eq!(writer.join().unwrap() * 1000, reader.join().unwrap() + 1);
    });
}

#[test]
fn a_flood_with_no_request_in_it_counts_as_silence() {
    let server = Server::start("--idle-timeout 1");
    let mut flooder = server.client();
    let mut socket = flooder.socket().try_clone().unwrap();
    thread::scope(|scope| {
        let writer = scope.spawn(|| (0..100_000).any(|_| socket.write_all(&[0; 1 << 16]).is_err()));
        flooder.expect("BYE IDLE");
        assert!(writer.join().unwrap(), "the flood ended before the server stopped it");
    });
}

#[test]
fn the_goodbye_survives_unread_input() {
    let server = Server::start("");
    for _ in 0..20 {
        let mut client = server.client();
        client.ask(&format!("QUIT\n{}", "PING\n".repeat(5000)), "BYE QUIT");
        client.expect_close();
    }
}

#[test]
fn input_carries_on_past_an_urgent_mark() {
    let server = Server::start("");
    let mut client = server.client();
    // The long line keeps the server busy until everything after it has arrived.
    client.send(&"a".repeat(50_000));
    socket2::SockRef::from(client.socket()).send_out_of_band(b"PI\xff").unwrap();
    client.send_bytes(b"\xf2NG\r\n");
    client.expect("ERR TOO_LONG");
    client.expect("PONG");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_says_goodbye_to_all_and_exits_with_0() {
    for signal in ["INT", "TERM", "HUP"] {
        // Whoever runs the tests may be ignoring SIGHUP, and the server would inherit that.
        let home = Home::new();
        let mut command = home.command("env");
        command.args(["--default-signal=HUP", RWX, "--listen", "127.0.0.1:0"]);
        let mut server = Server::spawn(&home, command);
        let mut clients: Vec<_> = (0..30).map(|_| server.client()).collect();
        let mut never_reads = server.client();
        never_reads.send(&"HELP\n".repeat(5000));
        assert_eq!(server.stop(signal).code(), Some(0));
        for client in &mut clients {
            client.expect("BYE SHUTDOWN");
            client.expect_close();
        }
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_the_server_outlives_its_terminal() {
    let home = Home::new();
    let mut command = home.command("nohup");
    command.args([RWX, "--listen", "127.0.0.1:0", "--idle-timeout", "1"]);
    let server = Server::spawn(&home, command);
    server.signal("HUP");
    server.client().expect("BYE IDLE");
}
