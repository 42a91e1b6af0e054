//! `ERR` replies. Each names its cause and what to type, and none repeats a client's bytes.

use std::fmt;

use super::{MAX_LINE, Topic};
use crate::rules::{Kind, Mode};

#[derive(Debug, PartialEq)]
pub(crate) enum Refusal {
    TooLong,
    BadLine,
    Unknown(Prompt),
    Usage(&'static Topic),
    NoTopic,
    /// The word list has only these lengths.
    NoWords(Vec<usize>),
    BadGuess(Mode),
    GameOver(Prompt),
    BadAnswer,
    InGame(Prompt),
}

/// What the session is waiting for, as advice at the end of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prompt {
    Guess(Mode),
    Again,
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooLong => "TOO_LONG",
            Self::BadLine => "BAD_LINE",
            Self::Unknown(_) => "UNKNOWN",
            Self::Usage(_) | Self::NoTopic | Self::NoWords(_) => "BAD_ARGS",
            Self::BadGuess(_) => "BAD_GUESS",
            Self::GameOver(_) => "GAME_OVER",
            Self::BadAnswer => "BAD_ANSWER",
            Self::InGame(_) => "IN_GAME",
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "ERR {} - ", self.code())?;
        match self {
            Self::TooLong => write!(f, "That line is over {MAX_LINE} bytes. Type a shorter one."),
            Self::BadLine => f.write_str(
                "That line has an arrow key, a control character or text that is not UTF-8. \
                 Type it again, and correct with Backspace only.",
            ),
            Self::Unknown(prompt) => write!(f, "That is no command; HELP lists them. {prompt}"),
            Self::Usage(Topic { usage, example, .. }) if usage == example => {
                write!(f, "Type {usage} with nothing after it.")
            }
            Self::Usage(Topic { usage, example, .. }) => {
                write!(f, "Type {usage}, like this: {example}")
            }
            Self::NoTopic => f.write_str("There is no such command. Type HELP to list them."),
            Self::NoWords(lengths) => {
                let lengths: Vec<_> = lengths.iter().map(usize::to_string).collect();
                write!(f, "No word has that length. Choose from: {}", lengths.join(", "))
            }
            Self::BadGuess(Mode { kind: Kind::Rwx, .. }) => {
                f.write_str("Invalid guess. Type exactly 3 digits.")
            }
            Self::BadGuess(Mode { length, .. }) => {
                write!(
                    f,
                    "Invalid guess. Type exactly {length} letters from a to z, in lower case."
                )
            }
            Self::GameOver(prompt) => write!(f, "This game is over. {prompt}"),
            Self::BadAnswer => write!(f, "The answer is Y or N. {}", Prompt::Again),
            Self::InGame(prompt) => write!(f, "This game is not over; GIVEUP ends it. {prompt}"),
        }
    }
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Guess(Mode { kind: Kind::Rwx, .. }) => {
                f.write_str("Type GUESS and 3 digits, like this: GUESS 123")
            }
            Self::Guess(Mode { length, .. }) => {
                write!(f, "Type GUESS and a word of {length} letters.")
            }
            Self::Again => f.write_str("Play again? AGAIN Y or AGAIN N"),
        }
    }
}
