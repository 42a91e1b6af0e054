//! Par: how many guesses a win may take and still earn a game's full mark.

use std::fmt;

use super::{GameOptions, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Par(pub u16);

impl Par {
    /// What a win earns at best. Marks are counted in quarters, so that they add up exactly.
    pub const FULL_MARK: usize = 4;

    /// The par that a round has unless its host chooses one. A player who reasons from the hints nearly
    /// always wins within it. One who tries each digit or letter in turn seldom does. With fewer tries than that,
    /// every win is within par.
    pub fn usual(options: GameOptions) -> Self {
        let par = match (options.kind.traits().uses_words, options.rule) {
            (false, _) => 7,
            (true, Rule::Plain) => 11,
            (true, Rule::Yellow | Rule::Anywhere) => 8,
        };
        Self(options.tries.map_or(par, |tries| par.min(tries.get())))
    }

    /// What a win earns. Each guess over par takes off a quarter, down to one quarter for any win.
    pub fn quarters(self, guesses: usize) -> usize {
        Self::FULL_MARK.saturating_sub(guesses.saturating_sub(self.0.into())).max(1)
    }
}

impl fmt::Display for Par {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Kind, Secret, get_hint};

    #[test]
    fn each_guess_over_par_costs_a_quarter_and_any_win_keeps_one() {
        assert_eq!([1, 7, 8, 9, 10, 11, 1000].map(|n| Par(7).quarters(n)), [4, 4, 3, 2, 1, 1, 1]);
    }

    /// The mean mark out of 100 over all RWX secrets, for a player who chooses each guess from the
    /// secrets that still fit the hints, and from the number of guesses made.
    fn mean_mark(choose: impl Fn(&[Secret], usize) -> String) -> f64 {
        let quarters = Secret::all_rwx().iter().map(|secret| {
            let mut fitting = Secret::all_rwx().to_vec();
            let misses = (0..).position(|made| {
                let guess = choose(&fitting, made);
                let hint = get_hint(&guess, secret.as_str());
                fitting.retain(|other| get_hint(&guess, other.as_str()) == hint);
                hint == "RRR"
            });
            Par::usual(GameOptions::plain(Kind::Rwx)).quarters(misses.unwrap() + 1)
        });
        25.0 * quarters.sum::<usize>() as f64 / 720.0
    }

    #[test]
    fn using_the_hints_earns_nearly_everything_and_trying_each_digit_does_not() {
        let lowest_that_fits = mean_mark(|fitting, _| fitting[0].to_string());
        let digit_by_digit = mean_mark(|fitting, made| match fitting.len() {
            7.. => made.to_string().repeat(3),
            _ => fitting[0].to_string(),
        });
        assert_eq!(lowest_that_fits.round(), 99.0);
        assert_eq!(digit_by_digit.round(), 37.0);
    }
}
