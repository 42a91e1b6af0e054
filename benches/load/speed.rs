//! Playing alone, beside a bare epoll loop, and Redis and memcached on their cheapest commands.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use rwx::rules::{Points, get_hint};

use crate::client::{Client, connect_for_load};
use crate::crowd::{self, CrowdMember};
use crate::process::{Process, RWX, is_installed, scratch};
use crate::{bare, interleaved, interleaved_times, median, spread};

/// Names other builds of rwx to measure in the same run, as `PATH` names folders.
const OTHER_BUILDS: &str = "RWX_COMPARE";
/// More requests than one connection gets through in a run.
const SCRIPT_LENGTH: usize = 1_000_000;
const IDLE_PLAYERS: usize = 10_000;

/// Requests, each with how its reply must begin. Every server is measured by replaying one.
#[derive(Default)]
struct Script {
    requests: Vec<u8>,
    replies: Vec<u8>,
    /// Where each request and reply ends, and whether it counts.
    steps: Vec<(u32, u32, bool)>,
}

impl Script {
    fn push(&mut self, request: &str, reply: &str, counts: bool) {
        write!(self.requests, "{request}\r\n").unwrap();
        self.replies.extend(reply.bytes());
        self.steps.push((self.requests.len() as u32, self.replies.len() as u32, counts));
    }

    fn repeating(request: &str, reply: &str) -> Self {
        let mut script = Self::default();
        (0..SCRIPT_LENGTH).for_each(|_| script.push(request, reply, true));
        script
    }

    /// Whole games of random guesses, won on any guess from 1 to 22, or lost. A seeded server deals
    /// every connection the same secrets, so giving up on one connection reveals them all.
    fn games(server: &Process) -> Self {
        let mut script = Self::default();
        let mut scout = Client::for_load(server.address);
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        while script.steps.len() < SCRIPT_LENGTH {
            let secret = scout.request("GIVEUP\r\nAGAIN Y", "LOSE").remove(2);
            scout.try_reply().unwrap();
            let winning_turn = rng.random_range(1..=23);
            for turn in 1..=winning_turn.min(22) {
                let right = secret.parse::<u32>().unwrap();
                let miss = format!("{:03}", (right + rng.random_range(1..1000)) % 1000);
                let (guess, reply) = match turn {
                    _ if turn == winning_turn => {
                        (&secret, format!("WIN {turn} {} ", Points::for_win_on(turn)))
                    }
                    22 => (&miss, format!("LOSE 22 {secret} ")),
                    _ => (&miss, format!("HINT {}\r\n", get_hint(&miss, &secret))),
                };
                script.push(&format!("GUESS {guess}"), &reply, true);
            }
            script.push("AGAIN Y", "GAME RWX 3 PLAIN ", false);
        }
        script
    }

    fn end_of(&self, steps: usize) -> (usize, usize) {
        steps
            .checked_sub(1)
            .map_or((0, 0), |last| (self.steps[last].0 as usize, self.steps[last].1 as usize))
    }
}

struct Replay<'a> {
    script: &'a Script,
    depth: usize,
    answered: usize,
}

impl CrowdMember for Replay<'_> {
    fn speak(&mut self, out: &mut Vec<u8>) -> usize {
        let [from, to] =
            [self.answered, self.answered + self.depth].map(|step| self.script.end_of(step).0);
        out.extend_from_slice(&self.script.requests[from..to]);
        self.depth
    }

    fn hear(&mut self, line: &[u8]) -> bool {
        let [from, to] = [self.answered, self.answered + 1].map(|step| self.script.end_of(step).1);
        assert!(
            line.starts_with(&self.script.replies[from..to]),
            "wrong reply: {}",
            line.escape_ascii()
        );
        self.answered += 1;
        self.script.steps[self.answered - 1].2
    }
}

enum Subject {
    Rwx { program: String, log_level: &'static str },
    Bare,
    Redis,
    Memcached,
}

impl Subject {
    /// This build first, then any others, the floor, and the peers that are installed.
    fn all() -> Vec<Self> {
        let rwx = |program: &str, log_level| Self::Rwx { program: program.into(), log_level };
        let mut all = vec![rwx(&RWX, "warn"), rwx(&RWX, "info")];
        let others = std::env::var(OTHER_BUILDS).unwrap_or_default();
        all.extend(others.split_terminator(':').map(|program| rwx(program, "warn")));
        all.push(Self::Bare);
        all.extend([Self::Redis, Self::Memcached].into_iter().filter(|p| is_installed(&p.name())));
        all
    }

    fn name(&self) -> String {
        match self {
            Self::Rwx { program, log_level } if *program == *RWX => format!("rwx, log {log_level}"),
            Self::Rwx { program, .. } => program.clone(),
            Self::Bare => "bare epoll loop".into(),
            Self::Redis => "redis-server".into(),
            Self::Memcached => "memcached".into(),
        }
    }

    fn start(&self, folder: &std::path::Path) -> Process {
        match self {
            Self::Rwx { program, log_level } => {
                Process::build_of_rwx(program, folder, log_level, "--seed 1")
            }
            Self::Bare => {
                let this_tool = std::env::current_exe().unwrap();
                Process::peer(this_tool.to_str().unwrap(), &format!("{} PORT", bare::FLAG))
            }
            Self::Redis => Process::peer(
                &self.name(),
                "--bind 127.0.0.1 --port PORT --maxclients 12000 --tcp-backlog 4096 --save",
            ),
            Self::Memcached => {
                Process::peer(&self.name(), "-l 127.0.0.1 -p PORT -t 1 -c 12000 -b 4096 -u nobody")
            }
        }
    }

    fn ping(&self) -> (&'static str, &'static str) {
        match self {
            Self::Rwx { .. } | Self::Bare => ("PING", "PONG"),
            Self::Redis => ("PING", "+PONG"),
            Self::Memcached => ("version", "VERSION "),
        }
    }

    /// A connection that the server has accepted and answered.
    fn connect(&self, server: &Process) -> TcpStream {
        let stream = match self {
            Self::Rwx { .. } => Client::for_load(server.address).into_stream(),
            _ => connect_for_load(server.address).unwrap(),
        };
        let (request, reply) = self.ping();
        let mut line = String::new();
        (&stream).write_all(format!("{request}\r\n").as_bytes()).unwrap();
        BufReader::new(&stream).read_line(&mut line).unwrap();
        assert!(line.starts_with(reply), "{line}");
        stream
    }
}

/// Many short runs, because a virtual machine can change speed from one second to the next.
pub fn one_in_flight() {
    throughput(50, 1, 41, Duration::from_millis(400));
}

pub fn pipelined() {
    throughput(50, 16, 41, Duration::from_millis(400));
}

pub fn whole_school() {
    throughput(10_000, 1, 15, Duration::from_secs(2));
}

struct Run {
    /// For each second. Of rwx's requests, only guesses count.
    rate: f64,
    requests_per_second: f64,
    cpu_micros_per_request: f64,
}

fn throughput(connections: usize, depth: usize, runs: usize, run_time: Duration) {
    let folders: Vec<_> = Subject::all().into_iter().map(|subject| (subject, scratch())).collect();
    let contenders = folders.iter().map(|(subject, folder)| {
        let server = subject.start(folder.path());
        let script = match subject {
            Subject::Rwx { .. } => Script::games(&server),
            peer => Script::repeating(peer.ping().0, peer.ping().1),
        };
        (subject, server, script)
    });
    let contenders: Vec<_> = contenders.collect();
    let results = interleaved_times(runs, &contenders, |(subject, server, script)| {
        let player = |_| (subject.connect(server), Replay { script, depth, answered: 0 });
        let players = (0..connections).map(player).collect();
        let cpu_before = server.cpu_micros();
        let outcome = crowd::play(players, run_time);
        Run {
            rate: outcome.counted as f64 / outcome.seconds,
            requests_per_second: outcome.requests as f64 / outcome.seconds,
            cpu_micros_per_request: (server.cpu_micros() - cpu_before) / outcome.requests as f64,
        }
    });
    println!("{connections} connections, {depth} in flight. rwx's first rate is of guesses alone.");
    for ((subject, ..), runs) in contenders.iter().zip(&results) {
        let [low, rate, high] = spread(runs.iter().map(|run| run.rate));
        let our_share = median(results[0].iter().zip(runs).map(|(ours, run)| ours.rate / run.rate));
        let pairs = results[0].iter().zip(runs);
        let share_of_all =
            median(pairs.map(|(ours, run)| ours.requests_per_second / run.requests_per_second));
        println!(
            "  {:16} {rate:8.0}/s ({low:.0} to {high:.0}); the first row is {our_share:.3} of it, \
             or {share_of_all:.3} by all requests; \
             {:.0} requests/s at {:.2} µs of CPU",
            subject.name(),
            median(runs.iter().map(|run| run.requests_per_second)),
            median(runs.iter().map(|run| run.cpu_micros_per_request)),
        );
    }
}

pub fn idle_memory() {
    let subjects = Subject::all();
    let results = interleaved(&subjects, |subject| {
        let folder = scratch();
        let server = subject.start(folder.path());
        let before = server.resident_kib();
        let _idlers: Vec<_> = (0..IDLE_PLAYERS).map(|_| subject.connect(&server)).collect();
        (server.resident_kib() - before) / IDLE_PLAYERS as f64
    });
    for (subject, runs) in subjects.iter().zip(results) {
        println!(
            "  {:16} {:.2} KiB resident for each of {IDLE_PLAYERS} idle connections",
            subject.name(),
            median(runs)
        );
    }
}
