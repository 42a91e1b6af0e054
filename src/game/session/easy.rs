//! `EASY`: taking lines as people type them. Without it, the refusal shows the line to type instead.

use crate::game::protocol::{Casual, GameCommand, Refusal, near_miss, yes_or_no_in_full};
use crate::rules::{Mode, Word, lowered};

/// What a casual line stands for. `open_game` is the game in which a guess would count now.
pub(super) fn interpret(
    line: Casual,
    open_game: Option<Mode>,
    is_easy: bool,
) -> Result<GameCommand, Refusal> {
    let (answer, has_verb) = match line {
        // A running game takes `yes` for a guess, if it has the right length.
        Casual::Word(word) | Casual::WordOrVerb(word) => {
            match (as_guess(word, open_game), yes_or_no_in_full(&word)) {
                (Some(guess), _) if is_easy => return Ok(GameCommand::Guess(guess)),
                (Some(guess), _) => return Err(Refusal::BareGuess(guess)),
                (None, Some(answer)) => (answer, false),
                (None, None) => return Err(Refusal::Unknown(near_miss(&word))),
            }
        }
        // During a game no answer is taken, however it is spelled.
        Casual::Again(_) if open_game.is_some() => return Ok(GameCommand::Again(None)),
        Casual::Again(answer) => (answer, true),
    };
    match (is_easy, open_game) {
        (true, _) => Ok(GameCommand::Again(Some(answer))),
        (false, Some(_)) => Err(Refusal::Unknown(None)),
        (false, None) => Err(Refusal::AnswerInFull { answer, has_verb }),
    }
}

/// Deals with a guess that has capitals. If that is not all that is wrong with it, the game will say.
pub(super) fn lower(typed: Word, open_game: Option<Mode>, is_easy: bool) -> Result<Word, Refusal> {
    match as_guess(typed, open_game) {
        Some(guess) if is_easy || guess == typed => Ok(guess),
        Some(guess) => Err(Refusal::Capitals(guess)),
        None => Ok(typed),
    }
}

pub(super) fn as_guess(typed: Word, open_game: Option<Mode>) -> Option<Word> {
    let word = Word::from(&lowered(&typed)).ok()?;
    open_game?.accepts(&word).then_some(word)
}
