//! What a room says: one [`Response`] for each request, and [`Event`]s that nobody asked for.

use std::fmt::Display;
use std::sync::Arc;

use super::{Attendance, Code, Key, Name, OpenGame, OwnRound, RoundSummary, SeatState, Standing};
use crate::game::protocol::{Refusal, ReplyLine, Status};
use crate::rules::{Feedback, Game, Secret};

/// What a room sends to one connection.
#[derive(Debug, PartialEq)]
pub(crate) enum Message {
    Response(Result<Response, Refusal>),
    Event(Event),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Response {
    /// The reply to `HOST`. `site` is the address of the web pages.
    Hosted {
        code: Code,
        key: Key,
        site: Option<String>,
    },
    /// The reply to `GROUP`.
    Founded {
        code: Code,
        name: Name,
        token: Key,
    },
    Entered(Entered),
    /// One for each request, in order.
    Together(Vec<Response>),
    Board(Arc<[Standing]>),

    Hint(Feedback),
    /// A move ended this game. The secret is withheld while others still play on it.
    GameOver {
        game: Game,
        secret: Option<Secret>,
        state: SeatState,
        /// After the last game of a graded round.
        mark: Option<NewMark>,
    },
    NextGame(OpenGame),
    /// The seat's latest game, if it has one.
    History(Option<Game>),

    MyRounds(Vec<OwnRound>),
    /// The seat is in the round that it chose. Any game there follows as an event.
    Opened(SeatState),

    Secrets(Vec<Secret>),
    Who(Vec<Attendance>),
    Seats(Vec<Attendance>),
    Status(Box<Status>),
    Rounds(Vec<RoundSummary>),
    Words(Vec<Secret>),
    /// The room's list now has this many words.
    WordCount(usize),
    /// A line that the command has worded itself, such as `OK LOCK`.
    Done(ReplyLine),
    Unkicked {
        name: Name,
        key: Key,
    },
    /// A new key for the seat with this name, or else for the host.
    NewKey {
        name: Option<Name>,
        key: Key,
    },
    /// A new seat for a student of the class list.
    Seated {
        name: Name,
        token: Key,
    },
}

impl Response {
    /// The line `OK <fields>`.
    pub fn ok(fields: impl Display) -> Self {
        Self::Done(ReplyLine::ok(fields))
    }

    /// The line `OK <fields> - <text>`.
    pub fn ok_saying(fields: impl Display, text: impl Into<String>) -> Self {
        Self::Done(ReplyLine::ok(fields).saying(text))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NewMark {
    /// From 0 to 1.
    Share(f64),
    /// In a skill round it has to wait for the coach.
    Pending,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// The player has a game to play.
    Round(OpenGame),
    Time {
        round: usize,
        seconds_left: u32,
    },
    Pause {
        round: usize,
        is_paused: bool,
    },
    End(Box<RoundEnd>),
    Say(Arc<str>),
    Join(Name),
    /// A group's founder has been away for long enough that anyone may start a round.
    FounderAway,
    /// That player has finished their last game of the round.
    Done {
        name: Name,
        wins: u32,
        guesses: u32,
        games: usize,
    },
    /// Something has changed that no response told. Only a connection that watches is to get this.
    Changed,
    /// The connection is no longer in the room.
    Dismissed(Dismissal),
}

/// How a round ended, as one connection is told it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RoundEnd {
    pub round: usize,
    pub shared_secrets: Arc<[Secret]>,
    /// Those who share the first place. `None` if this connection may not know.
    pub winners: Option<Arc<[Name]>>,
    /// A player's rank, and the number of seats.
    pub place: Option<(usize, usize)>,
    /// In a group that is not private.
    pub standings: Option<Arc<[Standing]>>,
    /// The secret of a player's last game, if they may know it.
    pub own_secret: Option<Secret>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dismissal {
    Kicked,
    Deleted,
    /// Another connection took its place, or the key that it came in with was replaced.
    Replaced,
}

/// Where a connection finds itself after `Join` or `Resume`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entered {
    pub code: Code,
    /// `None` for the host.
    pub name: Option<Name>,
    /// The token of a new seat.
    pub token: Option<Key>,
    pub state: SeatState,
    pub is_founder: bool,
    /// How many other rounds have a game for this seat.
    pub rounds_waiting: usize,
}
