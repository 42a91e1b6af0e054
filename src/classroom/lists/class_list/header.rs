//! Which row of a class list or a gradebook has the headings.

use std::collections::HashSet;

use super::columns::{is_address, is_full_name};
use crate::classroom::lists::Remark;
use crate::classroom::lists::headings::{
    FIRST_NAME, FULL_NAME, ID, ID_AT_A_PINCH, LAST_NAME, STUDENT, has, same,
};
use crate::classroom::lists::reading::{A_FEW_ROWS, HEADINGS, Reading};
use crate::classroom::lists::rows::{Row, parse_number, without_marker};
use crate::classroom::lists::table::most;

/// How many rows of titles may come before the headings.
const MAX_TITLE_ROWS: usize = 200;

pub(crate) fn choose_header(reading: &mut Reading) -> Result<(), Remark> {
    let proposed = by_words(&reading.rows, &reading.choices.name_columns);
    reading.set_header(proposed.or_else(|| by_shape(&reading.rows)))
}

/// Asks if the headings could be a student, or the first student a heading.
pub(super) fn check_header(reading: &Reading) -> Result<(), Remark> {
    let line =
        reading.header.filter(|_| reading.choices.header_line.is_none()).map_or(0, |it| it.line);
    let above = reading.left_out.range(..line).map(|(_, (row, _))| row);
    let is_full = |row: &Row| row.filled_cells().count() >= reading.headings.len().min(3);
    let count = above.filter(|row| is_full(row) && !reading.choices.skipped.has(row)).count();
    if count > A_FEW_ROWS {
        let problem =
            format!("it looks like headings, but {count} rows above it could be students");
        return Err(Remark::new(problem, HEADINGS).on_line(line));
    }
    let has_full_name = |row: &&Row| is_full_name(without_marker(row.cell(0)));
    match reading.rows.split_first() {
        Some((first, rest))
            if rest.len() > 2 && !has_full_name(first) && rest.iter().all(has_full_name) =>
        {
            reading.ask_about_first_row()
        }
        _ => Ok(()),
    }
}

fn by_words<'a>(rows: &[&'a Row], asked_for: &[String]) -> Option<&'a Row> {
    // "Student" is a role too, and then the next row has it in the same column.
    let is_a_role = |index: usize| {
        let is_repeated = |(column, cell): (usize, &String)| {
            has(STUDENT, cell) && rows.get(index + 1).is_some_and(|next| next.cell(column) == cell)
        };
        rows[index].cells.iter().enumerate().any(is_repeated)
    };
    let merit = |&index: &usize| (known_headings(rows[index], asked_for), rows[index].cells.len());
    let top = (0..rows.len().min(MAX_TITLE_ROWS + 1)).filter(|&index| !is_a_role(index));
    let mut familiar = top.filter(|index| merit(index).0 > 0);
    // With only one familiar word, the widest row is taken, so that a title such as "Students" is not.
    let widest = familiar.clone().rev().max_by_key(merit);
    familiar.find(|index| merit(index).0 > 1).or(widest).map(|index| rows[index])
}

/// In any language, headings are the first full row, and have words above addresses or numbers.
fn by_shape<'a>(rows: &[&'a Row]) -> Option<&'a Row> {
    let is_data = |cell: &str| is_address(cell) || parse_number(cell).is_some();
    let index = rows.iter().position(|row| row.filled_cells().count() > 1)?;
    let heads_data = |(column, cell): (usize, &String)| {
        !cell.is_empty() && most(&rows[index + 1..], |row| is_data(row.cell(column)))
    };
    Some(rows[index]).filter(|row| {
        !row.filled_cells().any(is_data) && row.cells.iter().enumerate().any(heads_data)
    })
}

/// How many different headings for names or ids this row has. Those that the teacher has asked for count too.
pub(super) fn known_headings(row: &Row, asked_for: &[String]) -> usize {
    if row.filled_cells().any(is_address) {
        return 0;
    }
    // `Name: Mrs Lee` in a title is a label, and no heading.
    let is_label = |column: usize| {
        let next = row.cell(column + 1);
        row.cell(column).ends_with(':') && !next.ends_with(':') && !next.is_empty()
    };
    let cells = (0..row.cells.len()).filter(|&column| !is_label(column)).map(|it| row.cell(it));
    let cells: HashSet<_> = cells.filter(|cell| cell.contains(char::is_alphabetic)).collect();
    let is_for_names = |cell: &str| {
        asked_for.iter().any(|name| same(name, cell))
            || [FULL_NAME, FIRST_NAME, LAST_NAME].iter().any(|it| has(it, cell))
    };
    let names = cells.iter().filter(|cell| is_for_names(cell)).count();
    let ids = cells.iter().filter(|cell| has(ID, cell) || has(ID_AT_A_PINCH, cell)).count();
    // "SID" is a common heading for ids, but in a one-column list it is more likely the name Sid.
    if names > 0 || row.cells.len() > 1 && asked_for.is_empty() { names + ids } else { 0 }
}
