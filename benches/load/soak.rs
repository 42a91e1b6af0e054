//! Honest players in rooms, beside every kind of bad client, through crashes. Nothing may be lost.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use std::{path::Path, process::Command, thread};

use crate::client::{Client, connect};
use crate::process::{Process, RWX, scratch};
use crate::progress;
use crate::strategy::OPENING;

const ROOMS: usize = 3;
const PLAYERS_PER_ROOM: usize = 30;
const PHASE: Duration = Duration::from_secs(12);
/// Phases with a kill -9 in the middle, and then phases after which memory is looked at.
const CRASHES: usize = 4;
const CALM_PHASES: usize = 6;
/// Slow enough for a round of 1000 games to last the whole soak.
const THINKING: Duration = Duration::from_millis(25);
const RETRY: Duration = Duration::from_millis(20);
/// What the allocator may keep, over the plateau.
const MEMORY_SLACK: f64 = 1.25;

struct Honest {
    name: String,
    token: String,
    /// Each guess that got its reply, with the hint.
    acknowledged: Vec<[String; 2]>,
    /// Guesses that got no reply, and so may or may not have counted.
    unanswered: usize,
}

impl Honest {
    fn play(&mut self, address: SocketAddr, until: Instant) -> io::Result<()> {
        let mut client = Client::greeted(address)?;
        let resumed = client.ask(&format!("RESUME {}", self.token))?;
        assert_eq!(resumed[0], "RESUMED", "{resumed:?}");
        let mut at = None;
        if resumed[3] == "PLAYING" {
            client.send("HISTORY")?;
            at = client.rows()?.iter().try_fold(&*OPENING, |node, row| {
                assert_eq!(node.guess.as_str(), row[0]);
                node.after(&format!("HINT {}", row[1]))
            });
        }
        while Instant::now() < until {
            thread::sleep(THINKING);
            let Some(node) = at else {
                assert_eq!(client.ask("AGAIN Y")?[0], "GAME");
                at = Some(&OPENING);
                continue;
            };
            let reply = client.ask(node.guess.as_str()).inspect_err(|_| self.unanswered += 1)?;
            at = node.after(&reply.join(" "));
            let hint = if at.is_some() { &reply[1] } else { "RRR" };
            self.acknowledged.push([node.guess.to_string(), hint.into()]);
        }
        Ok(())
    }
}

/// One short spell of bad behaviour. The token is for a seat in an honest room.
type Mischief = fn(SocketAddr, &str) -> io::Result<()>;

const MISCHIEF: [Mischief; 6] = [
    // Never reads.
    |address, _| {
        let mut stream = connect(address)?;
        stream.set_write_timeout(Some(Duration::from_secs(2)))?;
        (0..10_000).try_for_each(|_| stream.write_all(&b"HELP\n".repeat(200)))
    },
    // Floods.
    |address, _| {
        let mut client = Client::greeted(address)?;
        (0..20).try_for_each(|_| {
            client.send(&"GIVEUP\ny\n".repeat(250))?;
            (0..500).try_for_each(|_| client.line().map(drop))
        })
    },
    // Sends an endless line.
    |address, _| connect(address)?.write_all(&vec![b'a'; 1 << 20]),
    // Drips.
    |address, _| {
        let mut stream = connect(address)?;
        b"\xff\xfd\x06GUESS 123\r\0".iter().try_for_each(|byte| {
            thread::sleep(RETRY);
            stream.write_all(&[*byte])
        })?;
        stream.read(&mut [0; 512]).map(drop)
    },
    // Reconnects in a storm, all for one seat.
    |address, token| {
        let storm = (0..200).map(|_| Client::greeted(address)).collect::<io::Result<Vec<_>>>()?;
        storm.into_iter().try_for_each(|mut client| client.send(&format!("RESUME {token}")))
    },
    // Vanishes in the middle of requests.
    |address, token| {
        Client::greeted(address)?.send(&format!("GIVEUP\nREVIEW\nRESUME {token}\nBOARD\nGUE"))
    },
];

/// Runs everyone for one phase, while `meanwhile` runs on this thread.
fn phase(
    address: SocketAddr,
    honest: &mut [Honest],
    rogue_token: &str,
    meanwhile: impl FnOnce(),
) -> usize {
    let until = Instant::now() + PHASE;
    thread::scope(|scope| {
        for mischief in MISCHIEF {
            scope.spawn(move || {
                while Instant::now() < until {
                    let _ = mischief(address, rogue_token);
                    thread::sleep(RETRY);
                }
            });
        }
        let players = honest.iter_mut().map(|player| {
            scope.spawn(move || {
                let mut failures = 0;
                while player.play(address, until).is_err() && Instant::now() < until {
                    failures += 1;
                    thread::sleep(RETRY);
                }
                failures
            })
        });
        let players: Vec<_> = players.collect();
        meanwhile();
        players.into_iter().map(|player| player.join().unwrap()).sum()
    })
}

pub fn run() {
    let folder = scratch();
    let mut server = Process::rwx(folder.path(), "info", "");
    let address = server.address;
    let (mut codes, mut honest) = (Vec::new(), Vec::new());
    for room in 0..ROOMS {
        let (mut host, code, _) = Client::host(address);
        host.expect("START RWX OWN GAMES 1000", "OK");
        for name in (0..PLAYERS_PER_ROOM).map(|n| format!("r{room}p{n}")) {
            let token =
                Client::new(address).expect(&format!("JOIN {code} {name}"), "JOINED").remove(3);
            honest.push(Honest { name, token, acknowledged: Vec::new(), unanswered: 0 });
        }
        codes.push(code);
    }
    let rogue =
        Client::new(address).expect(&format!("JOIN {} rogue", codes[0]), "JOINED").remove(3);

    let bar = progress(CRASHES + CALM_PHASES);
    for _ in 0..CRASHES {
        let mut reborn = None;
        phase(address, &mut honest, &rogue, || {
            thread::sleep(PHASE / 2);
            drop(server);
            reborn = Some(Process::rwx(folder.path(), "info", &format!("--listen {address}")));
        });
        server = reborn.unwrap();
        bar.inc(1);
    }
    let levels = [(); CALM_PHASES].map(|()| {
        assert_eq!(phase(address, &mut honest, &rogue, || ()), 0, "an honest player was cut off");
        // Closing may take a second.
        thread::sleep(Duration::from_secs(2));
        bar.inc(1);
        (server.resident_kib() / 1024.0, server.descriptors())
    });
    drop(bar);

    let exported: HashMap<_, _> =
        codes.iter().flat_map(|code| export(folder.path(), code)).collect();
    for Honest { name, acknowledged, unanswered, .. } in &honest {
        let mut stored = exported[name].iter();
        assert!(
            acknowledged.iter().all(|guess| stored.any(|kept| kept == guess)),
            "{name} lost a guess"
        );
        assert!(exported[name].len() <= acknowledged.len() + unanswered, "{name} gained a guess");
    }
    let acknowledged: usize = honest.iter().map(|player| player.acknowledged.len()).sum();
    println!(
        "{acknowledged} acknowledged guesses by {} players, through {CRASHES} kills: all in the export, no wrong reply",
        honest.len()
    );
    println!("MiB resident and descriptors after each calm phase: {levels:.1?}");
    let (plateau, last) = (levels[1], levels[CALM_PHASES - 1]);
    assert!(
        last.0 <= plateau.0 * MEMORY_SLACK && last.1 <= plateau.1,
        "the server is still growing"
    );
}

/// Each seat's guesses and hints, in order.
fn export(folder: &Path, code: &str) -> HashMap<String, Vec<[String; 2]>> {
    let args = ["export", code, "--guesses", "--data", "rwx.db"];
    let output = Command::new(RWX).current_dir(folder).args(args).output().unwrap();
    let mut seats = HashMap::<_, Vec<_>>::new();
    for row in csv::Reader::from_reader(&output.stdout[..]).deserialize::<HashMap<String, String>>()
    {
        let row = row.unwrap();
        let guess = [row["guess"].trim_start_matches('\'').into(), row["hint"].clone()];
        seats.entry(row["name"].clone()).or_default().push(guess);
    }
    seats
}
