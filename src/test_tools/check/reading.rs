//! Finding hints and numbers in text whose wording is a student's own.

use super::HomeworkSheet;

/// The words that have only the letters of a hint, in capitals. Lone letters in a row, as in `R X`
/// or `['R', 'X']`, make one word.
pub(super) fn hint_words(text: &str, sheet: HomeworkSheet) -> Vec<String> {
    let marks = if sheet == HomeworkSheet::Rwx { "RXWrxw" } else { "GYBgyb" };
    let mut words: Vec<String> = Vec::new();
    let mut is_in_a_row = false;
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        if !word.is_empty() {
            let is_hint = word.chars().all(|letter| marks.contains(letter));
            let is_lone = is_hint && word.len() == 1;
            match words.last_mut() {
                Some(row) if is_in_a_row && is_lone => *row += &word.to_uppercase(),
                _ if is_hint => words.push(word.to_uppercase()),
                _ => {}
            }
            is_in_a_row = is_lone;
        }
        is_in_a_row &= piece[word.len()..].chars().all(|gap| " ,'\"[]".contains(gap));
    }
    words
}

/// Which of the words that look like a hint is the hint. A legend or a table has such words too.
#[derive(Clone, Copy)]
pub(super) enum Place {
    FromEnd(usize),
    FromStart(usize),
}

impl Place {
    /// The likeliest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..6).flat_map(|index| [Self::FromEnd(index), Self::FromStart(index)])
    }

    pub fn among(self, words: &[String]) -> Option<&str> {
        match self {
            Self::FromEnd(index) => words.iter().nth_back(index),
            Self::FromStart(index) => words.get(index),
        }
        .map(String::as_str)
    }
}

pub(super) struct Number {
    /// Before the decimal mark, without separators.
    pub digits: String,
    pub decimals: String,
}

impl Number {
    /// Takes `3,874.20` and `3.874,20` alike.
    fn parse(text: &str) -> Self {
        let digits_of = |text: &str| text.replace(['.', ','], "");
        match text.rsplit_once(['.', ',']) {
            Some((whole, tail)) if tail.len() != 3 || text[whole.len()..].starts_with('.') => {
                Self { digits: digits_of(whole), decimals: tail.into() }
            }
            _ => Self { digits: digits_of(text), decimals: String::new() },
        }
    }

    pub fn value(&self) -> f64 {
        format!("{}.{}", self.digits, self.decimals).parse().unwrap_or(f64::NAN)
    }

    pub fn is(&self, whole: usize) -> bool {
        self.decimals.is_empty() && self.digits.parse() == Ok(whole)
    }
}

pub(super) fn numbers(text: &str) -> impl Iterator<Item = Number> {
    let pieces = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    let pieces = pieces.flat_map(|piece| piece.split(".."));
    pieces.map(|piece| piece.trim_matches(['.', ','])).filter(|n| !n.is_empty()).map(Number::parse)
}

/// Whatever could be an RWX secret: three digits, together or as in `[0, 5, 2]`.
pub(super) fn triples(text: &str) -> Vec<String> {
    let whole = numbers(text).filter(|number| number.decimals.is_empty());
    let mut found: Vec<_> = whole.map(|number| number.digits).filter(|n| n.len() == 3).collect();
    for list in text.split(|c: char| !c.is_ascii_digit() && !" ,'\"-".contains(c)) {
        let items = list.split(|c: char| !c.is_ascii_digit()).filter(|item| !item.is_empty());
        let items: Vec<_> = items.collect();
        if items.len() == 3 && items.iter().all(|item| item.len() == 1) {
            found.push(items.concat());
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_are_found_however_they_are_dressed() {
        for (text, words) in [
            ("Your clue is rx.\nNext: ", "RX"),
            ("['R', 'X', 'X']", "RXX"),
            ("An R is a hit, W means wrong.\nR\nX", "R W R X"),
            ("1R 2X, wrong, extra", ""),
        ] {
            assert_eq!(hint_words(text, HomeworkSheet::Rwx).join(" "), words);
        }
    }

    #[test]
    fn numbers_are_read_with_either_decimal_mark() {
        let values: Vec<_> =
            numbers("3,874.20 or 3.874,20, in 10... 10,000.").map(|n| n.value()).collect();
        assert_eq!(values, [3874.2, 3874.2, 10.0, 10_000.0]);
        assert_eq!(triples("984.77 for 052, not ['1', '2', '3'] or 1,000"), ["052", "123"]);
    }
}
