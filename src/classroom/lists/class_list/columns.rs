//! Which columns of a table hold names and ids, going by their headings and by what is in them.

use crate::classroom::lists::headings::{
    BARE_NAME, FIRST_NAME, FULL_NAME, ID, ID_AT_A_PINCH, LAST_NAME, SECOND_LAST_NAME, has, position,
};
use crate::classroom::lists::reading::{Reading, Role};
use crate::classroom::lists::remark::{Fix, Remark};
use crate::classroom::lists::rows::{Row, without_marker};
use crate::game::text::is_digits;

/// More columns of ids than this would add nothing.
const MAX_ID_COLUMNS: usize = 8;

pub(crate) const NAMES: Fix = Fix {
    terminal: "To settle it, give --name-column, once for each part of the name",
    console: "Use the menu above each column to say what it has",
};
const NAMES_OR_LINES: Fix = Fix {
    terminal: "To settle it, give --name-column (and --header-line if there are headings), or --lines if each line is one name",
    console: "Use the menu above each column to say what it has. If each line is one name, choose “Nothing” under “Split at”",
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
    pub fn choose(reading: &mut Reading) -> Result<Self, Remark> {
        let names = match &reading.choices.name_columns[..] {
            [] if reading.header.is_none() => vec![only_column_with_text(reading)?],
            [] if reading.headings.len() == 1 => vec![0],
            [] => name_columns(reading).map_err(|doubt| Remark::new(doubt, NAMES))?,
            [none] if none == "none" => return Err(Remark::new("no column has the names", NAMES)),
            given => given.iter().map(|name| reading.column(name)).collect::<Result<_, _>>()?,
        };
        Self::with_names(reading, names)
    }

    pub fn with_names(reading: &mut Reading, names: Vec<usize>) -> Result<Self, Remark> {
        reading.roles = names.iter().map(|&column| (column, Role::Name)).collect();
        let mut ids = id_columns(reading, &names);
        let asked = reading.choices.id_column.as_deref();
        let uses_ids = asked != Some("none");
        if let Some(name) = asked.filter(|_| uses_ids) {
            let asked = reading.column(name)?;
            ids.retain(|&column| column != asked);
            ids.insert(0, asked);
        }
        let addresses = ids.iter().copied().filter(|&it| has_addresses(reading, it)).collect();
        Ok(Self { names, ids, addresses, uses_ids })
    }

    pub fn name(&self, row: &Row) -> String {
        let parts = self.names.iter().map(|&column| without_marker(row.cell(column)));
        // Systems that insist on two names put one of these in place of the one that is missing.
        Vec::from_iter(parts.filter(|part| !["", "_", "."].contains(part))).join(" ")
    }

    /// A row's cell in each column of ids, as one word.
    pub fn ids(&self, row: &Row) -> Vec<String> {
        let columns = self.ids.iter().filter(|_| self.uses_ids);
        // Spreadsheets and Brightspace put these marks before an id, to keep its leading zeros.
        columns.map(|&column| one_word(row.cell(column).trim_start_matches(['\'', '#']))).collect()
    }
}

/// An id is one field on the wire.
pub(super) fn one_word(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join("_")
}

pub(crate) fn is_address(cell: &str) -> bool {
    cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
        && !cell.contains(' ')
}

pub(super) fn is_full_name(cell: &str) -> bool {
    cell.contains(' ') && !cell.contains(|c: char| c.is_ascii_digit() || c == ':')
}

fn has_addresses(reading: &Reading, column: usize) -> bool {
    reading.cells(column).filter(|cell| is_address(cell)).count() * 2
        > reading.cells(column).count()
}

/// The best first: by a familiar heading, and then in any language by what is in the column.
fn id_columns(reading: &Reading, names: &[usize]) -> Vec<usize> {
    // A school's numbers stand before the names. What comes after them may be a telephone's.
    let has_school_numbers = |column: usize| {
        names.iter().all(|&name| column < name)
            && reading.rows.len() > 1
            && reading.mostly(column, |cell| is_digits(cell) && cell.len() > 3)
            && reading.is_varied(column)
    };
    // A form numbers its answers 1, 2, 3 under the heading "ID". Those numbers say nothing about who answered.
    let counts_rows =
        |column| (1..).zip(&reading.rows).all(|(n, row)| row.cell(column).parse() == Ok(n));
    let rank = |column: usize| match reading.heading(column) {
        heading if heading.eq_ignore_ascii_case("id") && counts_rows(column) => Some((4, 0)),
        heading => (position(ID, heading).map(|n| (0, n)))
            .or_else(|| position(ID_AT_A_PINCH, heading).map(|n| (1, n)))
            .or_else(|| has_addresses(reading, column).then_some((2, 0)))
            .or_else(|| has_school_numbers(column).then_some((3, 0))),
    };
    let others = (0..reading.headings.len()).filter(|column| !names.contains(column));
    let mut ranked: Vec<_> = others.filter_map(|column| Some((rank(column)?, column))).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, column)| column).take(MAX_ID_COLUMNS).collect()
}

/// Without headings, the names are in the one column that has text. Others may have numbers or bullets.
fn only_column_with_text(reading: &Reading) -> Result<usize, Remark> {
    let is_text = |cell: &str| cell.contains(char::is_alphabetic);
    let mut columns = (0..reading.table.width).filter(|&column| reading.mostly(column, is_text));
    match (columns.next(), columns.next()) {
        (Some(a), Some(b)) => Err(Remark::new(could_both_be_meant(reading, a, b), NAMES_OR_LINES)),
        (column, _) => Ok(column.unwrap_or(0)),
    }
}

/// The columns of names, going by the headings. The error is the cause for a question, such as two likely columns.
fn name_columns(reading: &Reading) -> Result<Vec<usize>, String> {
    let first = only(reading, FIRST_NAME)?;
    let last = [only(reading, LAST_NAME)?, only(reading, SECOND_LAST_NAME)?];
    let last = Vec::from_iter(last.into_iter().flatten());
    if first.is_some() && !last.is_empty() {
        return Ok(first.into_iter().chain(last).collect());
    }
    // Google Classroom's export has the last name, the first name and the address, in any language. The two rows for
    // dates and for points come first, and have only a label there.
    let labels =
        reading.rows.iter().take_while(|it| it.cell(1).is_empty() && it.cell(2).is_empty());
    if labels.count() == 2 && has_addresses(reading, 2) {
        return Ok(vec![1, 0]);
    }
    let has_full_names =
        |&column: &usize| reading.rows.iter().all(|row| is_full_name(row.cell(column)));
    match (only(reading, FULL_NAME)?, first.or(last.first().copied())) {
        (Some(name), _) if reading.mostly(name, is_user_name) => {
            Err(format!("{} seems to have user names", reading.describe(name)))
        }
        // Where students choose their own "name", the real ones may be what identifies them.
        (Some(name), None) => match id_columns(reading, &[name]).into_iter().find(has_full_names) {
            Some(other) if !has_full_names(&name) => Err(could_both_be_meant(reading, other, name)),
            _ => Ok(vec![name]),
        },
        // Beside "Surname", "Name" may be the other half or the whole. Three rows in four must agree on which.
        (Some(name), Some(half)) => {
            let holding = reading.rows.iter().filter(|row| row.cell(name).contains(row.cell(half)));
            match holding.count() * 4 / reading.rows.len().max(1) {
                3.. => Ok(vec![name]),
                0 if has(BARE_NAME, reading.heading(name)) => {
                    Ok([first, Some(name)].into_iter().flatten().chain(last).collect())
                }
                _ => Err(could_both_be_meant(reading, name, half)),
            }
        }
        // In Spanish, "Nombre" alone is the whole name.
        (None, Some(half)) if first.is_some() && reading.mostly(half, is_full_name) => {
            Ok(vec![half])
        }
        (None, Some(half)) => Err(format!(
            "{} is half a name, and no heading says where the rest is",
            reading.describe(half)
        )),
        (None, None) => Err("no heading says which column has the names".into()),
    }
}

/// Such as `QuillNad` or an address, but not `McGee`.
fn is_user_name(cell: &str) -> bool {
    let mut pairs = cell.chars().zip(cell.chars().skip(1)).skip(3);
    let has_inner_capital =
        pairs.any(|(before, after)| before.is_lowercase() && after.is_uppercase());
    !cell.contains(' ') && (has_inner_capital || is_address(cell))
}

/// The column with one of these headings. Two would be a guess.
fn only(reading: &Reading, known: &str) -> Result<Option<usize>, String> {
    // A title above an empty heading, such as "Students" or "Name:", does not say what is in the column.
    let own_headings = reading.header.iter().flat_map(|header| header.cells.iter().enumerate());
    let mut found = own_headings.filter(|(_, cell)| has(known, cell)).map(|(column, _)| column);
    match (found.next(), found.next()) {
        (Some(a), Some(b)) => Err(could_both_be_meant(reading, a, b)),
        (column, _) => Ok(column),
    }
}

fn could_both_be_meant(reading: &Reading, a: usize, b: usize) -> String {
    let [a, b] = [a, b].map(|column| reading.describe(column));
    format!("{a} and {b} could both have the names")
}
