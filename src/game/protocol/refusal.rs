//! The replies that begin with `ERR`. Each names its cause and what to type instead. None repeats a
//! client's own bytes, except for a guess that has only letters.

use std::borrow::Cow;

use super::layout::Field;
use super::verbs::synonym;
use super::{Prompt, ReplyLine};
use crate::rules::{PlayError, Requirement, Word};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    // The line itself is wrong.
    /// The line has more than this many bytes.
    TooLong(usize),
    BadLine,
    /// There is no such command. This has the one that was probably meant, if any.
    Unknown(Option<&'static str>),
    /// A word without `GUESS` before it.
    BareGuess(Word),
    /// A guess with capitals, such as `Crane`, while `EASY` is off. This has it in small letters.
    Capitals(Word),
    /// `yes` or `no` in place of `Y` or `N`, while `EASY` is off. `has_verb` is true for `AGAIN yes`.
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

    // It does not fit the game.
    Play(PlayError),
    /// The word list has no word of the length that was asked for. It has these lengths.
    NoWords(Vec<usize>),

    /// Any other refusal. Its wording stands beside the rule that makes it.
    Worded {
        code: &'static str,
        text: Cow<'static, str>,
    },
}

impl From<PlayError> for Refusal {
    fn from(error: PlayError) -> Self {
        Self::Play(error)
    }
}

impl Refusal {
    /// The reply `ERR <code> - <text>`.
    pub const fn new(code: &'static str, text: &'static str) -> Self {
        Self::Worded { code, text: Cow::Borrowed(text) }
    }

    /// The word after `ERR`.
    pub fn code(&self) -> &'static str {
        self.explain(Prompt::Again).0
    }

    /// The whole reply. `next` is what the session is waiting for.
    pub(crate) fn line(&self, next: Prompt) -> ReplyLine {
        let (code, text) = self.explain(next);
        let fields = match self {
            Self::Play(PlayError::MustUse(Requirement { letter, place, times })) => {
                format!("ERR {code} {letter} {} {times}", Field(*place))
            }
            _ => format!("ERR {code}"),
        };
        ReplyLine::new(fields).saying(text)
    }

    /// The code, and the text for people. `next` is what the session is waiting for.
    pub(crate) fn explain(&self, next: Prompt) -> (&'static str, String) {
        let (code, text): (&'static str, &str) = match self {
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

            Self::Play(error) => return error.explain(next),
            Self::NoWords(lengths) if lengths.len() > 6 => {
                let shortest = lengths[0];
                let longest = lengths[lengths.len() - 1];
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

            Self::Worded { code, text } => (code, text),
        };
        (code, text.into())
    }
}
