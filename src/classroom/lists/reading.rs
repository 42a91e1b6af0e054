//! One way to read a table: which row has the headings, which columns hold what, and which rows are left out.
//!
//! A reading starts with every row in use, and only `leave_out` takes one away, with a reason. So no row can vanish,
//! and there is one place in which the teacher's word on a row overrides a proposal.

use std::collections::{BTreeMap, HashSet};

use super::headings::same;
use super::remark::{Fix, Remark};
use super::rows::{Row, RowKind, parse_number, without_marker};
use super::table::{Table, most};
use super::{Choices, OddRows};
use crate::game::text::quoted;
use Evidence::{Doubtful, Needless, Stated, Sure, Unusable};

/// Leaving out more doubtful rows than this needs the teacher's word.
pub(super) const A_FEW_ROWS: usize = 5;

pub(crate) const HEADINGS: Fix = Fix {
    terminal: "Give the line that has the headings with --header-line, or 0 for none",
    console: "In the table, mark the row of headings under “Headings”, or choose “None” there",
};
const ODD_ROWS: Fix = Fix {
    terminal: "To leave them out, give --odd-rows skip. To use them, give --odd-rows use, or --use-line for single ones",
    console: "Choose under “Doubtful rows”, or tick the rows to use",
};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Name,
    Id,
    Words,
    Meanings,
}

/// How sure it is that a row should be left out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Evidence {
    /// It is a title, a total or the like, or the teacher has said so.
    Sure,
    /// The file says that this is a teacher, or someone who has left.
    Stated,
    /// It only differs from most rows.
    Doubtful,
    /// It has no name or word that could be used, even if the teacher wants it.
    Unusable,
    /// The row cannot be used, and leaving it out loses nothing to ask about, as when its word is in the list already.
    Needless,
}

/// The reason to leave a row out.
pub(crate) type Objection = (Evidence, Remark);

impl Evidence {
    pub fn because(self, why: impl Into<Remark>) -> Option<Objection> {
        Some((self, why.into()))
    }
}

pub(crate) struct Reading<'a> {
    pub table: &'a Table,
    pub choices: &'a Choices,
    pub header: Option<&'a Row>,
    /// The header's cells. One that is empty takes the title above it.
    pub headings: Vec<&'a str>,
    /// Each with its column. The parts of a name are in the order in which they are joined.
    pub roles: Vec<(usize, Role)>,
    /// The rows in use.
    pub rows: Vec<&'a Row>,
    /// All other rows but the header, by line.
    pub left_out: BTreeMap<u64, (&'a Row, Objection)>,
    /// About the whole file.
    pub notes: Vec<Remark>,
    /// About rows that are in use, such as a term that lost its article, each with its line.
    pub row_notes: Vec<(u64, Remark)>,
}

impl<'a> Reading<'a> {
    pub fn new(table: &'a Table, choices: &'a Choices) -> Self {
        let mut new = Self {
            table,
            choices,
            header: None,
            headings: Vec::new(),
            roles: Vec::new(),
            rows: table.rows.iter().collect(),
            left_out: BTreeMap::new(),
            notes: table.note.iter().cloned().collect(),
            row_notes: Vec::new(),
        };
        new.leave_out(|_, row| choices.skipped.has(row).then(|| (Sure, "you chose so".into())));
        new
    }

    /// Takes the teacher's row of headings, or else the one proposed. It leaves out the rows above it, and those that
    /// the file's format sets apart.
    pub fn set_header(&mut self, proposed: Option<&'a Row>) -> Result<(), Remark> {
        let proposed = proposed.filter(|row| !self.choices.used.has(row));
        let line = self.choices.header_line.or(proposed.map(|row| row.line)).unwrap_or(0);
        if line > 0 {
            let missing = Remark::new(format!("there are no headings on line {line}"), HEADINGS);
            let index = self.table.rows.iter().position(|row| row.line == line).ok_or(missing)?;
            self.header = Some(&self.table.rows[index]);
            self.headings = headings(&self.table.rows[..index], &self.table.rows[index]);
            self.rows.retain(|row| row.line != line);
            self.left_out.remove(&line);
        }
        let header = self.header.map(|header| &header.cells);
        self.leave_out(|_, row| match row.kind {
            RowKind::Markup => Sure.because("it is a title, a rule or a setting"),
            _ if row.line < line => Sure.because("it is above the headings"),
            _ if header == Some(&row.cells) => Sure.because("it repeats the headings"),
            RowKind::Headings if line > 0 => Sure.because("it has another table's headings"),
            RowKind::Hidden => Doubtful.because("the workbook hides it"),
            _ => None,
        });
        Ok(())
    }

    /// Takes each row that there is an objection to out of use, unless the teacher wants it and it can be used.
    pub fn leave_out(&mut self, mut objection: impl FnMut(&Self, &'a Row) -> Option<Objection>) {
        let uses_odd_rows = self.choices.odd_rows == Some(OddRows::Use);
        let is_overruled = |row, evidence| match evidence {
            Unusable | Needless => false,
            Stated | Doubtful if uses_odd_rows => true,
            _ => self.choices.used.has(row) && !self.choices.skipped.has(row),
        };
        let objections = self.rows.iter().filter_map(|&row| Some((row, objection(self, row)?)));
        let upheld = objections.filter(|&(row, (evidence, _))| !is_overruled(row, evidence));
        self.left_out.extend(Vec::from_iter(upheld.map(|odd| (odd.0.line, odd))));
        self.rows.retain(|row| !self.left_out.contains_key(&row.line));
    }

    /// Puts the rows that were left out as doubtful back in use, as far as they are above this line.
    pub fn take_back_doubtful_rows(&mut self, end: u64) {
        self.left_out.retain(|&line, &mut (row, (evidence, _))| {
            let comes_back = evidence == Doubtful && line < end;
            self.rows.extend(comes_back.then_some(row));
            !comes_back
        });
        self.rows.sort_by_key(|row| row.line);
    }

    /// The rows that are left out and may yet be wanted. Rows that the file itself calls teachers or leavers are among
    /// them only if they outnumber the rows in use.
    pub fn doubtful_rows(&self) -> impl Iterator<Item = &(&'a Row, Objection)> {
        let stated = self.left_out.values().filter(|(_, (evidence, _))| *evidence == Stated);
        let doubts_stated = stated.count() > self.rows.len();
        self.left_out.values().filter(move |(_, (evidence, _))| {
            matches!(evidence, Doubtful | Unusable) || *evidence == Stated && doubts_stated
        })
    }

    /// The note on the first doubtful row, as an example for a question.
    pub fn first_doubt(&self) -> Option<Remark> {
        self.doubtful_rows().next().map(|(row, (_, why))| self.left_out_note(row, why))
    }

    /// Asks if more doubtful rows are left out than `allowed`, unless the teacher has said what to do with them.
    pub fn check_few_are_left_out(&self, allowed: usize) -> Result<(), Remark> {
        let (count, used) = (self.doubtful_rows().count(), self.rows.len());
        match self.first_doubt() {
            Some(first) if count > allowed && self.choices.odd_rows.is_none() => {
                let loss = format!("it would lose {count} doubtful rows, and keep {used}");
                Err(Remark::new(format!("{loss} ({})", first.text()), ODD_ROWS))
            }
            _ => Ok(()),
        }
    }

    /// Asks whether the first row is a heading, unless something has settled that.
    pub fn ask_about_first_row(&self) -> Result<(), Remark> {
        let is_open = self.header.is_none() && self.choices.header_line.is_none();
        let first = self.table.rows.iter().find(|row| row.kind != RowKind::Markup);
        match first.filter(|row| !self.left_out.contains_key(&row.line)) {
            Some(row) if is_open && !self.choices.used.has(row) => {
                let problem = format!("{} may be a heading", quoted(&row.cells.join(", ")));
                Err(Remark::new(problem, HEADINGS).on_line(row.line))
            }
            _ => Ok(()),
        }
    }

    /// Every note, with one for each row that is left out, in the order of the lines.
    pub fn report(&self) -> impl Iterator<Item = Remark> {
        let took = |row: &Row| format!("took {} for the headings", quoted(&row.cells.join(", ")));
        let header = self.header.map(|row| (row.line, took(row).into()));
        let used = self.row_notes.iter().cloned().chain(header);
        let mut notes = Vec::from_iter(used.map(|(line, note)| (line, note.on_line(line))));
        for (&line, (row, (_, why))) in &self.left_out {
            notes.push((line, self.left_out_note(row, why)));
        }
        notes.sort_by_key(|&(line, _)| line);
        self.notes.iter().cloned().chain(notes.into_iter().map(|(_, note)| note))
    }

    /// As in `line 3: left out "Total": it is no student's name`.
    fn left_out_note(&self, row: &Row, why: &Remark) -> Remark {
        let main = self.roles.iter().filter(|(_, role)| matches!(role, Role::Name | Role::Words));
        let mut text = Vec::from_iter(main.map(|&(column, _)| row.cell(column))).join(" ");
        if text.trim().is_empty() || row.kind == RowKind::Markup {
            text = Vec::from_iter(row.filled_cells()).join(" ");
        }
        let start = format!("left out {}", quoted(without_marker(text.trim())));
        why.clone().after(&start).on_line(row.line)
    }

    /// The cells that the rows in use have in this column, without the empty ones.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// Whether more than half of the rows in use have such a cell in this column. An empty cell never fits.
    pub fn mostly(&self, column: usize, fits: impl Fn(&str) -> bool) -> bool {
        most(&self.rows, |row| !row.cell(column).is_empty() && fits(row.cell(column)))
    }

    /// Whether most cells of this column differ, as names and words do, and a status or a part of speech does not.
    pub fn is_varied(&self, column: usize) -> bool {
        self.cells(column).collect::<HashSet<_>>().len() * 2 > self.cells(column).count()
    }

    pub fn heading(&self, column: usize) -> &'a str {
        self.headings.get(column).unwrap_or(&"")
    }

    /// As in `column 2 ("Surname")`.
    pub fn describe(&self, column: usize) -> String {
        match self.heading(column) {
            "" => format!("column {}", column + 1),
            heading => format!("column {} ({})", column + 1, quoted(heading)),
        }
    }

    /// The column that the teacher means by this heading or number.
    pub fn column(&self, name: &str) -> Result<usize, Remark> {
        let width = self.table.width;
        let by_number = name.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
        let by_heading = self.headings.iter().position(|heading| same(name, heading));
        let advice = format!("Give a heading, or a number up to {width}");
        let missing = format!("there is no column {}. {advice}", quoted(name));
        Ok(by_number.map(|number| number - 1).or(by_heading).ok_or(missing)?)
    }
}

/// Each column's heading. An empty one takes the text above it, since a gradebook may have its assignments' titles in a
/// row above "Last name" and "First name".
fn headings<'a>(above: &'a [Row], header: &'a Row) -> Vec<&'a str> {
    let titles = above.iter().rev().take(A_FEW_ROWS).filter(|row| row.filled_cells().count() > 1);
    let heading = |column| {
        let texts = titles.clone().map(|row| row.cell(column));
        let texts = texts.filter(|text| parse_number(text).is_none());
        [header.cell(column)].into_iter().chain(texts).find(|it| !it.is_empty()).unwrap_or("")
    };
    let mut headings = Vec::from_iter((0..header.width).map(heading));
    while headings.pop_if(|heading| heading.is_empty()).is_some() {}
    headings
}
