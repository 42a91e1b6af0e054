//! Reading a word list as teachers keep them.
//!
//! `titles` proposes the rows that have no terms, `columns` the columns of words and of meanings, and `term` takes one
//! term from a cell. No word is ever taken out of a sentence.

mod columns;
mod term;
mod titles;

use std::collections::HashMap;

use super::reading::Evidence::{Needless, Unusable};
use super::reading::{A_FEW_ROWS, Objection, Reading};
use super::remark::{Fix, Remark};
use super::rows::{Row, Separator, without_marker};
use crate::classroom::room::is_safe_text;
use crate::game::text::quoted;
use crate::rules::{Alphabet, Flaw, Meaning, Meanings, Secret, WordList, playable};
use columns::Columns;
use term::{after_article, as_written, is_prose, without_asides, without_markup};

/// A line of words may have one long phrase in this many. With more, it is a sentence with commas.
const TERMS_FOR_EACH_PHRASE: usize = 8;

const LETTERS: Fix = Fix { terminal: "To play them, give --letters any", console: "" };
const SEPARATOR: Fix = Fix {
    terminal: "Put a tab, a comma or \" - \" between each term and its definition, or give --separator or --words-column",
    console: "Put a tab, a comma or “ - ” between each term and its definition, or choose under “Split at” and above the columns",
};

pub(crate) struct WordFile {
    pub list: WordList,
    /// The line that each word is from.
    pub lines: HashMap<Secret, u64>,
}

/// Completes the reading, and returns the words of the rows that it uses.
pub(crate) fn read_word_list(
    reading: &mut Reading,
    alphabet: Alphabet,
) -> Result<WordFile, Remark> {
    let may_have_heading = titles::leave_out_titles(reading)?;
    let columns = Columns::choose(reading)?;
    let mut harvest = Harvest::new(reading, &columns, alphabet);
    reading
        .leave_out(|reading, row| harvest.take_row(row, &columns, reading.choices.used.has(row)));
    reading.row_notes = harvest.notes;
    let other_letters = harvest.other_letters.map(|example| {
        Remark::new(format!("words such as {example} have letters other than a to z"), LETTERS)
    });
    reading.notes.extend(other_letters.clone());

    let Some(list) = WordList::of(harvest.lines.keys().copied().collect()) else {
        let first_doubt = reading.first_doubt().map(|doubt| Remark::new(doubt.text(), SEPARATOR));
        let empty = "it has no word to play";
        return Err(other_letters.or(first_doubt).map_or(empty.into(), |why| why.after(empty)));
    };
    if may_have_heading {
        reading.ask_about_first_row()?;
    }
    reading.check_few_are_left_out(reading.rows.len().max(A_FEW_ROWS))?;
    Ok(WordFile { list: list.with_meanings(harvest.meanings), lines: harvest.lines })
}

/// The words so far.
#[derive(Default)]
struct Harvest {
    /// It becomes Turkish if a term has a Turkish letter, so that `Irmak` is read as `ırmak`.
    alphabet: Alphabet,
    /// Whether several terms, or half of them, have an article, so that `la nube` loses one. In any other list `die cast` is a phrase.
    has_articles: bool,
    /// Whether most terms have an article, and at least three do. Only then is `Die Katze` not a name like `Los Angeles`.
    has_articles_throughout: bool,
    /// How many cells a meaning may have. It runs on to the end of a row such as `cell, a unit, of life`.
    cells_in_a_meaning: usize,
    /// The first word that was left out only because it has letters other than a to z.
    other_letters: Option<String>,
    lines: HashMap<Secret, u64>,
    meanings: Meanings,
    notes: Vec<(u64, Remark)>,
}

impl Harvest {
    fn new(reading: &Reading, columns: &Columns, mut alphabet: Alphabet) -> Self {
        let (mut terms, mut articles, mut names) = (0, 0, 0);
        for (cell, _) in reading.rows.iter().flat_map(|row| columns.entries(row)) {
            let term = without_asides(&as_written(cell));
            alphabet = alphabet.for_reading(&term);
            terms += 1;
            articles += usize::from(after_article(&term).is_some());
            names += usize::from(after_article(&term).is_some() && is_name(&term));
        }
        let is_typed = reading.table.separator == Separator::Dash || reading.table.has_typed_commas;
        let runs_on = is_typed && columns.0 == [(0, Some(1))] && !reading.mostly(2, |_| true);
        Self {
            alphabet,
            has_articles: articles - names > 1 || (articles - names) * 2 >= terms,
            has_articles_throughout: articles > 2 && articles * 2 > terms,
            cells_in_a_meaning: if runs_on { usize::MAX } else { 1 },
            ..Self::default()
        }
    }

    /// `is_wanted` is true if the teacher has said to use this row.
    fn take_row(&mut self, row: &Row, columns: &Columns, is_wanted: bool) -> Option<Objection> {
        let entries = Vec::from_iter(columns.entries(row));
        let phrases = entries.iter().filter(|(cell, _)| is_prose(cell)).count();
        if phrases * TERMS_FOR_EACH_PHRASE > entries.len() && !is_wanted {
            return Unusable.because("it is a phrase or a sentence");
        }
        let mut objections = Vec::new();
        for &(cell, meanings) in &entries {
            match self.take(row.line, cell, is_wanted) {
                Ok(word) => self.take_meaning(row, meanings, word),
                Err(objection) => objections.push((quoted(without_marker(cell)), objection)),
            }
        }
        if objections.len() == entries.len() {
            return objections.pop().map(|(_, it)| it).or(Unusable.because("it has no term"));
        }
        for (entry, (_, why)) in objections {
            self.notes.push((row.line, why.after(&format!("left out {entry}"))));
        }
        None
    }

    fn take(&mut self, line: u64, cell: &str, is_wanted: bool) -> Result<Secret, Objection> {
        let written = as_written(cell);
        let term = without_asides(&written);
        let loses_article =
            is_wanted || self.has_articles_throughout || self.has_articles && !is_name(&term);
        let term = after_article(&term).filter(|_| loses_article).unwrap_or(&term);
        let word = playable(term, self.alphabet).map_err(|flaw| match flaw {
            _ if playable(term, Alphabet::Any).is_ok() => {
                self.other_letters.get_or_insert_with(|| quoted(term));
                (Needless, flaw.to_string().into())
            }
            Flaw::Space => (Unusable, "it has a space in it".into()),
            Flaw::NotLetters => (Unusable, "it has characters other than letters".into()),
            _ => (Unusable, flaw.to_string().into()),
        })?;
        if self.lines.contains_key(&word) {
            return Err((Needless, Flaw::Duplicate.to_string().into()));
        }
        self.lines.insert(word, line);
        if word.as_str() != self.alphabet.lowered(&written) {
            self.notes.push((line, format!("{} is played as \"{word}\"", quoted(&written)).into()));
        }
        Ok(word)
    }

    fn take_meaning(&mut self, row: &Row, column: Option<usize>, word: Secret) {
        let cells =
            row.cells.iter().skip(column.unwrap_or(usize::MAX)).take(self.cells_in_a_meaning);
        let mut text = without_markup(&Vec::from_iter(cells.map(String::as_str)).join(", "));
        text.retain(|c| is_safe_text(&c.to_string()));
        if !Meaning::fits(&text) {
            text = Meaning::shortened(&text);
            self.notes.push((row.line, format!("the meaning of \"{word}\" was shortened").into()));
        }
        if !text.trim().is_empty() {
            self.meanings.insert(word, Meaning::new(word, text.trim()));
        }
    }
}

/// Whether both words have a capital, as in `Los Angeles`.
fn is_name(term: &str) -> bool {
    term.split(' ').all(|word| word.starts_with(char::is_uppercase))
}

#[cfg(test)]
mod tests;
