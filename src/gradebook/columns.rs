//! Which columns of a class list hold names and ids, going by their headings.

use unicode_normalization::UnicodeNormalization;

use super::table::{Layout, Row};
use crate::text::quoted;

// Headings, in lower case and without spaces, accents or a plural ending.
const FULL: &str = "name fullname student pupil learner displayname lastfirst firstlast \
    lastnamefirstname firstnamelastname nombrecompleto nomcomplet eleve alumno \
    schuler naam nome 姓名 氏名 名前 이름 фио الاسم";
const FIRST: &str = "first firstname fname givenname forename vorname prenom nombre voornaam \
    имя";
const LAST: &str = "last lastname lname surname familyname nachname familienname nom \
    nomdefamille apellido apellidos achternaam cognome фамилия";
const ID: &str = "id idnumber idno studentnumber studentno studentnum pupilnumber userid \
    sisid sisuserid localid stateid sourcedid admissionnumber admissionno upn \
    学号";

/// Indexes into a row.
#[derive(Debug)]
pub(super) struct Columns {
    /// Joined with spaces, these make the full name.
    pub names: Vec<usize>,
    pub id: Option<usize>,
}

/// Whether `cell` is one of these headings, or one with a word such as "Student" before it.
fn is_one_of(headings: &str, cell: &str) -> bool {
    let plain: String = cell.to_lowercase().nfd().filter(|c| c.is_alphanumeric()).nfc().collect();
    let prefixes = ["", "student", "students", "pupil", "learner", "legal"];
    prefixes.iter().filter_map(|prefix| plain.strip_prefix(prefix)).any(|rest| {
        headings.split(' ').any(|known| rest == known || rest.strip_suffix('s') == Some(known))
    })
}

/// How many cells of this row are headings that we know, if any of them is for names.
pub(super) fn known_headings(row: &[String], layout: &Layout) -> usize {
    let is_asked_for = |cell: &String| {
        layout.name_columns.iter().any(|name| name.parse::<usize>().is_err() && same(name, cell))
    };
    let is_for_names = |cell: &&String| {
        is_asked_for(cell) || [FULL, FIRST, LAST].iter().any(|h| is_one_of(h, cell))
    };
    match row.iter().filter(is_for_names).count() {
        0 => 0,
        names => names + row.iter().filter(|cell| is_one_of(ID, cell)).count(),
    }
}

fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.to_lowercase()
}

impl Columns {
    /// `headings` is empty for a file that has none.
    pub fn choose(headings: &[String], rows: &[Row], layout: &Layout) -> Result<Self, String> {
        let width = rows.iter().map(|row| row.cells.len()).fold(headings.len(), usize::max);
        let asked = |name: &str| {
            let by_number = name
                .parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(1))
                .filter(|&column| column < width);
            let found =
                by_number.or_else(|| headings.iter().position(|heading| same(name, heading)));
            found.ok_or_else(|| {
                format!(
                    "there is no column {}. Give a heading, or a number up to {width}",
                    quoted(name)
                )
            })
        };
        let names = match layout.name_columns {
            [] if headings.len() <= 1 => vec![0],
            [] => name_columns(headings, rows)?,
            given => given.iter().map(|name| asked(name)).collect::<Result<_, _>>()?,
        };
        let id = match layout.id_column {
            None => only(headings, ID, "--id-column")?,
            Some("none") => None,
            Some(name) => Some(asked(name)?),
        };
        Ok(Self { names, id })
    }
}

fn name_columns(headings: &[String], rows: &[Row]) -> Result<Vec<usize>, String> {
    let find = |known| only(headings, known, "--name-column");
    let (first, last) = (find(FIRST)?, find(LAST)?);
    if let (Some(first), Some(last)) = (first, last) {
        return Ok(vec![first, last]);
    }
    match (find(FULL)?, first.or(last)) {
        (Some(name), None) => Ok(vec![name]),
        // Beside "Surname", "Name" may be the other half or the whole. The rows tell which.
        (Some(name), Some(half)) => {
            let holding = rows.iter().filter(|row| row.cell(name).contains(row.cell(half))).count();
            match holding {
                _ if holding == rows.len() => Ok(vec![name]),
                0 if first.is_some() => Ok(vec![half, name]),
                0 => Ok(vec![name, half]),
                _ => Err(could_both_be_meant(headings, name, half, "--name-column")),
            }
        }
        (None, Some(half)) => Err(format!(
            "{} is half a name, and no heading says where the rest is. Give --name-column, twice for two columns",
            quoted(&headings[half])
        )),
        (None, None) => {
            Err("no heading says which column has the names. Give --name-column".into())
        }
    }
}

/// The column with one of these headings. Two would be a guess.
fn only(headings: &[String], known: &str, flag: &str) -> Result<Option<usize>, String> {
    let mut found = (0..headings.len()).filter(|&column| is_one_of(known, &headings[column]));
    match (found.next(), found.next()) {
        (Some(a), Some(b)) => Err(could_both_be_meant(headings, a, b, flag)),
        (column, _) => Ok(column),
    }
}

fn could_both_be_meant(headings: &[String], a: usize, b: usize, flag: &str) -> String {
    let [a, b] =
        [a, b].map(|column| format!("column {} ({})", column + 1, quoted(&headings[column])));
    format!("{a} and {b} could both be meant. Choose with {flag}")
}
