//! Reading a word list as teachers keep them.
//!
//! `titles` proposes the rows that have no terms, `columns` the columns of words and of meanings, and `term` takes one
//! term from a cell. No word is ever taken out of a sentence.

mod columns;
mod term;
mod titles;

use std::collections::{HashMap, HashSet};

use super::reading::{A_FEW_ROWS, Evidence, Reading};
use super::remark::{Fix, Remark};
use super::rows::{Row, Separator, without_marker};
use super::table::most;
use crate::game::text::quoted;
use crate::rules::{Alphabet, Flaw, Meaning, Meanings, Secret, WordList, playable};
use columns::Columns;
use term::{as_written, is_prose, split_article, without_asides};

/// A line of words may have one long phrase in this many. With more, it is a sentence with commas.
const TERMS_FOR_EACH_PHRASE: usize = 8;

const LETTERS: Fix = Fix { terminal: "To play those, give --letters any", console: "" };
const SEPARATOR: Fix = Fix {
    terminal: "Put a tab, a comma or \" - \" between each term and its definition, or give --separator or --words-column",
    console: "Put a tab, a comma or “ - ” between each term and its definition, or choose under “Split at” and above the columns",
};

pub(crate) struct WordFile {
    pub list: WordList,
    /// Each word with its line, in the order of the file.
    pub words: Vec<(u64, Secret)>,
}

/// Completes the reading, and returns the words of the rows that it uses.
pub(crate) fn read_word_list(
    reading: &mut Reading,
    alphabet: Alphabet,
) -> Result<WordFile, Remark> {
    let question = titles::leave_out_titles(reading)?;
    let columns = Columns::choose(reading)?;
    let mut harvest = Harvest::new(reading, columns, alphabet);
    let left_out = Vec::from_iter(reading.rows.iter().filter_map(|row| {
        let (evidence, why) = harvest.take_row(row, reading.choices.used.has(row)).err()?;
        Some(evidence.against(row, why))
    }));
    reading.leave_out(left_out);
    reading.row_notes = harvest.notes;
    if harvest.has_other_letters {
        reading.notes.push(Remark::new("some words have letters other than a to z", LETTERS));
    }

    let Some(list) = WordList::of(harvest.seen.into_iter().collect()) else {
        return Err(match reading.doubtful().first() {
            _ if harvest.has_other_letters => {
                Remark::new("it has no word to play in the letters a to z", LETTERS)
            }
            Some(odd) => Remark::new(
                format!("it has no word to play ({})", reading.describe_left_out(odd).text()),
                SEPARATOR,
            ),
            None => "it has no word to play".into(),
        });
    };
    question.map_or(Ok(()), Err)?;
    reading.check_few_are_left_out(reading.rows.len().max(A_FEW_ROWS))?;
    Ok(WordFile { list: list.with_meanings(harvest.meanings), words: harvest.words })
}

/// Why an entry gives no word.
type Objection = (Evidence, String);

/// The words so far.
#[derive(Default)]
struct Harvest {
    columns: Columns,
    /// The alphabet that suits the terms' capitals, which may turn out to be Turkish.
    alphabet: Alphabet,
    /// The languages whose articles the list uses, so that `die Katze` loses its article and `die cast` does not.
    article_languages: HashSet<usize>,
    /// Whether most terms have an article. Only then is `Los Angeles` not taken for a name.
    has_articles_throughout: bool,
    /// Whether a meaning runs on to the end of its row, as in `cell, a unit, of life`.
    joins_meaning: bool,
    /// Whether a word was left out that any letters would allow.
    has_other_letters: bool,
    seen: HashSet<Secret>,
    words: Vec<(u64, Secret)>,
    meanings: Meanings,
    notes: Vec<(u64, Remark)>,
}

impl Harvest {
    fn new(reading: &Reading, columns: Columns, alphabet: Alphabet) -> Self {
        let is_last = |column: usize| {
            reading.heading(column + 1).is_empty()
                && !most(&reading.rows, |row| row.width > column + 1)
        };
        let joins_meaning =
            reading.table.separator != Separator::Tab && columns.meanings.is_some_and(is_last);
        let mut harvest = Self { columns, alphabet, joins_meaning, ..Self::default() };
        let (mut terms, mut with_article, mut uses) = (0, 0, HashMap::<_, usize>::new());
        for cell in reading.rows.iter().flat_map(|row| harvest.columns.entries(row)) {
            let term = without_asides(&as_written(cell));
            harvest.alphabet = harvest.alphabet.for_reading(&term);
            terms += 1;
            if let Some((_, languages)) = split_article(&term) {
                with_article += 1;
                languages
                    .into_iter()
                    .filter(|_| !is_name(&term))
                    .for_each(|it| *uses.entry(it).or_default() += 1);
            }
        }
        harvest.has_articles_throughout = with_article * 2 >= terms;
        harvest.article_languages =
            uses.into_iter().filter(|&(_, count)| count > 1).map(|(it, _)| it).collect();
        harvest
    }

    /// `is_wanted` is true if the teacher has said to use this row.
    fn take_row(&mut self, row: &Row, is_wanted: bool) -> Result<(), Objection> {
        let entries = Vec::from_iter(self.columns.entries(row));
        let phrases = entries.iter().filter(|cell| is_prose(cell)).count();
        if phrases * TERMS_FOR_EACH_PHRASE > entries.len() && !is_wanted {
            return Err((Evidence::Unusable, "it is a phrase or a sentence".into()));
        }
        let mut objections = Vec::from_iter(
            entries.iter().filter_map(|&cell| Some((cell, self.take(row, cell, is_wanted).err()?))),
        );
        if objections.len() == entries.len() {
            return Err(objections
                .pop()
                .map_or((Evidence::Unusable, "it has no term".into()), |(_, why)| why));
        }
        for (cell, (_, why)) in objections {
            self.notes.push((
                row.line,
                format!("left out {}: {why}", quoted(without_marker(cell))).into(),
            ));
        }
        Ok(())
    }

    fn take(&mut self, row: &Row, cell: &str, is_wanted: bool) -> Result<(), Objection> {
        let written = as_written(cell);
        let term = without_asides(&written);
        let has_article = |(_, languages): &(&str, Vec<usize>)| {
            is_wanted
                || self.has_articles_throughout
                || !is_name(&term) && languages.iter().any(|it| self.article_languages.contains(it))
        };
        let term = split_article(&term).filter(has_article).map_or(term.as_str(), |(noun, _)| noun);
        let word = playable(term, self.alphabet).map_err(|flaw| self.objection(term, flaw))?;
        if !self.seen.insert(word) {
            return Err((Evidence::Needless, Flaw::Duplicate.to_string()));
        }
        self.words.push((row.line, word));
        if word.as_str() != self.alphabet.lowered(&written) {
            self.notes.push((
                row.line,
                format!("{} is played as {}", quoted(&written), quoted(word.as_str())).into(),
            ));
        }
        self.take_meaning(row, word);
        Ok(())
    }

    fn objection(&mut self, term: &str, flaw: Flaw) -> Objection {
        let has_other_letters = flaw == Flaw::NotLetters && playable(term, Alphabet::Any).is_ok();
        self.has_other_letters |= has_other_letters;
        match flaw {
            _ if has_other_letters => (Evidence::Needless, flaw.to_string()),
            Flaw::Space => (Evidence::Unusable, "it has a space in it".into()),
            Flaw::NotLetters => (Evidence::Unusable, "it has characters other than letters".into()),
            _ => (Evidence::Unusable, flaw.to_string()),
        }
    }

    fn take_meaning(&mut self, row: &Row, word: Secret) {
        let Some(cells) = self.columns.meanings.and_then(|column| row.cells.get(column..)) else {
            return;
        };
        let cells = cells.iter().take(if self.joins_meaning { cells.len() } else { 1 });
        let mut text = term::meaning(
            &Vec::from_iter(cells.map(String::as_str).filter(|it| !it.is_empty())).join(", "),
        );
        if !Meaning::fits(&text) {
            text = Meaning::shortened(&text);
            self.notes.push((
                row.line,
                format!("the meaning of {} was shortened", quoted(word.as_str())).into(),
            ));
        }
        if !text.is_empty() {
            self.meanings.insert(word, Meaning::new(word, &text));
        }
    }
}

/// Whether both words have a capital, as in `Los Angeles`.
fn is_name(term: &str) -> bool {
    term.split(' ').all(|word| word.starts_with(char::is_uppercase))
}

#[cfg(test)]
mod tests;
