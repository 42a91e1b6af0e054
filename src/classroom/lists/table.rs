//! Finding the table in a file: its separator, its headings, and the rows below them.

use std::collections::HashSet;

use super::Document;
use super::columns::is_address;
use super::headings::{FIRST_NAME, FULL_NAME, ID, ID_AT_A_PINCH, LAST_NAME, STUDENT, has};
use super::remark::{Fix, Remark};
use super::rows::{Row, parse_number, rows};
use crate::classroom::room::Limits;
use crate::game::text::{counted, quoted};

/// How many rows of titles may come before the headings.
const MAX_TITLE_ROWS: usize = 200;
/// Twice a room's seats, since not every row is a student. Nothing past these is ever parsed.
pub(crate) const MAX_ROWS: usize = 2 * Limits::STANDARD.seats;

pub(crate) const HEADINGS: Fix = Fix {
    terminal: "Give the line that has them with --header-line, or 0 for none",
    console: "Give the line that has them under “Headings on line”, or 0 for none",
};

/// What the teacher has said about the file.
#[derive(Default)]
pub(crate) struct Layout {
    /// Each by its heading, or by its number counting from 1.
    pub name_columns: Vec<String>,
    /// Likewise, or `none`.
    pub id_column: Option<String>,
    /// 0 for a file without headings.
    pub header_line: Option<u64>,
    pub whole_lines: bool,
    pub odd_rows: Option<OddRows>,
}

/// What to do with rows that could be people, but are unlike the students' rows.
#[derive(Clone, Copy, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum OddRows {
    Skip,
    Seat,
}

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) delimiter: u8,
    pub(crate) titles: Vec<Row>,
    pub(crate) header: Option<Row>,
    /// None is blank. There is one more than `MAX_ROWS` if the file has too many.
    pub(crate) rows: Vec<Row>,
}

impl Table {
    /// Reads the text with whichever delimiter makes the most sense of it.
    pub fn read(file: &Document, layout: &Layout) -> Self {
        let text = &file.text;
        // NUL is in no text, so it leaves each line whole.
        let delimiters =
            if layout.whole_lines && !file.is_workbook() { &[0][..] } else { file.delimiters() };
        let readings = delimiters.iter().map(|&delimiter| Self::read_with(text, delimiter, layout));
        // Where Excel separates with semicolons, it saves a column of `Lee, Ann` without quotes.
        let splits_names = |table: &Self| {
            !file.is_workbook()
                && table.delimiter == b','
                && table.headings().len() == 1
                && text.contains(',')
                && text.split(',').skip(1).all(|rest| rest.starts_with(' '))
        };
        let merit = |table: &Self| {
            let header =
                table.header.as_ref().map(|row| (known_headings(row, layout), row.cells.len()));
            (header, table.rows.iter().filter(|row| row.cells.len() > 1).count())
        };
        readings.filter(|table| !splits_names(table)).max_by_key(merit).unwrap_or_default()
    }

    fn read_with(text: &str, delimiter: u8, layout: &Layout) -> Self {
        let filled = rows(text, delimiter).filter(|row| !row.is_blank());
        let mut titles = Vec::new();
        for mut row in filled.take(MAX_TITLE_ROWS + MAX_ROWS + 2) {
            // Only the headings need their places in the text, which can take more room than the text.
            if titles.len() > MAX_TITLE_ROWS && layout.header_line != Some(row.line) {
                row.spans = Vec::new();
            }
            titles.push(row);
        }
        let header = match layout.header_line {
            Some(line) => titles.iter().position(|row| row.line == line),
            None => find_header(&titles, layout),
        };
        let mut rows = titles.split_off(header.map_or(0, |index| index + 1));
        rows.truncate(MAX_ROWS + 1);
        Self { delimiter, header: titles.pop(), titles, rows }
    }

    /// How many columns the headings have, with those at the end that have no text.
    pub(crate) fn width(&self) -> usize {
        self.header.as_ref().map_or(0, |header| header.spans.len())
    }

    /// Whether more than half of the rows have such a cell in this column. An empty cell never fits.
    pub(crate) fn mostly(&self, column: usize, fits: impl Fn(&str) -> bool) -> bool {
        mostly(&self.rows, column, fits)
    }

    pub(crate) fn titles_note(&self) -> Option<Remark> {
        let first = self.titles.first()?;
        let text = quoted(first.cells.join(" ").trim());
        let rest = match self.titles.len() - 1 {
            0 => String::new(),
            more => format!(" and {}", counted(more, "more row", "more rows")),
        };
        Some(Remark::from(format!("left out {text}{rest}, above the headings")).on_line(first.line))
    }

    pub fn headings(&self) -> &[String] {
        self.header.as_ref().map_or(&[], |header| &header.cells)
    }

    /// For each column, its heading or else its first cell.
    pub fn labels(&self) -> Vec<&str> {
        let width =
            self.rows.iter().map(|row| row.cells.len()).fold(self.headings().len(), usize::max);
        let top = self.header.as_ref().or(self.rows.first());
        (0..width).map(|column| top.map_or("", |row| row.cell(column))).collect()
    }

    /// As in `column 2 ("Surname")`.
    pub(crate) fn describe(&self, column: usize) -> String {
        let heading = self.headings().get(column).map(|heading| format!(" ({})", quoted(heading)));
        format!("column {}{}", column + 1, heading.unwrap_or_default())
    }
}

fn mostly(rows: &[Row], column: usize, fits: impl Fn(&str) -> bool) -> bool {
    let cells = rows.iter().map(|row| row.cell(column));
    cells.filter(|cell| !cell.is_empty() && fits(cell)).count() * 2 > rows.len()
}

fn find_header(rows: &[Row], layout: &Layout) -> Option<usize> {
    // "Student" is a role too, and then the next row has it in the same column.
    let is_a_role = |index: usize| {
        let is_repeated = |(column, cell): (usize, &String)| {
            has(STUDENT, cell) && rows.get(index + 1).is_some_and(|next| next.cell(column) == cell)
        };
        rows[index].cells.iter().enumerate().any(is_repeated)
    };
    let merit = |&index: &usize| (known_headings(&rows[index], layout), rows[index].cells.len());
    let top = (0..rows.len().min(MAX_TITLE_ROWS + 1)).filter(|&index| !is_a_role(index));
    let mut familiar = top.filter(|index| merit(index).0 > 0);
    // With only one familiar word, the widest row is taken, so that a title such as "Students" is not.
    let widest = familiar.clone().rev().max_by_key(merit);
    let by_words = familiar.find(|index| merit(index).0 > 1).or(widest);
    by_words.or_else(|| find_header_by_shape(rows))
}

/// In any language, headings are the first full row, and have words above addresses or numbers.
fn find_header_by_shape(rows: &[Row]) -> Option<usize> {
    let is_data = |cell: &str| is_address(cell) || parse_number(cell).is_some();
    let index =
        rows.iter().position(|row| row.cells.iter().filter(|c| !c.is_empty()).count() > 1)?;
    let cells = &rows[index].cells;
    let heads_data = |(column, cell): (usize, &String)| {
        !cell.is_empty() && mostly(&rows[index + 1..], column, is_data)
    };
    let has_only_words = !cells.iter().any(|cell| is_data(cell));
    (has_only_words && cells.iter().enumerate().any(heads_data)).then_some(index)
}

/// How many different headings for names or ids this row has.
pub(crate) fn known_headings(row: &Row, layout: &Layout) -> usize {
    if row.cells.iter().any(|cell| is_address(cell)) {
        return 0;
    }
    let is_asked_for = |cell: &str| {
        layout.name_columns.iter().any(|name| name.parse::<usize>().is_err() && same(name, cell))
    };
    // `Name: Mrs Lee` in a title is a label, and no heading.
    let is_label = |column: usize| {
        row.cell(column).ends_with(':')
            && !row.cell(column + 1).ends_with(':')
            && !row.cell(column + 1).is_empty()
    };
    let columns = (0..row.cells.len()).filter(|&column| !is_label(column));
    let cells: HashSet<_> = columns
        .map(|column| row.cell(column))
        .filter(|cell| cell.contains(char::is_alphabetic))
        .collect();
    let count =
        |is_wanted: &dyn Fn(&str) -> bool| cells.iter().filter(|cell| is_wanted(cell)).count();
    let names = count(&|cell| {
        is_asked_for(cell) || [FULL_NAME, FIRST_NAME, LAST_NAME].iter().any(|t| has(t, cell))
    });
    let ids = count(&|cell| has(ID, cell) || has(ID_AT_A_PINCH, cell));
    // In a list of first names, Sid is a student.
    let may_lack_names = row.cells.len() > 1 && layout.name_columns.is_empty();
    if names > 0 || may_lack_names { names + ids } else { 0 }
}

pub(crate) fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.to_lowercase()
}
