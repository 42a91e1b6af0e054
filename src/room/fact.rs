//! Everything that can happen in a room and must be remembered.

use super::{KeyHash, Name};
use crate::clock::Millis;
use crate::coach::Cost;
use crate::rules::{Mode, Secret, Word};

/// A seat's position in the order of arrival.
pub(crate) type SeatId = usize;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(strum::EnumCount))]
pub(crate) enum Fact {
    /// A room's first fact, and any replacement of the key.
    HostKey(KeyHash),
    Seated {
        name: Name,
        token: KeyHash,
        student: Option<Box<Student>>,
    },
    Token {
        seat: SeatId,
        token: KeyHash,
    },
    Renamed {
        seat: SeatId,
        name: Name,
    },
    Kicked {
        seat: SeatId,
    },
    Locked(bool),
    Started(Box<Plan>),
    Extended {
        deadline: Millis,
    },
    Ended,
    Dealt {
        seat: SeatId,
        secret: Secret,
    },
    Guessed {
        seat: SeatId,
        guess: Word,
    },
    GaveUp {
        seat: SeatId,
    },
    /// What the game that just ended cost, in a round ranked by skill.
    Costed {
        seat: SeatId,
        cost: Cost,
    },
}

/// What a round consists of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    pub mode: Mode,
    pub games: usize,
    pub skill: bool,
    pub deadline: Option<Millis>,
    /// Everyone's secret for each game, or none if each player has their own.
    pub shared: Vec<Secret>,
}

/// Who a seat is for, when it comes from a class list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Student {
    pub id: String,
    pub full_name: String,
}

impl Student {
    /// Both together fit in one request.
    pub const MAX_ID_BYTES: usize = 250;
    pub const MAX_NAME_BYTES: usize = 200;

    pub fn new(id: &str, full_name: &str) -> Option<Self> {
        let full_name = full_name.split_whitespace().collect::<Vec<_>>().join(" ");
        let fits = |text: &str, max| (1..=max).contains(&text.len()) && super::is_safe_text(text);
        let valid = fits(id, Self::MAX_ID_BYTES) && fits(&full_name, Self::MAX_NAME_BYTES);
        valid.then(|| Self { id: id.into(), full_name })
    }
}
