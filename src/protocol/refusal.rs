//! `ERR` replies. Each names its cause and what to type, and none repeats a client's bytes.

use std::fmt;

use super::{MAX_LINE, Topic};
use crate::room::Denial;
use crate::rules::{Kind, Mode};
use crate::text::counted;

#[derive(Debug, PartialEq)]
// A full-width tag, for the same reason as `Command`'s.
#[repr(u64)]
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
    BadHint,
    Contradiction,
    /// A hint was given to a player who is the one guessing.
    NotReversed,
    NoAdvice,
    /// Arguments that are wrong in a way that their usage would not explain.
    BadArgs(&'static str),
    BadName,
    InRoom,
    Room(Denial),
}

/// What the session is waiting for, as advice at the end of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prompt {
    Guess(Mode),
    Again,
    /// The server is guessing.
    Hint,
    GamesLeft(usize),
    NextRound,
    Host,
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooLong => "TOO_LONG",
            Self::BadLine => "BAD_LINE",
            Self::Unknown(_) => "UNKNOWN",
            Self::Usage(_) | Self::NoTopic | Self::NoWords(_) | Self::BadArgs(_) => "BAD_ARGS",
            Self::BadGuess(_) => "BAD_GUESS",
            Self::GameOver(_) => "GAME_OVER",
            Self::BadAnswer => "BAD_ANSWER",
            Self::InGame(_) => "IN_GAME",
            Self::BadHint | Self::NotReversed => "BAD_HINT",
            Self::Contradiction => "CONTRADICTION",
            Self::NoAdvice => "NO_ADVICE",
            Self::BadName => "BAD_NAME",
            Self::InRoom => "IN_ROOM",
            Self::Room(denial) => denial.code(),
        }
    }
}

/// The text for people.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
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
            Self::BadHint => f.write_str(
                "A hint is W, or up to 3 letters with each R before any X, like this: HINT RX",
            ),
            Self::Contradiction => f.write_str(
                "No secret of 3 different digits fits that hint and your earlier ones. \
                 Type it again, or check the others with HISTORY.",
            ),
            Self::NotReversed => f.write_str(
                "In this game I give the hints. To give them yourself, type PLAY REVERSE",
            ),
            Self::NoAdvice => {
                f.write_str("This server gives no advice during a game. Type REVIEW after one.")
            }
            Self::BadArgs(text) => f.write_str(text),
            Self::BadName => f.write_str(
                "A name is one word of up to 20 letters, digits, _ or -. It begins with a letter \
                 and is not HOST. Try one like Ann_Lee",
            ),
            Self::InRoom => f.write_str("That is not for use in a room. Type LEAVE first."),
            Self::Room(denial) => denial.fmt(f),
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
            Self::Hint => {
                f.write_str("Answer my guess, like this: HINT RX, HINT W, or HINT RRR if I got it.")
            }
            Self::GamesLeft(count) => {
                write!(f, "You have {} left. {}", counted(*count, "game", "games"), Self::Again)
            }
            Self::NextRound => f.write_str("Wait for the next round. BOARD shows the standings."),
            Self::Host => f.write_str("You are the host: try WHO, START RWX or BOARD."),
        }
    }
}
