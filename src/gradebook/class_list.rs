//! Reading a class list, as school systems and spreadsheets save them.
//!
//! Nothing is dropped in silence. A row that is left out gets a note, and where a file can be read in
//! two ways, the error says why and names the flag that settles it.

use std::collections::{HashMap, HashSet};

use super::columns::{Columns, one_word};
use super::headings::{ID, has};
use super::rows::Row;
use super::screening::screen;
use super::table::MAX_ROWS;
use super::{Doubt, Layout, Table};
use crate::room::{Limits, Student, fold};
use crate::text::quoted;

pub(crate) struct ClassList {
    pub entries: Vec<Entry>,
    /// Which columns were used, and which rows were left out and why.
    pub notes: Vec<String>,
}

pub(crate) struct Entry {
    pub student: Student,
    /// From every column of ids, since an earlier list may have gone by another.
    pub(super) ids: Vec<String>,
}

/// Every student in the table, or the first reason not to trust it.
pub(crate) fn read_class_list(table: &Table, layout: &Layout) -> Result<ClassList, Doubt> {
    if let (Some(line @ 1..), None) = (layout.header_line, &table.header) {
        return Err(format!("--header-line is {line}, and there is nothing on that line").into());
    }
    let columns = Columns::choose(table, layout)?;
    let screened = screen(table, &columns);
    let seats = Limits::STANDARD.seats;
    if let Some(row) = screened.students.get(seats).copied().or(table.rows.get(MAX_ROWS)) {
        return Err(format!("line {} is one too many: a room has {seats} seats", row.line).into());
    }

    let id_index = choose_id(table, &columns, &screened.students, layout);
    let mut roll = Roll::default();
    for row in screened.students {
        roll.add(row, table, &columns, id_index).map_err(|doubt| doubt.on_line(row.line))?;
    }
    if roll.entries.is_empty() {
        return Err("it has no names".to_owned().into());
    }

    let id_column = id_index.map(|index| columns.ids[index]);
    let names: Vec<_> = columns.names.iter().map(|&column| table.describe(column)).collect();
    let ids = id_column.map_or("the names".into(), |column| table.describe(column));
    let mut notes = vec![format!("names are from {}, and ids from {ids}", names.join(" and "))];
    notes.extend(screened.left_out);
    Ok(ClassList { entries: roll.entries, notes })
}

/// Which of the columns of ids to go by: the best one that every student has a value in.
fn choose_id(
    table: &Table,
    columns: &Columns,
    students: &[&Row],
    layout: &Layout,
) -> Option<usize> {
    if let Some(asked) = layout.id_column {
        return (asked != "none").then_some(0);
    }
    let rows: Vec<_> = students.iter().map(|row| columns.ids(row)).collect();
    let values = |index: usize| rows.iter().map(move |ids| &ids[index]).filter(|id| !id.is_empty());
    let is_real_id = |index: usize| has(ID, &table.headings()[columns.ids[index]]);
    let will_do = |&index: &usize| match is_real_id(index) {
        true => values(index).count() == rows.len(),
        false => values(index).collect::<HashSet<_>>().len() == rows.len(),
    };
    // Failing that, a column with gaps is chosen, so that the error names the first of them.
    let is_begun = |&index: &usize| is_real_id(index) && values(index).next().is_some();
    (0..columns.ids.len()).find(will_do).or_else(|| (0..columns.ids.len()).find(is_begun))
}

/// The students so far.
#[derive(Default)]
struct Roll {
    entries: Vec<Entry>,
    namesakes: HashMap<String, usize>,
    lines_by_id: HashMap<String, u64>,
}

impl Roll {
    fn add(
        &mut self,
        row: &Row,
        table: &Table,
        columns: &Columns,
        id_index: Option<usize>,
    ) -> Result<(), Doubt> {
        if table.header.is_some() && row.cells.len() > table.headings().len() {
            let problem =
                "it has more columns than the headings, as if a name with a comma lacks its quotes";
            return Err(Doubt::new(problem, "--lines if each line is one name"));
        }
        let (name, ids) = (columns.name(row), columns.ids(row));
        check_name(&name)?;

        let id = match id_index.map(|index| &ids[index]) {
            Some(id) if id.is_empty() => {
                return Err(Doubt::new("it has no id", "--id-column none"));
            }
            Some(id) => id.clone(),
            None => {
                let name = one_word(&fold(&name));
                let occurrence =
                    self.namesakes.entry(name.clone()).and_modify(|n| *n += 1).or_insert(1);
                format!("{name}#{occurrence}")
            }
        };
        if let Some(line) = self.lines_by_id.insert(id.clone(), row.line) {
            return Err(Doubt::new(
                format!("the id {} is on line {line} too", quoted(&id)),
                "--id-column",
            ));
        }
        let unfit =
            || format!("{} or its id is too long, or has control characters", quoted(&name));
        self.entries.push(Entry { student: Student::new(&id, &name).ok_or_else(unfit)?, ids });
        Ok(())
    }
}

fn check_name(name: &str) -> Result<(), Doubt> {
    if name.is_empty() {
        Err("it has no name. Fill that in, or remove the line".to_owned().into())
    } else if name.contains(['\r', '\n']) {
        Err(format!("the name {} runs over several lines. Is a quote left open?", quoted(name))
            .into())
    } else if !name.contains(char::is_alphabetic) {
        Err(Doubt::new(format!("{} is no name", quoted(name)), "--name-column"))
    } else {
        Ok(())
    }
}
