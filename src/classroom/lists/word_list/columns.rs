//! Which columns of a word list have the words, and which has their meanings.

use std::collections::HashSet;

use super::term::{bare_term, is_article, is_word};
use crate::classroom::lists::Separator::{Dash, Space};
use crate::classroom::lists::headings::{BESIDE_WORDS, MEANINGS, SIDES, WORDS, has};
use crate::classroom::lists::reading::{Reading, Role};
use crate::classroom::lists::remark::{Fix, Remark};
use crate::classroom::lists::rows::Row;
use crate::classroom::lists::table::{SAMPLE_ROWS, most};
use crate::rules::is_english;

const COLUMN: Fix = Fix {
    terminal: "To choose, give --words-column with a number, or --words-column all",
    console: "Use the menu above each column to say what it has",
};

/// Each column of words from left to right, with the column of their meanings.
pub(super) struct Columns(pub Vec<(usize, Option<usize>)>);

impl Columns {
    pub fn choose(reading: &mut Reading) -> Result<Self, Remark> {
        let chosen = |names: &[String]| -> Result<Vec<_>, Remark> {
            match names {
                [all] if all == "all" => Ok((0..reading.table.width).collect()),
                [none] if none == "none" => Ok(Vec::new()),
                _ => names.iter().map(|name| reading.column(name)).collect(),
            }
        };
        let mut words = match &reading.choices.word_columns[..] {
            [] => propose_words(reading)?,
            given => chosen(given)?,
        };
        let given_meanings = chosen(&reading.choices.meaning_columns)?;
        words.retain(|column| !given_meanings.contains(column));
        words.sort_unstable();
        let meanings_of = |column: usize| {
            // A word's meaning is beside it, with no other column of words between them.
            let is_free = |other: &usize| words.binary_search(other).is_err();
            let mut beside = (column + 1..reading.table.width)
                .take_while(is_free)
                .chain((0..column).rev().take_while(is_free));
            match reading.choices.meaning_columns[..] {
                [] => propose_meanings(reading, beside),
                _ => beside.find(|other| given_meanings.contains(other)),
            }
        };
        let columns = Vec::from_iter(words.iter().map(|&column| (column, meanings_of(column))));
        for &(words, meanings) in &columns {
            reading.roles.push((words, Role::Words));
            reading.roles.extend(meanings.map(|column| (column, Role::Meanings)));
        }
        let note = match columns[..] {
            [] => return Err(Remark::new("no column has the words", COLUMN)),
            [(words, Some(meanings))] => {
                let [words, meanings] = [words, meanings].map(|column| reading.describe(column));
                format!("the words are from {words}, and their meanings from {meanings}")
            }
            [(words, None)] => format!("the words are from {}", reading.describe(words)),
            _ => "each line was taken for several words".into(),
        };
        reading.notes.extend((reading.table.width > 1).then(|| note.into()));
        Ok(Self(columns))
    }

    /// The cells of a row that have terms, each with the column of its meaning. In a line of several words,
    /// semicolons part them too.
    pub fn entries<'a>(&self, row: &'a Row) -> impl Iterator<Item = (&'a str, Option<usize>)> {
        let columns = self.0.iter().take_while(|&&(words, _)| words < row.cells.len());
        columns.flat_map(|&(words, meanings)| {
            let terms = row.cell(words).split(|c| c == ';' && self.0.len() > 1).map(str::trim);
            terms.filter(|term| !term.is_empty()).map(move |term| (term, meanings))
        })
    }
}

fn propose_words(reading: &Reading) -> Result<Vec<usize>, Remark> {
    let sample = &reading.rows[..reading.rows.len().min(SAMPLE_ROWS)];
    if let Some(heading) = reading
        .headings
        .iter()
        .find(|it| has(WORDS, &bare_term(it)))
        .filter(|_| reading.headings.len() > 1)
    {
        // A list may stand in two halves, side by side.
        return Ok((0..reading.headings.len())
            .filter(|&it| reading.heading(it) == *heading)
            .collect());
    }
    let is_familiar = |heading: &&str| has(MEANINGS, heading) || has(SIDES, heading);
    if (reading.headings.len() < 2 || !reading.headings.iter().any(is_familiar))
        && is_all_words(reading, sample)?
    {
        return Ok((0..reading.table.width).collect());
    }
    // Terms are short, are made of letters, and differ from row to row. Ids, articles, the names of decks, parts of
    // speech and sentences each fail one of these. Whether they can be played does not count, or a Russian list would
    // give its English side.
    let has_terms = |column: usize, max_words: usize| {
        let is_term = |term: String| {
            term.split(' ').count() <= max_words
                && term.split([' ', '-', '\'']).all(is_word)
                && !is_article(&term)
        };
        most(sample, |row| is_term(bare_term(row.cell(column))))
            && may_have_entries(reading, column)
    };
    let first_with = |words| (0..reading.table.width).find(|&column| has_terms(column, words));
    match (first_with(2), first_with(1)) {
        (Some(pairs), Some(singles)) if pairs != singles => {
            let [pairs, singles] = [pairs, singles].map(|column| reading.describe(column));
            let doubt = format!("{pairs} has terms of two words, and {singles} has single words");
            Err(Remark::new(doubt, COLUMN))
        }
        (None, _) if most(sample, |row| row.cells.len() > 1) => {
            Err(Remark::new("no column has a different term in each row", COLUMN))
        }
        (column, _) => Ok(vec![column.unwrap_or(0)]),
    }
}

fn may_have_entries(reading: &Reading, column: usize) -> bool {
    reading.is_varied(column) && !has(BESIDE_WORDS, reading.heading(column))
}

/// Whether the rows are like `cell, atom, gene`, where no cell explains another. Two words in each row are a term and
/// its translation.
fn is_all_words(reading: &Reading, sample: &[&Row]) -> Result<bool, Remark> {
    let (separator, width) = (reading.table.separator, reading.table.width);
    let firsts = sample.iter().map(|row| bare_term(row.cell(0)));
    let firsts = Vec::from_iter(firsts.filter(|term| is_word(term)));
    let later = sample.iter().flat_map(|row| row.filled_cells().skip(1));
    let later = later.flat_map(|cell| cell.split(';')).map(bare_term);
    let (words, others): (Vec<_>, Vec<_>) = later.partition(|term| is_word(term));
    let lacks_words = |column: usize| {
        most(sample, |row| {
            row.cells.len() > column.max(1)
                && !row.cell(column).split(';').all(|it| is_word(&bare_term(it)))
        })
    };
    let is_table = most(sample, |row| row.cells.len() == 2) || (0..width).any(lacks_words);
    let are_varied = HashSet::<_>::from_iter(&words).len() * 5 > words.len() * 4;
    let is_in_english = |terms: &[String]| most(terms, |term| is_english(&term.to_lowercase()));
    let is_typed = separator == Space || reading.table.has_typed_commas;
    match (is_in_english(&firsts), is_in_english(&words)) {
        _ if separator == Dash || !are_varied || words.len() < others.len() => Ok(false),
        _ if sample.len() == 1 => Ok(true),
        // Where only one side is English, one translates the other.
        (first, later) if is_table || first != later => Ok(false),
        (is_english, _) if reading.headings.len() < 2 && (is_english || is_typed) => Ok(true),
        _ => Err(Remark::new("several columns have words", COLUMN)),
    }
}

/// The column with a heading such as "Definition", or else the nearest that has a different text in each row.
fn propose_meanings(
    reading: &Reading,
    mut beside: impl Iterator<Item = usize> + Clone,
) -> Option<usize> {
    // `n.` is a part of speech, `/sel/` is a pronunciation, and `x7Gh2` is an id.
    let is_meaning = |cell: &&str| {
        let is_short_form = cell.ends_with('.') && cell.len() < 6 || is_article(cell);
        !is_short_form
            && !cell.starts_with(['/', '['])
            && bare_term(cell).split([' ', '-', '/', ',']).any(is_word)
    };
    let has_meanings = |&column: &usize| {
        let sample = Vec::from_iter(reading.cells(column).take(SAMPLE_ROWS));
        most(&sample, is_meaning) && may_have_entries(reading, column)
    };
    let by_heading = beside.clone().find(|&column| has(MEANINGS, reading.heading(column)));
    by_heading.or_else(|| beside.find(has_meanings))
}
