//! A good Durdle guess, by a heuristic: the word whose hint is the least predictable.

use crate::rules::{Mode, Secret, for_each_mark};

/// If more secrets than this still fit, guesses are rated on an evenly spaced sample of them.
const MAX_SECRETS: usize = 2500;

/// To count how many secrets give each hint, a hint is read as a number in base 3, and counted in the bucket
/// of that number. For words of up to 10 letters no two hints share a bucket. For longer ones that is rare
/// enough for a heuristic. With a prime number of buckets, every letter of a hint affects its bucket.
const BUCKETS: usize = 65_537;

/// The guess whose hint is the least predictable, among as many `words` as can be rated by computing
/// `max_hints` hints.
///
/// `secrets` are the `words` that still fit. They go first and win ties, since they might be right.
pub(super) fn most_telling(
    secrets: &[Secret],
    words: &[Secret],
    mode: Mode,
    max_hints: usize,
) -> Option<Secret> {
    if secrets.len() <= 2 {
        return secrets.first().copied();
    }
    let judges: Vec<_> = spread(secrets, MAX_SECRETS).collect();
    let affordable = (max_hints / judges.len()).max(1);
    let others =
        if secrets.len() < words.len() { affordable.saturating_sub(secrets.len()) } else { 0 };
    let mut counts = vec![0_u32; BUCKETS];
    let mut hints = Vec::new();
    let rated = spread(secrets, affordable).chain(spread(words, others)).map(|guess| {
        hints.clear();
        hints.extend(judges.iter().map(|secret| hint_number(guess, secret, mode)));
        hints.iter().for_each(|&hint| counts[hint] += 1);
        // The sum of n ln n is least where entropy is greatest. Whole numbers make ties exact.
        let sizes = hints.iter().map(|&hint| std::mem::take(&mut counts[hint])).filter(|&n| n > 1);
        (sizes.map(|n| (f64::from(n) * f64::from(n).ln() * 1e6) as u64).sum::<u64>(), guess)
    });
    rated.min_by_key(|&(predictability, _)| predictability).map(|(_, guess)| *guess)
}

/// At most `count` words, evenly spaced.
fn spread(words: &[Secret], count: usize) -> impl Iterator<Item = &Secret> {
    words.iter().step_by(words.len().div_ceil(count.max(1)).max(1)).take(count)
}

fn hint_number(guess: &Secret, secret: &Secret, mode: Mode) -> usize {
    let mut number = 0;
    for_each_mark(guess.as_str(), secret.as_str(), mode.rule, mode.alphabet, |mark| {
        number = (number * 3 + usize::from(mark != 'B') + usize::from(mark == 'G')) % BUCKETS;
    });
    number
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;

    #[test]
    fn a_word_that_cannot_win_is_chosen_when_it_tells_more() {
        let words =
            ["bat", "cat", "hat", "mat", "rat", "rib", "zoo"].map(|w| Secret::durdle(w).unwrap());
        let [plain, yellow] = [false, true].map(|yellow| Game::new(words[0], yellow).mode());
        assert_eq!(most_telling(&words[..5], &words, yellow, 1000).unwrap().as_str(), "rib");
        // Without yellows it tells no more than one that might win.
        assert_eq!(most_telling(&words[..5], &words, plain, 1000).unwrap().as_str(), "bat");
        assert_eq!(most_telling(&[], &words, yellow, 1000), None);
    }
}
