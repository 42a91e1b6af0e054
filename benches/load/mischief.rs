//! Clients that make bad neighbours.

use std::io::{self, Read, Write};
use std::{net::SocketAddr, thread, time::Duration};

use crate::client::{Client, connect};

/// An honest room, and the token of a seat in it.
pub struct Target {
    pub address: SocketAddr,
    pub code: String,
    pub token: String,
}

/// One short spell of bad behaviour.
type Mischief = fn(&Target) -> io::Result<()>;

pub const MISCHIEF: [Mischief; 11] = [
    // Never reads.
    |&Target { address, .. }| {
        let mut stream = connect(address)?;
        stream.set_write_timeout(Some(Duration::from_secs(2)))?;
        (0..10_000).try_for_each(|_| stream.write_all(&b"HELP\n".repeat(200)))
    },
    // Floods.
    |&Target { address, .. }| {
        let mut client = Client::greeted(address)?;
        (0..20).try_for_each(|_| {
            client.send(&"GIVEUP\ny\n".repeat(250))?;
            (0..500).try_for_each(|_| client.line().map(drop))
        })
    },
    // Sends an endless line.
    |&Target { address, .. }| connect(address)?.write_all(&vec![b'a'; 1 << 20]),
    // Drips.
    |&Target { address, .. }| {
        let mut stream = connect(address)?;
        b"\xff\xfd\x06GUESS 123\r\0".iter().try_for_each(|byte| {
            thread::sleep(Duration::from_millis(20));
            stream.write_all(&[*byte])
        })?;
        stream.read(&mut [0; 512]).map(drop)
    },
    // Reconnects in a storm, all for one seat.
    |&Target { address, ref token, .. }| {
        let storm = (0..200).map(|_| Client::greeted(address)).collect::<io::Result<Vec<_>>>()?;
        storm.into_iter().try_for_each(|mut client| client.send(&format!("RESUME {token}")))
    },
    // Vanishes in the middle of requests.
    |&Target { address, ref token, .. }| {
        Client::greeted(address)?.send(&format!("GIVEUP\nREVIEW\nRESUME {token}\nBOARD\nGUE"))
    },
    // Takes seat after seat.
    |target| {
        let mut client = Client::greeted(target.address)?;
        (0..10).try_for_each(|_| {
            client.ask(&format!("JOIN {} x{}", target.code, rand::random::<u32>()))?;
            client.ask("LEAVE").map(drop)
        })
    },
    // Opens room after room.
    |target| {
        let mut client = Client::greeted(target.address)?;
        (0..10).try_for_each(|_| client.ask("HOST").and_then(|_| client.ask("LEAVE")).map(drop))
    },
    // Tries to fill the disk with rounds for absent students.
    |target| {
        let mut client = Client::greeted(target.address)?;
        client.ask("HOST")?;
        (0..1000).try_for_each(|n| {
            let requests = [&format!("SEAT {n} Ann Lee"), "START RWX OWN", "END"];
            requests.iter().try_for_each(|request| client.ask(request).map(drop))
        })
    },
    |target| loop_suggest(target.address, |turn| turn < 20),
    |target| loop_review(target.address, |turn| turn < 20),
];

/// Asks for advice in a Durdle game of 999 guesses that have told next to nothing.
pub fn loop_suggest(address: SocketAddr, goes_on: impl Fn(usize) -> bool) -> io::Result<()> {
    let mut client = Client::greeted(address)?;
    client.ask("PLAY DURDLE 8")?;
    (0..999).try_for_each(|_| client.ask("GUESS qqqqqqqq").map(drop))?;
    (0..).take_while(|&turn| goes_on(turn)).try_for_each(|_| client.ask("SUGGEST").map(drop))
}

/// Has game after game of random guesses reviewed.
pub fn loop_review(address: SocketAddr, goes_on: impl Fn(usize) -> bool) -> io::Result<()> {
    let mut client = Client::greeted(address)?;
    (0..).take_while(|&turn| goes_on(turn)).try_for_each(|_| {
        client.ask("PLAY RWX")?;
        (0..22).try_for_each(|_| {
            client.ask(&format!("{:03}", rand::random_range(0..1000))).map(drop)
        })?;
        client.send("REVIEW")?;
        client.rows().map(drop)
    })
}
