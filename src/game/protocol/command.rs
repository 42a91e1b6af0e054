//! A client's line, parsed. Whether the request can be granted is for the session to say.

use crate::game::rooms::RoomCommand;
use crate::rules::{GameOptions, Word};

/// Only a `Command` goes on to the session as it is. The `style` module deals with the other two.
#[derive(Debug, PartialEq)]
pub(crate) enum ParsedLine {
    Command(Command),
    Casual(Casual),
    Style(StyleChange),
}

impl From<Command> for ParsedLine {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<GameCommand> for ParsedLine {
    fn from(command: GameCommand) -> Self {
        Self::Command(Command::Game(command))
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    Game(GameCommand),
    Play(GameOptions, Option<Seed>),
    PlayReverse,
    /// `HELP` about this topic. If the topic is empty, the reply is an overview.
    Help(String),
    Status,
    Ping,
    Quit,
    /// Boxed, because it is far larger than a guess, and every command takes the space of the largest.
    Room(Box<RoomCommand>),
}

/// `SEED 42` or `DAILY` after `PLAY`. The same seed gives everyone the same secret.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Seed {
    Number(u64),
    Daily,
}

/// A command about the game in hand, wherever that is played.
#[derive(Debug, PartialEq)]
pub(crate) enum GameCommand {
    /// The text after `GUESS`, which is empty if it was too long. Only the game knows whether it is a valid
    /// guess.
    Guess(Word),
    GiveUp,
    /// The answer to "play again?". `None` is neither yes nor no.
    Again(Option<bool>),
    History,
    Review(ReviewForm),
    Suggest,
    /// Whatever followed `HINT`, in capitals.
    Hint(Word),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReviewForm {
    /// `REVIEW`: a row of figures for each guess.
    Rows,
    /// `REVIEW ALL`: those rows with more fields.
    All,
    /// `REVIEW WHY`: sentences.
    Why,
}

/// A line whose meaning depends on whether `EASY` is on.
#[derive(Debug, PartialEq)]
pub(crate) enum Casual {
    /// A word on a line of its own that is no command, such as `crane`. It is empty if the word was too long
    /// to be a guess.
    Word(Word),
    /// A lone word in lower case that is a command, but could be meant as a guess.
    WordOrVerb(Word),
    /// Any other command alone in lower case, such as `board`. It stays a command, but if it is refused, the
    /// refusal says how to guess the word.
    VerbOrWord(Word),
    /// `AGAIN yes` or `AGAIN no`.
    Again(bool),
}

/// A request to turn a style on (`true`) or off. `TAGGED` cannot be turned off.
#[derive(Debug, PartialEq)]
pub(crate) enum StyleChange {
    Easy(bool),
    Pretty(bool),
    Tagged,
}
