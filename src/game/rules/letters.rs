//! What counts as a letter of a word.

use std::collections::BTreeSet;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The most keys on the play page's keyboard, apart from a to z.
const MAX_KEYS: usize = 120;

/// The letters that a Durdle word may have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alphabet {
    /// Only a to z.
    #[default]
    Az,
    /// The letters of any script, as in `niño` or `молоко`.
    Any,
}

impl Alphabet {
    /// `Az` if that is enough for this word, and otherwise `Any`.
    pub(crate) fn of(word: &str) -> Self {
        if word.is_ascii() { Self::Az } else { Self::Any }
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::Any { "ANY" } else { "AZ" }
    }

    /// The alphabet with this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Az, Self::Any]
            .into_iter()
            .find(|alphabet| alphabet.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn or(self, other: Self) -> Self {
        if self == Self::Any { self } else { other }
    }

    /// Whether the text is all letters, of either case.
    pub(crate) fn spells(self, text: &str) -> bool {
        let is_letter =
            |letter: &str| letter.starts_with(|c: char| c.is_alphabetic() && !is_combining_mark(c));
        (self == Self::Any || text.is_ascii()) && letters(text).all(is_letter)
    }
}

/// Each letter, together with its combining marks.
pub(crate) fn letters(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let next = text.char_indices().skip(1).find(|&(_, c)| !is_combining_mark(c));
        let (letter, rest) = text.split_at(next.map_or(text.len(), |(start, _)| start));
        text = rest;
        (!letter.is_empty()).then_some(letter)
    })
}

/// The one spelling in which a word is played: lower case, in Unicode's composed form.
pub(crate) fn lowered(text: &str) -> String {
    text.to_lowercase().nfc().collect()
}

/// The keys that the play page offers for these words. If the words use any letter from a to z, it offers
/// all 26, so that the keyboard does not show which letters occur.
pub(crate) fn keyboard<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let used: BTreeSet<_> = words.flat_map(letters).collect();
    let (plain, others): (Vec<&str>, Vec<&str>) =
        used.into_iter().partition(|letter| letter.is_ascii());
    let mut keys: String = ('a'..='z').filter(|_| !plain.is_empty()).collect();
    keys.extend(others.into_iter().take(MAX_KEYS));
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Secret, durdle_match};

    #[test]
    fn a_letter_with_its_marks_is_one_letter() {
        for (typed, word, length) in [
            ("NIN\u{303}O", "niño", 4),
            ("Größe", "größe", 5),
            ("МОЛОКО", "молоко", 6),
            ("İki", "i\u{307}ki", 3),
            ("किताब", "किताब", 3),
        ] {
            let secret = Secret::word(typed, Alphabet::Any).unwrap();
            assert_eq!((secret.as_str(), secret.length()), (word, length));
            assert!(Secret::durdle(typed).is_err());
        }
        for bad in ["\u{303}abc", "a1ñ", "ñ ñ", "\u{1b}ñ", &"ñ".repeat(33)] {
            assert!(Secret::word(bad, Alphabet::Any).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_game_in_any_letters_keeps_its_guesses_apart() {
        assert_eq!(durdle_match("nino", "niño"), "GGYG");
        let mut game = Game::new(Secret::word("niño", Alphabet::Any).unwrap(), true);
        assert!(game.guess("NIÑO").is_err() && game.guess("ñño").is_err());
        for guess in ["ñaña", "nino", "日本語字", "niño"] {
            game.guess(guess).unwrap();
        }
        let history: Vec<_> =
            game.history().map(|(guess, hint)| format!("{guess} {hint}")).collect();
        assert_eq!(history, ["ñaña BBGB", "nino GGBG", "日本語字 BBBB", "niño GGGG"]);
    }
}
