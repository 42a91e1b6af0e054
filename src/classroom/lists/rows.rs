//! Text as rows of cells, and what is in a cell.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::game::text::is_digits;

pub(crate) const MAX_COLUMNS: usize = 1000;

/// What people type between a term and its definition. One list may mix them. A closing `**` ends
/// a term that is in bold.
const DASHES: [&str; 14] =
    [" - ", " -- ", "–", "—", "::", ":", "：", "->", "=>", "→", "=", " / ", "//", "** "];

/// What stands between the cells of a row. A dash may also be `:` or `=`, or brackets as in `rojo (red)`.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Separator {
    Comma,
    Dash,
    Semicolon,
    Bar,
    Tab,
    Space,
    None,
}

impl Separator {
    /// Its byte, if the text is CSV, in which a cell may be in quotes.
    pub fn delimiter(self) -> Option<u8> {
        match self {
            Self::Comma => Some(b','),
            Self::Semicolon => Some(b';'),
            Self::Tab => Some(b'\t'),
            Self::Dash | Self::Bar | Self::Space | Self::None => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Row {
    pub line: u64,
    /// Without padding, and without the empty cells at the end of the row.
    pub cells: Vec<String>,
    /// How many cells it has, with those empty ones.
    pub width: usize,
    pub kind: RowKind,
}

/// What the file's own format says about a row. `Table` fills this in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum RowKind {
    #[default]
    Plain,
    Indented,
    /// A title or a rule in Markdown, or a setting of Anki's or Excel's.
    Markup,
    /// The headings of a table in Markdown.
    Headings,
    Hidden,
}

impl Row {
    fn new(line: u64, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut cells =
            Vec::from_iter(cells.into_iter().take(MAX_COLUMNS).map(|it| tidy(it.as_ref())));
        let width = cells.len();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells.shrink_to_fit();
        Self { line, cells, width, kind: RowKind::Plain }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Whether it begins with a number or a bullet.
    pub fn is_marked(&self) -> bool {
        without_marker(self.cell(0)) != self.cell(0)
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// The rows that have something in them, as they are asked for.
pub(crate) fn rows(text: &str, separator: Separator) -> impl Iterator<Item = Row> {
    let split = move |(number, line): (u64, &str)| match separator {
        Separator::Bar => Row::new(number, line.trim().trim_start_matches('|').split('|')),
        Separator::Space => Row::new(number, line.split_whitespace()),
        Separator::Dash => Row::new(number, split_at_dashes(line.trim())),
        _ => Row::new(number, [line]),
    };
    let rows: Box<dyn Iterator<Item = Row>> = match separator.delimiter() {
        Some(delimiter) => Box::new(csv_rows(text, delimiter).map(|(row, _)| row)),
        None => Box::new((1..).zip(lines(text)).map(split)),
    };
    // A spreadsheet saves an empty row as `,,,`.
    rows.filter(|row| row.cells.iter().any(|cell| cell.contains(|c| !",; \t".contains(c))))
}

/// Each row of CSV, with the places that its cells have in the text. An empty line is no row.
pub(crate) fn csv_rows(
    text: &str,
    delimiter: u8,
) -> impl Iterator<Item = (Row, Vec<Range<usize>>)> {
    let reader = |quoting| ReaderBuilder::new().delimiter(delimiter).quoting(quoting).build();
    let mut readers = [reader(true), reader(false)];
    // No cell is longer than the text, so the reader always has room.
    let mut cell = vec![0; text.len() + 1];
    let (mut start, mut end, mut line) = (0, 0, 1);
    std::iter::from_fn(move || {
        let next = text.len() - text[end..].trim_start_matches(['\r', '\n', '\u{feff}']).len();
        line += line_ends(&text[start..next]);
        start = next;
        // A quote that is never closed would swallow the rows below it. Such a row is read again without quoting.
        let (cells, spans) =
            readers.iter_mut().find_map(|it| csv_row(it, text, start, &mut cell))?;
        end = spans.last()?.end;
        Some((Row::new(line, cells), spans))
    })
}

/// The cells of the row that begins at `start`, and their places. `None` if it has an open quote, or the text has ended.
fn csv_row(
    reader: &mut Reader,
    text: &str,
    start: usize,
    cell: &mut [u8],
) -> Option<(Vec<String>, Vec<Range<usize>>)> {
    /// Without a limit, a file could be made in which each row is read to the file's end before it fails.
    const MAX_CELLS_WITH_LINE_ENDS: usize = 20;
    reader.reset();
    let (mut cells, mut spans, mut with_line_ends) = (Vec::new(), Vec::new(), 0);
    let (mut from, mut at, mut length) = (start, start, 0);
    loop {
        let (result, read, written) =
            reader.read_field(&text.as_bytes()[at..], &mut cell[length..]);
        (at, length) = (at + read, length + written);
        let record_end = match result {
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
        };
        // What was read ends in a delimiter or a line end, unless the text has run out.
        let span = from..at - usize::from(read > 0);
        if text[span.clone()].contains(['\r', '\n']) {
            with_line_ends += 1;
            let is_closed = text[span.clone()].trim_end_matches(' ').ends_with('"');
            if !is_closed || with_line_ends > MAX_CELLS_WITH_LINE_ENDS {
                return None;
            }
        }
        if spans.len() < MAX_COLUMNS || record_end {
            cells.push(String::from_utf8_lossy(&cell[..length]).into_owned());
            spans.push(span);
        }
        if record_end {
            return Some((cells, spans));
        }
        (from, length) = (at, 0);
    }
}

/// The characters that are outside brackets of any kind, each with its place.
pub(super) fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    text.char_indices().filter(move |&(_, c)| {
        let was_outside = depth == 0;
        depth = (depth + usize::from("([{（".contains(c)))
            .saturating_sub(usize::from(")]}）".contains(c)));
        was_outside && depth == 0
    })
}

/// Where the first dash outside any brackets is. A dash that begins the line is a bullet, and does not count.
pub(super) fn first_dash(line: &str) -> Option<(usize, &'static str)> {
    let start = line.len() - without_marker(line).len();
    let dash_at = |at: usize| Some((at, *DASHES.iter().find(|it| line[at..].starts_with(**it))?));
    let dash =
        outside_brackets(line).filter(|&(at, _)| at >= start).find_map(|(at, _)| dash_at(at));
    dash.or_else(|| Some((start + line[start..].strip_suffix(')')?.rfind(" (")?, " (")))
}

/// Only the first kind of dash in a line splits it, so a definition may have a colon in it.
fn split_at_dashes(line: &str) -> Vec<&str> {
    let Some((at, dash)) = first_dash(line) else { return vec![line] };
    // In `**term** - definition` two of them make one separator.
    let rest = line[at + dash.len()..].trim_start_matches([' ', '-', '–', '—', ':', '=', '/']);
    match dash {
        " (" => vec![&line[..at], rest.strip_suffix(')').unwrap_or(rest)],
        "** " | ":" => vec![&line[..at], rest],
        _ => [&line[..at]].into_iter().chain(rest.split(dash)).collect(),
    }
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
    // In `a, "b"` the CSV parser leaves the quotes, because of the space before them.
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
