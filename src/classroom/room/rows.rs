//! The rows of `MYROUNDS`, `WHO` and `SEATS`. None of them has the secret of a game that is running.

use super::{Counting, Name, Period, RoundSummary, Stage, Standing, Student, Tally};
use crate::game::clock::Millis;

/// A round as one seat sees it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OwnRound {
    pub summary: RoundSummary,
    pub period: Period,
    pub deadline: Option<Millis>,
    pub games_left: usize,
    pub tally: Tally,
    pub share: f64,
    pub counting: Counting,
}

/// What a host may know about a seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attendance {
    pub name: Name,
    pub student: Option<Student>,
    pub is_connected: bool,
    /// `None` before the first round.
    pub round: Option<SeatInRound>,
}

/// A seat in the round that is open to it, or else in its latest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeatInRound {
    pub number: usize,
    pub is_open: bool,
    /// Whether the seat has been connected during the round, as far as the room remembers.
    pub has_come: bool,
    pub stage: Stage,
    pub games_left: usize,
    /// In its latest game.
    pub guesses: usize,
    pub seconds_left: Option<u32>,
    pub standing: Standing,
}
