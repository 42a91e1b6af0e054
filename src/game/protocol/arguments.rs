//! Reading what follows a verb.

use std::num::NonZeroU16;

use unicode_normalization::UnicodeNormalization;

use super::{Command, ParsedLine, Refusal, Seed};
use crate::rules::{GameOptions, Kind, MAX_LENGTH, Rule, Word};

pub(crate) struct Arguments<'a> {
    /// Everything after the verb, trimmed.
    pub text: &'a str,
    pub usage: &'static str,
    pub example: &'static str,
}

impl<'a> Arguments<'a> {
    /// The refusal that shows how this verb is used.
    pub fn wrong(&self) -> Refusal {
        Refusal::Usage { usage: self.usage, example: self.example }
    }

    /// Gives `command`, provided that there are no arguments.
    pub fn none(&self, command: impl Into<ParsedLine>) -> Result<ParsedLine, Refusal> {
        if self.text.is_empty() { Ok(command.into()) } else { Err(self.wrong()) }
    }

    /// As `none`, for a list that can also be asked for with `ALL`, as in `STATUS ALL`.
    pub fn none_or_all(&self, command: impl Into<ParsedLine>) -> Result<ParsedLine, Refusal> {
        if self.text.eq_ignore_ascii_case("ALL") { Ok(command.into()) } else { self.none(command) }
    }

    /// One word or more.
    pub fn some(&self) -> Result<&'a str, Refusal> {
        if self.text.is_empty() { Err(self.wrong()) } else { Ok(self.text) }
    }

    pub fn one_word(&self) -> Result<&'a str, Refusal> {
        match split_first_word(self.some()?) {
            (word, "") => Ok(word),
            _ => Err(self.wrong()),
        }
    }

    /// The first word, and one or more after it.
    pub fn word_and_rest(&self) -> Result<(&'a str, &'a str), Refusal> {
        Some(split_first_word(self.text)).filter(|(_, rest)| !rest.is_empty()).ok_or(self.wrong())
    }

    pub fn number(&self) -> Result<usize, Refusal> {
        number(self.text).ok_or(self.wrong())
    }

    /// What follows `PLAY`: a game's name, its options, and perhaps a seed.
    pub fn game(&self) -> Result<Command, Refusal> {
        let (game, rest) = split_first_word(self.text);
        let mut options = GameOptions::plain(Kind::named(game).ok_or(self.wrong())?);
        let mut seed = None;
        let mut words = rest.split_ascii_whitespace();
        while let Some(word) = words.next() {
            let is_new = match &*in_capitals(word) {
                "DAILY" => seed.replace(Seed::Daily).is_none(),
                "SEED" => {
                    let number = words.next().and_then(number).ok_or(self.wrong())?;
                    seed.replace(Seed::Number(number as u64)).is_none()
                }
                _ => add_game_option(&mut options, word, || words.next().unwrap_or_default())?,
            };
            if !is_new {
                return Err(self.wrong());
            }
        }
        Ok(Command::Play(options, seed))
    }
}

pub(crate) fn split_first_word(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace());
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// The text as a `Word`, or an empty one if it is too long to be a guess or a keyword.
pub(crate) fn word(text: &str) -> Word {
    let word = if text.is_ascii() {
        Word::from(text).ok()
    } else {
        Word::from(&text.nfc().collect::<String>()).ok()
    };
    word.unwrap_or_default()
}

pub(crate) fn in_capitals(text: &str) -> Word {
    let mut word = word(text);
    word.make_ascii_uppercase();
    word
}

pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    match text {
        "Y" | "y" => Some(true),
        "N" | "n" => Some(false),
        _ => None,
    }
}

pub(crate) fn yes_or_no_in_full(text: &str) -> Option<bool> {
    match &*in_capitals(text) {
        "YES" => Some(true),
        "NO" => Some(false),
        _ => None,
    }
}

/// Takes digits only. `str::parse` would take a sign too.
pub(crate) fn number(word: &str) -> Option<usize> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().ok())?
}

/// Adds a length, a rule for yellows or a house rule. Returns false for any other word, and for an option that
/// has been given already. `value` takes the next word, such as the 6 of `TRIES 6`.
pub(crate) fn add_game_option<'a>(
    options: &mut GameOptions,
    word: &str,
    value: impl FnOnce() -> &'a str,
) -> Result<bool, Refusal> {
    let uses_words = options.kind.traits().uses_words;
    Ok(match &*in_capitals(word) {
        "TRIES" => options.tries.replace(tries(options.kind, value())?).is_none(),
        "REAL" | "HARD" if !uses_words => {
            return Err(Refusal::BadArgs(
                "REAL and HARD are for Durdle. RWX takes TRIES, like TRIES 7",
            ));
        }
        "REAL" => !std::mem::replace(&mut options.real, true),
        "HARD" => !std::mem::replace(&mut options.hard, true),
        _ => uses_words && add_rule_or_length(options, word),
    })
}

fn tries(kind: Kind, text: &str) -> Result<NonZeroU16, Refusal> {
    let most = kind.traits().max_guesses;
    let tries = number(text).filter(|&tries| tries <= most);
    tries.and_then(|tries| NonZeroU16::new(tries as u16)).ok_or_else(|| Refusal::Worded {
        code: "BAD_ARGS",
        text: format!("This game can have 1 to {most} tries, like this: TRIES 6").into(),
    })
}

fn add_rule_or_length(options: &mut GameOptions, word: &str) -> bool {
    if let Some(rule) = Rule::named(word).filter(|&rule| rule != Rule::Plain) {
        return std::mem::replace(&mut options.rule, rule) == Rule::Plain;
    }
    let length = number(word).filter(|length| (1..=MAX_LENGTH).contains(length));
    length.is_some_and(|length| options.length.replace(length as u8).is_none())
}
