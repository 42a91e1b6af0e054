//! Reading a word list as teachers keep them.
//!
//! There are three steps. `entries` finds the file's one separator, and splits the rows at it.
//! `layout` finds the column of terms. `term` takes one term from each row's cell in that column.
//! A file that most rows do not fit is refused, so no word is ever taken out of a sentence.

mod entries;
mod layout;
mod term;

use std::collections::BTreeSet;

use super::Document;
use super::remark::{Fix, Remark};
use super::rows::without_marker;
use crate::game::text::quoted;
use crate::rules::{Alphabet, Flaw, Secret, WordList, playable};
use entries::{Source, WordRow};
use layout::{Layout, Terms};
use term::{is_prose, term};

/// A longer report of what was left out would bury the rest.
const MAX_ROWS_REPORTED: usize = 200;
/// A line of words may have one long phrase in this many. With more, it is a sentence with commas.
const TERMS_FOR_EACH_PHRASE: usize = 8;

const COLUMN: Fix = Fix {
    terminal: "To choose another column, give --words-column",
    console: "To choose another column, use “Take the words from”",
};

const LETTERS: Fix = Fix { terminal: "To play those, give --letters any", console: "" };

pub(crate) struct WordFile {
    /// Or the reason to refuse the file.
    pub list: Result<WordList, Remark>,
    /// How the file was read, and which entries were left out and why.
    pub notes: Vec<Remark>,
    /// Each column's heading, which is empty if it has none.
    pub columns: Vec<String>,
}

/// `column` counts from 1.
pub(crate) fn read_word_list(
    file: &Document,
    column: Option<usize>,
    alphabet: Alphabet,
) -> WordFile {
    let source = Source::new(file);
    let layout = Layout::find(&source, column);
    let gather = |alphabet| {
        let mut harvest = Harvest { alphabet, suited: alphabet, ..Harvest::default() };
        for (index, entry) in source.entries().enumerate() {
            match layout.why_not_terms(index, &entry) {
                Some(why) => harvest.leave_out(entry.line, entry.cells.join(" ").trim(), why),
                None => harvest.take_row(&entry, layout.terms),
            }
        }
        harvest
    };
    let mut harvest = gather(alphabet);
    if harvest.suited != alphabet {
        harvest = gather(harvest.suited);
    }

    let list = harvest.list(&layout);
    let mut notes: Vec<_> = file.note.iter().cloned().collect();
    // Of a file that fits no layout, a report on each row would only hide the reason.
    if harvest.most_rows_fit() {
        notes.extend(source.note.map(Remark::from));
        notes.extend(layout.note.clone());
        notes.extend(harvest.notes());
    }
    WordFile { list, notes, columns: layout.columns }
}

/// The words so far, and what was left out.
#[derive(Default)]
struct Harvest {
    alphabet: Alphabet,
    /// The alphabet that suits the terms' capitals. It differs from `alphabet` if they turn out to be Turkish.
    suited: Alphabet,
    /// Whether a word was left out that any letters would allow.
    has_other_letters: bool,
    words: BTreeSet<Secret>,
    reported: Vec<Remark>,
    left_out: usize,
    rows: usize,
    /// The rows that have a sentence where a term should be, and the first of them.
    prose_rows: usize,
    first_prose: Option<(u64, String)>,
}

impl Harvest {
    fn take_row(&mut self, entry: &WordRow, terms: Terms) {
        let cells: Vec<_> = match terms {
            Terms::InColumn(column) => vec![entry.cell(column)],
            Terms::InEveryCell => entry.cells.iter().map(String::as_str).collect(),
        };
        self.rows += 1;
        let phrases: Vec<_> = cells.iter().filter(|cell| is_prose(cell)).collect();
        if phrases.len() * TERMS_FOR_EACH_PHRASE > cells.len() {
            let prose = phrases[0];
            self.prose_rows += 1;
            self.first_prose.get_or_insert_with(|| (entry.line, quoted(prose)));
            return self.leave_out(entry.line, prose, "it is a phrase or a sentence");
        }
        if cells.concat().is_empty() {
            return self.leave_out(entry.line, &entry.cells.join(" "), "it has no term");
        }
        for cell in cells.into_iter().filter(|cell| !cell.is_empty()) {
            let term = term(cell);
            self.suited = self.suited.for_reading(&term);
            self.has_other_letters |= self.alphabet == Alphabet::Az
                && !term.is_ascii()
                && playable(&term, Alphabet::Any).is_ok();
            match playable(&term, self.alphabet) {
                Ok(word) if self.words.insert(word) => {}
                Ok(_) => self.leave_out(entry.line, cell, &Flaw::Duplicate.to_string()),
                Err(Flaw::Space) => self.leave_out(entry.line, cell, "it has a space in it"),
                Err(Flaw::NotLetters) if self.alphabet != Alphabet::Az => {
                    self.leave_out(entry.line, cell, "it has characters other than letters")
                }
                Err(flaw) => self.leave_out(entry.line, cell, &flaw.to_string()),
            }
        }
    }

    fn leave_out(&mut self, line: u64, text: &str, why: &str) {
        let text = without_marker(text);
        self.left_out += 1;
        if self.left_out <= MAX_ROWS_REPORTED {
            self.reported.push(format!("line {line}: left out {}: {why}", quoted(text)).into());
        }
    }

    fn most_rows_fit(&self) -> bool {
        self.prose_rows * 2 < self.rows.max(1)
    }

    fn list(&self, layout: &Layout) -> Result<WordList, Remark> {
        let refusal = |text: String| match layout.columns.len() {
            0 | 1 => text.into(),
            _ => Remark::new(text, COLUMN),
        };
        if let Some((line, prose)) = self.first_prose.as_ref().filter(|_| !self.most_rows_fit()) {
            return Err(refusal(format!(
                "most rows have a phrase or a sentence where a term should be, such as {prose} on line {line}. Put each term on a line of its own, with a tab, a comma or \" - \" before any definition"
            )));
        }
        WordList::of(self.words.iter().copied().collect()).ok_or_else(|| {
            let text = "it has no word to play: each needs 2 to 32 letters";
            match self.alphabet {
                Alphabet::Az if self.has_other_letters => {
                    Remark::new(format!("{text} from a to z"), LETTERS)
                }
                Alphabet::Az => refusal(format!("{text} from a to z")),
                _ => refusal(text.into()),
            }
        })
    }

    fn notes(self) -> impl Iterator<Item = Remark> {
        let unreported = self.left_out - self.reported.len();
        let rest = (unreported > 0).then(|| format!("left out {unreported} more").into());
        let letters = self
            .has_other_letters
            .then(|| Remark::new("some words have letters other than a to z", LETTERS));
        self.reported.into_iter().chain(rest).chain(letters)
    }
}

#[cfg(test)]
mod tests;
