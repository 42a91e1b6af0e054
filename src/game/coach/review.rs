//! What the coach has to say.

use std::cmp::Reverse;

use super::Cost;
use crate::rules::{Game, Kind, Word};

#[derive(Debug)]
pub(crate) struct Review {
    pub game: Game,
    pub rows: Vec<Row>,
    pub secret_is_listed: bool,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// How many secrets fitted the hints before this guess, and how many after it.
    pub secrets_before: usize,
    pub secrets_left: usize,
    pub best: Option<Word>,
    /// How many secrets the guess leaves on average, over the hints that it could have got. Likewise
    /// for the best guess.
    pub usually_left: f64,
    pub best_usually_left: Option<f64>,
    /// `None` for Durdle.
    pub cost: Option<Cost>,
}

#[derive(Debug)]
pub(crate) struct Suggestion {
    pub kind: Kind,
    /// `None` when no word in the list fits.
    pub guess: Option<Word>,
    pub secrets_left: usize,
    pub secret_is_listed: bool,
}

/// These methods number guesses from 1. If two guesses are equally good or bad, they pick the earlier.
impl Review {
    pub fn perfect_guesses(&self) -> usize {
        self.rows.iter().filter(|row| row.cost == Some(Cost(0))).count()
    }

    /// The number of the guess that cost most, that guess, and a best one. `None` if all were perfect.
    pub fn costliest(&self) -> Option<(usize, &str, Word)> {
        let costly = (1..).zip(&self.rows).filter(|(_, row)| row.cost > Some(Cost(0)));
        let (number, row) = costly.min_by_key(|(_, row)| Reverse(row.cost))?;
        Some((number, self.game.turn(number - 1)?.0, row.best?))
    }

    /// The number of the guess that left the smallest share of the secrets.
    pub fn most_helpful(&self) -> usize {
        (1..)
            .zip(&self.rows)
            .min_by_key(|(_, row)| row.share_left())
            .map_or(0, |(number, _)| number)
    }

    /// The number of the guess that ruled out the smallest share of the secrets, and what the coach would
    /// have guessed instead. It is never the winning guess, the most helpful one, or one that the coach
    /// would have made too.
    pub fn least_helpful(&self) -> Option<(usize, Word)> {
        let secret = self.game.secret();
        let most_helpful = self.most_helpful();
        let turns = (1..).zip(self.game.turns().zip(&self.rows));
        let candidates = turns.filter(|&(number, ((guess, _), row))| {
            number != most_helpful && guess != secret.as_str() && row.best.as_deref() != Some(guess)
        });
        let (number, (_, row)) =
            candidates.min_by_key(|(_, (_, row))| Reverse(row.share_left()))?;
        Some((number, row.best?))
    }
}

impl Row {
    /// The share of the possible secrets that this guess left, in millionths.
    fn share_left(&self) -> u64 {
        self.secrets_left as u64 * 1_000_000 / self.secrets_before.max(1) as u64
    }
}
