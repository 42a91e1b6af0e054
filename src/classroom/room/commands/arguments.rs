//! The arguments of the commands about rooms.

use std::{collections::HashSet, sync::Arc, time::Duration};

use jiff::Timestamp;

use crate::classroom::clock::Millis;
use crate::classroom::room::{Limits, Name, is_safe_text};
use crate::game::protocol::Refusal;
use crate::game::protocol::arguments::{number, split_first_word};
use crate::rules::{Alphabet, Par, Secret, playable};

pub(super) fn player_name(text: &str) -> Result<Name, Refusal> {
    Name::parse(text).ok_or(Refusal::new(
        "BAD_NAME",
        "A name is one word of up to 20 letters or digits, like Ann_2",
    ))
}

/// Words as a host has typed them, with spaces or commas between them. They stay as text until they reach the
/// room, because its language decides whether `I` becomes `i` or `ı`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TypedWords(String);

impl TypedWords {
    pub(super) fn new(text: &str) -> Result<Self, Refusal> {
        let words = Self(text.into());
        words.read(Alphabet::Any).and(Ok(words))
    }

    pub(super) fn count(&self) -> usize {
        self.split().count()
    }

    /// Each word once, with its capitals read as in this alphabet. The words may have any letters.
    pub(super) fn read(&self, alphabet: Alphabet) -> Result<Vec<Secret>, Refusal> {
        let alphabet = alphabet.widened().for_reading(&self.0);
        let read = |(number, word): (usize, &str)| {
            playable(word, alphabet).map_err(|_| {
                let letters = if word.is_ascii() { "letters from a to z" } else { "letters" };
                let text = format!("Word {number} is not 2 to 32 {letters}. None was added.");
                Refusal::Worded { code: "BAD_ARGS", text: text.into() }
            })
        };
        let mut words: Vec<_> = (1..).zip(self.split()).map(read).collect::<Result<_, _>>()?;
        let mut seen = HashSet::new();
        words.retain(|&word| seen.insert(word));
        Ok(words)
    }

    fn split(&self) -> impl Iterator<Item = &str> {
        self.0.split([' ', '\t', ',']).filter(|word| !word.is_empty())
    }
}

pub(super) fn title_text(text: &str) -> Result<Arc<str>, Refusal> {
    if !(1..=Limits::TITLE_CHARS).contains(&text.chars().count()) {
        return Err(Refusal::BadArgs("A title has 1 to 60 characters."));
    }
    Ok(speech(text)?.into())
}

/// Whole numbers, each with its unit, as in `90s` or `6d12h`.
pub(super) fn duration(text: &str) -> Result<Duration, Refusal> {
    let units = [(['s', 'S'], 1), (['m', 'M'], 60), (['h', 'H'], 3600), (['d', 'D'], 86_400)];
    let seconds = |part: &str| {
        units
            .iter()
            .find_map(|&(unit, size)| (number(part.strip_suffix(unit)?)? as u64).checked_mul(size))
    };
    let mut parts = text.split_inclusive(|c: char| !c.is_ascii_digit());
    let time = parts
        .try_fold(0, |sum: u64, part| sum.checked_add(seconds(part)?))
        .map(Duration::from_secs);
    time.filter(|time| !time.is_zero() && *time <= Limits::TIME)
        .ok_or(Refusal::BadArgs("A time is from 1s to 365d, with units: 90s, 5m, 2h or 6d12h"))
}

pub(super) fn moment(text: &str) -> Result<Millis, Refusal> {
    let moment = text.parse().map(Timestamp::as_millisecond);
    moment
        .map_err(|_| Refusal::BadArgs("Give a date, time and zone, like 2031-03-09T18:00:00+01:00"))
}

pub(super) fn speech(text: &str) -> Result<String, Refusal> {
    Some(text.replace('\t', " "))
        .filter(|text| is_safe_text(text))
        .ok_or(Refusal::BadArgs("That has invisible characters that break a line. Retype it."))
}

pub(super) fn chosen_par(text: &str) -> Result<Option<Par>, Refusal> {
    match number(text) {
        Some(guesses @ 1..=1000) => Ok(Some(Par(guesses as u16))),
        _ if text.eq_ignore_ascii_case("NONE") => Ok(None),
        _ => Err(Refusal::BadArgs("Par is 1 to 1000 guesses, as in PAR 7, or else PAR NONE.")),
    }
}

/// Takes the first word off `text`.
pub(super) fn next_word<'a>(text: &mut &'a str) -> &'a str {
    let (word, rest) = split_first_word(text);
    *text = rest;
    word
}
