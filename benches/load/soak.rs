//! Honest players in rooms, beside every kind of bad client, through crashes. Nothing may be lost.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{path::Path, process::Command, thread};

use crate::client::Client;
use crate::mischief::{MISCHIEF, Target};
use crate::process::{Process, RWX, scratch};
use crate::progress;
use crate::strategy::OPENING;

const ROOMS: usize = 3;
const PLAYERS_PER_ROOM: usize = 30;
const PHASE: Duration = Duration::from_secs(12);
/// First come the kills, each after a short life. Then come phases after which memory is looked at.
const CRASHES: usize = 200;
const CALM_PHASES: usize = 12;
/// Slow enough for a round of 1000 games to last the whole soak.
const THINKING: Duration = Duration::from_millis(50);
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
    fn play(&mut self, address: SocketAddr, is_over: &AtomicBool) -> io::Result<()> {
        let mut client = Client::try_for_load(address)?;
        let resumed = client.try_request(&format!("RESUME {}", self.token))?;
        assert_eq!(resumed[0], "RESUMED", "{resumed:?}");
        let mut at = None;
        if resumed[3] == "PLAYING" {
            client.try_send("HISTORY")?;
            at = client.try_rows()?.iter().try_fold(&*OPENING, |node, row| {
                assert_eq!(node.guess.as_str(), row[0]);
                node.after(&format!("HINT {}", row[1]))
            });
        }
        while !is_over.load(Relaxed) {
            thread::sleep(THINKING);
            let Some(node) = at else {
                assert_eq!(client.try_request("AGAIN Y")?[0], "GAME");
                at = Some(&OPENING);
                continue;
            };
            let reply =
                client.try_request(node.guess.as_str()).inspect_err(|_| self.unanswered += 1)?;
            at = node.after(&reply.join(" "));
            let hint = if at.is_some() { &reply[1] } else { "RRR" };
            self.acknowledged.push([node.guess.to_string(), hint.into()]);
        }
        Ok(())
    }
}

/// Runs everyone for as long as `meanwhile` takes. Returns how often an honest player was cut off.
fn phase(target: &Target, honest: &mut [Honest], meanwhile: impl FnOnce()) -> usize {
    let is_over = &AtomicBool::new(false);
    thread::scope(|scope| {
        for mischief in MISCHIEF {
            scope.spawn(move || {
                while !is_over.load(Relaxed) {
                    let _ = mischief(target);
                    thread::sleep(RETRY);
                }
            });
        }
        let players = honest.iter_mut().map(|player| {
            scope.spawn(move || {
                let mut failures = 0;
                while player.play(target.address, is_over).is_err() && !is_over.load(Relaxed) {
                    failures += 1;
                    thread::sleep(RETRY);
                }
                failures
            })
        });
        let players: Vec<_> = players.collect();
        meanwhile();
        is_over.store(true, Relaxed);
        players.into_iter().map(|player| player.join().unwrap()).sum()
    })
}

pub fn run() {
    let folder = scratch();
    let mut server = Process::rwx(folder.path(), "info", "");
    let address = server.address;
    let mut codes = Vec::new();
    let mut honest = Vec::new();
    for room in 0..ROOMS {
        let (mut host, code, _) = Client::for_load(address).host();
        host.request("START RWX OWN GAMES 1000", "OK");
        for name in (0..PLAYERS_PER_ROOM).map(|n| format!("r{room}p{n}")) {
            let token = Client::for_load(address)
                .request(&format!("JOIN {code} {name}"), "JOINED")
                .remove(3);
            honest.push(Honest { name, token, acknowledged: Vec::new(), unanswered: 0 });
        }
        codes.push(code);
    }
    let rogue =
        Client::for_load(address).request(&format!("JOIN {} rogue", codes[0]), "JOINED").remove(3);

    let web = server.web.unwrap();
    let target = Target { address, web, code: codes[0].clone(), token: rogue };

    let bar = progress(1 + CALM_PHASES);
    phase(&target, &mut honest, || {
        for _ in 0..CRASHES {
            thread::sleep(Duration::from_millis(rand::random_range(50..300)));
            server.kill();
            server =
                Process::rwx(folder.path(), "info", &format!("--listen {address} --web {web}"));
        }
    });
    bar.inc(1);
    let levels = [(); CALM_PHASES].map(|()| {
        assert_eq!(
            phase(&target, &mut honest, || thread::sleep(PHASE)),
            0,
            "an honest player was cut off"
        );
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
    let plateau = levels[CALM_PHASES / 2];
    let last = levels[CALM_PHASES - 1];
    assert!(
        last.0 <= plateau.0 * MEMORY_SLACK && last.1 <= plateau.1,
        "the server is still growing"
    );
}

/// Each seat's guesses and hints, in order.
fn export(folder: &Path, code: &str) -> HashMap<String, Vec<[String; 2]>> {
    let args = ["export", code, "--guesses", "--data", "rwx.db"];
    let output = Command::new(&*RWX).current_dir(folder).args(args).output().unwrap();
    let mut seats = HashMap::<_, Vec<_>>::new();
    for row in csv::Reader::from_reader(&output.stdout[..]).deserialize::<HashMap<String, String>>()
    {
        let row = row.unwrap();
        let guess = [row["guess"].trim_start_matches('\'').into(), row["hint"].clone()];
        seats.entry(row["name"].clone()).or_default().push(guess);
    }
    seats
}
