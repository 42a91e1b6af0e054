//! What the child process does: one sheet of a workbook becomes CSV. Nothing here guards against a
//! file that takes too much memory or time, so the server itself must never call this.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use calamine::{Data, Range, Reader, SheetType, SheetVisible};

use super::hidden::hidden_rows;
use super::{UNREADABLE, Unpacked, csv_writer};
use crate::classroom::lists::headings::same;
use crate::classroom::lists::rows::MAX_COLUMNS;
use crate::game::text::quoted;

const MAX_SHEETS: usize = 100;
const MAX_NAME_BYTES: usize = 1000;
// The server goes on to read the CSV, so that has limits of its own.
const MAX_CELLS: usize = 300_000;
const TEXT_BYTES_FOR_A_MIB: usize = 2 << 20;
const SHEET_TOO_LARGE: &str = "its sheet has too much text, or over 300,000 cells or 1,000 columns. Copy the list into a new workbook, or save it as CSV";

/// The cells that have something in them, by row and then by column.
type Grid = BTreeMap<usize, Vec<(usize, String)>>;

/// Reads the sheet that is asked for, or else the first that is neither hidden nor empty.
pub(in crate::classroom::lists) fn unpack(
    bytes: &[u8],
    asked: Option<&str>,
) -> Result<Unpacked, String> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).or(Err(UNREADABLE))?;
    let names: Vec<_> = (book.sheets_metadata().iter())
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .filter(|name| name.len() <= MAX_NAME_BYTES)
        .take(MAX_SHEETS)
        .collect();
    let candidates = match asked {
        None => &names[..],
        Some(asked) => {
            let by_name = names.iter().find(|name| same(asked, name));
            let by_number = || names.get(asked.parse::<usize>().ok()?.checked_sub(1)?);
            let missing =
                format!("it has no sheet {}, only {}", quoted(asked), super::listed(&names));
            std::slice::from_ref(by_name.or_else(by_number).ok_or(missing)?)
        }
    };
    for name in candidates {
        let grid = cells_of(&book.worksheet_range(name).or(Err(UNREADABLE))?);
        if !grid.is_empty() || asked.is_some() {
            let hidden = hidden_rows(bytes, name).unwrap_or_default();
            let filled = hidden.into_iter().flat_map(|rows| grid.range(rows));
            let hidden_lines = BTreeSet::from_iter(filled.map(|(&row, _)| row as u64 + 1));
            let csv = as_csv(grid, TEXT_BYTES_FOR_A_MIB * mibs(bytes))?;
            return Ok(Unpacked { csv, name: name.clone(), names, hidden_lines });
        }
    }
    Err("all its sheets are empty".into())
}

/// A file's size in MiB, rounded up. The limits grow with this. An upload has 1 MiB at most, and a file
/// from the command line can have more.
pub(super) fn mibs(file: &[u8]) -> usize {
    file.len().div_ceil(1 << 20)
}

fn cells_of(range: &Range<Data>) -> Grid {
    let mut grid = Grid::new();
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        let text = as_text(value);
        if !text.is_empty() {
            grid.entry(top as usize + row).or_default().push((left as usize + column, text));
        }
    }
    grid
}

fn as_text(value: &Data) -> String {
    match value {
        // A spreadsheet shows 15 digits. So an id has all of its own, and 0.1 + 0.2 is 0.3.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::DateTime(time) if time.is_datetime() => match time.to_ymd_hms_milli() {
            (_, _, _, hour, minute, ..) if time.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
        other => other.to_string(),
    }
}

/// Empty rows become empty lines, so that a line's number in a message is the row's.
fn as_csv(grid: Grid, max_bytes: usize) -> Result<String, &'static str> {
    let width = grid.values().flatten().map(|&(column, _)| column + 1).max().unwrap_or(0);
    let height = grid.keys().next_back().map_or(0, |&last| last + 1);
    if width >= MAX_COLUMNS || width * grid.len() > MAX_CELLS || height > MAX_CELLS {
        return Err(SHEET_TOO_LARGE);
    }
    let mut bytes = Vec::new();
    let mut next_row = 0;
    for (row, cells) in grid {
        bytes.extend("\r\n".repeat(row - next_row).bytes());
        let mut record = vec![String::new(); width];
        for (column, text) in cells {
            record[column] = text;
        }
        csv_writer(&mut bytes).write_record(record).or(Err(UNREADABLE))?;
        if bytes.len() > max_bytes {
            return Err(SHEET_TOO_LARGE);
        }
        next_row = row + 1;
    }
    String::from_utf8(bytes).or(Err(UNREADABLE))
}
