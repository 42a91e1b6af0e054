//! What a connection can ask of a room.

use std::{sync::Arc, time::Duration};

use super::{Code, KeyHash, Name, Setting, Student};
use crate::game::clock::{CalendarSpan, Millis};
use crate::rules::{Alphabet, GameOptions, Par, Secret, Word};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(derive(Hash, strum::VariantArray))
)]
pub(crate) enum Request {
    /// Whoever joins again with the same name and ticket gets the same seat.
    Join(Name, Option<KeyHash>),
    Resume(KeyHash),
    /// The standings of one round, or else the totals.
    Board(Option<usize>),
    Status,
    Guess(Word),
    GiveUp,
    /// The answer to "play again?". `None` is neither yes nor no.
    Again(Option<bool>),
    History,
    /// As `History`, but refused while a review of that game could give a secret away.
    GameToReview,
    MyRounds,
    Open(usize),
    Host(HostRequest),
    /// Several of a host's requests, of which all take effect or none. It brings the host's key, since
    /// it comes over HTTP from a connection that has not entered the room.
    Together(KeyHash, Vec<HostRequest>),
}

impl Request {
    /// Whether the response depends on results, and so should wait for costs that are on their way.
    pub fn shows_results(&self) -> bool {
        matches!(
            self,
            Self::Board(_)
                | Self::Status
                | Self::MyRounds
                | Self::Host(HostRequest::Who | HostRequest::Seats { .. })
        )
    }
}

/// What only a host may ask. Seats are named as the host typed them.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(derive(Hash, strum::VariantArray))
)]
pub(crate) enum HostRequest {
    Start(Start),
    /// With its opening time, unless that is now.
    Assign(Start, Option<Millis>),
    End,
    Pause(bool),
    /// For one seat, or else for the whole room.
    Due {
        round: usize,
        when: When,
        name: Option<String>,
    },
    TakeDueBack {
        round: usize,
        name: String,
    },
    Excuse {
        name: String,
        round: usize,
        is_excused: bool,
    },
    /// One setting of that round.
    Set(usize, Setting),
    Change(usize, Correction),
    /// The room's own title.
    Title(Arc<str>),
    /// The shared secrets of the running round.
    Secrets,
    Extend(Duration),
    /// For one seat, in this round or else in the running race, or else in the latest round.
    ExtendFor {
        name: String,
        round: Option<usize>,
        span: CalendarSpan,
    },
    Who,
    /// The live seats, or the kicked ones.
    Seats {
        kicked: bool,
    },
    Rounds,
    History(String),
    Say(Arc<str>),
    Unsay,
    Kick(String),
    Unkick(String),
    Link(String, Student),
    Rename(String, Name),
    Lock(bool),
    Private(bool),
    NewToken(String),
    NewHostKey,
    Seat(Student),
    /// A preview only says how many seats would go.
    Prune {
        is_preview: bool,
    },
    PruneAll {
        /// How many connected guests may stay.
        keep: Option<usize>,
        is_preview: bool,
    },
    /// A round's words, or else the room's.
    Words(Option<usize>),
    AddWords(Vec<Secret>),
    ClearWords,
    Letters(Alphabet),
    /// The code is `None` if the text cannot be one.
    Delete(Option<Code>),
}

/// A round, as the host asks for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Start {
    pub options: GameOptions,
    /// The host's own choice of secret.
    pub secret: Option<Secret>,
    /// Whether each seat has its own secrets.
    pub own: bool,
    /// Whether the round ranks by cost instead of by points.
    pub skill: bool,
    pub games: usize,
    pub time: Option<TimeLimit>,
    pub par: Option<Par>,
    pub is_graded: bool,
    pub title: Option<Arc<str>>,
}

impl Start {
    /// One game on a shared secret, with no time limit and no grade.
    pub fn of(options: GameOptions) -> Self {
        Self {
            options,
            secret: None,
            own: false,
            skill: false,
            games: 1,
            time: None,
            par: Some(Par::usual(options)),
            is_graded: false,
            title: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TimeLimit {
    For(Duration),
    Until(Millis),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum When {
    Now,
    Limit(TimeLimit),
    /// For one seat: this much after the class's deadline.
    Extra(CalendarSpan),
}

/// What `CHANGE` asks for. Whatever is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Correction {
    /// The inner `None` is `FROM NOW`.
    pub opening: Option<Option<Millis>>,
    pub deadline: Option<Millis>,
    /// The inner `None` is `PAR NONE`.
    pub par: Option<Option<Par>>,
    pub words: Option<NewWords>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NewWords {
    /// Those that the room has now.
    OfRoom,
    /// With none, they are the server's.
    Listed(Vec<Secret>),
}
