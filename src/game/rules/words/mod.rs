//! The words that Durdle draws from: the built-in list, or a teacher's. Also the dictionary for `REAL`.

mod meaning;

use std::{
    collections::HashSet,
    fmt,
    ops::RangeInclusive,
    sync::{Arc, LazyLock},
};

use super::{Alphabet, MAX_LENGTH, Mode, Secret};
pub(crate) use meaning::{Meaning, Meanings};

const LENGTHS: RangeInclusive<usize> = 2..=MAX_LENGTH;
const USUAL_LENGTH: usize = 5;

/// A list of words that is never empty. Each has 2 to 32 letters. Cloning is cheap.
#[derive(Clone)]
pub struct WordList {
    words: Arc<[Secret]>,
    meanings: Arc<Meanings>,
}

/// An entry of a word list that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Where it stands, counting from 1.
    pub line: usize,
    /// The entry as written.
    pub entry: String,
    /// What is wrong with it.
    pub flaw: Flaw,
}

/// Why an entry was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// It is a phrase, or several words with only spaces between them.
    #[error("it has a space (put words on their own lines, or commas between them)")]
    Space,
    /// It has digits, accents or punctuation.
    #[error("it has characters other than the letters a to z")]
    NotLetters,
    /// It is too short or too long.
    #[error("it does not have 2 to 32 letters")]
    Length,
    /// An earlier entry is the same word.
    #[error("it is in the list already")]
    Duplicate,
}

impl WordList {
    /// Common English words that are fit for a classroom.
    pub fn built_in() -> Self {
        let words = include_str!("english.txt").lines();
        Self::sorted(words.filter_map(|word| Secret::durdle(word).ok()).collect())
    }

    /// Reads words separated by line ends, commas, semicolons or tabs, in any letter case.
    ///
    /// Returns the list, unless no entry can be played, and the entries that were left out.
    pub fn parse(text: &str) -> (Option<Self>, Vec<LeftOut>) {
        let mut words = HashSet::new();
        let mut left_out = Vec::new();
        let is_padding = |c: char| c.is_whitespace() || "\"'“”‘’\u{feff}\u{200b}".contains(c);
        for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            let entries = line.split([',', ';', '\t']).map(|entry| entry.trim_matches(is_padding));
            for entry in entries.filter(|entry| !entry.is_empty()) {
                let flaw = match playable(entry, Alphabet::Az) {
                    Ok(word) if words.insert(word) => continue,
                    Ok(_) => Flaw::Duplicate,
                    Err(flaw) => flaw,
                };
                left_out.push(LeftOut { line: index + 1, entry: entry.into(), flaw });
            }
        }
        (Self::of(words.into_iter().collect()), left_out)
    }

    /// Makes a list, or `None` if `words` is empty. The words must be playable, and have no duplicates.
    pub(crate) fn of(words: Vec<Secret>) -> Option<Self> {
        (!words.is_empty()).then(|| Self::sorted(words))
    }

    fn sorted(mut words: Vec<Secret>) -> Self {
        words.sort_by(|a, b| a.length().cmp(&b.length()).then(a.cmp(b)));
        Self { words: words.into(), meanings: Arc::default() }
    }

    pub(crate) fn with_meanings(self, meanings: Meanings) -> Self {
        Self { meanings: meanings.into(), ..self }
    }

    pub(crate) fn meanings(&self) -> &Meanings {
        &self.meanings
    }

    /// Every word: the shortest first, and alphabetical within a length.
    pub fn words(&self) -> &[Secret] {
        &self.words
    }

    /// The words that have `length` letters.
    pub fn of_length(&self, length: usize) -> &[Secret] {
        let start = self.words.partition_point(|word| usize::from(word.length()) < length);
        let end = self.words.partition_point(|word| usize::from(word.length()) <= length);
        &self.words[start..end]
    }

    /// Whether the list has this guess, in a game of this kind.
    pub(crate) fn has(&self, guess: &str, mode: Mode) -> bool {
        mode.is_among(guess, self.of_length(mode.length.into()))
    }

    /// The lengths that have a word.
    pub(crate) fn lengths(&self) -> impl Iterator<Item = usize> {
        LENGTHS.filter(|&length| !self.of_length(length).is_empty())
    }

    /// The length to play when none is asked for: 5, or failing that the list's commonest.
    pub(crate) fn default_length(&self) -> usize {
        let preference = |&length: &usize| (length == USUAL_LENGTH, self.of_length(length).len());
        self.lengths().max_by_key(preference).unwrap_or(USUAL_LENGTH)
    }
}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "WordList({} words)", self.words.len())
    }
}

/// The dictionary's words, in order. It is far larger than the built-in list of secrets, and has plurals, verb
/// forms and British spellings too.
pub(crate) fn dictionary() -> &'static [&'static str] {
    // The lines are indexed when a game first needs them, and not when the server starts.
    static SORTED: LazyLock<Vec<&str>> =
        LazyLock::new(|| include_str!("dictionary.txt").lines().collect());
    &SORTED
}

pub(crate) fn is_english(word: &str) -> bool {
    dictionary().binary_search(&word).is_ok()
}

pub(crate) fn playable(entry: &str, alphabet: Alphabet) -> Result<Secret, Flaw> {
    if entry.contains(char::is_whitespace) {
        return Err(Flaw::Space);
    }
    if !alphabet.spells(entry) {
        return Err(Flaw::NotLetters);
    }
    Secret::word(entry, alphabet)
        .ok()
        .filter(|word| LENGTHS.contains(&word.length().into()))
        .ok_or(Flaw::Length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_file_is_clean_and_has_every_length() {
        let (list, left_out) = WordList::parse(include_str!("english.txt"));
        assert_eq!(left_out, []);
        assert_eq!(list.unwrap().words(), WordList::built_in().words());
        let list = WordList::built_in();
        assert!((3..=8).all(|length| list.of_length(length).len() > 200));
        assert_eq!(list.default_length(), 5);
    }

    #[test]
    fn the_built_in_list_has_base_forms_fit_for_a_projector() {
        let list = WordList::built_in();
        let has = |word| list.words().contains(&Secret::durdle(word).unwrap());
        assert!(["trick", "thing", "glass", "cell"].into_iter().all(has));
        for word in ["books", "asked", "going", "paris", "kill", "rifle", "idiot", "naked"] {
            assert!(!has(word), "{word}");
        }
    }

    #[test]
    fn the_dictionary_is_sorted_and_under_a_megabyte_and_has_every_secret() {
        let text = include_str!("dictionary.txt");
        assert!(text.len() < 1_000_000 && text.lines().is_sorted_by(|a, b| a < b));
        assert!(text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'\n'));
        assert!(WordList::built_in().words().iter().all(|word| is_english(word.as_str())));
    }

    #[test]
    fn a_word_may_have_two_letters() {
        for word in ["ox", "घर", "पेड़", "사과"] {
            assert_eq!(playable(word, Alphabet::Any).map(|word| word.length()), Ok(2), "{word}");
        }
    }

    #[test]
    fn a_messy_list_keeps_its_words_and_explains_the_rest() {
        let text = "Cell, \"ATOM\";gene\r\n\r\n cell\t\rice cream\ncafé,x,photosynthesisphotosynthesisphoto,";
        let (list, left_out) = WordList::parse(text);
        let list = list.unwrap();
        let words: Vec<_> = list.words().iter().map(Secret::as_str).collect();
        assert_eq!(words, ["atom", "cell", "gene"]);
        assert_eq!(list.default_length(), 4);
        let reasons: Vec<_> = left_out.iter().map(|l| (l.line, &*l.entry, l.flaw)).collect();
        let expected = [
            (3, "cell", Flaw::Duplicate),
            (4, "ice cream", Flaw::Space),
            (5, "café", Flaw::NotLetters),
            (5, "x", Flaw::Length),
            (5, "photosynthesisphotosynthesisphoto", Flaw::Length),
        ];
        assert_eq!(reasons, expected);
        assert!(WordList::parse("\n, 12\n").0.is_none());
    }
}
