//! A request, parsed. Whether it can be granted is for the session to say.

use crate::room::{Code, KeyHash, Name, Request};
use crate::rules::{GameOptions, Word};

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    Game(GameCommand),
    Play(GameOptions),
    PlayReverse,
    /// Asks about this topic, or with none about everything.
    Help(String),
    Casual(Casual),
    /// Turns `EASY` on or off.
    Easy(bool),
    Status,
    Watch,
    Ping,
    Quit,

    Enter(Box<Entry>),
    Leave,
    /// Something that only a room can answer.
    Room(Box<Request>),
}

/// A command about the game in hand, wherever that is played.
#[derive(Debug, PartialEq)]
pub(crate) enum GameCommand {
    /// Whatever followed `GUESS`, or nothing if that was too long. The game judges it.
    Guess(Word),
    GiveUp,
    /// The answer to "play again?". `None` is neither yes nor no.
    Again(Option<bool>),
    History,
    Review,
    Suggest,
    /// Whatever followed `HINT`, in capitals.
    Hint(Word),
}

/// A line that means something only after `EASY`.
#[derive(Debug, PartialEq)]
pub(crate) enum Casual {
    /// A lone word of letters that is no command, or nothing if it was too long.
    Word(Word),
    /// `AGAIN yes` or `AGAIN no`.
    Again(bool),
}

/// A way into a room.
#[derive(Debug, PartialEq)]
pub(crate) enum Entry {
    /// Opens a class, or with a founder a group.
    Host {
        password: String,
        founder: Option<Name>,
    },
    /// The code is `None` if the text cannot be one. That is answered like any other wrong code.
    Join(Option<Code>, Name),
    Resume(KeyHash),
}
