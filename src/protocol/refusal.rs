//! The replies that begin with `ERR`. Each names its cause and what to type instead. None repeats a
//! client's own bytes, except for a guess that has only letters.

use super::{Prompt, synonyms::synonym};
use crate::room::RoomError;
use crate::rules::{PlayError, Word};

#[derive(Debug, PartialEq)]
pub(crate) enum Refusal {
    // The line itself is wrong.
    /// The line has more than this many bytes.
    TooLong(usize),
    BadLine,
    /// With the command that was probably meant.
    Unknown(Option<&'static str>),
    /// A word without `GUESS` before it.
    BareGuess(Word),
    /// A guess that would count in lower case, in which it is given here.
    Capitals(Word),
    /// `yes` or `no` in full, and whether `AGAIN` stood before it.
    AnswerInFull {
        answer: bool,
        has_verb: bool,
    },
    Usage {
        usage: &'static str,
        example: &'static str,
    },
    /// The arguments are wrong in a way that their usage would not explain.
    BadArgs(&'static str),
    BadName,
    /// Which of the words after `WORDS ADD`, counting from 1.
    BadWord(usize),
    NoTopic,

    // It does not fit the game.
    Play(PlayError),
    /// The word list has only these lengths.
    NoWords(Vec<usize>),
    BadHint,
    Contradiction,
    /// The player gave a hint in a game in which they are the one guessing.
    NotReversed,
    NoAdvice,

    // It is about a room.
    Room(RoomError),
    InRoom,
    HostCannotJoin,
    NoAdviceInRoom,
    NoSuchRoom,
    BadPassword,
    TooManyRooms,
    TooFast,
    StorageFull,
    StorageInUse,
    StorageFailed,
}

impl From<PlayError> for Refusal {
    fn from(error: PlayError) -> Self {
        Self::Play(error)
    }
}

impl Refusal {
    /// The word after `ERR`.
    pub fn code(&self) -> &'static str {
        self.explain(Prompt::Again).0
    }

    /// The code, and the text for people. `next` is what the session is waiting for.
    pub(super) fn explain(&self, next: Prompt) -> (&'static str, String) {
        let (code, text): (_, &str) = match self {
            Self::TooLong(limit) => {
                ("TOO_LONG", &format!("That line is over {limit} bytes. Type a shorter one."))
            }
            Self::BadLine => {
                ("BAD_LINE", "Retype it without arrow keys, control keys or non-UTF-8 text.")
            }
            Self::Unknown(Some(meant)) => {
                ("UNKNOWN", &format!("No such command. Did you mean {meant}?"))
            }
            Self::BareGuess(word) => (
                "UNKNOWN",
                &match synonym(word) {
                    Some(meant) => format!("Type {meant}, or GUESS {word}. EASY drops the GUESS."),
                    None => format!("Type GUESS {word}. After EASY, the word alone will do."),
                },
            ),
            Self::Capitals(word) => {
                ("BAD_GUESS", &format!("Invalid guess. Type GUESS {word}, or EASY for capitals."))
            }
            Self::AnswerInFull { answer, has_verb } => (
                if *has_verb { "BAD_ANSWER" } else { "UNKNOWN" },
                &format!(
                    "Type AGAIN {}. After EASY, yes and no will do.",
                    if *answer { 'Y' } else { 'N' }
                ),
            ),
            Self::Unknown(None) => ("UNKNOWN", &format!("No such command; try HELP. {next}")),
            Self::Usage { usage, example } if usage == example => {
                ("BAD_ARGS", &format!("Type {usage} with nothing after it."))
            }
            Self::Usage { usage, example } => {
                ("BAD_ARGS", &format!("Type {usage}, like {example}"))
            }
            Self::BadArgs(text) => ("BAD_ARGS", text),
            Self::BadName => {
                ("BAD_NAME", "A name is one word of up to 20 letters or digits, like Ann_2")
            }
            Self::BadWord(number) => (
                "BAD_ARGS",
                &format!("Word {number} is not 3 to 32 letters from a to z. None was added."),
            ),
            Self::NoTopic => ("BAD_ARGS", "There is no such topic. Type HELP to list them."),

            Self::Play(error) => return error.explain(next),
            Self::NoWords(lengths) if lengths.len() > 6 => {
                let (shortest, longest) = (lengths[0], lengths[lengths.len() - 1]);
                (
                    "BAD_ARGS",
                    &format!("No word has that length. Most from {shortest} to {longest} will do."),
                )
            }
            Self::NoWords(lengths) => {
                let lengths: Vec<_> = lengths.iter().map(usize::to_string).collect();
                return (
                    "BAD_ARGS",
                    format!("No word has that length. Choose from: {}", lengths.join(", ")),
                );
            }
            Self::BadHint => {
                ("BAD_HINT", "A hint is W, or up to 3 letters, Rs before Xs, like HINT RX")
            }
            Self::Contradiction => {
                ("CONTRADICTION", "No secret fits all your hints. Check them with HISTORY.")
            }
            Self::NotReversed => {
                ("BAD_HINT", "For a tip, type SUGGEST. To give the hints, type PLAY REVERSE")
            }
            Self::NoAdvice => {
                ("NO_ADVICE", "This server gives no tips. Type REVIEW after the game.")
            }

            Self::Room(error) => return error.explain(next),
            Self::NoAdviceInRoom => {
                ("IN_ROOM", "A room allows no SUGGEST or HINT. Type REVIEW after a game.")
            }
            Self::HostCannotJoin => {
                ("IN_ROOM", "You host this room. To host and play: LEAVE, then GROUP <name>")
            }
            Self::InRoom => ("IN_ROOM", "That is not for use in a room. Type LEAVE first."),
            Self::NoSuchRoom => ("NO_ROOM", "No room has that code. Check it, and try again."),
            Self::BadPassword => {
                ("BAD_PASSWORD", "Type this server's password at the end of the line.")
            }
            Self::TooManyRooms => {
                ("LIMIT", "The server has too many rooms in use. Try again later.")
            }
            Self::TooFast => {
                ("LIMIT", "Your address is opening rooms too fast. Try again in a minute.")
            }
            Self::StorageFull => {
                ("STORAGE", "That did not count: the disk or data file is full. Try later.")
            }
            Self::StorageInUse => {
                ("STORAGE", "Another rwx server has the data file. Stop it, or use --data")
            }
            Self::StorageFailed => {
                ("STORAGE", "That did not count: the data file failed. The log says why.")
            }
        };
        (code, text.into())
    }
}
