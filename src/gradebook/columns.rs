//! Which columns of a table hold names and ids, going by their headings.

use super::headings::{FIRST_NAME, FULL_NAME, ID, ID_AT_A_PINCH, LAST_NAME, has, position};
use super::rows::{Row, without_marker};
use super::table::same;
use super::{Doubt, Layout, Table};
use crate::text::quoted;

const NAME_FLAG: &str = "--name-column";

/// Indexes into a row.
pub(super) struct Columns {
    /// Joined with spaces, these make the full name.
    pub names: Vec<usize>,
    /// Every column that could identify a student, the best first.
    pub ids: Vec<usize>,
}

impl Columns {
    pub fn choose(table: &Table, layout: &Layout) -> Result<Self, Doubt> {
        let names = match layout.name_columns {
            [] if table.header.is_none() => vec![only_column_with_text(table)?],
            [] if table.headings().len() == 1 => vec![0],
            [] => name_columns(table)?,
            given => given.iter().map(|name| asked_for(table, name)).collect::<Result<_, _>>()?,
        };
        let mut ids = id_columns(table, &names);
        if let Some(name) = layout.id_column.filter(|&name| name != "none") {
            ids.insert(0, asked_for(table, name)?);
        }
        Ok(Self { names, ids })
    }

    /// For a file that need not have names.
    pub fn ids_only(table: &Table) -> Self {
        Self { names: Vec::new(), ids: id_columns(table, &[]) }
    }

    pub fn name(&self, row: &Row) -> String {
        let parts: Vec<_> =
            self.names.iter().map(|&column| without_marker(row.cell(column))).collect();
        parts.join(" ").trim().into()
    }

    /// A row's cell in each column of ids, as one word.
    pub fn ids(&self, row: &Row) -> Vec<String> {
        // Spreadsheets and Brightspace put these marks before an id, to keep its leading zeros.
        self.ids
            .iter()
            .map(|&column| one_word(row.cell(column).trim_start_matches(['\'', '#'])))
            .collect()
    }
}

/// An id is one field on the wire.
pub(super) fn one_word(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join("_")
}

fn asked_for(table: &Table, name: &str) -> Result<usize, Doubt> {
    let width = table.labels().len();
    let by_number = name.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
    let found =
        by_number.map(|n| n - 1).or_else(|| table.headings().iter().position(|h| same(name, h)));
    Ok(found.ok_or(format!(
        "there is no column {}. Give a heading, or a number up to {width}",
        quoted(name)
    ))?)
}

fn id_columns(table: &Table, names: &[usize]) -> Vec<usize> {
    let rank = |heading: &str| {
        position(ID, heading).map(|n| (0, n)).or(position(ID_AT_A_PINCH, heading).map(|n| (1, n)))
    };
    let headings =
        table.headings().iter().enumerate().filter(|(column, _)| !names.contains(column));
    let mut ranked: Vec<_> =
        headings.filter_map(|(column, heading)| Some((rank(heading)?, column))).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, column)| column).collect()
}

/// A list that is pasted from a document can have its numbers or bullets in a column of their own.
fn only_column_with_text(table: &Table) -> Result<usize, Doubt> {
    let has_text = |row: &Row, column| !without_marker(row.cell(column)).is_empty();
    let first = usize::from(!table.rows.iter().any(|row| has_text(row, 0)));
    match table.rows.iter().find(|row| row.cells.len() > first + 1) {
        None => Ok(first),
        Some(row) => Err(Doubt::new(
            format!(
                "line {} has several columns, and no heading says which has the names",
                row.line
            ),
            "--name-column (and --header-line if there are headings), or --lines if each line is one name",
        )),
    }
}

fn name_columns(table: &Table) -> Result<Vec<usize>, Doubt> {
    let (first, last) = (only(table, FIRST_NAME)?, only(table, LAST_NAME)?);
    if let (Some(first), Some(last)) = (first, last) {
        return Ok(vec![first, last]);
    }
    match (only(table, FULL_NAME)?, first.or(last)) {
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
        (None, Some(half)) => Err(Doubt::new(
            format!(
                "{} is half a name, and no heading says where the rest is",
                table.describe(half)
            ),
            "--name-column, twice for two columns",
        )),
        (None, None) => Err(Doubt::new("no heading says which column has the names", NAME_FLAG)),
    }
}

/// Where students choose their own "name", the real ones may be what identifies them.
fn check_for_nicknames(table: &Table, names: usize) -> Result<(), Doubt> {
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
fn only(table: &Table, known: &str) -> Result<Option<usize>, Doubt> {
    let mut found =
        (0..table.headings().len()).filter(|&column| has(known, &table.headings()[column]));
    match (found.next(), found.next()) {
        (Some(a), Some(b)) => Err(could_both_be_meant(table, a, b)),
        (column, _) => Ok(column),
    }
}

fn could_both_be_meant(table: &Table, a: usize, b: usize) -> Doubt {
    Doubt::new(
        format!("{} and {} could both have the names", table.describe(a), table.describe(b)),
        NAME_FLAG,
    )
}
