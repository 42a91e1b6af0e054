//! Telling the students in a table from its other rows.
//!
//! Structure goes first, since it holds in any language: what do most rows have that this one lacks?
//! Familiar words only add to that.

use std::collections::{HashMap, HashSet};

use super::columns::{Columns, is_address};
use super::header::known_headings;
use crate::classroom::lists::headings::{
    MAXIMUM, NOT_A_NAME, NOT_A_STUDENT, NOT_ACTIVE, PREVIEW_MARK, ROLE, STATUS, STUDENT, SUMMARY,
    has, plain,
};
use crate::classroom::lists::reading::{Evidence, LeftOut, Reading};
use crate::classroom::lists::rows::{Row, parse_number};
use crate::game::text::quoted;

/// Leaves out the rows that are not students.
pub(crate) fn screen(reading: &mut Reading, columns: &Columns) {
    reading.leave_out(second_table(reading, columns));
    reading.leave_out(summaries(&reading.rows, columns));
    let labels = reading.rows.iter().filter(|row| is_not_a_name(columns, row));
    reading.leave_out(Vec::from_iter(
        labels.map(|row| Evidence::Sure.against(row, "it is no student's name")),
    ));
    let usual = Usual::of(reading, columns);
    reading
        .leave_out(Vec::from_iter(reading.rows.iter().filter_map(|row| usual.objection_to(row))));
}

/// A second table begins with two different familiar headings, and no cell that could be a student's.
fn second_table<'a>(reading: &Reading<'a>, columns: &Columns) -> Vec<LeftOut<'a>> {
    let rows = &reading.rows;
    let begins_table = |&index: &usize| {
        let goes_on = |(column, cell): (usize, &String)| {
            parse_number(cell).is_some() || !cell.is_empty() && cell == rows[index - 1].cell(column)
        };
        !rows[index].cells.iter().enumerate().any(goes_on) && known_headings(rows[index], &[]) > 1
    };
    let Some(start) = (1..rows.len()).filter(|_| reading.header.is_some()).find(begins_table)
    else {
        return Vec::new();
    };
    let has_title = reading.headings.len() > 1 && rows[start - 1].cells.len() == 1;
    let (first, second) = rows.split_at(start - usize::from(has_title));

    // Nobody is lost with a row that names someone from the first table.
    let names: HashSet<_> = first.iter().map(|row| columns.name(row)).collect();
    let objection = |&row: &&'a Row| {
        let is_nobody_new = row.cells.len() == 1
            || names.contains(&columns.name(row))
            || known_headings(row, &[]) > 1;
        if is_nobody_new { Evidence::Sure } else { Evidence::Doubtful }
            .against(row, "it is in a second table")
    };
    second.iter().map(objection).collect()
}

/// Rows such as `Max,,9` at the end. "Max" is a name too, so it takes two such rows, or an empty row above one.
fn summaries<'a>(rows: &[&'a Row], columns: &Columns) -> Vec<LeftOut<'a>> {
    let is_summary = |row: &&&Row| {
        (has(SUMMARY, &columns.name(row)) || is_not_a_name(columns, row))
            && columns.ids.iter().all(|&column| row.cell(column).is_empty())
            && row.filled_cells().any(|cell| parse_number(cell.trim_end_matches('%')).is_some())
    };
    match rows.split_at(rows.len() - rows.iter().rev().take_while(is_summary).count()) {
        ([.., above], block @ [first, ..]) if block.len() > 1 || first.line > above.line + 1 => {
            block
                .iter()
                .map(|row| Evidence::Sure.against(row, "it sums up the rows above"))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Whether this row says that it has each column's maximum.
pub(crate) fn names_maximums(columns: &Columns, row: &Row) -> bool {
    match columns.name(row).as_str() {
        "" => columns.ids.iter().any(|&column| has(MAXIMUM, row.cell(column))),
        name => has(MAXIMUM, name),
    }
}

/// What the rows of a table usually have.
struct Usual<'a, 'c> {
    columns: &'c Columns,
    /// The columns of ids that are filled in for at least half of the rows.
    ids: Vec<usize>,
    /// The columns for a role or a status.
    kinds: Vec<Kind<'a>>,
    /// In how many rows each text stands, by its column. Numbers are not counted.
    texts: HashMap<(usize, &'a str), usize>,
}

struct Kind<'a> {
    column: usize,
    heading: &'a str,
    /// The words with which this column says that someone is no student.
    not_a_student: &'static str,
    /// What it says for a student, if that can be told.
    student: Option<&'a str>,
}

impl<'a, 'c> Usual<'a, 'c> {
    fn of(reading: &Reading<'a>, columns: &'c Columns) -> Self {
        let is_filled_in = |&column: &usize| {
            let filled = reading.rows.iter().filter(|row| !row.cell(column).is_empty()).count();
            columns.uses_ids && filled > 1 && filled * 2 >= reading.rows.len()
        };
        let others = (0..reading.headings.len())
            .filter(|n| !columns.names.contains(n) && !columns.ids.contains(n));
        let mut texts = HashMap::new();
        for column in others.clone() {
            let cells = reading.rows.iter().map(|row| row.cell(column));
            for cell in cells.filter(|cell| cell.contains(char::is_alphabetic)) {
                *texts.entry((column, cell)).or_default() += 1;
            }
        }
        let kinds = others.filter_map(|column| Kind::of(reading, column)).collect();
        Self {
            columns,
            ids: columns.ids.iter().copied().filter(is_filled_in).collect(),
            kinds,
            texts,
        }
    }

    fn objection_to(&self, row: &'a Row) -> Option<LeftOut<'a>> {
        let has_id = |&column: &usize| self.is_id(row.cell(column), column);
        if self.columns.name(row).is_empty() && !self.columns.ids.iter().any(has_id) {
            return Some(Evidence::Sure.against(row, "it has no name and no id"));
        }
        let lacks_id =
            !self.ids.is_empty() && !self.ids.iter().any(has_id) && !self.is_like_the_others(row);
        let by_kind = self.kinds.iter().find_map(|kind| kind.objection_to(row));
        by_kind.or(lacks_id.then(|| {
            Evidence::Doubtful.against(row, "it has no id or address, and the others have")
        }))
    }

    /// In a column of addresses, a label such as "Out of" is none.
    fn is_id(&self, cell: &str, column: usize) -> bool {
        !cell.is_empty() && (is_address(cell) || !self.columns.addresses.contains(&column))
    }

    /// A student whose id is only missing or misplaced still has both names, an address, or a
    /// classmate's group or year.
    fn is_like_the_others(&self, row: &Row) -> bool {
        let names = &self.columns.names;
        let is_shared = |(column, cell): (usize, &String)| {
            self.texts.get(&(column, cell.as_str())).is_some_and(|&rows| rows > 1)
        };
        row.cells.iter().any(|cell| is_address(cell))
            || match names.len() {
                0 | 1 => row.cells.iter().enumerate().any(is_shared),
                _ => names.iter().all(|&column| !row.cell(column).is_empty()),
            }
    }
}

fn is_not_a_name(columns: &Columns, row: &Row) -> bool {
    let name = columns.name(row);
    // `Total: 3` is a total, but `Da T. E.` is not a date, so a name with an initial is never a label.
    let letters = name.replace(|c: char| !c.is_alphabetic(), "");
    let has_initial = name.split(' ').any(|word| word.matches(char::is_alphabetic).count() == 1);
    has(NOT_A_NAME, &letters) && !has_initial
        || names_maximums(columns, row)
        || plain(&name).contains(PREVIEW_MARK)
}

impl<'a> Kind<'a> {
    fn of(reading: &Reading<'a>, column: usize) -> Option<Self> {
        let (rows, heading) = (&reading.rows, reading.heading(column));
        let values: Vec<_> =
            rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
        let mut counts = HashMap::<_, usize>::new();
        for &value in &values {
            *counts.entry(value).or_default() += 1;
        }
        let majority =
            counts.iter().find(|&(_, count)| count * 2 > rows.len()).map(|(&value, _)| value);
        let named = values.iter().copied().find(|value| says_student(value));

        // Whatever its heading, a column in which most rows say "Student" has roles.
        let (not_a_student, student) = if has(ROLE, heading) || majority.is_some_and(says_student) {
            (NOT_A_STUDENT, named.or(majority))
        } else if has(STATUS, heading) {
            // A phrase such as "Submitted for grading" is the status of some work, not of a student.
            let are_words = values.iter().all(|value| value.split_whitespace().count() < 3);
            (NOT_ACTIVE, majority.filter(|_| are_words))
        } else {
            return None;
        };
        let student = student.filter(|value| !has(not_a_student, value));
        Some(Self { column, heading, not_a_student, student })
    }

    fn objection_to(&self, row: &'a Row) -> Option<LeftOut<'a>> {
        let cell = row.cell(self.column);
        let differs =
            |student| !cell.is_empty() && plain(cell) != plain(student) && !says_student(cell);
        let evidence = match has(self.not_a_student, cell) {
            true => Evidence::Stated,
            false => self.student.is_some_and(differs).then_some(Evidence::Doubtful)?,
        };
        Some(evidence.against(row, format!("its {} is {}", quoted(self.heading), quoted(cell))))
    }
}

/// As `Student`, `Graduate student` and Canvas's `StudentEnrollment` do.
fn says_student(value: &str) -> bool {
    let mut words = value.split(|c: char| !c.is_alphanumeric());
    words.any(|word| has(STUDENT, word.strip_suffix("Enrollment").unwrap_or(word)))
}
