//! Changing one column in a file's own text, so that everything else stays byte for byte.

use std::collections::HashMap;

use super::target::Place;
use crate::classroom::lists::rows::{Row, rows};

/// `cells` has the new text for some lines. In a new column the other full rows get an empty cell.
pub(super) fn splice(
    text: &str,
    delimiter: u8,
    header: &Row,
    place: Place,
    cells: &HashMap<u64, String>,
) -> String {
    let separator = char::from(delimiter).to_string();
    let quotes_all = header.spans.iter().all(|span| text[span.clone()].starts_with('"'));
    let mut result = String::new();
    let mut copied_to = 0;
    for row in rows(text, delimiter).filter(|row| row.line >= header.line) {
        let (column, cell) = match (place, cells.get(&row.line)) {
            (Place::Existing(column) | Place::NewAt(column), Some(cell)) => (column, cell.as_str()),
            // A short row is not padded for nothing, or a small file could come back huge.
            (Place::NewAt(column), None) if row.spans.len() >= column => (column, ""),
            (_, None) => continue,
        };
        let needs_quotes = quotes_all || cell.contains(&separator) || cell.contains('"');
        let cell =
            if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.into() };
        let row_end = row.spans.last().map_or(0, |span| span.end);
        let (replaced, new) = match (place, row.spans.get(column)) {
            (Place::Existing(_), Some(span)) => (span.clone(), cell),
            (Place::NewAt(_), Some(span)) => (span.start..span.start, cell + &separator),
            (_, None) => (row_end..row_end, separator.repeat(column + 1 - row.spans.len()) + &cell),
        };
        result.extend([&text[copied_to..replaced.start], &new]);
        copied_to = replaced.end;
    }
    result + &text[copied_to..]
}
