//! Reviews from a cold start, and what they do to everyone else.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use rwx::rules::{Secret, get_hint};

use crate::client::Client;
use crate::mischief::{loop_review, loop_suggest};
use crate::process::{Process, scratch};
use crate::strategy::OPENING;
use crate::{interleaved, millis, spread};

const BYSTANDER_PACE: Duration = Duration::from_millis(2);

/// Plays as a beginner might: three guesses out of all 1000, then any secret that fits.
///
/// Returns the number of guesses, and when the last was sent.
fn play_game(player: &mut Client, rng: &mut ChaCha8Rng) -> (usize, Instant) {
    let mut secrets = Secret::all_rwx().to_vec();
    for turn in 1.. {
        let guess = match turn {
            ..=3 => format!("{:03}", rng.random_range(0..1000)),
            _ => secrets[rng.random_range(0..secrets.len())].to_string(),
        };
        let sent = Instant::now();
        match &player.try_request(&guess).unwrap()[..] {
            [word, hint] if word == "HINT" => {
                secrets.retain(|s| get_hint(&guess, s.as_str()) == *hint)
            }
            [word, ..] if word == "WIN" => return (turn, sent),
            reply => panic!("{reply:?}"),
        }
    }
    unreachable!()
}

/// Guesses at a steady pace. Each is timed from when it was due, so a stall counts in full.
fn bystander(server: &Process, is_over: &AtomicBool) -> Histogram<u64> {
    let mut player = Client::for_load(server.address);
    let mut at = &*OPENING;
    let mut latency_micros = Histogram::new(3).unwrap();
    let mut due = Instant::now();
    while !is_over.load(Ordering::Relaxed) {
        due += BYSTANDER_PACE;
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let reply = player.try_request(at.guess.as_str()).unwrap().join(" ");
        latency_micros += due.elapsed().as_micros() as u64;
        at = at.after(&reply).unwrap_or_else(|| {
            player.request("AGAIN Y", "GAME");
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
        let mut games: Vec<_> = (0..count)
            .map(|_| Client::for_load(server.address))
            .map(|mut player| {
                let (guesses, _) = play_game(&mut player, rng);
                (player, guesses)
            })
            .collect();
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            let bystander = scope.spawn(|| bystander(&server, &is_over));
            let start = Instant::now();
            games.iter_mut().for_each(|(player, _)| player.send("REVIEW"));
            let rows: Vec<_> = games
                .iter_mut()
                .map(|(player, _)| player.try_rows().map(|rows| rows.len()).ok())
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

/// One student plays a `SKILL` round while others ask for advice as fast as they can.
pub fn grading_beside_advice() {
    const GAMES: usize = 300;
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (suggesters, reviewers) in [(30, 0), (0, 200)] {
        let folder = scratch();
        let server = Process::rwx(folder.path(), "warn", "");
        let (mut host, code, _) = Client::for_load(server.address).host();
        let mut student = Client::for_load(server.address);
        host.request("START RWX SKILL GAMES 1000", "OK");
        student.request(&format!("JOIN {code} Ann"), "JOINED");
        let [mut to_reply, mut to_board] = [(); 2].map(|()| Histogram::<u64>::new(3).unwrap());
        let is_over = AtomicBool::new(false);
        let looping = AtomicUsize::new(0);
        let goes_on = |turn| {
            looping.fetch_add(usize::from(turn == 0), Ordering::Relaxed);
            !is_over.load(Ordering::Relaxed)
        };
        thread::scope(|scope| {
            for n in 0..suggesters + reviewers {
                let address = server.address;
                let goes_on = &goes_on;
                scope.spawn(move || match n < suggesters {
                    true => loop_suggest(address, goes_on).unwrap(),
                    false => loop_review(address, goes_on).unwrap(),
                });
            }
            while looping.load(Ordering::Relaxed) < suggesters + reviewers {
                thread::sleep(BYSTANDER_PACE);
            }
            for game in 1..=GAMES {
                let (_, last_guess) = play_game(&mut student, rng);
                to_reply += last_guess.elapsed().as_micros() as u64;
                assert_eq!(student.list("BOARD 1")[0][3], game.to_string());
                to_board += last_guess.elapsed().as_micros() as u64;
                student.request("AGAIN Y", "GAME");
            }
            is_over.store(true, Ordering::Relaxed);
        });
        let [reply, board] =
            [to_reply, to_board].map(|times| times.value_at_quantile(0.99) as f64 / 1e3);
        println!(
            "beside {suggesters} looping SUGGEST and {reviewers} looping REVIEW, 99th percentile of \
             {GAMES} games: last reply {reply:.1} ms, its cost on the board {board:.1} ms"
        );
    }
}

pub fn huge_word_list() {
    let folder = scratch();
    let word = |n: u32| -> String {
        (0..8).map(|place| char::from(b'a' + (n >> (3 * place) & 7) as u8)).collect()
    };
    let list: String = (0..900_000).map(|n| word(n * 17) + "\n").collect();
    std::fs::write(folder.path().join("words.txt"), list).unwrap();
    let server = Process::rwx(folder.path(), "warn", "--words words.txt --game durdle");
    let mut players: Vec<_> = (0..30).map(|_| Client::for_load(server.address)).collect();
    for player in &mut players {
        (0..3).for_each(|_| drop(player.request("GUESS zzzzzzzz", "HINT")));
        player.request("GIVEUP", "LOSE");
    }
    let start = Instant::now();
    players.iter_mut().for_each(|player| player.send("REVIEW"));
    players.iter_mut().for_each(|player| assert_eq!(player.try_rows().unwrap().len(), 3));
    let time = millis(start);
    let peak = server.peak_kib() / 1024.0;
    println!(
        "30 reviews over 900000 words: {time:.0} ms, and at most {peak:.0} MiB since the start"
    );
}
