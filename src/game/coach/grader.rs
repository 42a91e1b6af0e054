//! What the guesses of an RWX game cost.

use super::position::{Number, number, numbers};
use super::{Cost, solver::Solver};
use crate::rules::{Game, Secret};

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
