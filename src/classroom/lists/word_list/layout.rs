//! Finding the column that has the terms, and the rows that are titles or headings.

use std::collections::HashSet;

use super::COLUMN;
use super::entries::{SAMPLE_ROWS, Separator, Source, WordRow};
use super::term::{is_prose, is_word, term};
use crate::classroom::lists::headings::{BESIDE_WORDS, WORDS, has};
use crate::classroom::lists::remark::Remark;

/// Headings are looked for in this many rows at the top.
const MAX_TITLE_ROWS: usize = 5;
/// A shorter row of words may be one term and its translations.
const MIN_WORDS_IN_A_RUN: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Terms {
    InColumn(usize),
    /// As in `cell, atom, gene`.
    InEveryCell,
}

pub(super) struct Layout {
    pub terms: Terms,
    /// Each column's heading, which is empty if it has none.
    pub columns: Vec<String>,
    pub note: Option<Remark>,
    /// How many rows at the top are titles or headings.
    rows_above: usize,
    heading_lines: Vec<u64>,
    /// What most rows have. A row without it is a title between them.
    has_several_cells: bool,
    has_markers: bool,
}

impl Layout {
    /// `asked` is the teacher's own choice of column, counting from 1.
    pub fn find(source: &Source, asked: Option<usize>) -> Self {
        let sample: Vec<_> = source.entries().take(SAMPLE_ROWS).collect();
        let heading = find_heading(&sample, source);
        let rows_above = heading.map_or(usize::from(begins_with_title(&sample)), |row| row + 1);
        let headings = heading.map_or(&[][..], |row| &sample[row].cells);
        let has_several_cells = most(&sample[rows_above..], |row| row.cells.len() > 1);
        let body: Vec<_> = (sample[rows_above..].iter())
            .filter(|row| row.cells.len() > 1 || !has_several_cells)
            .collect();
        let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);

        let candidates: Vec<_> = (0..width)
            .filter(|column| !source.reserved_columns.contains(column))
            .filter(|&column| has_terms(&body, column))
            .collect();
        let by_heading = headings.iter().position(|cell| has(WORDS, &term(cell)));
        let terms = match asked.map(|number| number.saturating_sub(1)).or(by_heading) {
            Some(column) => Terms::InColumn(column),
            None if headings.len() < 2 && is_run_of_words(&body, source) => Terms::InEveryCell,
            None => Terms::InColumn(best_column(&body, &candidates)),
        };
        let note = match terms {
            _ if width < 2 || asked.is_some() => None,
            Terms::InEveryCell if body.len() > 1 && candidates.len() == width => {
                Some(Remark::new("the words are from every column", COLUMN))
            }
            Terms::InEveryCell => Some("each line was taken for several words".into()),
            Terms::InColumn(column) => Some(column_note(column, &candidates)),
        };
        Self {
            terms,
            columns: (0..width).map(|n| headings.get(n).cloned().unwrap_or_default()).collect(),
            note,
            rows_above,
            heading_lines: source.heading_lines.clone(),
            has_several_cells: has_several_cells && terms != Terms::InEveryCell,
            has_markers: most(&body, |row| row.is_marked),
        }
    }

    /// Why the row with this index has no terms, if that is so.
    pub fn why_not_terms(&self, index: usize, row: &WordRow) -> Option<&'static str> {
        let repeats_headings = self.columns.len() > 1 && row.cells == self.columns;
        if index < self.rows_above
            || repeats_headings
            || self.heading_lines.binary_search(&row.line).is_ok()
            || self.has_markers && !row.is_marked
        {
            Some("it was taken for a title or a heading")
        } else if self.has_several_cells && row.cells.len() < 2 {
            Some("it has one column where the others have more, so it may be a title")
        } else {
            None
        }
    }
}

fn most<T>(rows: &[T], fits: impl Fn(&T) -> bool) -> bool {
    rows.iter().filter(|row| fits(row)).count() * 2 > rows.len()
}

/// Headings stand above the first row of terms, and below nothing but titles.
fn find_heading(sample: &[WordRow], source: &Source) -> Option<usize> {
    let is_table = most(sample, |row| row.cells.len() > 1);
    let is_title = |row: &WordRow| {
        let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
        let starts_small = |row: &WordRow| row.cell(0).starts_with(char::is_lowercase);
        let is_capitalised = !starts_small(row) && sample.last().is_some_and(starts_small);
        if is_table {
            filled == 1
        } else {
            !row.is_marked && (is_capitalised || !is_word(&term(row.cell(0))))
        }
    };
    for (index, row) in sample.iter().enumerate().take(MAX_TITLE_ROWS) {
        let below = &sample[index + 1..];
        let is_heading = if below.is_empty() || row.is_marked {
            false
        } else if !is_table {
            has(WORDS, row.cell(0))
        } else {
            let count = |table| row.cells.iter().filter(|cell| has(table, &term(cell))).count();
            let is_familiar = count(WORDS) > 0 || count(BESIDE_WORDS) > 1;
            let is_short = !row.cells.iter().any(|cell| is_prose(cell));
            source.heading_lines.contains(&row.line)
                || row.cells.len() > 1 && is_short && (is_familiar || stands_out(row, below))
        };
        if is_heading {
            return Some(index);
        } else if !is_title(row) {
            return None;
        }
    }
    None
}

/// Headings in a language that we have no words for can still be told by capitals that the rows below
/// them lack.
fn stands_out(row: &WordRow, below: &[WordRow]) -> bool {
    let has_capitals =
        |row: &WordRow| row.cells.iter().all(|cell| !cell.starts_with(char::is_lowercase));
    below.len() > 1 && has_capitals(row) && !below.iter().any(has_capitals)
}

/// A title has an empty line below it, in a list whose rows have none between them.
fn begins_with_title(sample: &[WordRow]) -> bool {
    let [first, second, third, ..] = sample else { return false };
    let is_set_apart = second.line > first.line + 1 && third.line == second.line + 1;
    is_set_apart && first.cells.len() == 1 && !first.is_marked
}

/// Terms are short, are made of letters, and differ from row to row. Ids, the names of decks, parts
/// of speech and sentences each fail one of these.
fn has_terms(body: &[&WordRow], column: usize) -> bool {
    let is_term = |row: &&WordRow| {
        let cell = row.cell(column);
        !is_prose(cell) && term(cell).split([' ', '-', '\'']).all(is_word)
    };
    let distinct: HashSet<_> = body.iter().map(|row| row.cell(column)).collect();
    most(body, is_term) && distinct.len() * 2 > body.len()
}

/// The first column of single words, or else of short terms. Whether they can be played does not
/// count, or a Russian list would give its English side.
fn best_column(body: &[&WordRow], candidates: &[usize]) -> usize {
    let has_words = |&&column: &&usize| most(body, |row| is_word(&term(row.cell(column))));
    candidates.iter().find(has_words).or(candidates.first()).copied().unwrap_or(0)
}

/// Whether the cells of a row are all alike, and none explains another. Two words in each row are a
/// term and its translation.
fn is_run_of_words(body: &[&WordRow], source: &Source) -> bool {
    let is_typed_with_dashes = source.separator == Separator::Dash;
    if is_typed_with_dashes || !source.reserved_columns.is_empty() {
        return false;
    }
    let later_cells: Vec<_> = body.iter().flat_map(|row| &row.cells[1..]).collect();
    let are_words = |cells: &[&String]| {
        cells.iter().filter(|cell| is_word(&term(cell))).count() * 2 >= cells.len()
    };
    let full_columns = (0..).take_while(|&column| most(body, |row| row.cells.len() > column));
    // A table's rows are equally long, unless some of its cells are empty.
    let is_ragged = body.iter().any(|row| row.cells.len() != body[0].cells.len())
        && !later_cells.iter().any(|cell| cell.is_empty());
    match full_columns.count() {
        _ if body.len() == 1 => are_words(&later_cells),
        0 | 1 => are_words(&later_cells),
        2 => false,
        MIN_WORDS_IN_A_RUN.. if is_ragged => are_words(&later_cells),
        width => (0..width).all(|column| {
            has_terms(body, column) && most(body, |row| playable_as_written(row.cell(column)))
        }),
    }
}

fn playable_as_written(cell: &str) -> bool {
    crate::rules::playable(cell, crate::rules::Alphabet::Any).is_ok()
}

fn column_note(column: usize, candidates: &[usize]) -> Remark {
    let taken = format!("the words are from column {}", column + 1);
    match candidates.iter().find(|&&other| other != column) {
        Some(other) => {
            Remark::new(format!("{taken}, but column {} has words too", other + 1), COLUMN)
        }
        None => taken.into(),
    }
}
