//! Where a seat stands in the round that is open to it.

use crate::game::protocol::Prompt;
use crate::rules::{Mode, Par};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SeatState {
    Playing(OpenGame),
    /// One game is over, and the player has not asked for the next.
    Between {
        games_left: usize,
    },
    /// The round runs on, but this seat has played all its games.
    Done,
    NoRound,
}

impl SeatState {
    pub fn open_game(self) -> Option<OpenGame> {
        match self {
            Self::Playing(game) => Some(game),
            _ => None,
        }
    }
}

/// A game that is being played, without its secret.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OpenGame {
    pub round: usize,
    pub mode: Mode,
    /// Counts this game too.
    pub games_left: usize,
    pub seconds_left: Option<u32>,
    pub guesses: usize,
    /// Only a graded round tells its players of its par.
    pub par: Option<Par>,
    pub has_founders_words: bool,
    pub in_teams: bool,
}

impl From<SeatState> for Prompt {
    fn from(state: SeatState) -> Self {
        match state {
            SeatState::Playing(game) => Self::Guess(game.mode),
            SeatState::Between { games_left } => Self::GamesLeft(games_left),
            SeatState::Done | SeatState::NoRound => Self::NextRound,
        }
    }
}

pub(crate) fn state_word(state: SeatState) -> &'static str {
    match state {
        SeatState::Playing(_) => "PLAYING",
        SeatState::Between { .. } => "BETWEEN",
        SeatState::Done | SeatState::NoRound => "WAITING",
    }
}
