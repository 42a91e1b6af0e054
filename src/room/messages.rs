//! What a room is asked, and what it says. `protocol` turns these into words.

use std::{sync::Arc, time::Duration};

use super::{Code, Key, KeyHash, Name, Standing, Student};
use crate::coach::Cost;
use crate::rules::{Game, GameOptions, Hint, Mode, Secret, Word};

#[derive(Debug, PartialEq)]
pub(crate) enum Request {
    Join(Name),
    Resume(KeyHash),
    Leave,
    Board(Option<usize>),
    Player(PlayerRequest),
    Host(HostRequest),
}

#[derive(Debug, PartialEq)]
pub(crate) enum PlayerRequest {
    /// Once the room has asked for them: with its round, and the cost of the game that it ends.
    Move(Move, Option<(usize, Cost)>),
    Again(Option<bool>),
    History,
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    Guess(Word),
    GiveUp,
}

#[derive(Debug, PartialEq)]
pub(crate) enum HostRequest {
    Start(Box<Start>),
    End,
    Extend(Duration),
    Who,
    Say(Arc<str>),
    Kick(String),
    Rename(String, Name),
    Lock(bool),
    /// For the seat of that name, or else for the host.
    Token(Option<String>),
    Seat(Box<Student>),
}

#[derive(Debug, PartialEq)]
pub(crate) struct Start {
    pub game_options: GameOptions,
    pub secret: Option<Secret>,
    pub own: bool,
    pub skill: bool,
    pub games: usize,
    pub time: Option<Duration>,
}

/// Something for one connection.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Message {
    /// Each request gets one.
    Answer(Result<Answer, Denial>),
    Event(Event),
    Kicked,
    Replaced,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Left,
    Hint(Hint),
    Finished {
        game: Box<Game>,
        secret_is_withheld: bool,
        games_left: usize,
    },
    /// Nothing has happened yet. The move would end this game: send it again with the cost.
    NeedsCost {
        round: usize,
        game: Box<Game>,
    },
    History(Option<Box<Game>>),
    Review(Box<Game>),
    Report(Report),
}

/// An answer that has no counterpart outside a room, and goes to the client as it is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Report {
    Entered(Box<Entry>),
    Board(Arc<[Standing]>),
    NextGame(OpenGame),
    Started { round: usize, seats: usize },
    Ended { round: usize },
    Who(Vec<Attendance>),
    Token { name: Option<Name>, key: Key },
    Seat { name: Name, token: Option<Key> },
    Done(Deed),
}

/// A request that needs no more than an acknowledgement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Deed {
    Again,
    Extend,
    Say,
    Kick,
    Rename,
    Lock,
    Unlock,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub code: Code,
    /// `None` for the host.
    pub name: Option<Name>,
    /// Only for a new seat.
    pub token: Option<Key>,
    pub state: SeatState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SeatState {
    Playing(OpenGame),
    Between {
        games_left: usize,
    },
    /// The round runs on, but this seat has played all its games.
    Done,
    NoRound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OpenGame {
    pub round: usize,
    pub mode: Mode,
    /// This one included.
    pub games_left: usize,
    pub seconds_left: Option<u32>,
    pub guesses: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attendance {
    pub name: Name,
    pub full_name: Option<String>,
    pub connected: bool,
    pub state: SeatState,
    /// In the latest round.
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Round(OpenGame),
    Time { round: usize, seconds_left: u32 },
    End { round: usize, shared: Arc<[Secret]> },
    Say(Arc<str>),
    Join(Name),
    Done(Name),
}

/// Why a request about a room changed nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Denial {
    NoSuchRoom,
    BadToken,
    BadPassword,
    NameTaken,
    Locked,
    Full,
    NotInRoom,
    NotHost,
    NotPlayer,
    NoRound,
    NoGameLeft,
    InRound,
    BadGuess(Mode),
    InGame(Mode),
    GameOver { games_left: usize },
    BadAnswer,
    NoGameYet,
    SecretStillInPlay,
    NoSuchName,
    NoSuchRound,
    NoDeadline,
    NoWords,
    Limit(Limit),
    Storage(StorageFault),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    Moves,
    Rounds,
    Edits,
    Time,
    OpenRooms,
    NewRooms,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StorageFault {
    Full,
    /// Another server has the file.
    InUse,
    Other,
}
