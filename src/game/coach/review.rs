//! What the coach has to say.

use super::{Cost, Judgement};
use crate::rules::{Game, Kind, Word};

#[derive(Debug)]
pub(crate) struct Review {
    pub game: Game,
    /// There is a row and a judgement for each guess.
    pub rows: Vec<Row>,
    pub judgements: Vec<Judgement>,
    pub secret_is_listed: bool,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// How many secrets fitted the hints before this guess, and how many after it.
    pub secrets_before: usize,
    pub secrets_left: usize,
    pub best: Option<Word>,
    /// A guess that could have been the secret, and is no worse than the player's. There may be none, because a
    /// guess that cannot win can still tell the most.
    pub fitting: Option<Word>,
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
