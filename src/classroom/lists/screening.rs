//! Telling the students in a table from its other rows.
//!
//! Structure goes first, since it holds in any language: what do most rows have that this one lacks?
//! Familiar words only add to that.

use std::collections::{HashMap, HashSet};

use super::columns::{Columns, is_address};
use super::headings::{
    MAXIMUM, NOT_A_NAME, NOT_A_STUDENT, NOT_ACTIVE, PREVIEW_MARK, ROLE, STATUS, STUDENT, has, plain,
};
use super::rows::{Row, parse_number};
use super::table::known_headings;
use super::{Layout, Table};
use crate::game::text::quoted;

/// A row that was not taken for a student.
pub(crate) struct OddRow<'a> {
    pub row: &'a Row,
    pub why: String,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Evidence {
    /// It is a heading, a total or the like.
    NotAPerson,
    /// The file says that this is a teacher, or has left.
    Stated,
    /// It only differs from most rows.
    Differs,
}

pub(crate) struct Screened<'a> {
    pub students: Vec<&'a Row>,
    pub odd_rows: Vec<OddRow<'a>>,
}

impl OddRow<'_> {
    pub fn describe(&self, columns: &Columns) -> String {
        let name = Some(columns.name(self.row)).filter(|name| !name.is_empty());
        let text = name.unwrap_or_else(|| self.row.cells.join(" "));
        format!("line {}: left out {}: {}", self.row.line, quoted(text.trim()), self.why)
    }
}

pub(crate) fn screen<'a>(table: &'a Table, columns: &Columns) -> Screened<'a> {
    let (first, second) = table.rows.split_at(end_of_first_table(table));
    let usual = Usual::of(table, columns, first);
    let mut screened = Screened { students: Vec::new(), odd_rows: Vec::new() };
    for row in first {
        match usual.why_not_a_student(row) {
            Some((evidence, why)) => screened.odd_rows.push(OddRow { row, why, evidence }),
            None => screened.students.push(row),
        }
    }

    // Nobody is lost with a row of a second table that names someone from the first.
    let names: HashSet<_> = first.iter().map(|row| columns.name(row)).collect();
    for row in second {
        let is_nobody_new = names.contains(&columns.name(row)) || is_heading_or_title(table, row);
        let evidence = if is_nobody_new { Evidence::NotAPerson } else { Evidence::Differs };
        screened.odd_rows.push(OddRow { row, why: "it is in a second table".into(), evidence });
    }
    screened
}

fn is_heading_or_title(table: &Table, row: &Row) -> bool {
    row.cells.len() == 1
        || known_headings(row, &Layout::default()) > 1
        || row.cells == table.headings()
}

/// A second table has two different familiar headings, and no cell that could be a student's.
fn end_of_first_table(table: &Table) -> usize {
    let begins_table = |&index: &usize| {
        let above = &table.rows[index - 1];
        let row = &table.rows[index];
        let goes_on = |(column, cell): (usize, &String)| {
            parse_number(cell).is_some() || !cell.is_empty() && cell == above.cell(column)
        };
        row.cells != table.headings()
            && known_headings(row, &Layout::default()) > 1
            && !row.cells.iter().enumerate().any(goes_on)
    };
    let start = (1..table.rows.len()).filter(|_| table.header.is_some()).find(begins_table);
    let has_title =
        |&start: &usize| table.headings().len() > 1 && table.rows[start - 1].cells.len() == 1;
    start.map_or(table.rows.len(), |start| start - usize::from(has_title(&start)))
}

/// Whether this row says that it has each column's maximum.
pub(crate) fn names_maximums(columns: &Columns, row: &Row) -> bool {
    match columns.name(row).as_str() {
        "" => columns.ids.iter().any(|&column| has(MAXIMUM, row.cell(column))),
        name => has(MAXIMUM, name),
    }
}

/// What the rows of a table usually have.
struct Usual<'a> {
    table: &'a Table,
    columns: &'a Columns,
    /// The columns of ids that are filled in for at least half of the rows.
    ids: Vec<usize>,
    /// The columns for a role or a status.
    kinds: Vec<Kind<'a>>,
    /// In how many rows each text stands, by its column. Numbers are not counted.
    texts: HashMap<(usize, &'a str), usize>,
}

struct Kind<'a> {
    column: usize,
    /// The words with which this column says that someone is no student.
    not_a_student: &'static str,
    /// What it says for a student, if that can be told.
    student: Option<&'a str>,
}

impl<'a> Usual<'a> {
    fn of(table: &'a Table, columns: &'a Columns, rows: &'a [Row]) -> Self {
        let people: Vec<_> = rows.iter().filter(|row| !is_not_a_name(columns, row)).collect();
        let is_filled_in = |&column: &usize| {
            let filled = people.iter().filter(|row| !row.cell(column).is_empty()).count();
            filled > 1 && filled * 2 >= people.len()
        };
        let other_columns = || {
            (0..table.headings().len())
                .filter(|n| !columns.names.contains(n) && !columns.ids.contains(n))
        };
        let mut texts = HashMap::new();
        for column in other_columns() {
            let cells = people.iter().map(|row| row.cell(column));
            for cell in cells.filter(|cell| cell.contains(char::is_alphabetic)) {
                *texts.entry((column, cell)).or_default() += 1;
            }
        }
        Self {
            table,
            columns,
            ids: columns
                .ids
                .iter()
                .copied()
                .filter(|_| columns.uses_ids)
                .filter(is_filled_in)
                .collect(),
            kinds: other_columns().filter_map(|column| Kind::of(table, &people, column)).collect(),
            texts,
        }
    }

    fn why_not_a_student(&self, row: &Row) -> Option<(Evidence, String)> {
        let name = self.columns.name(row);
        let has_id = |&column: &usize| self.is_id(row.cell(column), column);
        if row.cells == self.table.headings() {
            return Some((Evidence::NotAPerson, "it repeats the headings".into()));
        }
        if is_not_a_name(self.columns, row) {
            return Some((Evidence::NotAPerson, "it is no student's name".into()));
        }
        if name.is_empty() && !self.columns.ids.iter().any(has_id) {
            return Some((Evidence::NotAPerson, "it has no name and no id".into()));
        }
        if let Some((kind, evidence)) =
            self.kinds.iter().find_map(|kind| Some((kind, kind.excludes(row)?)))
        {
            let heading = quoted(&self.table.headings()[kind.column]);
            return Some((evidence, format!("its {heading} is {}", quoted(row.cell(kind.column)))));
        }
        if !self.ids.is_empty() && !self.ids.iter().any(has_id) && !self.is_like_the_others(row) {
            return Some((
                Evidence::Differs,
                "it has no id or address, and the others have".into(),
            ));
        }
        None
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
    let letters = name.replace(|c: char| !c.is_alphabetic(), "");
    has(NOT_A_NAME, &letters) || names_maximums(columns, row) || plain(&name).contains(PREVIEW_MARK)
}

impl<'a> Kind<'a> {
    fn of(table: &Table, rows: &[&'a Row], column: usize) -> Option<Self> {
        let heading = &table.headings()[column];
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
        Some(Self { column, not_a_student, student })
    }

    fn excludes(&self, row: &Row) -> Option<Evidence> {
        let cell = row.cell(self.column);
        let differs =
            |student| !cell.is_empty() && plain(cell) != plain(student) && !says_student(cell);
        if has(self.not_a_student, cell) {
            Some(Evidence::Stated)
        } else {
            self.student.is_some_and(differs).then_some(Evidence::Differs)
        }
    }
}

/// As `Student`, `Graduate student` and Canvas's `StudentEnrollment` do.
fn says_student(value: &str) -> bool {
    let mut words = value.split(|c: char| !c.is_alphanumeric());
    words.any(|word| has(STUDENT, word.strip_suffix("Enrollment").unwrap_or(word)))
}
