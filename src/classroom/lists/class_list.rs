//! Reading a class list, as school systems and spreadsheets save them.
//!
//! Nothing is dropped in silence. A row that is left out gets a note, and where a file can be read in
//! two ways, the refusal says why and what settles it.

use std::collections::{HashMap, HashSet};

use super::columns::{Columns, NAMES, one_word};
use super::headings::{ID, has};
use super::remark::{Fix, Remark};
use super::rows::Row;
use super::screening::{Evidence, Screened, screen};
use super::table::{HEADINGS, MAX_ROWS, OddRows};
use super::{Layout, Table};
use crate::classroom::room::{Limits, Student, fold};
use crate::game::text::{counted, quoted};

/// Leaving out more rows than this needs the teacher's word.
const A_FEW_ROWS: usize = 5;

const ODD_ROWS: Fix = Fix {
    terminal: "To settle it, give --odd-rows skip, or --odd-rows seat",
    console: "Say what to do under “Rows unlike the others”",
};
const WHOLE_LINES: Fix = Fix {
    terminal: "If each line is one name, give --lines",
    console: "If each line is one name, tick “Each whole line is one name”",
};
const NO_IDS: Fix = Fix {
    terminal: "Fill that in, or give --id-column none to go by the names",
    console: "Fill that in, or choose “There are none” under “Ids”",
};
const OTHER_IDS: Fix = Fix {
    terminal: "If another column has the ids, give --id-column",
    console: "If another column has the ids, choose it under “Ids”",
};

pub(crate) struct ClassList {
    pub entries: Vec<ListedStudent>,
    /// Which columns were used, and which rows were left out and why.
    pub notes: Vec<Remark>,
}

pub(crate) struct ListedStudent {
    pub student: Student,
    pub(crate) line: u64,
    /// From every column of ids, since an earlier list may have gone by another.
    pub(crate) ids: Vec<String>,
}

/// Every student in the table, or the first reason not to trust it.
pub(crate) fn read_class_list(table: &Table, layout: &Layout) -> Result<ClassList, Remark> {
    if let (Some(line @ 1..), None) = (layout.header_line, &table.header) {
        return Err(Remark::new(format!("there are no headings on line {line}"), HEADINGS));
    }
    let columns = Columns::choose(table, layout)?;
    let mut screened = screen(table, &columns);
    match layout.odd_rows {
        None => check_few_are_left_out(table, layout, &columns, &screened)?,
        Some(OddRows::Skip) => {}
        Some(OddRows::Seat) => {
            let people =
                screened.odd_rows.extract_if(.., |odd| odd.evidence != Evidence::NotAPerson);
            screened.students.extend(people.map(|odd| odd.row));
            screened.students.sort_by_key(|row| row.line);
        }
    }
    let seats = Limits::STANDARD.seats;
    if let Some(row) = screened.students.get(seats).copied().or(table.rows.get(MAX_ROWS)) {
        return Err(format!("line {} is one too many: a room has {seats} seats", row.line).into());
    }

    let id_index = choose_id(table, &columns, &screened.students, layout);
    let mut roll = Roll::default();
    for row in &screened.students {
        roll.add(row, table, &columns, id_index).map_err(|doubt| doubt.on_line(row.line))?;
    }
    if roll.entries.is_empty() {
        return Err("it has no names".into());
    }

    let mut notes = column_notes(table, layout, &columns, id_index);
    notes.extend(table.titles_note());
    notes.extend(screened.odd_rows.iter().map(|odd| odd.describe(&columns).into()));
    notes.extend(roll.notes);
    Ok(ClassList { entries: roll.entries, notes })
}

fn check_few_are_left_out(
    table: &Table,
    layout: &Layout,
    columns: &Columns,
    screened: &Screened,
) -> Result<(), Remark> {
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let could_be_a_student = |row: &&Row| filled(row) >= table.headings().len().min(3);
    let above = table.titles.iter().filter(could_be_a_student).count();
    if let Some(header) =
        table.header.as_ref().filter(|_| above > A_FEW_ROWS && layout.header_line.is_none())
    {
        let problem = format!(
            "line {} looks like headings, but {above} rows above it could be students",
            header.line
        );
        return Err(Remark::new(problem, HEADINGS));
    }

    // Any number of rows may say that they are teachers, unless that is most of the file.
    let with = |evidence| screened.odd_rows.iter().filter(move |odd| odd.evidence == evidence);
    let trusts_statements = with(Evidence::Stated).count() <= screened.students.len();
    let stated = with(Evidence::Stated).filter(|_| !trusts_statements);
    let doubtful: Vec<_> = with(Evidence::Differs).chain(stated).collect();
    if doubtful.len() <= A_FEW_ROWS {
        return Ok(());
    }
    let students = counted(screened.students.len(), "student", "students");
    let first = doubtful[0].describe(columns);
    let problem = format!(
        "it has {students}, and {} rows that may be students too ({first})",
        doubtful.len()
    );
    Err(Remark::new(problem, ODD_ROWS))
}

fn column_notes(
    table: &Table,
    layout: &Layout,
    columns: &Columns,
    id_index: Option<usize>,
) -> Vec<Remark> {
    let names: Vec<_> = columns.names.iter().map(|&column| table.describe(column)).collect();
    let ids = id_index.map_or("the names".into(), |index| table.describe(columns.ids[index]));
    let mut notes =
        vec![format!("names are from {}, and ids from {ids}", names.join(" and ")).into()];
    if let Some(half) =
        columns.possible_other_half(table).filter(|_| layout.name_columns.is_empty())
    {
        let doubt =
            format!("each name is one word, and {} may have the rest", table.describe(half));
        notes.push(Remark::new(doubt, NAMES));
    }
    notes
}

/// Which of the columns of ids to go by: the best one that every student has a value in.
fn choose_id(
    table: &Table,
    columns: &Columns,
    students: &[&Row],
    layout: &Layout,
) -> Option<usize> {
    if layout.id_column.is_some() {
        return columns.uses_ids.then_some(0);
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
    entries: Vec<ListedStudent>,
    namesakes: HashMap<String, usize>,
    lines_by_id: HashMap<String, u64>,
    notes: Vec<Remark>,
}

impl Roll {
    fn add(
        &mut self,
        row: &Row,
        table: &Table,
        columns: &Columns,
        id_index: Option<usize>,
    ) -> Result<(), Remark> {
        if table.header.is_some() && row.cells.len() > table.width() {
            let problem =
                "it has more columns than the headings, as if a name with a comma lacks its quotes";
            return Err(Remark::new(problem, WHOLE_LINES));
        }
        let name = columns.name(row);
        check_name(&name)?;

        let ids = columns.ids(row);
        let id = match id_index.map(|index| &ids[index]) {
            Some(id) if id.is_empty() => return Err(Remark::new("it has no id", NO_IDS)),
            Some(id) => id.clone(),
            None => self.make_up_id(&name, row.line),
        };
        if let Some(line) = self.lines_by_id.insert(id.clone(), row.line) {
            let problem = format!("the id {} is on line {line} too", quoted(&id));
            return Err(Remark::new(problem, OTHER_IDS));
        }
        let unfit =
            || format!("{} or its id is too long, or has control characters", quoted(&name));
        let student = Student::new(&id, &name).ok_or_else(unfit)?;
        self.entries.push(ListedStudent { student, line: row.line, ids });
        Ok(())
    }

    fn make_up_id(&mut self, name: &str, line: u64) -> String {
        let stem = one_word(&fold(name));
        let occurrence = self.namesakes.entry(stem.clone()).or_default();
        *occurrence += 1;
        if *occurrence > 1 {
            let note =
                format!("{} is in the list already, and was taken for a namesake", quoted(name));
            self.notes.push(Remark::from(note).on_line(line));
        }
        format!("{stem}#{occurrence}")
    }
}

fn check_name(name: &str) -> Result<(), Remark> {
    if name.is_empty() {
        Err("it has no name. Fill that in, or remove the line".into())
    } else if name.contains(['\r', '\n']) {
        Err(format!("the name {} runs over several lines. Is a quote left open?", quoted(name))
            .into())
    } else if !name.contains(char::is_alphabetic) {
        Err(Remark::new(format!("{} is no name", quoted(name)), NAMES))
    } else {
        Ok(())
    }
}
