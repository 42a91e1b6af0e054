//! What the coach has to say.

use super::Cost;
use crate::rules::{Game, Kind, Outcome, Word};

#[derive(Debug)]
pub(crate) struct Review {
    pub game: Game,
    pub rows: Vec<Row>,
    /// What perfect play takes on average. `None` for Durdle.
    pub par: Option<Cost>,
    pub secret_is_listed: bool,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// How many secrets fitted the hints before this guess, and how many after it.
    pub secrets_before: usize,
    pub secrets_left: usize,
    pub best: Option<Word>,
    /// `None` for Durdle.
    pub cost: Option<Cost>,
    /// Earlier hints had shown that this guess could not be the secret.
    pub was_ruled_out: bool,
}

#[derive(Debug)]
pub(crate) struct Suggestion {
    pub kind: Kind,
    /// `None` when no word in the list fits.
    pub guess: Option<Word>,
    pub secrets_left: usize,
    pub secret_is_listed: bool,
}

impl Review {
    pub fn cost(&self) -> Cost {
        Cost(self.rows.iter().filter_map(|row| row.cost).map(|cost| cost.0).sum())
    }

    /// For a won game of RWX: par, cost and luck, in hundredths that add up to its guesses.
    pub fn split(&self) -> Option<[i64; 3]> {
        let par = self.par.filter(|_| self.game.outcome() == Some(Outcome::Won))?.hundredths();
        let cost = self.cost().hundredths();
        Some([par, cost, self.game.guess_count() as i64 * 100 - par - cost])
    }
}
