//! Working out a program's RWX secret from its hints, without guessing it.

use std::time::{Duration, SystemTime};

use super::mistake::in_order;
use crate::rules::{Mode, Secret};

/// The secrets that fit the hints so far.
pub(super) struct Suspects(Vec<Secret>);

impl Suspects {
    pub fn all() -> Self {
        Self(Secret::all_rwx().to_vec())
    }

    /// Only the numbers of `R`s and `X`s count, so a hint that is merely badly written still helps.
    pub fn note(&mut self, guess: &str, hint: &str) {
        let hint = in_order(hint);
        self.0.retain(|secret| Mode::RWX.hint(guess, secret.as_str()).as_str() == hint);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn only(&self) -> Option<Secret> {
        self.0.first().copied().filter(|_| self.0.len() == 1)
    }

    pub fn contains(&self, secret: &str) -> bool {
        self.0.iter().any(|suspect| suspect.as_str() == secret)
    }

    /// A guess that cannot win, and leaves few suspects whatever its hint.
    pub fn telling_miss(&self) -> Secret {
        let most_left = |guess: &&Secret| {
            let mut counts = [0; 16];
            for secret in &self.0 {
                let hint = Mode::RWX.hint(guess.as_str(), secret.as_str());
                let count = |mark| hint.as_str().bytes().filter(|&own| own == mark).count();
                counts[count(b'R') * 4 + count(b'X')] += 1;
            }
            counts.into_iter().max()
        };
        // A sample of the guesses is plenty while many secrets are left.
        let sample = Secret::all_rwx().iter().step_by(self.0.len() / 6 + 1);
        let best = sample.filter(|guess| !self.0.contains(guess)).min_by_key(most_left);
        best.copied().unwrap_or(Secret::all_rwx()[0])
    }
}

/// A guess to make knowing nothing. It differs from one `number` to the next, in case it happens
/// to be a program's one and only secret.
pub(super) fn blind_guess(number: usize) -> Secret {
    let all = Secret::all_rwx();
    all[(number * 97 + 73) % all.len()]
}

/// How long to wait until a program that seeds with `time(NULL)` draws other secrets.
pub(super) fn until_next_second() -> Duration {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    // The clock that C reads may lag by a few milliseconds.
    Duration::from_millis(1030 - u64::from(now.subsec_millis()))
}

/// One wrong guess of each shape. A place has one of the secret's three digits or some other, which
/// makes 63 shapes besides the win. Without repeated digits there are 33.
pub(super) fn misses_of_every_shape(secret: Secret, is_distinct: bool) -> Vec<String> {
    let secret = secret.as_str();
    let own: Vec<_> = secret.chars().collect();
    let absent: Vec<_> = ('0'..='9').filter(|digit| !own.contains(digit)).collect();
    let guess = |number: usize| -> String {
        let shape = [number / 16, number / 4 % 4, number % 4];
        (0..3).map(|place| own.get(shape[place]).unwrap_or(&absent[place])).collect()
    };
    let is_allowed = |guess: &String| !is_distinct || Secret::rwx(guess).is_ok();
    (0..64).map(guess).filter(|guess| guess != secret).filter(is_allowed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::get_hint;

    #[test]
    fn every_secret_is_found_within_nine_misses() {
        for secret in Secret::all_rwx() {
            let mut suspects = Suspects::all();
            let mut guess = "012".to_owned();
            for _ in 0..9 {
                suspects.note(&guess, &get_hint(&guess, secret.as_str()));
                if suspects.only().is_some() {
                    break;
                }
                guess = suspects.telling_miss().to_string();
                assert_ne!(guess, secret.as_str());
            }
            assert_eq!(suspects.only(), Some(*secret));
        }
    }
}
