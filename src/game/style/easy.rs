//! `EASY`: taking lines as people type them, and saying what each hint means.
//!
//! While `EASY` is off, such a line is refused, and the refusal shows the exact line to type instead.

use crate::game::protocol::arguments::yes_or_no_in_full;
use crate::game::protocol::game_texts::texts;
use crate::game::protocol::{Casual, GameCommand, Refusal, ReplyLine, near_miss};
use crate::game::text::counted;
use crate::rules::{Feedback, Mode, PlayError, Rule, Word, letters};

/// What a casual line stands for. `open_game` is the game in which a guess would count now.
pub(super) fn interpret(
    line: Casual,
    open_game: Option<Mode>,
    is_easy: bool,
) -> Result<GameCommand, Refusal> {
    let (answer, has_verb) = match line {
        // A running game takes `yes` for a guess, if it has the right length.
        Casual::Word(word) | Casual::WordOrVerb(word) | Casual::VerbOrWord(word) => {
            match (as_guess(word, open_game), yes_or_no_in_full(&word)) {
                (Some(guess), _) if is_easy => return Ok(GameCommand::Guess(guess)),
                (Some(guess), _) => return Err(Refusal::BareGuess(guess)),
                (None, Some(answer)) => (answer, false),
                (None, None) => return Err(not_understood(&word, open_game, is_easy)),
            }
        }
        // During a game `AGAIN` is refused with `IN_GAME`, whatever follows it. So there is no point in
        // correcting the spelling.
        Casual::Again(_) if open_game.is_some() => return Ok(GameCommand::Again(None)),
        Casual::Again(answer) => (answer, true),
    };
    match (is_easy, open_game) {
        (true, _) => Ok(GameCommand::Again(Some(answer))),
        (false, Some(_)) => Err(Refusal::Unknown(None)),
        (false, None) => Err(Refusal::AnswerInFull { answer, has_verb }),
    }
}

/// The refusal of a lone word that is neither a command nor a valid guess. During a game of Durdle it was most
/// likely meant as a guess.
fn not_understood(word: &str, game: Option<Mode>, is_easy: bool) -> Refusal {
    let (typed, command) = (letters(word).count(), near_miss(word));
    let durdle = game.filter(|mode| mode.kind.traits().uses_words && typed > 0);
    let Some(mode) = durdle.filter(|_| is_easy || command.is_none()) else {
        return Refusal::Unknown(command);
    };
    let advice = match (usize::from(mode.length), is_easy, command) {
        (needed, true, _) if typed == needed => return PlayError::BadGuess(mode).into(),
        (needed, false, _) if typed == needed => return Refusal::Unknown(None),
        (needed, false, _) => format!("Type GUESS and a word of {needed}, or HELP."),
        (needed, true, None) => format!("Type a word of {needed}."),
        (needed, true, Some(verb)) => format!("Type a word of {needed}. Did you mean {verb}?"),
    };
    let text = format!("That has {}. {advice}", counted(typed, "letter", "letters"));
    Refusal::Worded { code: "UNKNOWN", text: text.into() }
}

/// Puts a guess such as `Crane` in small letters, or refuses it while `EASY` is off. A guess that would be
/// invalid even in small letters is passed on as it is, for the game to refuse.
pub(super) fn lower(typed: Word, open_game: Option<Mode>, is_easy: bool) -> Result<Word, Refusal> {
    match as_guess(typed, open_game) {
        Some(guess) if is_easy || guess == typed => Ok(guess),
        Some(guess) => Err(Refusal::Capitals(guess)),
        None => Ok(typed),
    }
}

/// True for nearly every guess, which then needs no further look.
pub(super) fn is_lower_case_ascii(guess: &str) -> bool {
    guess.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())
}

/// The word in lower case, if it would then count as a guess.
pub(super) fn as_guess(typed: Word, open_game: Option<Mode>) -> Option<Word> {
    let word = Word::from(&open_game?.alphabet.lowered(&typed)).ok()?;
    open_game?.accepts(&word).then_some(word)
}

impl Feedback {
    /// The hint in words, such as `1 right, 2 in the wrong place.`
    pub(super) fn meaning(&self) -> String {
        let Self { hint, mode, .. } = self;
        let counts = texts(mode.kind).marks.map(|mark| hint.as_str().matches(mark).count());
        // Plain Durdle does not say whether a letter stands elsewhere.
        let shows_misplaced = mode.rule != Rule::Plain || !mode.kind.traits().uses_words;
        match counts {
            [0, 0] if shows_misplaced => "None of these is in it.".into(),
            [0, 0] => "None in the right place.".into(),
            [placed, 0] => format!("{placed} in the right place."),
            [0, misplaced] => format!("{misplaced} in the wrong place."),
            [placed, misplaced] => format!("{placed} right, {misplaced} in the wrong place."),
        }
    }

    /// The `HINT` line with its meaning after it.
    pub(super) fn explained(&self) -> ReplyLine {
        let Self { hint, is_repeat, on_offer, .. } = self;
        let meaning = self.meaning();
        let usual = format!("{meaning} A win now pays {on_offer}.");
        let texts = match is_repeat {
            true => vec![
                format!("You tried that before. {usual}"),
                format!("A repeat! {usual}"),
                format!("A repeat! {meaning} A win pays {on_offer}."),
            ],
            false => vec![usual],
        };
        ReplyLine::new(format!("HINT {hint}")).saying_what_fits(&texts)
    }
}
