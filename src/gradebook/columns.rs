//! Which columns of a class list hold names and ids, going by their headings.

use unicode_normalization::UnicodeNormalization;

use super::class_list::Layout;
use crate::text::quoted;

const FULL: &[&str] = &[
    "name",
    "names",
    "fullname",
    "student",
    "students",
    "pupil",
    "pupils",
    "learner",
    "displayname",
    "lastfirst",
    "firstlast",
    "lastnamefirstname",
    "firstnamelastname",
    "nombrecompleto",
    "nomcomplet",
    "eleve",
    "alumno",
    "schuler",
    "naam",
    "nome",
    "姓名",
    "氏名",
    "名前",
    "이름",
    "фио",
    "الاسم",
];
const FIRST: &[&str] = &[
    "first",
    "firstname",
    "fname",
    "givenname",
    "given",
    "forename",
    "vorname",
    "prenom",
    "nombre",
    "voornaam",
    "имя",
];
const LAST: &[&str] = &[
    "last",
    "lastname",
    "lname",
    "surname",
    "familyname",
    "family",
    "nachname",
    "familienname",
    "nom",
    "nomdefamille",
    "apellido",
    "apellidos",
    "achternaam",
    "cognome",
    "фамилия",
];
const ID: &[&str] = &[
    "id",
    "idnumber",
    "idno",
    "studentnumber",
    "studentno",
    "studentnum",
    "pupilnumber",
    "userid",
    "sisid",
    "sisuserid",
    "localid",
    "stateid",
    "sourcedid",
    "admissionnumber",
    "admissionno",
    "upn",
    "学号",
];

/// Indexes into a row.
#[derive(Debug)]
pub(super) struct Columns {
    /// Joined with spaces, these make the full name.
    pub names: Vec<usize>,
    pub id: Option<usize>,
}

/// Whether `cell` is one of these headings, or one with a word such as "Student" before it.
fn is_one_of(headings: &[&str], cell: &str) -> bool {
    let plain: String = cell.to_lowercase().nfd().filter(|c| c.is_alphanumeric()).nfc().collect();
    let prefixes = ["", "student", "students", "pupil", "learner", "legal"];
    prefixes
        .iter()
        .filter_map(|prefix| plain.strip_prefix(prefix))
        .any(|rest| headings.contains(&rest))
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
    pub fn choose(headings: &[String], layout: &Layout) -> Result<Self, String> {
        let asked = |name: &str| {
            let by_number = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let found =
                by_number.or_else(|| headings.iter().position(|heading| same(name, heading)));
            found.ok_or_else(|| {
                format!("no column is headed {}. Give its number instead", quoted(name))
            })
        };
        let names = match layout.name_columns {
            [] => name_columns(headings)?,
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

fn name_columns(headings: &[String]) -> Result<Vec<usize>, String> {
    let find = |known| only(headings, known, "--name-column");
    let (first, last) = (find(FIRST)?, find(LAST)?);
    if let (Some(first), Some(last)) = (first, last) {
        return Ok(vec![first, last]);
    }
    match (first, find(FULL)?, last) {
        // Beside "Vorname", "Name" is the family name; beside "Surname", it is the given name.
        (Some(first), Some(last), None) | (None, Some(first), Some(last))
            if [first, last].iter().any(|&column| {
                ["name", "nome", "naam"].iter().any(|n| same(n, &headings[column]))
            }) =>
        {
            Ok(vec![first, last])
        }
        (_, Some(only), _) | (Some(only), None, _) | (_, None, Some(only)) => Ok(vec![only]),
        (None, None, None) => {
            Err("no heading says which column has the names. Give --name-column".into())
        }
    }
}

/// The column with one of these headings. Two would be a guess.
fn only(headings: &[String], known: &[&str], flag: &str) -> Result<Option<usize>, String> {
    let mut found = (0..headings.len()).filter(|&column| is_one_of(known, &headings[column]));
    match (found.next(), found.next()) {
        (Some(a), Some(b)) => Err(format!(
            "column {} ({}) and column {} ({}) could both be meant. Choose with {flag}",
            a + 1,
            quoted(&headings[a]),
            b + 1,
            quoted(&headings[b])
        )),
        (column, _) => Ok(column),
    }
}
