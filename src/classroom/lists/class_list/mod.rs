//! Reading a class list, as school systems and spreadsheets save them.
//!
//! `header` proposes the row of headings, `columns` the names and ids, and `screening` the rows that are not
//! students. A gradebook is read with the same three.

pub(crate) mod columns;
pub(crate) mod header;
pub(crate) mod screening;

use std::collections::{HashMap, HashSet};

use super::headings::{ID, has};
use super::reading::{A_FEW_ROWS, Evidence, LeftOut, Reading, Role};
use super::remark::{Fix, Remark};
use super::rows::Row;
use crate::classroom::room::{Limits, Student, fold};
use crate::game::text::quoted;
use columns::{Columns, NAMES, one_word};

const WHOLE_LINES: Fix = Fix {
    terminal: "If each line is one name, give --lines",
    console: "If each line is one name, choose “Nothing” under “Split at”",
};
const OTHER_IDS: Fix = Fix {
    terminal: "If another column has the ids, give --id-column",
    console: "If another column has the ids, say so above it",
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
    header::check_header(reading)?;
    screening::screen(reading, &columns);
    reading.leave_out(unfit_rows(reading, &columns));

    let id_index = choose_id(reading, &columns);
    reading.roles.extend(id_index.map(|index| (columns.ids[index], Role::Id)));
    note_columns(reading, &columns, id_index);
    let students = enrol(reading, &columns, id_index);

    let seats = Limits::STANDARD.seats;
    if let Some(extra) = students.get(seats) {
        return Err(format!("line {} is one too many: a room has {seats} seats", extra.line).into());
    }
    reading.check_few_are_left_out(A_FEW_ROWS)?;
    match reading.doubtful().first() {
        _ if !students.is_empty() => Ok(students),
        Some(odd) => Err(reading.describe_left_out(odd).after("it has no names")),
        None => Err("it has no names".into()),
    }
}

fn unfit_rows<'a>(reading: &Reading<'a>, columns: &Columns) -> Vec<LeftOut<'a>> {
    let usual_width = match reading.header {
        Some(header) => header.width,
        None if reading.choices.name_columns.is_empty()
            && !reading.mostly(columns.names[0] + 1, |_| true) =>
        {
            columns.names[0] + 1
        }
        None => usize::MAX,
    };
    let objection = |&row: &&'a Row| {
        let name = columns.name(row);
        if !name.contains(char::is_alphabetic) {
            Some(Evidence::Unusable.against(row, "it has no name"))
        } else if row.cells.len() > usual_width {
            let why =
                "it has more columns than it should, as if a name with a comma lacks its quotes";
            Some(Evidence::Doubtful.against(row, Remark::new(why, WHOLE_LINES)))
        } else {
            name.contains(['\r', '\n'])
                .then(|| Evidence::Doubtful.against(row, "its name runs over several lines"))
        }
    };
    reading.rows.iter().filter_map(objection).collect()
}

/// Which of the columns of ids to go by: the best one that every student has a value in, or else the fullest.
fn choose_id(reading: &Reading, columns: &Columns) -> Option<usize> {
    if reading.choices.id_column.is_some() {
        return columns.uses_ids.then_some(0);
    }
    let filled = |index: usize| {
        reading.rows.iter().filter(move |row| !row.cell(columns.ids[index]).is_empty())
    };
    let is_real_id = |index: usize| has(ID, reading.heading(columns.ids[index]));
    // Siblings may share an address. Two rows with one address and one name are a student who is listed twice.
    let tells_apart = |index: usize| {
        let owners: HashSet<_> = filled(index)
            .map(|row| (row.cell(columns.ids[index]), fold(&columns.name(row))))
            .collect();
        owners.iter().map(|(id, _)| id).collect::<HashSet<_>>().len() == owners.len()
    };
    let will_do = |&index: &usize| {
        filled(index).count() == reading.rows.len() && (is_real_id(index) || tells_apart(index))
    };
    let begun = (0..columns.ids.len())
        .rev()
        .filter(|&index| is_real_id(index) && filled(index).next().is_some());
    (0..columns.ids.len())
        .find(will_do)
        .or_else(|| begun.max_by_key(|&index| filled(index).count()))
}

fn note_columns(reading: &mut Reading, columns: &Columns, id_index: Option<usize>) {
    let names =
        Vec::from_iter(columns.names.iter().map(|&column| reading.describe(column))).join(" and ");
    let ids = id_index.map_or("the names".into(), |index| reading.describe(columns.ids[index]));
    reading.notes.push(format!("names are from {names}, and ids from {ids}").into());

    let ([name], []) = (&columns.names[..], &reading.choices.name_columns[..]) else { return };
    let has_single_names = |column: usize| {
        !columns.ids.contains(&column)
            && reading.mostly(column, |cell| cell.chars().all(char::is_alphabetic))
            && reading.is_varied(column)
    };
    let mut neighbours = [name.checked_sub(1), Some(name + 1)].into_iter().flatten();
    if let Some(half) =
        neighbours.find(|&column| has_single_names(*name) && has_single_names(column))
    {
        let doubt =
            format!("each name is one word, and {} may have the rest", reading.describe(half));
        reading.notes.push(Remark::new(doubt, NAMES));
    }
}

/// Gives each row's student an id. A row that cannot have one of its own is left out.
fn enrol(reading: &mut Reading, columns: &Columns, id_index: Option<usize>) -> Vec<ListedStudent> {
    let (mut students, mut left_out) = (Vec::<ListedStudent>::new(), Vec::new());
    let (mut namesakes, mut index_by_id) = (HashMap::new(), HashMap::new());
    for &row in &reading.rows {
        let (name, ids) = (columns.name(row), columns.ids(row));
        let given_id = id_index.map(|index| ids[index].clone());
        let id = given_id.clone().filter(|id| !id.is_empty()).unwrap_or_else(|| {
            let stem = one_word(&fold(&name));
            let occurrence = *namesakes.entry(stem.clone()).and_modify(|it| *it += 1).or_insert(1);
            let mut note = |text| {
                reading.row_notes.push((row.line, format!("{} {text}", quoted(&name)).into()))
            };
            if occurrence > 1 {
                note("is in the list already, and was taken for a namesake");
            } else if given_id.is_some() {
                note("has no id, and is known by the name alone");
            }
            format!("{stem}#{occurrence}")
        });
        let why: Remark =
            match (Student::new(&id, &name), index_by_id.get(&id).map(|&it: &usize| &students[it]))
            {
                (None, _) => "its name or id is too long, or has control characters".into(),
                (Some(student), Some(earlier))
                    if fold(&student.full_name) == fold(&earlier.student.full_name) =>
                {
                    left_out.push(
                        Evidence::Needless.against(
                            row,
                            format!("that student is on line {} already", earlier.line),
                        ),
                    );
                    continue;
                }
                (_, Some(earlier)) => Remark::new(
                    format!("the id {} is on line {} too", quoted(&id), earlier.line),
                    OTHER_IDS,
                ),
                (Some(student), None) => {
                    index_by_id.insert(id, students.len());
                    students.push(ListedStudent { student, line: row.line, ids });
                    continue;
                }
            };
        left_out.push(Evidence::Unusable.against(row, why));
    }
    reading.leave_out(left_out);
    students
}
