//! The advice at the end of a reply on what to type next, such as `Play again? Y or N`.

use std::fmt;

use super::game_texts::texts;
use crate::game::text::{nth, up_to_two_decimals};
use crate::rules::{Alphabet, Mode, PlayError, Requirement};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prompt {
    Guess(Mode),
    Again,
    /// The server is the one guessing.
    Hint,
    GamesLeft(usize),
    NextRound,
    /// A graded round is finished. Its mark is from 0 to 1, unless that is not known yet.
    Mark(Option<f64>),
    Host,
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Guess(mode) => f.write_str(&(texts(mode.kind).how_to_guess)(mode.length)),
            Self::Again => f.write_str("Play again? Y or N"),
            Self::Hint => f.write_str("Answer like HINT RX, W or RRR."),
            Self::GamesLeft(count) => write!(f, "{count} to go. Next? Y or N"),
            Self::NextRound => f.write_str("Wait for the next round."),
            Self::Mark(Some(share)) => {
                write!(f, "Your mark is {}%.", up_to_two_decimals(100.0 * share))
            }
            Self::Mark(None) => f.write_str("MYROUNDS has your mark."),
            Self::Host => f.write_str("Try WHO, START RWX or BOARD."),
        }
    }
}

/// A command that does not fit the game is answered with advice on one that does.
impl PlayError {
    pub(crate) fn explain(self, next: Prompt) -> (&'static str, String) {
        match self {
            Self::BadGuess(Mode { length, alphabet, .. }) if alphabet != Alphabet::Az => {
                ("BAD_GUESS", format!("Invalid guess. Type exactly {length} small letters."))
            }
            Self::BadGuess(Mode { kind, length, .. }) => {
                ("BAD_GUESS", format!("Invalid guess. {}", (texts(kind).bad_guess)(length)))
            }
            Self::OtherScript(language) => {
                let script = language.script().replace('_', " ");
                ("BAD_GUESS", format!("Invalid guess. Switch your keyboard to {script} letters."))
            }
            Self::NotAWord => {
                ("NOT_A_WORD", "That is not in my dictionary. Try another word, for free.".into())
            }
            Self::MustUse(Requirement { letter, place, times }) => {
                let rule = match (place, times) {
                    (Some(place), _) => format!("the {} letter must be {letter}", nth(place)),
                    (None, 1) => format!("your guess must use the letter {letter}"),
                    (None, _) => format!("your guess must use the letter {letter} {times} times"),
                };
                ("MUST_USE", format!("Hard mode: {rule}."))
            }
            Self::GameOver => ("GAME_OVER", format!("This game is over. {next}")),
            Self::InGame => ("IN_GAME", format!("Play on, or GIVEUP. {next}")),
            Self::BadAnswer => ("BAD_ANSWER", "Type AGAIN Y to play again, or AGAIN N.".into()),
        }
    }
}
