//! Which columns of a table hold names and ids, going by their headings and by what is in them.

use std::collections::HashSet;

use super::headings::{FIRST_NAME, FULL_NAME, ID, ID_AT_A_PINCH, LAST_NAME, has, position};
use super::remark::{Fix, Remark};
use super::rows::{Row, without_marker};
use super::table::same;
use super::{Layout, Table};
use crate::game::text::{is_digits, quoted};

pub(crate) const NAMES: Fix = Fix {
    terminal: "To settle it, give --name-column, twice for first and last names",
    console: "Choose the columns under “Names”",
};
const NAMES_OR_LINES: Fix = Fix {
    terminal: "To settle it, give --name-column (and --header-line if there are headings), or --lines if each line is one name",
    console: "Choose the columns under “Names”, or tick “Each whole line is one name”",
};

/// Indexes into a row.
pub(crate) struct Columns {
    /// Joined with spaces, these make the full name.
    pub names: Vec<usize>,
    /// Every column that could identify a student, the best first.
    pub ids: Vec<usize>,
    /// Those of `ids` that have e-mail addresses.
    pub addresses: Vec<usize>,
    /// False if the teacher has said to go by the names alone.
    pub uses_ids: bool,
}

impl Columns {
    pub fn choose(table: &Table, layout: &Layout) -> Result<Self, Remark> {
        let names = match &layout.name_columns[..] {
            [] if table.header.is_none() => vec![only_column_with_text(table)?],
            [] if table.headings().len() == 1 => vec![0],
            [] => name_columns(table)?,
            given => given.iter().map(|name| asked_for(table, name)).collect::<Result<_, _>>()?,
        };
        Self::with_names(table, layout, names)
    }

    pub fn with_names(table: &Table, layout: &Layout, names: Vec<usize>) -> Result<Self, Remark> {
        let mut ids = id_columns(table, &names);
        let uses_ids = layout.id_column.as_deref() != Some("none");
        if let Some(name) = layout.id_column.as_deref().filter(|_| uses_ids) {
            let asked = asked_for(table, name)?;
            ids.retain(|&column| column != asked);
            ids.insert(0, asked);
        }
        let addresses =
            ids.iter().copied().filter(|&column| has_addresses(table, column)).collect();
        Ok(Self { names, ids, addresses, uses_ids })
    }

    pub fn name(&self, row: &Row) -> String {
        let parts = self.names.iter().map(|&column| without_marker(row.cell(column)));
        // Systems that insist on two names put one of these in place of the one that is missing.
        let parts: Vec<_> = parts.filter(|part| !["", "_", "."].contains(part)).collect();
        parts.join(" ")
    }

    /// A row's cell in each column of ids, as one word.
    pub fn ids(&self, row: &Row) -> Vec<String> {
        let columns = self.ids.iter().filter(|_| self.uses_ids);
        // Spreadsheets and Brightspace put these marks before an id, to keep its leading zeros.
        columns.map(|&column| one_word(row.cell(column).trim_start_matches(['\'', '#']))).collect()
    }

    /// A column that may have the other half of the names, if each name here is a single word.
    pub fn possible_other_half(&self, table: &Table) -> Option<usize> {
        let [name] = self.names[..] else { return None };
        let has_single_names = |column: usize| {
            let distinct: HashSet<_> = table.rows.iter().map(|row| row.cell(column)).collect();
            distinct.len() * 2 > table.rows.len()
                && table.mostly(column, |cell| cell.chars().all(char::is_alphabetic))
        };
        let neighbours = [name.checked_sub(1), Some(name + 1)].into_iter().flatten();
        let mut halves = neighbours.filter(|column| !self.ids.contains(column));
        halves.find(|&column| has_single_names(name) && has_single_names(column))
    }
}

/// An id is one field on the wire.
pub(crate) fn one_word(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join("_")
}

pub(crate) fn is_address(cell: &str) -> bool {
    cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
        && !cell.contains(' ')
}

fn has_addresses(table: &Table, column: usize) -> bool {
    let mut filled = table.rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    let addresses = filled.clone().filter(|cell| is_address(cell)).count();
    filled.next().is_some() && addresses * 2 > filled.count()
}

fn asked_for(table: &Table, name: &str) -> Result<usize, Remark> {
    let width = table.labels().len();
    let by_number = name.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
    let found =
        by_number.map(|n| n - 1).or_else(|| table.headings().iter().position(|h| same(name, h)));
    Ok(found.ok_or(format!(
        "there is no column {}. Give a heading, or a number up to {width}",
        quoted(name)
    ))?)
}

/// More columns of ids than this would add nothing.
const MAX_ID_COLUMNS: usize = 8;

/// The best first: by a familiar heading, and then in any language by what is in the column.
fn id_columns(table: &Table, names: &[usize]) -> Vec<usize> {
    // A school's numbers stand before the names. What comes after them may be a telephone's.
    let has_school_numbers = |column: usize| {
        let distinct: HashSet<_> = table.rows.iter().map(|row| row.cell(column)).collect();
        names.iter().all(|&name| column < name)
            && distinct.len() * 2 > table.rows.len().max(2)
            && table.mostly(column, |cell| is_digits(cell) && cell.len() > 3)
    };
    let rank = |column: usize| {
        let heading = table.headings().get(column)?;
        (position(ID, heading).map(|n| (0, n)))
            .or_else(|| position(ID_AT_A_PINCH, heading).map(|n| (1, n)))
            .or_else(|| has_addresses(table, column).then_some((2, 0)))
            .or_else(|| has_school_numbers(column).then_some((3, 0)))
    };
    let others = (0..table.headings().len()).filter(|column| !names.contains(column));
    let mut ranked: Vec<_> = others.filter_map(|column| Some((rank(column)?, column))).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, column)| column).take(MAX_ID_COLUMNS).collect()
}

/// A list that is pasted from a document can have its numbers or bullets in a column of their own.
fn only_column_with_text(table: &Table) -> Result<usize, Remark> {
    let has_text = |row: &Row, column| row.cell(column).contains(char::is_alphabetic);
    let is_marker = |row: &Row| without_marker(row.cell(0)).is_empty();
    let first = usize::from(
        table.rows.iter().all(is_marker) && table.rows.iter().any(|row| has_text(row, 1)),
    );
    match table.rows.iter().find(|row| row.cells.len() > first + 1) {
        None => Ok(first),
        Some(row) => Err(Remark::new(
            format!(
                "line {} has several columns, and no heading says which has the names",
                row.line
            ),
            NAMES_OR_LINES,
        )),
    }
}

fn name_columns(table: &Table) -> Result<Vec<usize>, Remark> {
    let first = only(table, FIRST_NAME)?;
    let last = only(table, LAST_NAME)?;
    if let (Some(first), Some(last)) = (first, last) {
        return Ok(vec![first, last]);
    }
    if is_from_google_classroom(table) {
        return Ok(vec![1, 0]);
    }
    let name = only(table, FULL_NAME)?;
    if let Some(name) = name.filter(|&name| table.mostly(name, is_user_name)) {
        let problem = format!("{} seems to have user names", table.describe(name));
        return Err(Remark::new(
            format!("{problem}. The others are {}", others(table, name)),
            NAMES,
        ));
    }
    match (name, first.or(last)) {
        (Some(name), None) => check_for_nicknames(table, name).map(|()| vec![name]),
        // Beside "Surname", "Name" may be the other half or the whole. The rows tell which.
        (Some(name), Some(half)) => {
            match table.rows.iter().filter(|row| row.cell(name).contains(row.cell(half))).count() {
                holding if holding == table.rows.len() => Ok(vec![name]),
                0 if first.is_some() => Ok(vec![half, name]),
                0 => Ok(vec![name, half]),
                _ => Err(could_both_be_meant(table, name, half)),
            }
        }
        // In Spanish, "Nombre" alone is the whole name.
        (None, Some(half)) if first.is_some() && table.mostly(half, |cell| cell.contains(' ')) => {
            Ok(vec![half])
        }
        (None, Some(half)) => Err(Remark::new(
            format!(
                "{} is half a name, and no heading says where the rest is",
                table.describe(half)
            ),
            NAMES,
        )),
        (None, None) => {
            Err(Remark::new("no heading says which column has the names", NAMES_OR_LINES))
        }
    }
}

/// Its export has the last name, the first name and the address. The rows for dates and for points
/// come first, and have only a label there.
fn is_from_google_classroom(table: &Table) -> bool {
    let has_only_a_label = |row: &Row| row.cell(1).is_empty() && row.cell(2).is_empty();
    has_addresses(table, 2) && table.rows.len() > 2 && table.rows[..2].iter().all(has_only_a_label)
}

/// Such as `QuillNad` or an address, but not `McGee`.
fn is_user_name(cell: &str) -> bool {
    let mut pairs = cell.chars().zip(cell.chars().skip(1)).skip(3);
    let has_inner_capital =
        pairs.any(|(before, after)| before.is_lowercase() && after.is_uppercase());
    !cell.contains(' ') && (has_inner_capital || is_address(cell))
}

fn others(table: &Table, column: usize) -> String {
    let others = (0..table.headings().len()).filter(|&other| other != column).take(6);
    others.map(|other| table.describe(other)).collect::<Vec<_>>().join(", ")
}

/// Where students choose their own "name", the real ones may be what identifies them.
fn check_for_nicknames(table: &Table, names: usize) -> Result<(), Remark> {
    let has_full_names = |column: &usize| {
        let is_full_name =
            |cell: &str| cell.contains(' ') && !cell.contains(|c: char| c.is_ascii_digit());
        table.rows.iter().all(|row| is_full_name(row.cell(*column)))
    };
    match id_columns(table, &[names]).into_iter().find(has_full_names) {
        Some(other) if !has_full_names(&names) => Err(could_both_be_meant(table, other, names)),
        _ => Ok(()),
    }
}

/// The column with one of these headings. Two would be a guess.
fn only(table: &Table, known: &str) -> Result<Option<usize>, Remark> {
    let mut found =
        (0..table.headings().len()).filter(|&column| has(known, &table.headings()[column]));
    match (found.next(), found.next()) {
        (Some(a), Some(b)) => Err(could_both_be_meant(table, a, b)),
        (column, _) => Ok(column),
    }
}

fn could_both_be_meant(table: &Table, a: usize, b: usize) -> Remark {
    let [a, b] = [a, b].map(|column| table.describe(column));
    Remark::new(format!("{a} and {b} could both have the names"), NAMES)
}
