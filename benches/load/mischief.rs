//! Clients that make bad neighbours.

use std::io::{self, Read, Write};
use std::{net::SocketAddr, thread, time::Duration};

use crate::client::{Client, connect_for_load};
use crate::http::Routes;

/// An honest room, and the token of a seat in it.
pub struct Target {
    pub address: SocketAddr,
    pub web: SocketAddr,
    pub code: String,
    pub token: String,
}

/// One short spell of bad behaviour.
type Mischief = fn(&Target) -> io::Result<()>;

pub const MISCHIEF: [Mischief; 15] = [
    // Never reads.
    |&Target { address, .. }| {
        let mut stream = connect_for_load(address)?;
        stream.set_write_timeout(Some(Duration::from_secs(2)))?;
        (0..10_000).try_for_each(|_| stream.write_all(&b"HELP\n".repeat(200)))
    },
    // Floods.
    |&Target { address, .. }| {
        let mut client = Client::try_for_load(address)?;
        (0..20).try_for_each(|_| {
            client.try_send(&"GIVEUP\ny\n".repeat(250))?;
            (0..500).try_for_each(|_| client.try_fields().map(drop))
        })
    },
    // Sends an endless line.
    |&Target { address, .. }| connect_for_load(address)?.write_all(&vec![b'a'; 1 << 20]),
    // Drips.
    |&Target { address, .. }| {
        let mut stream = connect_for_load(address)?;
        b"\xff\xfd\x06GUESS 123\r\0".iter().try_for_each(|byte| {
            thread::sleep(Duration::from_millis(20));
            stream.write_all(&[*byte])
        })?;
        stream.read(&mut [0; 512]).map(drop)
    },
    // Reconnects in a storm, all for one seat.
    |&Target { address, ref token, .. }| {
        let storm =
            (0..200).map(|_| Client::try_for_load(address)).collect::<io::Result<Vec<_>>>()?;
        storm.into_iter().try_for_each(|mut client| client.try_send(&format!("RESUME {token}")))
    },
    // Vanishes in the middle of requests.
    |&Target { address, ref token, .. }| {
        Client::try_for_load(address)?
            .try_send(&format!("GIVEUP\nREVIEW\nRESUME {token}\nBOARD\nGUE"))
    },
    // Takes seat after seat.
    |target| {
        let mut client = Client::try_for_load(target.address)?;
        (0..10).try_for_each(|_| {
            client.try_request(&format!("JOIN {} x{}", target.code, rand::random::<u32>()))?;
            client.try_request("LEAVE").map(drop)
        })
    },
    // Opens room after room.
    |target| {
        let mut client = Client::try_for_load(target.address)?;
        (0..10).try_for_each(|_| {
            client.try_request("HOST").and_then(|_| client.try_request("LEAVE")).map(drop)
        })
    },
    // Tries to fill the disk with rounds for absent students.
    |target| {
        let mut client = Client::try_for_load(target.address)?;
        client.try_request("HOST")?;
        (0..1000).try_for_each(|n| {
            let requests = [&format!("SEAT {n} Ann Lee"), "START RWX OWN", "END"];
            requests.iter().try_for_each(|request| client.try_request(request).map(drop))
        })
    },
    // Asks for a host's download with a student's token, and leaves uploads unfinished.
    |target| {
        let routes =
            Routes { web: target.web, code: target.code.clone(), key: target.token.clone() };
        let uploads: Vec<_> =
            (0..10).map(|_| routes.begin("class-list", 1 << 20, &[b'a'; 1 << 16])).collect();
        routes.ask("grades.csv", b"").map(|_| drop(uploads))
    },
    // Voids again and again, sends a wide gradebook, leaves downloads unread, and deletes the room.
    |target| {
        let mut host = Client::try_for_load(target.address)?;
        let [_, code, key] = &host.try_request("HOST")?[..] else { return Ok(()) };
        let routes = Routes { web: target.web, code: code.clone(), key: key.clone() };
        (0..100).try_for_each(|n| {
            let requests = [&format!("SEAT {n} P{n} Lee"), "START RWX", "END", "VOID 1"];
            requests.iter().try_for_each(|request| host.try_request(request).map(drop))
        })?;
        routes.ask("filled-gradebook?column=Codes", wide_gradebook().as_bytes())?;
        let _unread: Vec<_> = (0..5).map(|_| routes.begin("results.csv", 0, b"")).collect();
        host.try_request(&format!("DELETE {code}")).map(drop)
    },
    // Floods a room of its own with seats that give up, and clears it again.
    |target| {
        let mut host = Client::try_for_load(target.address)?;
        let [_, code, _] = &host.try_request("HOST")?[..] else { return Ok(()) };
        host.try_request("START RWX")?;
        for n in 0..100 {
            let mut guest = Client::try_for_load(target.address)?;
            [&format!("JOIN {code} x{n}"), "GIVEUP", "LEAVE"]
                .iter()
                .try_for_each(|request| guest.try_request(request).map(drop))?;
        }
        ["PRUNE", "PRUNE ALL", &format!("DELETE {code}")]
            .iter()
            .try_for_each(|request| host.try_request(request).map(drop))
    },
    // Founds a group, and vanishes in the middle of its round.
    |target| Client::try_for_load(target.address)?.try_send("GROUP Ann\nSTART RWX OWN\n123"),
    |target| loop_suggest(target.address, |turn| turn < 20),
    |target| loop_review(target.address, |turn| turn < 20),
];

/// 200 KB that would be 100 MB if each blank row were padded to the headings.
pub fn wide_gradebook() -> String {
    format!("ID,Name{}\n0,P0\n{}", ",x".repeat(990), ",\n".repeat(100_000))
}

/// Asks for advice in a Durdle game of 999 guesses that have told next to nothing.
pub fn loop_suggest(address: SocketAddr, goes_on: impl Fn(usize) -> bool) -> io::Result<()> {
    let mut client = Client::try_for_load(address)?;
    client.try_request("PLAY DURDLE 8")?;
    (0..999).try_for_each(|_| client.try_request("GUESS qqqqqqqq").map(drop))?;
    (0..)
        .take_while(|&turn| goes_on(turn))
        .try_for_each(|_| client.try_request("SUGGEST").map(drop))
}

/// Has game after game of random guesses reviewed.
pub fn loop_review(address: SocketAddr, goes_on: impl Fn(usize) -> bool) -> io::Result<()> {
    let mut client = Client::try_for_load(address)?;
    (0..).take_while(|&turn| goes_on(turn)).try_for_each(|_| {
        client.try_request("PLAY RWX")?;
        (0..22).try_for_each(|_| {
            client.try_request(&format!("{:03}", rand::random_range(0..1000))).map(drop)
        })?;
        client.try_send("REVIEW")?;
        client.try_rows().map(drop)
    })
}
