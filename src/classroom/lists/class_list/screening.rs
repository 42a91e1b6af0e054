//! Telling the students in a table from its other rows.
//!
//! Structure goes first, since it holds in any language: what do most rows have that this one lacks?
//! Familiar words only add to that.

use std::collections::HashSet;

use super::columns::{Columns, is_address};
use super::header::known_headings;
use crate::classroom::lists::headings::{
    BEGINS_A_LABEL, MAXIMUM, NOT_A_NAME, NOT_A_STUDENT, NOT_ACTIVE, PREVIEW_MARK, ROLE, STATUS,
    STUDENT, SUMMARY, has, plain,
};
use crate::classroom::lists::reading::Evidence::{Doubtful, Stated, Sure};
use crate::classroom::lists::reading::Reading;
use crate::classroom::lists::rows::{Row, parse_number};
use crate::classroom::lists::table::most;
use crate::game::text::quoted;

/// Leaves out the rows that are not students, and returns the line on which a second table begins, if one does.
pub(crate) fn screen(reading: &mut Reading, columns: &Columns) -> Option<u64> {
    let second_table = leave_out_second_table(reading, columns);
    let summaries = start_of_summaries(&reading.rows, columns).unwrap_or(u64::MAX);
    let has_colon = |row: &&Row| columns.name(row).contains(':');
    let colons_are_rare = !most(&reading.rows, has_colon);
    let is_numbered = reading.header.is_none() && most(&reading.rows, |row| row.is_marked());
    let first_number =
        reading.rows.iter().find(|it| it.is_marked() || !is_numbered).map(|it| it.line);
    reading.leave_out(|_, row| match columns.name(row) {
        _ if row.line >= summaries => Sure.because("it sums up the rows above"),
        _ if names_maximums(columns, row) => Sure.because("it has the maximums, and is no student"),
        name if is_label(&name) || colons_are_rare && has_colon(&row) => {
            Sure.because("it is no student's name")
        }
        _ if Some(row.line) < first_number => Doubtful.because("it is above the numbered list"),
        _ => None,
    });
    for column in (0..reading.headings.len()).filter(|it| !columns.names.contains(it)) {
        leave_out_by_role_or_status(reading, column);
    }
    leave_out_rows_without_id(reading, columns);
    second_table
}

/// A second table begins with two different familiar headings, and no cell that could be a student's.
fn leave_out_second_table(reading: &mut Reading, columns: &Columns) -> Option<u64> {
    let begins_table = |pair: &[&Row]| {
        let goes_on = |(column, cell): (usize, &String)| {
            parse_number(cell).is_some() || !cell.is_empty() && cell == pair[0].cell(column)
        };
        !pair[1].cells.iter().enumerate().any(goes_on) && known_headings(pair[1], &[]) > 1
    };
    let last = reading.header.and(reading.rows.windows(2).position(begins_table))?;
    let has_title = reading.headings.len() > 1 && reading.rows[last].cells.len() == 1;
    let (first, second) = reading.rows.split_at(last + usize::from(!has_title));
    let start = second[0].line;
    // Only a name that the first table lacks is a cause for doubt.
    let names: HashSet<_> = first.iter().map(|row| columns.name(row)).collect();
    reading.leave_out(|_, row| {
        let is_new = row.cells.len() > 1 && !names.contains(&columns.name(row));
        let evidence = if is_new && known_headings(row, &[]) < 2 { Doubtful } else { Sure };
        (row.line >= start).then(|| (evidence, "it is in a second table".into()))
    });
    Some(start)
}

/// The first line of a block of rows such as `Max,,9` at the end. "Max" is a name too, so a block needs two such rows.
fn start_of_summaries(rows: &[&Row], columns: &Columns) -> Option<u64> {
    let is_summary = |row: &&Row| {
        (has(SUMMARY, &columns.name(row)) || is_label(&columns.name(row)))
            && columns.ids.iter().all(|&column| row.cell(column).is_empty())
            && row.filled_cells().any(|cell| parse_number(cell.trim_end_matches('%')).is_some())
    };
    let last = rows.iter().rposition(|row| !is_summary(row))?;
    rows.get(last + 2).map(|_| rows[last + 1].line)
}

/// Such as `Average`, `Total present` or `Period 2`. A name with an initial is none, so `Su M.` is not a sum.
fn is_label(name: &str) -> bool {
    let has_initial = name.split(' ').any(|word| word.matches(char::is_alphabetic).count() == 1);
    has(NOT_A_NAME, name) && !has_initial
        || name.split(' ').next().is_some_and(|word| has(BEGINS_A_LABEL, word))
        || plain(name).contains(PREVIEW_MARK)
}

/// Whether this row says that it has each column's maximum.
pub(crate) fn names_maximums(columns: &Columns, row: &Row) -> bool {
    match columns.name(row).as_str() {
        "" => columns.ids.iter().any(|&column| has(MAXIMUM, row.cell(column))),
        name => has(MAXIMUM, name),
    }
}

fn leave_out_rows_without_id(reading: &mut Reading, columns: &Columns) {
    let is_usual = |&column: &usize| reading.cells(column).count() * 2 >= reading.rows.len().max(3);
    let usual = Vec::from_iter(columns.ids.iter().copied().filter(is_usual));
    reading.leave_out(|_, row| {
        // In a column of addresses, a label such as "Out of" is no id.
        let has_id = |it: &usize| !row.cell(*it).is_empty() && !columns.addresses.contains(it);
        // A student whose id is only missing still has both names, or other text such as a class.
        let has_text = |it: &usize| {
            row.cell(*it).contains(char::is_alphabetic) && !row.cell(*it).starts_with('(')
        };
        let is_like_a_student = match &columns.names[..] {
            [_] => {
                (0..row.cells.len()).filter(|it| !columns.ids.contains(it)).filter(has_text).count()
                    > 1
            }
            names => names.iter().all(has_text),
        };
        if row.filled_cells().any(is_address) || usual.iter().any(has_id) {
            None
        } else if columns.name(row).is_empty() && !columns.ids.iter().any(has_id) {
            Sure.because("it has no name and no id")
        } else {
            let is_odd = columns.uses_ids && !usual.is_empty() && !is_like_a_student;
            Doubtful.because("it has no id or address, and the others have").filter(|_| is_odd)
        }
    });
}

/// Leaves out rows such as "Teacher" and "Withdrawn", if this column has roles or statuses.
fn leave_out_by_role_or_status(reading: &mut Reading, column: usize) {
    let heading = reading.heading(column);
    let mut values = Vec::from_iter(reading.cells(column));
    values.sort_unstable();
    // A value that most rows have is in the middle once they are sorted.
    let middle = values.get(values.len() / 2).copied();
    let majority = middle.filter(|&value| reading.mostly(column, |cell| cell == value));

    // Whatever its heading, a column in which most rows say "Student" has roles.
    let (not_a_student, student) = if has(ROLE, heading) || majority.is_some_and(says_student) {
        (NOT_A_STUDENT, values.iter().copied().find(|value| says_student(value)).or(majority))
    } else if has(STATUS, heading) {
        // A phrase such as "Submitted for grading" is the status of some work, not of a student.
        (NOT_ACTIVE, majority.filter(|_| values.iter().all(|it| it.split(' ').count() < 3)))
    } else {
        return;
    };
    let student = student.filter(|value| !has(not_a_student, value)).map(plain);
    reading.leave_out(|_, row| {
        let cell = row.cell(column);
        let why = || format!("its {} is {}", quoted(heading), quoted(cell));
        match &student {
            _ if cell.is_empty() => None,
            _ if has(not_a_student, cell) => Stated.because(why()),
            Some(student) if plain(cell) != *student && !says_student(cell) => {
                Doubtful.because(why())
            }
            _ => None,
        }
    });
}

/// As `Student`, `Graduate student` and Canvas's `StudentEnrollment` do.
fn says_student(value: &str) -> bool {
    let mut words = value.split(|c: char| !c.is_alphanumeric());
    words.any(|word| has(STUDENT, word.strip_suffix("Enrollment").unwrap_or(word)))
}
