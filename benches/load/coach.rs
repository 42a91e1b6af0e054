//! Reviews from a cold start, and what they do to everyone else.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use rwx::rules::{Secret, get_hint};

use crate::client::Client;
use crate::process::{Process, scratch};
use crate::strategy::OPENING;
use crate::{interleaved, millis, spread};

const BYSTANDER_PACE: Duration = Duration::from_millis(2);

/// Plays as a beginner might: three guesses out of all 1000, then any secret that fits.
fn finished_game(server: &Process, rng: &mut ChaCha8Rng) -> (Client, usize) {
    let (mut player, mut secrets) = (Client::new(server.address), Secret::all_rwx().to_vec());
    for turn in 1.. {
        let guess = match turn {
            ..=3 => format!("{:03}", rng.random_range(0..1000)),
            _ => secrets[rng.random_range(0..secrets.len())].to_string(),
        };
        match &player.ask(&guess).unwrap()[..] {
            [word, hint] if word == "HINT" => {
                secrets.retain(|s| get_hint(&guess, s.as_str()) == *hint)
            }
            [word, ..] if word == "WIN" => return (player, turn),
            reply => panic!("{reply:?}"),
        }
    }
    unreachable!()
}

/// Guesses at a steady pace. Each is timed from when it was due, so a stall counts in full.
fn bystander(server: &Process, is_over: &AtomicBool) -> Histogram<u64> {
    let (mut player, mut at) = (Client::new(server.address), &*OPENING);
    let (mut latency_micros, mut due) = (Histogram::new(3).unwrap(), Instant::now());
    while !is_over.load(Ordering::Relaxed) {
        due += BYSTANDER_PACE;
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let reply = player.ask(at.guess.as_str()).unwrap().join(" ");
        latency_micros += due.elapsed().as_micros() as u64;
        at = at.after(&reply).unwrap_or_else(|| {
            player.expect("AGAIN Y", "GAME");
            &OPENING
        });
    }
    latency_micros
}

pub fn reviews() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let counts = [1, 300];
    let runs = interleaved(&counts, |&count| {
        let folder = scratch();
        let server = Process::rwx(folder.path(), "warn", "");
        let mut games: Vec<_> = (0..count).map(|_| finished_game(&server, rng)).collect();
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            let bystander = scope.spawn(|| bystander(&server, &is_over));
            let start = Instant::now();
            games.iter_mut().for_each(|(player, _)| player.send("REVIEW").unwrap());
            let rows: Vec<_> = games
                .iter_mut()
                .map(|(player, _)| player.rows().map(|rows| rows.len()).ok())
                .collect();
            let elapsed = millis(start);
            is_over.store(true, Ordering::Relaxed);
            assert!(games.iter().map(|game| Some(game.1)).eq(rows));
            [elapsed, bystander.join().unwrap().value_at_quantile(0.99) as f64 / 1e3]
        })
    });
    for (count, runs) in counts.iter().zip(runs) {
        let [[_, time, worst], [_, p99, worst_p99]] =
            [0, 1].map(|figure| spread(runs.iter().map(|run| run[figure])));
        println!(
            "{count} from cold: {time:.0} ms (worst {worst:.0}); other guesses meanwhile, \
             99th percentile: {p99:.1} ms (worst {worst_p99:.1})"
        );
    }
}
