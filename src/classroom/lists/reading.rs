//! One way to read a table: which row has the headings, which columns hold what, and which rows are left out.
//!
//! A reading starts with every row in use, and only `leave_out` takes one away, with a reason. So no row can vanish,
//! and the teacher's word on a row has one place in which to override a proposal.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::headings::same;
use super::remark::{Fix, Remark};
use super::rows::{Row, RowKind, parse_number, without_marker};
use super::table::{Table, most};
use crate::game::text::{counted, quoted};

/// Leaving out more doubtful rows than this needs the teacher's word.
pub(super) const A_FEW_ROWS: usize = 5;

pub(crate) const HEADINGS: Fix = Fix {
    terminal: "Give the line that has the headings with --header-line, or 0 for none",
    console: "Mark the row that has them under “Headings”, or tick a row to use it",
};
const ODD_ROWS: Fix = Fix {
    terminal: "To settle it, give --odd-rows skip to leave them out, or --odd-rows use. For single rows, give --use-line",
    console: "Tick the rows to use, or choose under “Doubtful rows”",
};

/// What the teacher has said about a table. A column is given by its heading, or by its number counting from 1.
#[derive(Default)]
pub(crate) struct Choices {
    /// 0 for a file without headings.
    pub header_line: Option<u64>,
    /// In the order in which a name's parts are joined.
    pub name_columns: Vec<String>,
    /// Or `none`.
    pub id_column: Option<String>,
    /// Or `all`.
    pub word_columns: Vec<String>,
    /// Or `none`.
    pub meanings_column: Option<String>,
    pub used: Lines,
    pub skipped: Lines,
    pub odd_rows: Option<OddRows>,
}

/// Numbers of lines, written as in `3,7-9`.
#[derive(Clone, Default)]
pub(crate) struct Lines(Vec<RangeInclusive<u64>>);

impl Lines {
    pub fn has(&self, row: &Row) -> bool {
        self.0.iter().any(|lines| lines.contains(&row.line))
    }
}

impl FromStr for Lines {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|it| !it.is_empty())
        };
        text.split(',')
            .map(range)
            .collect::<Option<_>>()
            .map(Self)
            .ok_or("give numbers of lines, as in 3,7-9")
    }
}

/// What to do with all the rows that rwx has doubts about.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum OddRows {
    Skip,
    #[value(alias = "seat")]
    Use,
}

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
    /// The file says that this is a teacher, or has left.
    Stated,
    /// It only differs from most rows.
    Doubtful,
    /// It has no name or word that could be used, even if the teacher wants it.
    Unusable,
    /// It adds nothing, as when its word is in the list already. It cannot be used, and is no cause for a question.
    Needless,
}

pub(crate) struct LeftOut<'a> {
    pub row: &'a Row,
    pub evidence: Evidence,
    pub why: Remark,
}

impl Evidence {
    pub fn against(self, row: &Row, why: impl Into<Remark>) -> LeftOut<'_> {
        LeftOut { row, evidence: self, why: why.into() }
    }
}

pub(crate) struct Reading<'a> {
    pub table: &'a Table,
    pub choices: &'a Choices,
    pub header: Option<&'a Row>,
    /// The header's cells. One that is empty takes the title above it.
    pub headings: Vec<&'a str>,
    /// By column. The parts of a name are in the order in which they are joined.
    pub roles: Vec<(usize, Role)>,
    /// The rows in use.
    pub rows: Vec<&'a Row>,
    /// All other rows but the header, by line.
    pub left_out: BTreeMap<u64, LeftOut<'a>>,
    /// About the whole file.
    pub notes: Vec<Remark>,
    /// About rows that are in use, such as a term that lost its article, each with its line.
    pub row_notes: Vec<(u64, Remark)>,
}

impl<'a> Reading<'a> {
    pub fn new(table: &'a Table, choices: &'a Choices) -> Self {
        let (headings, roles, left_out, notes, row_notes) = Default::default();
        let rows = table.rows.iter().collect();
        let mut reading = Self {
            table,
            choices,
            header: None,
            headings,
            roles,
            rows,
            left_out,
            notes,
            row_notes,
        };
        let skipped = table.rows.iter().filter(|row| choices.skipped.has(row));
        reading.leave_out(skipped.map(|row| Evidence::Sure.against(row, "you chose so")));
        reading
    }

    /// Takes the teacher's row of headings, or else the one proposed. It leaves out the rows above it, and those that
    /// the file's format sets apart.
    pub fn set_header(&mut self, proposed: Option<&'a Row>) -> Result<(), Remark> {
        self.header = match self.choices.header_line {
            None => proposed.filter(|row| !self.choices.used.has(row)),
            Some(0) => None,
            Some(line) => {
                let missing =
                    || Remark::new(format!("there are no headings on line {line}"), HEADINGS);
                Some(self.table.rows.iter().find(|row| row.line == line).ok_or_else(missing)?)
            }
        };
        let header_line = self.header.map_or(0, |header| header.line);
        self.rows.retain(|row| row.line != header_line);
        self.left_out.remove(&header_line);
        if let Some(header) = self.header {
            let above =
                &self.table.rows[..self.table.rows.partition_point(|row| row.line < header_line)];
            let titles =
                above.iter().rev().take(A_FEW_ROWS).filter(|row| row.filled_cells().count() > 1);
            let heading = |column| {
                let mut texts = titles
                    .clone()
                    .map(|row| row.cell(column))
                    .filter(|it| parse_number(it).is_none());
                Some(header.cell(column))
                    .filter(|it| !it.is_empty())
                    .or(texts.find(|it| !it.is_empty()))
            };
            self.headings = (0..header.width).map(|column| heading(column).unwrap_or("")).collect();
            while self.headings.pop_if(|heading| heading.is_empty()).is_some() {}
        }
        let repeats = |row: &Row| self.header.is_some_and(|header| header.cells == row.cells);
        let set_apart = Vec::from_iter(self.rows.iter().filter_map(|&row| match row.kind {
            RowKind::Markup => {
                Some(Evidence::Sure.against(row, "it is a title, a rule or a setting"))
            }
            _ if row.line < header_line => {
                Some(Evidence::Sure.against(row, "it is above the headings"))
            }
            _ if repeats(row) => Some(Evidence::Sure.against(row, "it repeats the headings")),
            RowKind::Headings if header_line > 0 => {
                Some(Evidence::Sure.against(row, "it has another table's headings"))
            }
            RowKind::Hidden => Some(Evidence::Doubtful.against(row, "the workbook hides it")),
            _ => None,
        }));
        self.leave_out(set_apart);
        Ok(())
    }

    /// Takes these rows out of use, but not those that the teacher wants and that can be used.
    pub fn leave_out(&mut self, rows: impl IntoIterator<Item = LeftOut<'a>>) {
        for odd in rows {
            let is_wanted = match odd.evidence {
                Evidence::Unusable | Evidence::Needless => false,
                Evidence::Stated | Evidence::Doubtful
                    if self.choices.odd_rows == Some(OddRows::Use) =>
                {
                    true
                }
                _ => self.choices.used.has(odd.row) && !self.choices.skipped.has(odd.row),
            };
            if !is_wanted {
                self.left_out.entry(odd.row.line).or_insert(odd);
            }
        }
        self.rows.retain(|row| !self.left_out.contains_key(&row.line));
    }

    /// The rows that are left out and may yet be wanted. Any number may say that they are teachers, unless that is
    /// most of the file.
    pub fn doubtful(&self) -> Vec<&LeftOut<'a>> {
        let stated = self.left_out.values().filter(|odd| odd.evidence == Evidence::Stated).count();
        let is_doubtful = |odd: &&LeftOut| match odd.evidence {
            Evidence::Sure | Evidence::Needless => false,
            Evidence::Stated => stated > self.rows.len(),
            Evidence::Doubtful | Evidence::Unusable => true,
        };
        self.left_out.values().filter(is_doubtful).collect()
    }

    /// Asks if more doubtful rows are left out than `allowed`, unless the teacher has said what to do with them.
    pub fn check_few_are_left_out(&self, allowed: usize) -> Result<(), Remark> {
        let doubtful = self.doubtful();
        if doubtful.len() <= allowed || self.choices.odd_rows.is_some() {
            return Ok(());
        }
        let used = counted(self.rows.len(), "row", "rows");
        let example = self.describe_left_out(doubtful[0]);
        let problem = format!(
            "it has {used} to use, and {} doubtful rows that would be left out ({})",
            doubtful.len(),
            example.text()
        );
        Err(Remark::new(problem, ODD_ROWS))
    }

    /// Every note, with one for each row that is left out, in the order of the lines.
    pub fn report(&self) -> impl Iterator<Item = Remark> {
        let left_out =
            self.left_out.values().map(|odd| (odd.row.line, self.describe_left_out(odd)));
        let notes = self.row_notes.iter().map(|(line, note)| (*line, note.clone().on_line(*line)));
        let header = self.header.map(|row| {
            let text = format!("took {} for the headings", quoted(&row.cells.join(", ")));
            (row.line, Remark::from(text).on_line(row.line))
        });
        let mut about_rows = Vec::from_iter(left_out.chain(notes).chain(header));
        about_rows.sort_by_key(|&(line, _)| line);
        self.notes.iter().cloned().chain(about_rows.into_iter().map(|(_, note)| note))
    }

    /// As in `line 3: left out "Total": it is no student's name`.
    pub fn describe_left_out(&self, LeftOut { row, why, .. }: &LeftOut) -> Remark {
        let main = self.roles.iter().filter(|(_, role)| matches!(role, Role::Name | Role::Words));
        let mut cells =
            Vec::from_iter(main.map(|&(column, _)| row.cell(column)).filter(|it| !it.is_empty()));
        if cells.is_empty() || row.kind == RowKind::Markup {
            cells = row.filled_cells().collect();
        }
        why.clone()
            .after(&format!("left out {}", quoted(without_marker(&cells.join(" ")))))
            .on_line(row.line)
    }

    /// Whether more than half of the rows in use have such a cell in this column. An empty cell never fits.
    pub fn mostly(&self, column: usize, fits: impl Fn(&str) -> bool) -> bool {
        most(&self.rows, |row| !row.cell(column).is_empty() && fits(row.cell(column)))
    }

    /// Whether most rows in use differ in this column, as names and words do, and a status or a part of speech does not.
    pub fn is_varied(&self, column: usize) -> bool {
        let filled = self.rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        filled.clone().collect::<std::collections::HashSet<_>>().len() * 2 > filled.count()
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
        let width = self.table.width();
        let by_number = name.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
        let found =
            by_number.map(|n| n - 1).or_else(|| self.headings.iter().position(|it| same(name, it)));
        Ok(found.ok_or(format!(
            "there is no column {}. Give a heading, or a number up to {width}",
            quoted(name)
        ))?)
    }
}
