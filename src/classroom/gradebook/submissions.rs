//! The marks that `rwx check --each` wrote, and whose work each submission is.

use std::collections::BTreeMap;

use super::Mark;
use super::matching::Person;
use crate::classroom::lists::rows::{Row, parse_number, rows};
use crate::classroom::lists::table::MAX_ROWS;
use crate::classroom::lists::{Document, Remark};
use crate::game::text::{is_digits, quoted};

/// Only these are cut off a name, because `ann.lee` has a dot too.
const ENDINGS: [&str; 16] = [
    "c", "cpp", "cs", "docx", "exe", "go", "ipynb", "jar", "java", "js", "pdf", "py", "rb", "rs",
    "txt", "zip",
];

struct Submission {
    name: String,
    grade: String,
}

/// One mark for each student, however many files that student has handed in.
pub(crate) fn read_marks(file: &Document) -> Result<Vec<Mark>, Remark> {
    let submissions = file.delimiters().iter().find_map(|&delimiter| read_with(file, delimiter));
    let submissions = submissions
        .ok_or("it has no headings `submission` and `grade`, as `rwx check --each` writes")?;
    if submissions.len() > MAX_ROWS {
        return Err(format!("it has over {MAX_ROWS} rows").into());
    }
    let mut students = BTreeMap::<_, (Person, Vec<Submission>)>::new();
    for submission in submissions {
        let (key, person) = owner(&submission.name);
        students.entry(key.to_owned()).or_insert((person, Vec::new())).1.push(submission);
    }
    let mark = |(person, work): (Person, Vec<Submission>)| Mark {
        person,
        owner: format!("the submission {}", quoted(&work[0].name)),
        share: share(&work),
    };
    Ok(students.into_values().map(mark).collect())
}

fn read_with(file: &Document, delimiter: u8) -> Option<Vec<Submission>> {
    let mut rows = rows(&file.text, delimiter).filter(|row| !row.is_blank());
    let (names, grades) = rows.by_ref().take(10).find_map(|row| {
        let column = |heading| row.cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading));
        Some((column("submission")?, column("grade")?))
    })?;
    let submission = |row: Row| Submission {
        // An apostrophe keeps a spreadsheet from taking a name for a number.
        name: row.cell(names).trim_start_matches('\'').into(),
        grade: row.cell(grades).into(),
    };
    Some(rows.take(MAX_ROWS + 1).map(submission).collect())
}

/// A report, a comment or a receipt beside a program has no grade, and does not stand in the way.
fn share(work: &[Submission]) -> Result<f64, String> {
    let Some(graded) = work.iter().find(|submission| !submission.grade.is_empty()) else {
        return Err(format!("{} has no grade yet", quoted(&work[0].name)));
    };
    let differs = |other: &&Submission| match other.grade.is_empty() {
        true if other.name.contains("_assignsubmission_onlinetext") => false,
        true => split_ending(&other.name).1 == split_ending(&graded.name).1,
        false => other.grade != graded.grade,
    };
    if let Some(other) = work.iter().find(differs) {
        let names = format!("{} and {}", quoted(&graded.name), quoted(&other.name));
        return Err(format!("{names} have different grades. Keep one of those rows"));
    }
    match parse_number(&graded.grade) {
        Some(grade @ 0.0..=100.0) => Ok(grade / 100.0),
        _ => Err(format!("the grade {} is no number from 0 to 100", quoted(&graded.grade))),
    }
}

/// Returns the part of the name that all of a student's files share, and the student.
fn owner(name: &str) -> (&str, Person) {
    let systems = [moodle, blackboard, brightspace, canvas];
    systems.iter().find_map(|system| system(name)).unwrap_or_else(|| by_hand(name))
}

fn person(name: &str, id: &str) -> Person {
    Person { name: name.into(), id: id.into() }
}

/// `Ann Lee_4711_assignsubmission_file_`. The number belongs to this assignment alone.
fn moodle(name: &str) -> Option<(&str, Person)> {
    let (key, _) = name.split_once("_assignsubmission_")?;
    let (full_name, _) = key.rsplit_once('_')?;
    Some((key, person(full_name, "")))
}

/// `Homework 1_alee_attempt_2031-03-09-10-15-00_game.py`
fn blackboard(name: &str) -> Option<(&str, Person)> {
    let (key, _) = name.split_once("_attempt_").filter(|(_, time)| time.starts_with("20"))?;
    let (_, username) = key.split_once('_')?;
    Some((key, person("", username)))
}

/// `4711-815 - Ann Lee - Mar 9, 2031 1015 AM - game.py`
fn brightspace(name: &str) -> Option<(&str, Person)> {
    let (key, rest) = name.split_once(" - ")?;
    let (full_name, _) = rest.split_once(" - ")?;
    (key.contains('-') && key.split('-').all(is_digits)).then(|| (key, person(full_name, "")))
}

/// `leeann_4711_815000_game.py`, or `leeann_LATE_4711_815000_game.py`
fn canvas(name: &str) -> Option<(&str, Person)> {
    let mut parts = name.split('_').filter(|part| !part.eq_ignore_ascii_case("late"));
    let run_together = parts.next()?;
    let id = parts.next().filter(|id| is_digits(id))?;
    parts.next().filter(|upload| is_digits(upload) && upload.len() > 3)?;
    Some((id, person(run_together, id)))
}

/// `4711.py`, `alee`, `Ann Lee.py` or `lee_ann_4711`
fn by_hand(name: &str) -> (&str, Person) {
    let (stem, _) = split_ending(name);
    let words = stem.split(['_', ' ']).filter(|word| !word.is_empty());
    let (ids, names): (Vec<_>, Vec<_>) =
        words.partition(|word| word.contains(|c: char| c.is_ascii_digit() || c == '@'));
    match (&ids[..], &names[..]) {
        _ if stem.contains('@') && !stem.contains(' ') => (stem, person("", stem)),
        // `ann_lee` may be a name as well. The gradebook will tell.
        ([], _) if !stem.contains(' ') => (stem, person("", stem)),
        ([id], _) => (stem, person(&names.join(" "), id)),
        _ => (stem, person(&names.join(" "), "")),
    }
}

fn split_ending(name: &str) -> (&str, &str) {
    let is_known = |ending: &str| ENDINGS.contains(&&*ending.to_lowercase());
    name.rsplit_once('.').filter(|(_, ending)| is_known(ending)).unwrap_or((name, ""))
}
