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
    console: "Say above each column what it has",
};
const NAMES_OR_LINES: Fix = Fix {
    terminal: "To settle it, give --name-column (and --header-line if there are headings), or --lines if each line is one name",
    console: "Say above each column what it has. If each line is one name, choose “Nothing” under “Split at”",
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
            [] => name_columns(reading)?,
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

fn has_addresses(reading: &Reading, column: usize) -> bool {
    let filled = reading.rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    filled.clone().filter(|cell| is_address(cell)).count() * 2 > filled.count()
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
    let rank = |column: usize| {
        let heading = reading.heading(column);
        (position(ID, heading).map(|n| {
            (if heading.eq_ignore_ascii_case("id") && counts_rows(column) { 4 } else { 0 }, n)
        }))
        .or_else(|| position(ID_AT_A_PINCH, heading).map(|n| (1, n)))
        .or_else(|| has_addresses(reading, column).then_some((2, 0)))
        .or_else(|| has_school_numbers(column).then_some((3, 0)))
    };
    let others = (0..reading.headings.len()).filter(|column| !names.contains(column));
    let mut ranked: Vec<_> = others.filter_map(|column| Some((rank(column)?, column))).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, column)| column).take(MAX_ID_COLUMNS).collect()
}

/// Without headings, the names are in the one column that has text. Others may have numbers or bullets.
fn only_column_with_text(reading: &Reading) -> Result<usize, Remark> {
    let is_text = |cell: &str| cell.contains(char::is_alphabetic);
    let columns = (0..reading.table.width()).filter(|&column| reading.mostly(column, is_text));
    match Vec::from_iter(columns.take(2))[..] {
        [a, b] => {
            let problem = format!(
                "columns {} and {} both have text, and no heading says which has the names",
                a + 1,
                b + 1
            );
            Err(Remark::new(problem, NAMES_OR_LINES))
        }
        [column] => Ok(column),
        _ => Ok(0),
    }
}

fn name_columns(reading: &Reading) -> Result<Vec<usize>, Remark> {
    let ask = |column, problem: &str| {
        Err(Remark::new(format!("{} {problem}", reading.describe(column)), NAMES))
    };
    let first = only(reading, FIRST_NAME)?;
    let last = Vec::from_iter(
        only(reading, LAST_NAME)?.into_iter().chain(only(reading, SECOND_LAST_NAME)?),
    );
    if first.is_some() && !last.is_empty() {
        return Ok(first.into_iter().chain(last).collect());
    }
    // Google Classroom's export has the last name, the first name and the address, in any language. The rows for
    // dates and for points come first, and have only a label there.
    let has_only_a_label = |row: &&Row| row.cell(1).is_empty() && row.cell(2).is_empty();
    if has_addresses(reading, 2)
        && reading.rows.iter().take_while(|row| has_only_a_label(row)).count() == 2
    {
        return Ok(vec![1, 0]);
    }
    let has_space = |cell: &str| cell.contains(' ') && !cell.contains(|c: char| c.is_ascii_digit());
    match (only(reading, FULL_NAME)?, first.or(last.first().copied())) {
        (Some(name), _) if reading.mostly(name, is_user_name) => {
            ask(name, "seems to have user names")
        }
        (Some(name), None) => {
            // Where students choose their own "name", the real ones may be what identifies them.
            let has_full_names =
                |&column: &usize| reading.rows.iter().all(|row| has_space(row.cell(column)));
            match id_columns(reading, &[name]).into_iter().find(has_full_names) {
                Some(other) if !has_full_names(&name) => {
                    Err(could_both_be_meant(reading, other, name))
                }
                _ => Ok(vec![name]),
            }
        }
        // Beside "Surname", "Name" may be the other half or the whole. The rows tell which.
        (Some(name), Some(half)) => {
            let may_be_half = has(BARE_NAME, reading.heading(name));
            let holding = reading.rows.iter().filter(|row| {
                row.cell(name).contains(row.cell(half)) && !row.cell(half).is_empty()
            });
            match holding.count() * 4 {
                quarters if quarters > 3 * reading.rows.len() => Ok(vec![name]),
                quarters if quarters < reading.rows.len() && may_be_half => {
                    Ok(if first.is_some() { vec![half, name] } else { [vec![name], last].concat() })
                }
                _ => Err(could_both_be_meant(reading, name, half)),
            }
        }
        // In Spanish, "Nombre" alone is the whole name.
        (None, Some(half)) if first.is_some() && reading.mostly(half, has_space) => Ok(vec![half]),
        (None, Some(half)) => ask(half, "is half a name, and no heading says where the rest is"),
        (None, None) => {
            Err(Remark::new("no heading says which column has the names", NAMES_OR_LINES))
        }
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
fn only(reading: &Reading, known: &str) -> Result<Option<usize>, Remark> {
    let mut found =
        (0..reading.headings.len()).filter(|&column| has(known, reading.heading(column)));
    match (found.next(), found.next()) {
        (Some(a), Some(b)) => Err(could_both_be_meant(reading, a, b)),
        (column, _) => Ok(column),
    }
}

fn could_both_be_meant(reading: &Reading, a: usize, b: usize) -> Remark {
    let [a, b] = [a, b].map(|column| reading.describe(column));
    Remark::new(format!("{a} and {b} could both have the names"), NAMES)
}
