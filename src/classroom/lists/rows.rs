//! Text as rows of cells. Each cell knows its place in the text, so that it can be replaced there.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::game::text::is_digits;

pub(crate) const MAX_COLUMNS: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub line: u64,
    /// Without padding, and without the empty cells at the end of the row.
    pub cells: Vec<String>,
    /// Of every cell, with its quotes and padding.
    pub spans: Vec<Range<usize>>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn is_blank(&self) -> bool {
        self.cells.is_empty()
    }
}

/// The rows, as they are asked for. An empty line is no row.
pub(crate) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let bytes = text.as_bytes();
    // No cell is longer than the text, so the reader always has room.
    let mut cell = vec![0; bytes.len() + 1];
    let mut at = 0;
    let mut line = 1;
    let mut counted_to = 0;

    std::iter::from_fn(move || {
        let mut start = at + bytes[at..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += line_ends(&text[counted_to..start]);
        counted_to = start;
        let mut row = Row { line, cells: Vec::new(), spans: Vec::new() };
        let mut length = 0;
        loop {
            let (result, read, written) = reader.read_field(&bytes[at..], &mut cell[length..]);
            at += read;
            length += written;
            let record_end = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
            };
            if row.spans.len() < MAX_COLUMNS {
                // What was read ends in a delimiter or a line end, unless the text has run out.
                row.spans.push(start..at - usize::from(read > 0));
                row.cells.push(tidy(&String::from_utf8_lossy(&cell[..length])));
            }
            start = at;
            length = 0;
            if record_end {
                row.cells.truncate(
                    row.cells.iter().rposition(|c| !c.is_empty()).map_or(0, |last| last + 1),
                );
                row.cells.shrink_to_fit();
                return Some(row);
            }
        }
    })
}

/// The lines, whichever of the three line ends they have.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

fn line_ends(text: &str) -> u64 {
    (text.matches(['\r', '\n']).count() - text.matches("\r\n").count()) as u64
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

/// An entry of a typed list, without the `1.`, `(1)`, `-` or bullet before it.
pub(crate) fn without_marker(entry: &str) -> &str {
    let entry = entry.trim_start();
    let number = entry.strip_prefix('(').unwrap_or(entry);
    let after_number = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match after_number.len() < number.len() {
        true => after_number.strip_prefix(['.', ')', ':', ' ']),
        // Word saves its bullet as U+F0B7.
        false => entry.strip_prefix(['•', '·', '◦', '▪', '\u{f0b7}']).or_else(|| {
            entry
                .strip_prefix(['-', '–', '*'])
                .filter(|rest| !rest.starts_with(|c: char| !c.is_whitespace()))
        }),
    };
    rest.map_or(entry, str::trim_start)
}

/// Reads a number with a decimal point or a decimal comma. `EX`, `85%` and `1e3` are not numbers here.
pub(crate) fn parse_number(cell: &str) -> Option<f64> {
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    let is_plain = digits.splitn(2, ['.', ',']).all(is_digits);
    is_plain.then(|| cell.replace(',', ".").parse().ok()).flatten()
}

/// Whether more of these numbers have a decimal comma than a point.
pub(crate) fn have_decimal_commas<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers = cells.map(|cell| cell.trim_end_matches([' ', '%']));
    let numbers = numbers.filter(|cell| parse_number(cell).is_some());
    let vote = |number: &str| i64::from(number.contains(',')) - i64::from(number.contains('.'));
    numbers.map(vote).sum::<i64>() > 0
}
