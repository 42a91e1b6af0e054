//! The server's replies. `Display` writes a reply's lines, without the final CRLF.

use std::fmt::{self, Display, Formatter};

use super::game_texts::{History, house_rules, texts};
use super::help::{self, Help};
use super::layout::list;
use super::{Audience, Bye, GameResult, Lessons, Prompt, Refusal, ReplyLine, ReviewForm, Status};
use crate::game::coach::{Review, Suggestion};
use crate::game::style::RoomReply;
use crate::game::text::counted;
use crate::rules::{Game, Hint, Meaning, Mode, Word};

#[derive(Debug)]
pub(crate) enum Reply {
    Game(Mode),
    /// A game of the same kind as the one before.
    NextGame(Mode),
    Hint(Hint),
    GameOver(GameResult, Option<Meaning>, Prompt),
    History(Box<Game>),
    Status(Box<Status>),
    Help(Box<Help>),
    /// A simple reply, such as `PONG`. It needs no variant of its own, because no other code looks at its
    /// values.
    Line(ReplyLine),
    Pretty,
    /// Another reply, which the `style` module has already written out for this client.
    Text(String),
    Refused(Refusal, Prompt),
    /// The connection closes after this.
    Bye(Bye),

    Review(Box<Review>, ReviewForm),
    Suggestion(Box<Suggestion>),
    /// The server's guess in a reverse game.
    Guess {
        guess: Word,
        is_first: bool,
    },

    Room(Box<dyn RoomReply>),
}

impl Reply {
    pub fn help(topic: &str, audiences: &[Audience], last_row: &str) -> Result<Self, Refusal> {
        help::about(topic, audiences, last_row).map(|help| Self::Help(Box::new(help)))
    }

    /// The server has won a reverse game with this many guesses.
    pub fn solved(guesses: usize) -> Self {
        let text =
            format!("I got it in {}. {}", counted(guesses, "guess", "guesses"), Prompt::Again);
        Self::Line(ReplyLine::new(format!("SOLVED {guesses}")).saying(text))
    }

    pub fn easy(is_on: bool) -> Self {
        Self::Line(ReplyLine::ok("EASY").saying(match is_on {
            true => "Just type your guess. Capitals, yes and no are fine too.",
            false => "It is off: a word needs GUESS before it again.",
        }))
    }
}

/// The `GAME` line. Its text for people is the `usual` welcome, or the house rules if the game has any, as in
/// `6 tries, real words. GUESS 5 letters.`
fn game_line(mode: Mode, usual: String) -> ReplyLine {
    let line = ReplyLine::new(format!("GAME {mode}"));
    match house_rules(mode) {
        Some(rules) => line.saying(format!("{rules} {}", (texts(mode.kind).task)(mode.length))),
        None => line.saying(usual),
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Game(mode) => game_line(*mode, (texts(mode.kind).welcome)(mode.length)).fmt(f),
            Self::NextGame(mode) => {
                game_line(*mode, (texts(mode.kind).new_secret)(mode.length)).fmt(f)
            }
            Self::Hint(hint) => write!(f, "HINT {hint}"),
            Self::GameOver(result, meaning, next) => result.write_line(f, meaning.as_ref(), *next),
            Self::History(game) => History(Some(game)).fmt(f),
            Self::Status(status) => status.fmt(f),
            Self::Pretty => f.write_str("OK PRETTY"),
            Self::Line(line) => line.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Help(help) => list(f, "HELP", &help.rows),
            Self::Refused(refusal, next) => refusal.line(*next).fmt(f),
            Self::Bye(bye) => bye.line().fmt(f),
            Self::Review(review, ReviewForm::Rows) => review.fmt(f),
            Self::Review(review, ReviewForm::All) => review.write_in_full(f),
            Self::Review(review, ReviewForm::Why) => Lessons::of(review).fmt(f),
            Self::Suggestion(suggestion) => suggestion.line().fmt(f),
            Self::Guess { guess, is_first: true } => {
                write!(f, "GUESS {guess} - Think of 3 different digits. {}", Prompt::Hint)
            }
            Self::Guess { guess, .. } => write!(f, "GUESS {guess}"),
            Self::Room(reply) => reply.fmt(f),
        }
    }
}
