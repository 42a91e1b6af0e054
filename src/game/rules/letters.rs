//! What counts as a letter of a word, and when two letters are the same.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{Language, Secret};

/// The letters that a Durdle word may have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alphabet {
    /// Only a to z.
    #[default]
    Az,
    /// The letters of any script, as in `niño` or `молоко`. Russian stress marks, and the vowel marks of
    /// Arabic and Hebrew, make no difference to a letter. Nor does its final form, such as `ς` for `σ`.
    Any,
    /// As `Any`, but a guess must be in this language's script, and capitals are read by its rules.
    Of(Language),
    /// The letters of any script, where every mark and every final form makes a different letter. Rounds
    /// that were stored in data format 3 keep this rule, so that their hints stay as they were.
    Verbatim,
}

impl Alphabet {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Az { "AZ" } else { "ANY" }
    }

    /// The alphabet with this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Az, Self::Any]
            .into_iter()
            .find(|alphabet| alphabet.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn language(self) -> Option<Language> {
        if let Self::Of(language) = self { Some(language) } else { None }
    }

    /// This alphabet, except that `Az` becomes `Any`. A room reads `niño` with it, so that it can then tell the
    /// host to type `LETTERS ANY`, instead of calling the word invalid.
    pub(crate) fn widened(self) -> Self {
        if self == Self::Az { Self::Any } else { self }
    }

    /// The BCP 47 tag of its language, which is `und` if that is undetermined. `Az` has none.
    pub(crate) fn tag(self) -> Option<&'static str> {
        (self != Self::Az).then(|| self.language().map_or("und", Language::tag))
    }

    /// The alphabet in which to play these words. It is this one if that suits them, and otherwise that of
    /// a language which does: `молоко` is played in Russian, unless this is, say, Ukrainian.
    pub(crate) fn for_words(self, words: &[Secret]) -> Self {
        if words.iter().all(|word| self == Self::Az && word.as_str().is_ascii()) {
            return self;
        }
        let used = words.iter().flat_map(|word| letters(word.as_str())).collect();
        Language::for_letters(&used, self.language()).map_or(Self::Any, Self::Of)
    }

    /// The alphabet in which to read the capitals of words that a teacher has written. If no language is named,
    /// words that have a letter which is typical of Turkish are read as Turkish, so `Işık` becomes `ışık`.
    pub(crate) fn for_reading(self, words: &str) -> Self {
        let is_turkish = self == Self::Any && words.contains(['İ', 'ı', 'Ğ', 'ğ', 'Ş', 'ş']);
        is_turkish.then(|| Language::named("tr")).flatten().map_or(self, Self::Of)
    }

    /// Whether the text is all letters, of either case.
    pub(crate) fn spells(self, text: &str) -> bool {
        let is_letter =
            |letter: &str| letter.starts_with(|c: char| c.is_alphabetic() && !is_combining_mark(c));
        (self != Self::Az || text.is_ascii()) && letters(text).all(is_letter)
    }

    /// The text in lower case, and in Unicode's composed form.
    pub(crate) fn lowered(self, text: &str) -> String {
        let mut text: String = text.nfc().collect();
        if self.language().is_some_and(Language::has_dotless_i) {
            text = text.replace('I', "ı");
        }
        if self != Self::Verbatim {
            // `to_lowercase` would give an `i` with a second dot above it.
            text = text.replace('İ', "i");
        }
        text.to_lowercase().nfc().collect()
    }

    /// A word's ordinary spelling: in lower case, and without the marks that only help to read it aloud.
    pub(super) fn spelling(self, word: &str) -> String {
        const ARABIC_STRETCH: &str = "\u{640}";
        // The built-in list comes through here when the server starts, and needs none of the rest.
        if self == Self::Az && word.is_ascii() {
            return word.to_ascii_lowercase();
        }
        let word = self.lowered(word);
        if self == Self::Verbatim {
            return word;
        }
        letters(&word).map(unmarked).filter(|&letter| letter != ARABIC_STRETCH).collect()
    }

    /// The letters of a text, each in a form that is equal for letters that count as the same.
    pub(crate) fn comparable(self, text: &str) -> impl Iterator<Item = &str> {
        letters(text)
            .map(move |letter| if self == Self::Verbatim { letter } else { compared(letter) })
    }

    pub(crate) fn is_same(self, one: &str, other: &str) -> bool {
        one == other || (self != Self::Az && self.comparable(one).eq(self.comparable(other)))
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

/// A small letter without the marks that textbooks add and ordinary spelling leaves out. Other accents stay,
/// since `ñ` is not `n`, and `й` is not `и`.
fn unmarked(letter: &str) -> &str {
    const STRESS_MARKS: [char; 2] = ['\u{300}', '\u{301}'];
    match letter.chars().next() {
        // These two Cyrillic vowels have their stress mark built in.
        Some('ѐ') => "е",
        Some('ѝ') => "и",
        Some('\u{400}'..='\u{52f}') => letter.trim_end_matches(STRESS_MARKS),
        // In Hebrew and Arabic, every mark goes.
        Some(base @ '\u{590}'..='\u{6ff}') => &letter[..base.len_utf8()],
        // A room that was stored in data format 3 has this for a Turkish `İ`.
        _ if letter == "i\u{307}" => "i",
        _ => letter,
    }
}

/// As `unmarked`, and the form that a letter takes at the end of a word becomes its usual form.
pub(super) fn compared(letter: &str) -> &str {
    match unmarked(letter) {
        "ς" => "σ",
        "ך" => "כ",
        "ם" => "מ",
        "ן" => "נ",
        "ף" => "פ",
        "ץ" => "צ",
        letter => letter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, GameOptions, Kind, Outcome, Rule, Turn, durdle_match};

    fn game(word: &str, alphabet: Alphabet) -> Game {
        let options =
            GameOptions { rule: Rule::Yellow, alphabet, ..GameOptions::plain(Kind::Durdle) };
        Game::with_options(Secret::word(word, alphabet).unwrap(), options)
    }

    #[test]
    fn a_letter_with_its_marks_is_one_letter() {
        for (typed, word, length) in [
            ("NIN\u{303}O", "niño", 4),
            ("Größe", "größe", 5),
            ("МОЛОКО", "молоко", 6),
            ("İki", "iki", 3),
            ("ΚΌΣΜΟΣ", "κόσμος", 6),
            ("किताब", "किताब", 3),
            ("Ёлочный", "ёлочный", 7),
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

    #[test]
    fn a_word_is_won_with_or_without_the_marks_of_a_textbook() {
        for (written, ordinary) in [
            ("соба\u{301}ка", "собака"),
            ("сѐмья", "семья"),
            ("كِتَاب", "كتاب"),
            ("أُمّ", "أم"),
            ("שָׁלוֹם", "שלום"),
        ] {
            assert_eq!(game(written, Alphabet::Any).secret().as_str(), ordinary);
            for guess in [Alphabet::Any.lowered(written), ordinary.into()] {
                assert_eq!(
                    game(written, Alphabet::Any).guess(&guess),
                    Ok(Turn::Over(Outcome::Won))
                );
            }
        }
    }

    #[test]
    fn a_final_form_is_the_same_letter_except_in_stored_games() {
        for (secret, guess, now, stored) in [
            ("φως", "σωφ", "YGY", "BGY"),
            ("שלום", "מלון", "YGGB", "BGGB"),
            ("соба\u{301}ка", "собаки", "GGGGGB", "GGGYGB"),
        ] {
            let hint = |alphabet| game(secret, alphabet).guess(guess).unwrap();
            assert_eq!(hint(Alphabet::Any), Turn::Hint(now.into()));
            assert_eq!(hint(Alphabet::Verbatim), Turn::Hint(stored.into()));
        }
        assert_eq!(game("φως", Alphabet::Any).guess("φωσ"), Ok(Turn::Over(Outcome::Won)));
    }

    #[test]
    fn turkish_capitals_keep_their_dots_apart() {
        let turkish = Alphabet::Of(Language::named("tr").unwrap());
        assert_eq!(turkish.lowered("IRMAK İNEK I\u{307}ĞNE"), "ırmak inek iğne");
        assert_eq!(Alphabet::Any.lowered("IRMAK İNEK"), "irmak inek");
        assert_eq!(Alphabet::Any.for_reading("Irmak İnek"), turkish);
        assert_eq!(Alphabet::Any.for_reading("Insel Tür"), Alphabet::Any);
    }
}
