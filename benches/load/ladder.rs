//! The baselines in `docs/bots.md`: each strategy, played against all 720 secrets.

use rwx::rules::{Secret, get_hint};

use crate::client::Client;
use crate::process::{Process, scratch};
use crate::strategy::split;

/// Rates a guess by the sizes of the parts that it leaves. Less is better.
type Rating = fn(&[usize]) -> i64;

const LARGEST: Rating = |sizes| sizes.iter().copied().max().unwrap_or(0) as i64;
const ENTROPY: Rating =
    |sizes| sizes.iter().map(|&n| (n as f64 * (n as f64).ln() * 1e6) as i64).sum();

/// The guesses taken for each secret.
fn play(secrets: &[Secret], any_guess: bool, rating: Rating) -> Vec<usize> {
    let others = (0..if any_guess { 1000 } else { 0 }).map(|n| format!("{n:03}"));
    let guesses = secrets.iter().map(Secret::to_string).chain(others);
    let sizes = |parts: &[(String, Vec<Secret>)]| {
        parts.iter().map(|(_, part)| part.len()).collect::<Vec<_>>()
    };
    let parts = guesses
        .map(|guess| split(secrets, &guess))
        .min_by_key(|parts| rating(&sizes(parts)))
        .unwrap();
    let wins = secrets.len() - sizes(&parts).iter().sum::<usize>();
    let later = parts.iter().flat_map(|(_, part)| play(part, any_guess, rating));
    later.map(|guesses| guesses + 1).chain(vec![1; wins]).collect()
}

fn perfect() -> Vec<usize> {
    let folder = scratch();
    let server = Process::rwx(folder.path(), "warn", "");
    let mut client = Client::for_load(server.address);
    let solve = |secret: &Secret| {
        let mut reply = client.request("PLAY REVERSE", "GUESS");
        while reply[0] == "GUESS" {
            let hint = get_hint(&reply[1], secret.as_str());
            reply = client.try_request(&format!("HINT {hint}")).unwrap();
        }
        reply[1].parse().unwrap()
    };
    Secret::all_rwx().iter().map(solve).collect()
}

pub fn print() {
    let all = Secret::all_rwx();
    let mut ladder = [
        ("the lowest secret that fits", play(all, false, |_| 0)),
        ("the fitting secret whose worst hint leaves the fewest", play(all, false, LARGEST)),
        ("the fitting secret whose hint has the most entropy", play(all, false, ENTROPY)),
        (
            "of all 1000 guesses, the one whose worst hint leaves the fewest",
            play(all, true, LARGEST),
        ),
        ("of all 1000 guesses, the one whose hint has the most entropy", play(all, true, ENTROPY)),
        ("perfect play", perfect()),
    ];
    let total = |guesses: &[usize]| guesses.iter().sum::<usize>();
    ladder.sort_by_key(|(_, guesses)| std::cmp::Reverse(total(guesses)));
    let best = total(&ladder[ladder.len() - 1].1);
    println!(
        "| always guess | total | mean | worst | mean cost |\n| --- | --: | --: | --: | --: |"
    );
    for (name, guesses) in ladder {
        let total = total(&guesses);
        let worst = guesses.iter().max().unwrap();
        let [mean, cost] = [total, total - best].map(|sum| sum as f64 / all.len() as f64);
        println!("| {name} | {total} | {mean:.4} | {worst} | {cost:.4} |");
    }
}
