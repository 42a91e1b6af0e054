//! Reading a class list, as school systems and spreadsheets save them.
//!
//! `header` proposes the row of headings, `columns` the names and ids, and `screening` the rows that are not
//! students. A gradebook is read with the same three.

pub(crate) mod columns;
pub(crate) mod header;
pub(crate) mod screening;

use std::collections::{HashMap, HashSet};

use super::headings::{ID, has};
use super::reading::Evidence::{Doubtful, Needless, Unusable};
use super::reading::{A_FEW_ROWS, Reading, Role};
use super::remark::{Fix, Remark};
use crate::classroom::room::{Limits, Student, fold};
use crate::game::text::quoted;
use columns::{Columns, one_word};

const WHOLE_LINES: Fix = Fix {
    terminal: "If each line is one name, give --lines",
    console: "If each line is one name, choose “Nothing” under “Split at”",
};

pub(crate) struct ListedStudent {
    pub student: Student,
    pub line: u64,
    /// From every column of ids, since an earlier list may have gone by another.
    pub ids: Vec<String>,
}

/// Completes the reading, and returns a student for each row that it uses.
pub(crate) fn read_class_list(reading: &mut Reading) -> Result<Vec<ListedStudent>, Remark> {
    header::choose_header(reading)?;
    let columns = Columns::choose(reading)?;
    screening::screen(reading, &columns);
    header::check_header(reading)?;
    leave_out_unfit_rows(reading, &columns);

    let id_index = choose_id(reading, &columns);
    let id_column = id_index.map(|index| columns.ids[index]);
    reading.roles.extend(id_column.map(|column| (column, Role::Id)));
    let names = Vec::from_iter(columns.names.iter().map(|&it| reading.describe(it))).join(" and ");
    let ids = id_column.map_or("the names".into(), |column| reading.describe(column));
    reading.notes.push(format!("names are from {names}, and ids from {ids}").into());

    let students = enrol(reading, &columns, id_index);
    let seats = Limits::STANDARD.seats;
    if let Some(ListedStudent { line, .. }) = students.get(seats) {
        return Err(format!("line {line} is one too many: a room has {seats} seats").into());
    }
    if students.is_empty() {
        let first = reading.first_doubt();
        return Err(first.map_or("it has no names".into(), |it| it.after("every row was left out")));
    }
    reading.check_few_are_left_out(A_FEW_ROWS).and(Ok(students))
}

fn leave_out_unfit_rows(reading: &mut Reading, columns: &Columns) {
    const SURPLUS: &str =
        "it has more columns than it should, as if a name with a comma lacks its quotes";
    let has_names_alone = reading.choices.name_columns.is_empty()
        && columns.names == [0]
        && !reading.mostly(1, |_| true);
    let width = reading.header.map(|header| header.width).or(has_names_alone.then_some(1));
    reading.leave_out(|_, row| match columns.name(row) {
        name if !name.contains(char::is_alphabetic) => Unusable.because("it has no name"),
        name if name.contains(['\r', '\n']) => Doubtful.because("its name runs over several lines"),
        _ if row.cells.len() > width? => Doubtful.because(Remark::new(SURPLUS, WHOLE_LINES)),
        _ => None,
    });
}

/// Which of the columns of ids to go by: the best one that every student has a value in, or else the fullest.
fn choose_id(reading: &Reading, columns: &Columns) -> Option<usize> {
    if reading.choices.id_column.is_some() {
        return columns.uses_ids.then_some(0);
    }
    let ids = |index: usize| reading.cells(columns.ids[index]);
    let is_real_id = |index: usize| has(ID, reading.heading(columns.ids[index]));
    // Siblings may share an address. Two rows with one address and one name are a student who is listed twice.
    let tells_apart = |index: usize| {
        let names = reading.rows.iter().map(|row| fold(&columns.name(row)));
        ids(index).zip(names).collect::<HashSet<_>>().len()
            == ids(index).collect::<HashSet<_>>().len()
    };
    let mut full = (0..columns.ids.len()).filter(|&it| ids(it).count() == reading.rows.len());
    let begun = (0..columns.ids.len()).rev().filter(|&it| is_real_id(it) && ids(it).count() > 0);
    full.find(|&it| is_real_id(it) || tells_apart(it)).or(begun.max_by_key(|&it| ids(it).count()))
}

/// A student who has no id, or has another's, gets one that is made from the name.
fn enrol(reading: &mut Reading, columns: &Columns, id_index: Option<usize>) -> Vec<ListedStudent> {
    let (mut students, mut notes) = (Vec::new(), Vec::new());
    let (mut namesakes, mut holders) = (HashMap::new(), HashMap::new());
    reading.leave_out(|_, row| {
        let (name, mut ids) = (columns.name(row), columns.ids(row));
        let stem = one_word(&fold(&name));
        let mut note =
            |text: &str| notes.push((row.line, format!("{} {text}", quoted(&name)).into()));
        if let Some(id) = id_index.map(|index| &mut ids[index]) {
            match holders.entry(id.clone()).or_insert((row.line, stem.clone())) {
                _ if id.is_empty() => note("has no id, and is known by the name alone"),
                (line, _) if *line == row.line => {}
                (line, holder) if *holder == stem => {
                    return Needless.because(format!("that student is on line {line} already"));
                }
                (line, _) => {
                    note(&format!("has the id of line {line}, and is known by the name alone"));
                    id.clear();
                }
            }
        }
        let mut id = id_index.map_or(String::new(), |index| ids[index].clone());
        if id.is_empty() {
            let count = *namesakes.entry(stem.clone()).and_modify(|it| *it += 1).or_insert(1);
            if count > 1 {
                note("is in the list already, and was taken for a namesake");
            }
            id = format!("{stem}#{count}");
        }
        let Some(student) = Student::new(&id, &name) else {
            return Unusable.because("its name or id is too long, or has control characters");
        };
        students.push(ListedStudent { student, line: row.line, ids });
        None
    });
    reading.row_notes = notes;
    students
}
