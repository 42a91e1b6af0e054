//! Which columns of a word list have the words, and which has their meanings.

use std::collections::HashSet;

use super::term::{bare_term, is_word, languages_with_article};
use crate::classroom::lists::Separator;
use crate::classroom::lists::headings::{BESIDE_WORDS, MEANINGS, WORDS, has};
use crate::classroom::lists::reading::{Reading, Role};
use crate::classroom::lists::remark::{Fix, Remark};
use crate::classroom::lists::rows::Row;
use crate::classroom::lists::table::{SAMPLE_ROWS, most};
use crate::rules::is_english;

pub(super) const COLUMN: Fix = Fix {
    terminal: "To choose, give --words-column with a number, or --words-column all",
    console: "To choose, say above each column what it has",
};

#[derive(Default)]
pub(super) struct Columns {
    pub words: Vec<usize>,
    pub meanings: Option<usize>,
}

impl Columns {
    pub fn choose(reading: &mut Reading) -> Result<Self, Remark> {
        let words = match &reading.choices.word_columns[..] {
            [] => propose_words(reading)?,
            [all] if all == "all" => (0..reading.table.width()).collect(),
            [none] if none == "none" => return Err(Remark::new("no column has the words", COLUMN)),
            given => given.iter().map(|name| reading.column(name)).collect::<Result<_, _>>()?,
        };
        let meanings = match (reading.choices.meanings_column.as_deref(), &words[..]) {
            (None, &[column]) => propose_meanings(reading, column),
            (None | Some("none"), _) => None,
            (Some(name), _) => Some(reading.column(name)?),
        };
        let words = Vec::from_iter(words.into_iter().filter(|&column| Some(column) != meanings));
        reading.roles.extend(words.iter().map(|&column| (column, Role::Words)));
        reading.roles.extend(meanings.map(|column| (column, Role::Meanings)));

        let taken = match (&words[..], meanings) {
            (&[words], Some(meanings)) => format!(
                "the words are from {}, and their meanings from {}",
                reading.describe(words),
                reading.describe(meanings)
            ),
            (&[words], None) => format!("the words are from {}", reading.describe(words)),
            _ => "each line was taken for several words".into(),
        };
        if reading.rows.iter().any(|row| row.cells.len() > 1)
            && reading.choices.word_columns.is_empty()
        {
            reading.notes.push(Remark::new(taken, COLUMN));
        }
        Ok(Self { words, meanings })
    }

    /// The cells of a row that have terms. In a line of several words, semicolons part them too.
    pub fn entries<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        let cells = self.words.iter().map(|&column| row.cell(column));
        cells
            .flat_map(|cell| cell.split(|c| c == ';' && self.words.len() > 1))
            .map(str::trim)
            .filter(|it| !it.is_empty())
    }
}

fn propose_words(reading: &Reading) -> Result<Vec<usize>, Remark> {
    let sample = &reading.rows[..reading.rows.len().min(SAMPLE_ROWS)];
    if let Some(column) = reading
        .headings
        .iter()
        .position(|it| has(WORDS, &bare_term(it)))
        .filter(|_| reading.headings.len() > 1)
    {
        return Ok(vec![column]);
    }
    if reading.headings.len() < 2 && is_all_words(reading, sample)? {
        return Ok((0..reading.table.width()).collect());
    }
    // Terms are short, are made of letters, and differ from row to row. Ids, articles, the names of decks, parts of
    // speech and sentences each fail one of these. Whether they can be played does not count, or a Russian list would
    // give its English side.
    let has_terms = |column: usize, max_words: usize| {
        let is_term = |row: &&Row| {
            let term = bare_term(row.cell(column));
            term.split(' ').count() <= max_words
                && term.split([' ', '-', '\'']).all(is_word)
                && languages_with_article(&term).is_empty()
        };
        most(sample, is_term)
            && reading.is_varied(column)
            && !has(BESIDE_WORDS, reading.heading(column))
    };
    let first_with =
        |max_words| (0..reading.table.width()).find(|&column| has_terms(column, max_words));
    match (first_with(2), first_with(1)) {
        (Some(pairs), Some(singles)) if pairs != singles => {
            let [pairs, singles] = [pairs, singles].map(|column| reading.describe(column));
            Err(Remark::new(
                format!(
                    "{pairs} has terms of two words, and {singles} has single words. Either could be meant"
                ),
                COLUMN,
            ))
        }
        (column, _) => Ok(vec![column.unwrap_or(0)]),
    }
}

/// Whether the rows are like `cell, atom, gene`, where no cell explains another. Two words in each row are a term and
/// its translation.
fn is_all_words(reading: &Reading, sample: &[&Row]) -> Result<bool, Remark> {
    let terms_in = |row: &Row| {
        Vec::from_iter(row.cells.iter().flat_map(|cell| cell.split(';')).map(bare_term))
    };
    let rows = Vec::from_iter(sample.iter().map(|row| terms_in(row)));
    let later =
        Vec::from_iter(rows.iter().flat_map(|terms| &terms[1..]).filter(|term| !term.is_empty()));
    let words = Vec::from_iter(later.iter().copied().filter(|term| is_word(term)));
    let is_other_column =
        |column| most(&rows, |terms| terms.get(column).is_some_and(|term: &String| !is_word(term)));
    let is_table = rows.len() > 1
        && (most(sample, |row| row.cells.len() == 2)
            || (0..reading.table.width()).any(is_other_column));
    let are_varied = HashSet::<_>::from_iter(&words).len() * 5 > words.len() * 4;
    if reading.table.separator == Separator::Dash
        || is_table
        || !are_varied
        || words.len() * 2 < later.len()
    {
        return Ok(false);
    }
    let is_in_english = |terms: &[&String]| most(terms, |term| is_english(&term.to_lowercase()));
    let is_typed = reading.table.separator == Separator::Space
        || reading.table.separator == Separator::Comma && reading.table.has_typed_commas;
    match (
        is_in_english(&Vec::from_iter(rows.iter().map(|terms| &terms[0]))),
        is_in_english(&words),
    ) {
        _ if rows.len() == 1 => Ok(true),
        (false, false) if !is_typed => Err(Remark::new(
            "several columns have words, which may all be meant or may translate each other",
            COLUMN,
        )),
        // Where only one side is English, one translates the other.
        (first, later) => Ok(first == later),
    }
}

/// The column with a heading such as "Definition", or else the nearest that has a different text in each row.
fn propose_meanings(reading: &Reading, words: usize) -> Option<usize> {
    let others = (words + 1..reading.table.width()).chain((0..words).rev());
    let has_meanings = |&column: &usize| {
        let filled = reading
            .rows
            .iter()
            .take(SAMPLE_ROWS)
            .map(|row| row.cell(column))
            .filter(|it| !it.is_empty());
        // `n.` and `adj.` are parts of speech, and `/sel/` is a pronunciation.
        let is_text = |cell: &&str| {
            let is_abbreviation = cell.ends_with('.') && cell.len() < 6;
            cell.contains(char::is_alphabetic)
                && !is_abbreviation
                && !cell.starts_with(['/', '['])
                && languages_with_article(cell).is_empty()
        };
        let is_before_and_unnamed = column < words
            && reading.header.is_none()
            && !reading.mostly(column, |it| it.contains(' ') || is_word(it));
        most(&Vec::from_iter(filled), is_text)
            && reading.is_varied(column)
            && !has(BESIDE_WORDS, reading.heading(column))
            && !is_before_and_unnamed
    };
    others
        .clone()
        .find(|&column| has(MEANINGS, reading.heading(column)))
        .or_else(|| others.clone().find(has_meanings))
}
