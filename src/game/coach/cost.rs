//! What an RWX guess costs: how many more guesses it takes on average than a perfect one would.

use std::{fmt, ops};

use super::position::{Number, number, numbers};
use super::solver::Solver;
use crate::rules::{Game, Secret};

/// How many more guesses a choice takes than perfect play, on average. It is a whole number of billionths,
/// because sums of floats would depend on their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub u64);

impl Cost {
    const ONE: u64 = 1_000_000_000;
    /// The last decimal that is shown.
    const STEP: u64 = Self::ONE / 10_000;

    /// The cost of wasting this many `guesses` in all, over this many equally likely secrets.
    pub fn per_secret(guesses: u32, secrets: usize) -> Self {
        let secrets = secrets.max(1) as u64;
        Self((u64::from(guesses) * Self::ONE + secrets / 2) / secrets)
    }

    pub fn in_guesses(self) -> f64 {
        self.0 as f64 / Self::ONE as f64
    }

    /// The mean over `count` games. It is rounded to the four decimals that are shown, so two players with
    /// the same figure on the board have the same rank.
    pub fn mean_over(self, count: u32) -> Option<Self> {
        let mean = self.0.checked_div(count.into())?;
        Some(Self((mean + Self::STEP / 2) / Self::STEP * Self::STEP))
    }
}

impl ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let steps = (self.0 + Self::STEP / 2) / Self::STEP;
        write!(f, "{}.{:04}", steps / 10_000, steps % 10_000)
    }
}

/// Works out costs and nothing else, which is much quicker than a whole review.
pub(crate) struct Grader(Solver);

impl Grader {
    pub fn new() -> Self {
        Self(Solver::new())
    }

    /// The sum of the costs of the game's guesses.
    pub fn cost(&mut self, game: &Game) -> Cost {
        let mut secrets = Secret::all_rwx().to_vec();
        let mut total = Cost::default();
        for (guess, hint) in game.turns() {
            total += cost_of_guess(&mut self.0, &numbers(&secrets), guess);
            secrets.retain(|secret| game.mode().hint(guess, secret.as_str()) == hint);
        }
        total
    }
}

pub(super) fn cost_of_guess(solver: &mut Solver, secrets: &[Number], guess: &str) -> Cost {
    let wasted = solver.total_after(secrets, number(guess)) - solver.total(secrets);
    Cost::per_secret(wasted, secrets.len())
}
