//! A request, parsed. Whether it can be granted is for the session to say.

use super::rooms::RoomCommand;
use crate::rules::{GameOptions, Word};

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    Game(GameCommand),
    Play(GameOptions, Option<Seed>),
    PlayReverse,
    /// Asks about this topic, or with none about everything.
    Help(String),
    Casual(Casual),
    /// Turns `EASY` on or off.
    Easy(bool),
    Pretty(bool),
    Tagged,
    Status,
    Ping,
    Quit,
    /// Boxed, because it is far larger than a guess, and every command takes the space of the largest.
    Room(Box<RoomCommand>),
}

/// What chooses a secret that is the same for everyone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Seed {
    Number(u64),
    Daily,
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
    Review {
        is_full: bool,
    },
    Suggest,
    /// Whatever followed `HINT`, in capitals.
    Hint(Word),
}

/// A line that means something only after `EASY`.
#[derive(Debug, PartialEq)]
pub(crate) enum Casual {
    /// A lone word of letters that is no command, or nothing if it was too long.
    Word(Word),
    /// A lone word in lower case that is a command, but could be meant as a guess.
    WordOrVerb(Word),
    /// `AGAIN yes` or `AGAIN no`.
    Again(bool),
}
