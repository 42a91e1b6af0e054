//! Which rows of a word list are headings, titles or explanations.

use std::collections::HashSet;

use super::term::{as_written, bare_term, is_prose, is_word};
use crate::classroom::lists::Remark;
use crate::classroom::lists::headings::{BESIDE_WORDS, MEANINGS, SIDES, WORDS, has};
use crate::classroom::lists::reading::{A_FEW_ROWS, Evidence, HEADINGS, Reading};
use crate::classroom::lists::rows::{Row, RowKind, without_marker};
use crate::classroom::lists::table::{SAMPLE_ROWS, most};
use crate::game::text::quoted;

/// Sets the header, and leaves out titles and explanations. It returns a question if the first row may be a heading.
pub(super) fn leave_out_titles(reading: &mut Reading) -> Result<Option<Remark>, Remark> {
    let entries = reading.rows.iter().copied().filter(|row| row.kind != RowKind::Markup);
    reading.set_header(find_header(&Vec::from_iter(entries.take(SAMPLE_ROWS))))?;
    let has_topics = read_outline(reading);

    let (rows, all) = (&reading.rows, &reading.table.rows);
    let sample = rows.get(1..rows.len().min(SAMPLE_ROWS)).unwrap_or_default();
    let has_gap_below = |row: &Row| {
        all.get(all.partition_point(|it| it.line <= row.line))
            .is_some_and(|next| next.line > row.line + 1 && next.kind != RowKind::Markup)
    };
    let are_marked = most(sample, |row| is_marked(row));
    let have_meanings = most(sample, |row| row.cells.len() > 1);
    let are_small =
        sample.iter().filter(|row| !starts_small(row.cell(0))).count() * 3 < sample.len();
    let are_close = sample.len() > 1 && !most(sample, |row| has_gap_below(row));
    // Each way in which a row differs from the others is a sign of a title. One sign is not enough: in
    // a list of lower-case words with definitions, "Paris" is a word, and so is "ribosome" without one.
    let signs = |index: usize| {
        let row = rows[index];
        let is_topic = has_topics
            && row.kind != RowKind::Indented
            && rows.get(index + 1).is_some_and(|next| next.kind == RowKind::Indented);
        let strong = [are_marked && !is_marked(row), row.cell(0).ends_with(':'), is_topic];
        let weak = [
            have_meanings && row.cells.len() == 1,
            are_small && row.filled_cells().all(starts_big),
            are_close && index == 0 && has_gap_below(row),
        ];
        2 * strong.iter().filter(|&&it| it).count() + weak.iter().filter(|&&it| it).count()
    };
    let titles = (0..rows.len()).filter(|&index| rows[index].cells.len() == 1 && signs(index) > 1);
    let titles = Vec::from_iter(
        titles.map(|it| Evidence::Doubtful.against(rows[it], "it was taken for a title")),
    );

    let is_open = |row: &&&Row| {
        reading.header.is_none()
            && reading.choices.header_line.is_none()
            && reading.left_out.range(..row.line).all(|(_, odd)| odd.row.kind == RowKind::Markup)
            && !reading.choices.used.has(row)
    };
    let has_word = |row: &&Row| is_word(&bare_term(row.cell(0)));
    let may_be_heading = |row: &&&Row| {
        signs(0) == 1 && has_word(row) && sample.iter().filter(|it| has_word(it)).count() > 1
    };
    let question = rows.first().filter(is_open).filter(may_be_heading).map(|row| {
        let problem =
            format!("{} on line {} may be a heading or a word", quoted(row.cell(0)), row.line);
        Remark::new(problem, HEADINGS)
    });
    reading.leave_out(titles);
    Ok(question)
}

fn is_marked(row: &Row) -> bool {
    without_marker(row.cell(0)) != row.cell(0)
}

fn starts_small(cell: &str) -> bool {
    as_written(cell).starts_with(char::is_lowercase)
}

fn starts_big(cell: &str) -> bool {
    without_marker(cell).trim_start_matches(['*', '_']).starts_with(char::is_uppercase)
}

/// Headings stand above the first row of terms, and below nothing but titles.
fn find_header<'a>(sample: &[&'a Row]) -> Option<&'a Row> {
    let is_table = most(sample, |row| row.cells.len() > 1);
    let is_title = |row: &Row| match is_table {
        true => {
            row.filled_cells().count() == 1
                || !is_word(&bare_term(row.cell(0)))
                    && row.cells.len() < sample[sample.len() - 1].cells.len()
        }
        false => {
            !is_marked(row)
                && (starts_big(row.cell(0)) && starts_small(sample[sample.len() - 1].cell(0))
                    || !is_word(&bare_term(row.cell(0))))
        }
    };
    let index = sample
        .iter()
        .take(A_FEW_ROWS)
        .position(|row| !is_title(row) || has(WORDS, row.cell(0)) && !is_table)?;
    let (row, below) = (sample[index], &sample[index + 1..]);
    let count = |tables: &[&str]| {
        row.cells.iter().filter(|cell| tables.iter().any(|it| has(it, &bare_term(cell)))).count()
    };
    let is_familiar = count(&[WORDS]) > 0 || count(&[MEANINGS, BESIDE_WORDS, SIDES]) > 1;
    // Headings in a language that we have no words for can still be told by capitals that no row below them has.
    let has_capitals = |row: &&Row| !row.filled_cells().any(starts_small);
    let stands_out =
        is_table && below.len() > 1 && has_capitals(&row) && !below.iter().any(has_capitals);
    let could_be_headings =
        !below.is_empty() && !is_marked(row) && !row.filled_cells().any(is_prose);
    (row.kind == RowKind::Headings || could_be_headings && (is_familiar || stands_out))
        .then_some(row)
}

/// Indented rows either explain the row above them, and are left out, or are terms under topics. This says whether
/// they are terms under topics.
fn read_outline(reading: &mut Reading) -> bool {
    let (inner, outer): (Vec<&Row>, Vec<&Row>) =
        reading.rows.iter().partition(|row| row.kind == RowKind::Indented);
    let is_parent =
        |pair: &&[&Row]| pair[0].kind != RowKind::Indented && pair[1].kind == RowKind::Indented;
    let parents = reading.rows.windows(2).filter(is_parent).count();
    let words: HashSet<_> =
        inner.iter().map(|row| bare_term(row.cell(0))).filter(|it| is_word(it)).collect();
    let are_words = words.len() * 2 > inner.len();
    // A few words that are indented by accident make no outline.
    if parents == 0
        || are_words && inner.len() <= outer.len() && !inner.iter().any(|row| is_marked(row))
    {
        return false;
    }
    let has_topics = are_words && inner.len() > parents;
    let explanations = inner.into_iter().filter(|_| !has_topics);
    reading.leave_out(explanations.map(|row| {
        Evidence::Sure.against(row, "it is indented, and was taken for an explanation")
    }));
    has_topics
}
