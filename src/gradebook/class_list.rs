//! Reading a class list, as school systems and spreadsheets save them.
//!
//! Where a file can be read in two ways, the error says why and names the flag that settles it.

use std::collections::HashMap;

use super::columns::{Columns, known_headings};
use super::table::{Layout, Row};
use crate::room::{Limits, Student, fold};
use crate::text::{Decoded, quoted};

const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// How many rows of titles may come before the headings.
const MAX_TITLE_ROWS: usize = 20;
/// Twice a room's seats, since not every row is a student. Nothing past these is ever parsed.
const MAX_ROWS: usize = 2 * Limits::STANDARD.seats;
const MAX_COLUMNS: usize = 1000;

pub(crate) struct ClassList {
    pub students: Vec<Student>,
    /// Whatever stands above this line was taken for titles.
    pub header_line: Option<u64>,
}

/// Every student in the file, or the first reason not to trust it.
pub(crate) fn read_class_list(file: &Decoded, layout: &Layout) -> Result<ClassList, String> {
    let text = file.text.replace("\r\n", "\n").replace('\r', "\n");
    let (header, rows) = split(&text, layout);
    if let (Some(line @ 1..), None) = (layout.header_line, &header) {
        return Err(format!("--header-line is {line}, and there is nothing on that line"));
    }
    let wide_row = rows.iter().find(|row| row.cells.len() > 1);
    if let (None, Some(row), []) = (&header, wide_row, layout.name_columns) {
        return Err(format!(
            "line {} has several columns, and no heading says which has the names. Give \
             --name-column (and --header-line if there are headings), or --lines if each line is one name",
            row.line
        ));
    }
    let columns =
        Columns::choose(header.as_ref().map_or(&[], |header| &header.cells), &rows, layout)?;
    let mut roll = Roll::default();
    for (index, row) in rows.iter().enumerate() {
        let student = roll.add(row, header.as_ref(), &columns, file.is_guessed);
        student.map_err(|problem| format!("line {}: {problem}", row.line))?;
        if roll.students.len() > Limits::STANDARD.seats || index == MAX_ROWS {
            let seats = Limits::STANDARD.seats;
            return Err(format!("line {} is one too many: a room has {seats} seats", row.line));
        }
    }
    match roll.students.len() {
        0 => Err("it has no names".into()),
        _ => {
            Ok(ClassList { students: roll.students, header_line: header.map(|header| header.line) })
        }
    }
}

/// The headings and the rows below them, by whichever delimiter makes the most sense of the file.
fn split(text: &str, layout: &Layout) -> (Option<Row>, Vec<Row>) {
    // NUL is in no text, so it leaves each line whole.
    let delimiters = if layout.whole_lines { &[0][..] } else { &DELIMITERS };
    let readings = delimiters.iter().filter_map(|&delimiter| {
        let rows = rows(text, delimiter);
        let known = |index: &usize| known_headings(&rows[*index].cells, layout);
        let header = match layout.header_line {
            Some(line) => rows.iter().position(|row| row.line == line),
            // The first of the best, so that a title such as "Students" does not pass for them.
            None => (0..rows.len().min(MAX_TITLE_ROWS + 1))
                .rev()
                .filter(|i| known(i) > 0)
                .max_by_key(|i| (known(i), rows[*i].cells.len())),
        };
        // Where Excel separates with semicolons, it saves a column of `Lee, Ann` without quotes.
        let has_one_heading = header.is_some_and(|index| rows[index].cells.len() == 1);
        if delimiter == b','
            && has_one_heading
            && text.split(',').skip(1).all(|rest| rest.starts_with(' '))
        {
            return None;
        }
        let split_rows = rows.iter().filter(|row| row.cells.len() > 1).count();
        let merit = (header.map(|index| (known(&index), rows[index].cells.len())), split_rows);
        Some((merit, header, rows))
    });
    let (_, header, mut rows) = readings.max_by_key(|reading| reading.0).unwrap_or_default();
    let below = rows.split_off(header.map_or(0, |index| index + 1));
    (rows.pop(), below)
}

fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(Result::ok).map(|record| {
        // The reader's position is from before any empty lines that it skipped.
        let (line, byte) = record.position().map_or((0, 0), |at| (at.line(), at.byte() as usize));
        let skipped = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        let mut cells: Vec<_> = record.iter().take(MAX_COLUMNS).map(tidy).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Row { line: line + skipped as u64, cells }
    });
    rows.filter(|row| !row.cells.is_empty()).take(MAX_TITLE_ROWS + MAX_ROWS + 2).collect()
}

/// Without the padding and the invisible marks that copying from a web page leaves behind.
fn tidy(cell: &str) -> String {
    let is_stray = |c| {
        matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
    };
    let cell = cell.replace(is_stray, "");
    let cell = cell.trim();
    // A quote after `, ` is no quote to the reader.
    cell.strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.contains('"'))
        .unwrap_or(cell)
        .into()
}

/// The students so far.
#[derive(Default)]
struct Roll {
    students: Vec<Student>,
    namesakes: HashMap<String, usize>,
    lines_by_id: HashMap<String, u64>,
}

impl Roll {
    fn add(
        &mut self,
        row: &Row,
        header: Option<&Row>,
        columns: &Columns,
        is_guessed: bool,
    ) -> Result<(), String> {
        match header {
            // Long reports repeat their headings on each page.
            Some(header) if header.cells == row.cells => return Ok(()),
            Some(header) if row.cells.len() > header.cells.len() => {
                return Err(
                    "it has more columns than the headings. Put quotes around a name that has a \
                            comma, or give --lines if each line is one name"
                        .into(),
                );
            }
            _ => {}
        }
        let cell = |column| row.cell(column);
        let name = columns.names.iter().map(|&column| cell(column)).collect::<Vec<_>>().join(" ");
        check_name(&name, is_guessed)?;
        let id = match columns.id.map(cell) {
            Some("") => return Err("it has no id. Fill that in, or give --id-column none".into()),
            // The apostrophe is a spreadsheet's way to keep leading zeros.
            Some(id) => one_word(id.trim_start_matches('\'')),
            None => {
                let name = one_word(&fold(&name));
                let occurrence =
                    self.namesakes.entry(name.clone()).and_modify(|n| *n += 1).or_insert(1);
                format!("{name}#{occurrence}")
            }
        };
        if let Some(line) = self.lines_by_id.insert(id.clone(), row.line) {
            return Err(format!(
                "the id {} is on line {line} too. Remove one, or give --id-column",
                quoted(&id)
            ));
        }
        let unfit =
            || format!("{} or its id is too long, or has control characters", quoted(&name));
        self.students.push(Student::new(&id, &name).ok_or_else(unfit)?);
        Ok(())
    }
}

fn check_name(name: &str, is_guessed: bool) -> Result<(), String> {
    let is_all_accents = |word: &str| {
        word.chars().filter(|c| !c.is_ascii()).count() * 3 > word.chars().count().max(3) * 2
    };
    if name.trim().is_empty() {
        Err("it has no name. Fill that in, or remove the line".into())
    } else if name.contains('\n') {
        Err(format!("the name {} runs over several lines. Is a quote left open?", quoted(name)))
    } else if is_guessed && name.split_whitespace().any(is_all_accents) {
        Err(format!(
            "{} looks like another encoding. Save the file as UTF-8, or give --encoding",
            quoted(name)
        ))
    } else if !name.contains(char::is_alphabetic) {
        Err(format!(
            "{} is no name. Remove the line, or choose the column with --name-column",
            quoted(name)
        ))
    } else {
        Ok(())
    }
}

/// An id is one field on the wire.
fn one_word(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join("_")
}
