//! Where a connection stands, and for a host where each seat does. Neither has a running secret.

use std::sync::Arc;

use super::{
    Code, Counting, Name, Period, RoundSummary, SeatState, Stage, Standing, Student, Tally,
};
use crate::game::clock::Millis;
use crate::rules::{Alphabet, Game, Secret};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Status {
    pub code: Code,
    pub title: Option<Arc<str>>,
    /// Whether no race is running, or has just been run.
    pub is_gathering: bool,
    pub is_group: bool,
    pub is_founder: bool,
    pub may_start: bool,
    pub is_locked: bool,
    pub is_private: bool,
    pub seats: usize,
    pub rounds: usize,
    /// In the room's own list.
    pub words: usize,
    pub alphabet: Alphabet,
    /// The host's latest message.
    pub said: Option<Arc<str>>,
    /// A player's own round, and for a host the latest race.
    pub round: Option<RoundStatus>,
    /// `None` for a host.
    pub player: Option<PlayerStatus>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RoundStatus {
    pub summary: RoundSummary,
    /// Whether it is running, and for a player whether it is open to them.
    pub is_open: bool,
    pub has_founders_words: bool,
    pub seconds_left: Option<u32>,
    pub is_paused: bool,
    pub keyboard: Option<Arc<str>>,
    /// Once a race is over: those in first place.
    pub winners: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerStatus {
    pub name: Name,
    pub state: SeatState,
    pub games_left: Option<usize>,
    /// The latest game, whose secret may be shown only if it is in `secret` too.
    pub game: Option<Game>,
    pub secret: Option<Secret>,
    pub standing: Option<Standing>,
    /// The mark so far in that round, from 0 to 1.
    pub share: Option<f64>,
    pub rounds_waiting: usize,
}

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
