//! The column of a gradebook that is to get the grades: choosing it, what it is out of, and writing it.

use std::collections::HashMap;

use super::grades::{USUAL_MAXIMUM, check_maximum};
use crate::classroom::lists::Reading;
use crate::classroom::lists::class_list::{columns::Columns, screening::names_maximums};
use crate::classroom::lists::headings::{
    END_OF_LINE, NOT_FOR_GRADES, POINTS, TOTALS, has, plain, same,
};
use crate::classroom::lists::remark::{Fix, Remark};
use crate::classroom::lists::rows::{Row, csv_rows, parse_number};
use crate::game::text::{is_digits, quoted};

const GIVE_MAXIMUM: Fix =
    Fix { terminal: "Say what it is out of with --out-of", console: "Fill in “Out of”" };
const OTHER_MAXIMUM: Fix =
    Fix { terminal: "For another, give --out-of", console: "For another, fill in “Out of”" };
const DROP_MAXIMUM: Fix = Fix {
    terminal: "Leave --out-of out, or change the maximum in your school's system",
    console: "Empty “Out of”, or change the maximum in your school’s system",
};

/// The columns of a gradebook, with the rows above its students that say more about each.
pub(super) struct Assignments<'a> {
    reading: &'a Reading<'a>,
    columns: &'a Columns,
    legends: &'a [&'a Row],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Existing(usize),
    NewAt(usize),
}

pub(super) struct Target {
    pub place: Place,
    pub out_of: f64,
    pub notes: Vec<Remark>,
}

/// What a file says that a column is out of, and where it says so.
enum Maximum {
    Stated(f64, String),
    /// There is a number that may be the maximum, or something else.
    Perhaps(f64, String),
    Unknown,
}

impl<'a> Assignments<'a> {
    pub fn new(reading: &'a Reading<'a>, columns: &'a Columns, legends: &'a [&'a Row]) -> Self {
        Self { reading, columns, legends }
    }

    /// The headings of the columns that can take grades, each with its maximum if the file states one.
    pub fn offer(&self) -> Vec<(String, Option<f64>)> {
        let offered = |(column, &heading): (usize, &&str)| {
            let is_fit = !heading.is_empty() && self.why_not_for_grades(column).is_none();
            is_fit.then(|| match self.maximum(heading, Some(column)) {
                Maximum::Stated(maximum, _) => (heading.into(), Some(maximum)),
                _ => (heading.into(), None),
            })
        };
        self.reading.headings.iter().enumerate().filter_map(offered).collect()
    }

    /// The rows that have each column's maximum. A new column gets its own there.
    pub fn maximum_lines(&self) -> impl Iterator<Item = u64> {
        let rows = self.legends.iter().filter(|row| self.has_maximums(row));
        rows.map(|row| row.line)
    }

    pub fn choose(&self, heading: &str, out_of: Option<f64>) -> Result<Target, Remark> {
        if heading.trim().is_empty() || heading.contains(char::is_control) {
            return Err("the column needs a heading, on one line".into());
        }
        let mut notes = Vec::new();
        let (place, maximum) = match self.find(heading)? {
            Some(column) => {
                let described = self.reading.describe(column);
                if let Some(why) = self.why_not_for_grades(column) {
                    return Err(format!("{described} is not for grades: {why}").into());
                }
                notes.push(format!("the grades are in {described}").into());
                (Place::Existing(column), self.maximum(self.reading.heading(column), Some(column)))
            }
            None => (self.new_place(heading, &mut notes), self.maximum(heading, None)),
        };
        let (out_of, note) = settle(maximum, out_of)?;
        check_maximum(out_of)?;
        notes.push(note);
        Ok(Target { place, out_of, notes })
    }

    /// The column with this heading, or else with this title. Canvas would take a new column with
    /// an assignment's title for that assignment, so it is no use to add one.
    fn find(&self, heading: &str) -> Result<Option<usize>, Remark> {
        let headings = &self.reading.headings;
        for form in [|heading| heading, title] {
            let mut found = (0..headings.len()).filter(|&n| same(heading, form(headings[n])));
            match (found.next(), found.next()) {
                (Some(a), Some(b)) => {
                    let [a, b] = [a, b].map(|column| self.reading.describe(column));
                    let advice = "Give the whole heading, or if the two are the same, rename one in the file";
                    return Err(format!("{a} and {b} could both be meant. {advice}").into());
                }
                (Some(column), None) => return Ok(Some(column)),
                (None, _) => {}
            }
        }
        Ok(None)
    }

    fn new_place(&self, heading: &str, notes: &mut Vec<Remark>) -> Place {
        let headings = &self.reading.headings;
        notes.push(format!("the grades are in a new column, {}", quoted(heading)).into());
        let words = |text: &str| {
            format!(" {} ", text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "))
        };
        let asked = words(heading);
        if let Some(similar) = headings.iter().position(|other| words(other).contains(&asked)) {
            let similar = self.reading.describe(similar);
            notes.push(format!("to fill {similar} instead, choose its whole heading").into());
        }
        let last = headings.iter().position(|cell| has(END_OF_LINE, cell));
        if last.is_some() && !heading.contains("Points Grade") {
            notes.push(
                "Brightspace imports a column only if its heading ends in \"Points Grade\"".into(),
            );
        }
        Place::NewAt(last.unwrap_or(self.reading.header.map_or(0, |header| header.width)))
    }

    fn why_not_for_grades(&self, column: usize) -> Option<&'static str> {
        let heading = self.reading.heading(column);
        // Canvas writes "(read only)" in the teacher's own language.
        let is_read_only = |row: &&Row| {
            let cell = row.cell(column);
            cell.starts_with('(') && cell.ends_with(')') || plain(cell) == "readonly"
        };
        if self.columns.names.contains(&column) || self.columns.ids.contains(&column) {
            Some("it says who the student is")
        } else if column > 0 && self.beside(column - 1).is_some() {
            Some("it has the maximum of the column before it")
        } else if self.legends.iter().any(is_read_only) {
            Some("the file calls it read only")
        } else if TOTALS.split(' ').any(|part| plain(heading).contains(part)) {
            Some("the school's system works it out, so it is read only")
        } else if has(NOT_FOR_GRADES, heading) || has(END_OF_LINE, heading) {
            Some("the school's system needs it as it is")
        } else {
            None
        }
    }

    /// In Canvas's file, in any language, it is the row that marks some columns as read only.
    fn has_maximums(&self, row: &Row) -> bool {
        names_maximums(self.columns, row) || row.cells.iter().any(|cell| cell.starts_with('('))
    }

    fn maximum(&self, heading: &str, column: Option<usize>) -> Maximum {
        let in_row =
            |row: &&Row| Some((parse_number(row.cell(column?))?, format!("line {}", row.line)));
        let in_heading = || Some((parse_number(maximum_in(heading)?)?, "its heading".to_owned()));
        let stated = self.legends.iter().filter(|row| self.has_maximums(row)).find_map(in_row);
        if let Some((number, source)) = stated.or_else(in_heading).or_else(|| self.beside(column?))
        {
            return Maximum::Stated(number, source);
        }
        let in_brackets = || Some((parse_number(trailing_number(heading)?)?, "its heading".into()));
        match self.legends.iter().find_map(in_row).or_else(in_brackets) {
            Some((number, source)) => Maximum::Perhaps(number, source),
            None => Maximum::Unknown,
        }
    }

    /// Gradescope and Moodle's worksheets repeat the maximum in each row of the next column.
    fn beside(&self, column: usize) -> Option<(f64, String)> {
        let next = plain(self.reading.headings.get(column + 1)?);
        let is_for_it = next.contains("max") && next.contains(&plain(self.reading.heading(column)));
        let mut cells = self.reading.rows.iter().map(|row| row.cell(column + 1));
        let first = cells.next().filter(|&first| is_for_it && cells.all(|cell| cell == first))?;
        Some((parse_number(first)?, self.reading.describe(column + 1)))
    }
}

/// The maximum to use, and a note on where it is from.
fn settle(maximum: Maximum, asked: Option<f64>) -> Result<(f64, Remark), Remark> {
    match (maximum, asked) {
        (Maximum::Stated(stated, source), Some(asked)) if asked != stated => {
            let problem = format!("that column is out of {stated} and not {asked}, going by {source}");
            Err(Remark::new(problem, DROP_MAXIMUM))
        }
        (Maximum::Stated(0.0, source), _) => {
            Err(format!("that column is out of 0, going by {source}. Give it points in your school's system first").into())
        }
        (Maximum::Stated(stated, source), _) => {
            Ok((stated, format!("they are out of {stated}, going by {source}").into()))
        }
        (Maximum::Perhaps(number, source), None) => {
            let problem = format!("the {number} in {source} may be that column's maximum, or not");
            Err(Remark::new(problem, GIVE_MAXIMUM))
        }
        (_, Some(asked)) => {
            Ok((asked, format!("they are out of {asked}, as you asked: the file states no maximum").into()))
        }
        (Maximum::Unknown, None) => {
            let note = format!("they are out of {USUAL_MAXIMUM}, since the file states no maximum");
            Ok((USUAL_MAXIMUM, Remark::new(note, OTHER_MAXIMUM)))
        }
    }
}

/// A heading without what Canvas, Blackboard or Brightspace adds to the teacher's own title.
fn title(heading: &str) -> &str {
    let ends = [heading.find(" ["), heading.find(" Points Grade"), heading.find(" <")];
    let canvas_id = trailing_number(heading).and(heading.rfind('('));
    heading[..ends.into_iter().chain([canvas_id]).flatten().min().unwrap_or(heading.len())].trim()
}

/// The 902 of `Codes (902)`.
fn trailing_number(heading: &str) -> Option<&str> {
    let (_, number) = heading.strip_suffix(')')?.rsplit_once('(')?;
    is_digits(number).then_some(number)
}

/// The number in a heading that is plainly a maximum, as it is written there: `MaxPoints:10`,
/// `[Total Pts: 10 Score]`, `(10 points)`, `out of 10`, `Quiz /10` or `[10,0]`.
pub(super) fn maximum_in(heading: &str) -> Option<&str> {
    let is_part = |c: char| c.is_ascii_digit() || c == '.' || c == ',';
    let starts = heading.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
    let mut starts = starts.filter(|&at| !heading[..at].ends_with(is_part)).take(20);
    starts.find_map(|at| {
        let (before, rest) = heading.split_at(at);
        let length = rest.find(|c| !is_part(c)).unwrap_or(rest.len());
        let number = rest[..length].trim_end_matches(['.', ',']);
        let after = &rest[number.len()..];
        let word_before =
            before.trim_end_matches([' ', ':', '=', '.']).rsplit([' ', '(', '[', '<']).next();
        let word_after = after.trim_start().split(|c: char| !c.is_alphabetic()).next();

        // Brightspace's "Lab 1 Points Grade" is the first lab, and no maximum.
        let is_labelled = word_before.is_some_and(|word| has(POINTS, word))
            || before.to_lowercase().ends_with("out of ")
            || word_after.is_some_and(|word| has(POINTS, word)) && !after.contains("Points Grade");
        let is_a_date = before.trim_end_matches('/').ends_with(|c: char| c.is_ascii_digit());
        let is_divisor = before.trim_end().ends_with('/') && !is_a_date;
        let is_alone =
            before.ends_with('[') && after.starts_with(']') && parse_number(number) <= Some(1000.0);
        // Blackboard's heading has this shape in every language.
        let is_blackboard = before.ends_with(": ") && before.contains('[') && after.contains("] |");
        (is_labelled || is_divisor || is_alone || is_blackboard).then_some(number)
    })
}

/// Changes one column in a file's own text, so that everything else stays byte for byte.
/// `cells` has the new text for some lines. In a new column the other full rows get an empty cell.
pub(super) fn splice(
    text: &str,
    delimiter: u8,
    header: &Row,
    place: Place,
    cells: &HashMap<u64, String>,
) -> String {
    let separator = char::from(delimiter).to_string();
    let mut quotes_all = false;
    let mut result = String::new();
    let mut copied_to = 0;
    for (row, spans) in csv_rows(text, delimiter) {
        if row.line == header.line {
            quotes_all = spans.iter().all(|span| text[span.clone()].starts_with('"'));
        }
        let (column, cell) = match (place, cells.get(&row.line)) {
            (Place::Existing(column) | Place::NewAt(column), Some(cell)) => (column, cell.as_str()),
            // A short row is not padded for nothing, or a small file could come back huge.
            (Place::NewAt(column), None) if spans.len() >= column && row.line > header.line => {
                (column, "")
            }
            (_, None) => continue,
        };
        let needs_quotes = quotes_all || cell.contains(&separator) || cell.contains('"');
        let cell =
            if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.into() };
        let row_end = spans.last().map_or(0, |span| span.end);
        let (replaced, new) = match (place, spans.get(column)) {
            (Place::Existing(_), Some(span)) => (span.clone(), cell),
            (Place::NewAt(_), Some(span)) => (span.start..span.start, cell + &separator),
            (_, None) => (row_end..row_end, separator.repeat(column + 1 - spans.len()) + &cell),
        };
        result.extend([&text[copied_to..replaced.start], &new]);
        copied_to = replaced.end;
    }
    result + &text[copied_to..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_states_a_maximum_only_in_so_many_words() {
        for heading in [
            "Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>",
            "Quiz 3 [Total Pts: 10 Score] |664617",
            "Prueba 3 [Total de puntos: 10 Puntuación] |66",
            "Essay 2 (Max Pts: 10, Grading Category: Ungraded)",
            "Test 4 (10 marks)",
            "Test out of 10",
            "Q. 1 /10",
            "Codes [10]",
        ] {
            assert_eq!(maximum_in(heading), Some("10"), "{heading}");
        }
        assert_eq!(maximum_in("Codes [10,0]"), Some("10,0"));
        for heading in ["Codes (12)", "Quiz 3/14", "Week 2", "Exam [2026]", "Lab 1 Points Grade"] {
            assert_eq!(maximum_in(heading), None, "{heading}");
        }
    }
}
