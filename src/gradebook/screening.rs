//! Telling the students in a table from its other rows.

use super::columns::Columns;
use super::headings::{
    MAXIMUM, NOT_A_NAME, NOT_A_STUDENT, NOT_ACTIVE, PREVIEW_MARK, ROLE, STATUS, has, plain,
};
use super::rows::Row;
use super::table::known_headings;
use super::{Layout, Table};
use crate::text::quoted;

pub(super) struct Screened<'a> {
    pub students: Vec<&'a Row>,
    /// A sentence for each row, or run of rows, that was left out.
    pub left_out: Vec<String>,
}

pub(super) fn screen<'a>(table: &'a Table, columns: &Columns) -> Screened<'a> {
    let left_out_note = |row: &Row, why: &str| {
        let text = Some(columns.name(row))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| row.cells.join(" "));
        format!("line {}: left out {}: {why}", row.line, quoted(text.trim()))
    };
    let title = |row: &Row| {
        format!(
            "line {}: left out {}: it is above the headings",
            row.line,
            quoted(row.cells.join(" ").trim())
        )
    };
    let mut screened =
        Screened { students: Vec::new(), left_out: table.titles.iter().map(title).collect() };

    let is_header = |row: &Row| {
        table.header.is_some()
            && (row.cells == table.headings()
                || known_headings(row, &Layout::default()) > 1 && !has_student_cell(table, row))
    };
    for (index, row) in table.rows.iter().enumerate() {
        let is_title = row.cells.len() == 1
            && table.headings().len() > 1
            && table.rows.get(index + 1).is_some_and(is_header);
        if row.cells == table.headings() {
            screened.left_out.push(left_out_note(row, "it repeats the headings"));
        } else if is_header(row) {
            screened.left_out.push(format!(
                "line {}: left out the rest of the file: another table begins here",
                row.line
            ));
            break;
        } else if is_title {
            screened.left_out.push(left_out_note(row, "it is a title"));
        } else if let Some(why) = why_not_a_student(table, columns, row) {
            screened.left_out.push(left_out_note(row, &why));
        } else {
            screened.students.push(row);
        }
    }
    screened
}

/// "Student" is both a heading and a role, so a student's own row can look like headings.
fn has_student_cell(table: &Table, row: &Row) -> bool {
    table
        .headings()
        .iter()
        .zip(&row.cells)
        .any(|(heading, cell)| has(ROLE, heading) && plain(cell) == "student")
}

pub(super) fn has_maximums(columns: &Columns, row: &Row) -> bool {
    has(MAXIMUM, &columns.name(row))
}

fn why_not_a_student(table: &Table, columns: &Columns, row: &Row) -> Option<String> {
    let name = columns.name(row);
    let letters = name.replace(|c: char| !c.is_alphabetic(), "");
    if name.is_empty() && columns.ids(row).iter().all(String::is_empty) {
        return Some("it has no name and no id".into());
    }
    if has(NOT_A_NAME, &letters)
        || has_maximums(columns, row)
        || plain(&name).contains(PREVIEW_MARK)
    {
        return Some("it is no student's name".into());
    }
    let excludes = |&(heading, cell): &(&String, &String)| {
        has(NOT_A_STUDENT, cell) && has(ROLE, heading)
            || has(NOT_ACTIVE, cell) && has(STATUS, heading)
    };
    let (heading, cell) = table.headings().iter().zip(&row.cells).find(excludes)?;
    Some(format!("its {} is {}", quoted(heading), quoted(cell)))
}
