//! The marks that `rwx check --each` wrote, and whose work each submission is.

use std::collections::BTreeMap;

use super::Mark;
use super::uploads::{Upload, split_ending};
use crate::classroom::lists::rows::{Row, parse_number};
use crate::classroom::lists::{Document, Purpose, Remark, Table};
use crate::game::text::quoted;

struct Submission {
    name: String,
    grade: String,
}

/// One mark for each student, however many files that student has handed in.
pub(crate) fn read_marks(file: &Document) -> Result<Vec<Mark>, Remark> {
    let submissions = submissions_in(&Table::read(file, Purpose::People, None)?.rows)
        .ok_or("it has no headings `submission` and `grade`, as `rwx check --each` writes")?;
    let mut students = BTreeMap::<_, (Upload, Vec<&Submission>)>::new();
    for submission in &submissions {
        let upload = Upload::named(&submission.name);
        students.entry(upload.student).or_insert((upload, Vec::new())).1.push(submission);
    }
    let titled = students.values().filter(|(upload, _)| upload.has_title);
    let shared_length = shared_length(titled.map(|(upload, _)| upload.student));
    let mark = |(upload, work): (Upload, Vec<&Submission>)| Mark {
        possible_ids: possible_usernames(&upload, shared_length),
        person: upload.person,
        owner: format!("the submission {}", quoted(&work[0].name)),
        share: share(&work),
    };
    Ok(students.into_values().map(mark).collect())
}

fn submissions_in(rows: &[Row]) -> Option<Vec<Submission>> {
    let mut rows = rows.iter();
    let (names, grades) = rows.by_ref().take(10).find_map(|row| {
        let column = |heading| row.cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading));
        Some((column("submission")?, column("grade")?))
    })?;
    let submission = |row: &Row| Submission {
        // An apostrophe keeps a spreadsheet from taking a name for a number.
        name: row.cell(names).trim_start_matches('\'').into(),
        grade: row.cell(grades).into(),
    };
    Some(rows.map(submission).collect())
}

/// A report, a comment or a receipt beside a program has no grade, and does not stand in the way.
fn share(work: &[&Submission]) -> Result<f64, String> {
    let Some(graded) = work.iter().find(|submission| !submission.grade.is_empty()) else {
        return Err(format!("{} has no grade yet", quoted(&work[0].name)));
    };
    let differs = |other: &&&Submission| match other.grade.is_empty() {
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

/// Blackboard writes `HW_3_a_lee` for the assignment `HW_3` and the username `a_lee`, and either may
/// have underscores. Everyone has the same title, so the username can only begin within the part
/// that all names share. The longest possible username comes first.
fn possible_usernames(upload: &Upload, shared_length: usize) -> Vec<String> {
    let cuts = upload.student.match_indices('_').map(|(place, _)| place + 1);
    let cuts = cuts.take_while(|&cut| upload.has_title && cut <= shared_length);
    cuts.map(|cut| upload.student[cut..].into()).collect()
}

/// How many bytes at the start are the same in all of these.
fn shared_length<'a>(mut names: impl Iterator<Item = &'a str>) -> usize {
    let first = names.next().unwrap_or_default();
    let shared = |name: &str| first.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
    names.map(shared).min().unwrap_or(first.len())
}
