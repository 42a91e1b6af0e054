//! Everything that can happen in a room and must be remembered.

use std::sync::Arc;

use super::{KeyHash, Name, OwnTime, Rewording, Setting};
use crate::classroom::clock::Millis;
use crate::game::coach::Cost;
use crate::rules::{Alphabet, GameOptions, Secret, Word};

/// A seat's position in the order of arrival.
pub(crate) type SeatId = usize;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(strum::EnumCount))]
pub(crate) enum Fact {
    /// A class's first fact, and any replacement of the key.
    HostKey(KeyHash),
    Seated {
        name: Name,
        token: KeyHash,
        student: Option<Box<Student>>,
    },
    /// The room is a group, and its first seat is the founder's.
    Founded,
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
    /// A kicked seat is back, with a new token.
    Unkicked {
        seat: SeatId,
        token: KeyHash,
    },
    /// The seat's entry in the class list is new, or has been corrected.
    Enrolled {
        seat: SeatId,
        student: Box<Student>,
    },
    /// The seat is gone for good, with any results.
    Pruned {
        seat: SeatId,
    },
    Locked(bool),
    /// Whether players, and anyone with the code, may not see other players' names and results.
    Private(bool),
    /// Words that are not in the room's own list yet.
    WordsAdded(Box<[Secret]>),
    WordsCleared,
    /// For the words and rounds that come after it.
    Letters(Alphabet),

    /// Rounds count from 1.
    Started {
        round: usize,
        plan: Box<Plan>,
    },
    /// A round that stays open beside others. It is not open until `Opened` says so.
    Assigned {
        round: usize,
        plan: Box<Plan>,
        opens_at: Millis,
    },
    /// The host has changed one of a round's settings. If that opens or closes it, a later fact says so.
    Changed {
        round: usize,
        setting: Setting,
    },
    Reworded {
        round: usize,
        rewording: Box<Rewording>,
    },
    /// An assignment is open to the class, for the first time or again.
    Opened {
        round: usize,
    },
    /// An assignment that had opened is waiting for its opening time again.
    Postponed {
        round: usize,
    },
    Extended {
        round: usize,
        deadline: Millis,
    },
    Ended {
        round: usize,
    },
    /// The round's clock stops, or goes on.
    Paused {
        round: usize,
        is_paused: bool,
        at: Millis,
    },
    /// One seat may play a round until its own deadline, whether or not the round runs for the others.
    GivenTime {
        seat: SeatId,
        round: usize,
        time: Box<OwnTime>,
        /// Whether the seat goes to that round now, as if its player had chosen it.
        moves_seat: bool,
    },
    /// The seat has no deadline of its own, and is treated as if it never had one.
    DueTakenBack {
        seat: SeatId,
        round: usize,
    },
    /// The seat's own deadline has passed.
    Lapsed {
        seat: SeatId,
        round: usize,
    },
    /// That deadline lies ahead again, because it has moved with the class's or the clock was wrong.
    Revived {
        seat: SeatId,
        round: usize,
    },
    Excused {
        seat: SeatId,
        round: usize,
        is_excused: bool,
    },
    /// The room's own title.
    Titled(Arc<str>),
    /// When a seat came in, if an assignment was open by then.
    Arrived {
        seat: SeatId,
        at: Millis,
    },
    /// A player goes to one of the rounds that are open to them.
    Chose {
        seat: SeatId,
        round: usize,
    },
    /// A seat gets its next game of a round.
    Dealt {
        seat: SeatId,
        round: usize,
        secret: Secret,
    },
    Guessed {
        seat: SeatId,
        round: usize,
        guess: Word,
    },
    GaveUp {
        seat: SeatId,
        round: usize,
    },
    /// The cost of the oldest game that has none yet, in a round ranked by skill.
    Costed {
        seat: SeatId,
        round: usize,
        cost: Cost,
    },
}

/// Who, besides the hosts, has something new to learn from a change.
#[derive(Clone, Copy)]
pub(super) enum Concern {
    Hosts,
    Seat(SeatId),
    Everyone,
}

impl Fact {
    pub(super) fn concern(&self) -> Concern {
        match *self {
            Self::Started { .. }
            | Self::Extended { .. }
            | Self::Ended { .. }
            | Self::Private(_)
            | Self::Assigned { .. }
            | Self::Opened { .. }
            | Self::Paused { .. }
            | Self::Postponed { .. }
            | Self::Changed { .. }
            | Self::Reworded { .. }
            | Self::Titled(_) => Concern::Everyone,
            Self::Renamed { seat, .. }
            | Self::GivenTime { seat, .. }
            | Self::Lapsed { seat, .. }
            | Self::Revived { seat, .. }
            | Self::DueTakenBack { seat, .. }
            | Self::Excused { seat, .. }
            | Self::Dealt { seat, .. }
            | Self::Guessed { seat, .. }
            | Self::GaveUp { seat, .. }
            | Self::Costed { seat, .. } => Concern::Seat(seat),
            _ => Concern::Hosts,
        }
    }

    /// The seat and the round, if this is a step of a player's game.
    pub(super) fn step_of_play(&self) -> Option<(SeatId, usize)> {
        match *self {
            Self::Chose { seat, round }
            | Self::Dealt { seat, round, .. }
            | Self::Guessed { seat, round, .. }
            | Self::GaveUp { seat, round }
            | Self::Costed { seat, round, .. } => Some((seat, round)),
            _ => None,
        }
    }

    /// Whether the host could repeat this without end, were it not for the limit on edits.
    pub(super) fn is_edit(&self) -> bool {
        matches!(
            self,
            Self::HostKey(_)
                | Self::Token { .. }
                | Self::Renamed { .. }
                | Self::Unkicked { .. }
                | Self::Enrolled { .. }
                | Self::Locked(_)
                | Self::Private(_)
                | Self::WordsCleared
                | Self::Letters(_)
                | Self::Extended { .. }
                | Self::GivenTime { .. }
                | Self::Changed { .. }
                | Self::Paused { .. }
                | Self::Reworded { .. }
                | Self::DueTakenBack { .. }
                | Self::Excused { .. }
                | Self::Titled(_)
        )
    }
}

/// What a round consists of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    /// It has no length if the round draws from the room's words at every length.
    pub options: GameOptions,
    pub games: usize,
    pub ranking: Ranking,
    pub deadline: Option<Millis>,
    /// Everyone's secret for each game, or none if each player has their own.
    pub shared: Vec<Secret>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ranking {
    Points,
    /// By wins, and then by the mean cost of all games, even one that was left unfinished.
    Skill,
    /// As `Skill`, but an unfinished game costs nothing. Rounds stored in format 1 keep this rule.
    SkillOfFinishedGames,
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
