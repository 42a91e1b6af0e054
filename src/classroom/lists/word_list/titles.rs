//! Which rows of a word list are headings, titles or explanations.

use std::collections::HashSet;

use super::term::{bare_term, is_prose, is_word};
use crate::classroom::lists::Remark;
use crate::classroom::lists::headings::{BESIDE_WORDS, MEANINGS, SIDES, WORDS, has};
use crate::classroom::lists::reading::{A_FEW_ROWS, Evidence, Reading};
use crate::classroom::lists::rows::{Row, RowKind};
use crate::classroom::lists::table::{SAMPLE_ROWS, most};

/// Sets the header, and leaves out titles and explanations. It returns true if the first row that stays may be a heading.
pub(super) fn leave_out_titles(reading: &mut Reading) -> Result<bool, Remark> {
    let entries = reading.rows.iter().copied().filter(|row| row.kind != RowKind::Markup);
    reading.set_header(find_header(&Vec::from_iter(entries.take(SAMPLE_ROWS))))?;
    read_outline(reading);

    let sample = Vec::from_iter(reading.rows.iter().copied().take(SAMPLE_ROWS));
    let [first, others @ ..] = &sample[..] else { return Ok(false) };
    let has_gap = |pair: &[&Row]| pair[1].line > pair[0].line + 1;
    let is_set_apart = others.len() > 1 && has_gap(&sample) && !has_gap(others);
    let (are_marked, have_meanings) =
        (most(others, |it| it.is_marked()), most(others, has_columns));
    let are_small = others.iter().filter(|row| !starts_small(row)).count() * 3 < others.len();
    // Each way in which a row differs from the others is a sign of a title. One sign is not enough: in
    // a list of lower-case words with definitions, "Paris" is a word, and so is "ribosome" without one.
    let signs = |row: &Row| {
        2 * u8::from(are_marked && !row.is_marked() || row.cell(0).ends_with(':'))
            + u8::from(have_meanings && !has_columns(&row))
            + u8::from(are_small && has_capitals(&row))
            + u8::from(is_set_apart && row.line == first.line)
    };
    reading.leave_out(|_, row| {
        let is_title = signs(row) > 1 && (!has_columns(&row) || are_marked && !row.is_marked());
        is_title.then(|| (Evidence::Doubtful, "it was taken for a title".into()))
    });
    let has_word = |row: &&&Row| is_word(&bare_term(row.cell(0)));
    let stands_out = others.first().is_some_and(|second| signs(first) > signs(second));
    Ok(stands_out && has_word(&first) && others.iter().filter(has_word).count() > 1)
}

fn has_columns(row: &&Row) -> bool {
    row.cells.len() > 1
}

fn starts_small(row: &Row) -> bool {
    row.cell(0).chars().find(|c| c.is_alphabetic()).is_some_and(char::is_lowercase)
}

fn has_capitals(row: &&Row) -> bool {
    let first_letters =
        row.filled_cells().filter_map(|cell| cell.chars().find(|c| c.is_alphabetic()));
    first_letters.map(char::is_uppercase).min() == Some(true)
}

/// Headings stand above the first row of terms, and below nothing but titles.
fn find_header<'a>(sample: &[&'a Row]) -> Option<&'a Row> {
    let (is_table, last) = (most(sample, has_columns), sample.last()?);
    let is_title = |row: &&Row| match is_table {
        true => row.filled_cells().count() == 1,
        false if row.is_marked() || has(WORDS, row.cell(0)) => false,
        false => has_capitals(row) && starts_small(last) || !is_word(&bare_term(row.cell(0))),
    };
    let index = sample.iter().take(A_FEW_ROWS).position(|row| !is_title(row))?;
    let (row, below) = (sample[index], &sample[index + 1..]);
    let count = |table| row.cells.iter().filter(|cell| has(table, &bare_term(cell))).count();
    let others = count(MEANINGS) + count(BESIDE_WORDS) + count(SIDES);
    let is_familiar = count(WORDS) + others > 1 || count(WORDS) > 0 && !below.is_empty();
    // Headings in a language that we have no words for can still be told by capitals that no row below them has.
    let stands_out =
        is_table && below.len() > 1 && has_capitals(&row) && !below.iter().any(has_capitals);
    let could_be = !row.is_marked() && !row.filled_cells().any(is_prose);
    (row.kind == RowKind::Headings || could_be && (is_familiar || stands_out)).then_some(row)
}

/// Indented rows either explain the row above them, or are terms under a topic. Only the terms stay.
fn read_outline(reading: &mut Reading) {
    let is_inner = |row: &&Row| row.kind == RowKind::Indented;
    let (inner, outer): (Vec<&Row>, Vec<_>) = reading.rows.iter().copied().partition(is_inner);
    let parents = reading.rows.windows(2).filter(|pair| !is_inner(&pair[0]) && is_inner(&pair[1]));
    let parents: HashSet<_> = parents.map(|pair| pair[0].line).collect();
    let terms = inner.iter().map(|row| bare_term(row.cell(0)));
    let are_words = terms.filter(|it| is_word(it)).collect::<HashSet<_>>().len() * 2 > inner.len();
    // A few words that are indented by accident make no outline.
    if parents.is_empty()
        || are_words && inner.len() <= outer.len() && !inner.iter().any(|it| it.is_marked())
    {
        return;
    }
    reading.leave_out(|_, row| match are_words && inner.len() > parents.len() {
        true if parents.contains(&row.line) => {
            Evidence::Doubtful.because("it was taken for a topic")
        }
        false if is_inner(&row) => Evidence::Sure.because("it is indented, like an explanation"),
        _ => None,
    });
}
