//! Reading a word list as teachers keep them: numbered, under a heading, or with definitions.

use super::headings::{WORDS, has};
use super::rows::{Row, rows, without_marker};
use super::table::DELIMITERS;
use crate::rules::WordList;
use crate::text::quoted;

/// A longer report of a list's flaws would bury the rest.
const MAX_FLAWS_SHOWN: usize = 200;
/// Whether a list has definitions is judged by this many rows.
const SAMPLE_ROWS: usize = 100;
/// What stands between a term and its definition in a typed list.
const DASHES: [&str; 5] = [" - ", " – ", " — ", ": ", " = "];

pub(crate) struct WordFile {
    /// `None` if no entry can be played.
    pub list: Option<WordList>,
    /// How the file was read, and which entries were left out and why.
    pub notes: Vec<String>,
    /// Every row has several words, and all were taken. The teacher may have meant one column.
    pub has_doubtful_columns: bool,
}

/// `column` counts from 1.
pub(crate) fn read_word_list(text: &str, column: Option<usize>) -> WordFile {
    let (text, mut notes) = (tidy_lines(text), Vec::new());
    let table = DELIMITERS.into_iter().find_map(|delimiter| {
        let sample: Vec<_> =
            rows(&text, delimiter).filter(|row| !row.is_blank()).take(SAMPLE_ROWS).collect();
        let wide = sample.iter().filter(|row| row.cells.len() > 1).count();
        (wide * 2 > sample.len()).then_some((delimiter, sample))
    });
    let terms = table.as_ref().and_then(|(delimiter, sample)| column_of_terms(*delimiter, sample));
    if let (Some(terms), None) = (terms, column) {
        notes.push(format!(
            "the words are from column {terms}, and the rest was taken for definitions"
        ));
    }

    let column = column.or(terms);
    let mut lines: Vec<String> = match column {
        Some(column) => one_column(&text, table.as_ref().map_or(b'\t', |table| table.0), column),
        None => text.lines().map(String::from).collect(),
    };
    let mut filled: Vec<_> = (1..).zip(&mut lines).filter(|(_, line)| !line.is_empty()).collect();
    // Only titles can stand above a heading, and they are not single words.
    let top = filled
        .iter()
        .position(|(_, line)| has(WORDS, line) || line.chars().all(char::is_alphabetic));
    if let Some(top) = top.filter(|&top| top + 1 < filled.len() && has(WORDS, filled[top].1)) {
        let (number, heading) = filled.remove(top);
        notes.push(format!(
            "line {number}: left out {}: it was taken for a heading",
            quoted(heading)
        ));
        heading.clear();
    }
    if column.is_none() && is_spaced(filled.iter().map(|(_, line)| line.as_str())) {
        notes.push("the words were taken to be separated by spaces".into());
        filled.into_iter().for_each(|(_, line)| *line = line.replace(' ', ","));
    }

    let (list, left_out) = WordList::parse(&lines.join("\n"));
    let shown = left_out.iter().take(MAX_FLAWS_SHOWN);
    notes.extend(shown.map(|item| {
        format!("line {}: left out {}: {}", item.line, quoted(&item.entry), item.flaw)
    }));
    if left_out.len() > MAX_FLAWS_SHOWN {
        notes.push(format!("left out {} more", left_out.len() - MAX_FLAWS_SHOWN));
    }
    let is_even = |sample: &[Row]| {
        sample.len() > 1 && sample.iter().all(|row| row.cells.len() == sample[0].cells.len())
    };
    let has_doubtful_columns =
        column.is_none() && table.is_some_and(|(_, sample)| is_even(&sample));
    WordFile { list, notes, has_doubtful_columns }
}

/// Takes off each line's number or bullet, and puts a tab in place of the dash after a term.
fn tidy_lines(text: &str) -> String {
    let tidy = |line: &str| {
        let line = without_marker(line).trim_end();
        let dash = DASHES.iter().filter_map(|dash| Some((line.find(dash)?, dash))).min();
        match dash.filter(|&(at, _)| !line[..at].contains(['\t', ';', ',', '"'])) {
            Some((_, dash)) => line.replacen(dash, "\t", 1),
            None => line.into(),
        }
    };
    text.replace("\r\n", "\n").split(['\r', '\n']).map(tidy).collect::<Vec<_>>().join("\n")
}

/// Which column has the terms, counting from 1, if the others have their definitions.
///
/// Definitions are phrases, in most rows. Commas also separate plain words, so they need more proof.
fn column_of_terms(delimiter: u8, sample: &[Row]) -> Option<usize> {
    if let [first, _, ..] = sample
        && let Some(column) = first.cells.iter().position(|cell| has(WORDS, cell))
    {
        return Some(column + 1);
    }
    let is_table =
        delimiter == b'\t' || sample.len() > 1 && sample.iter().all(|row| row.cells.len() <= 2);
    let has_phrases = |column| {
        sample.iter().filter(|row| row.cell(column).contains(' ')).count() * 2 >= sample.len()
    };
    match (has_phrases(0), has_phrases(1) || has_phrases(2)) {
        _ if !is_table => None,
        (_, true) => Some(1),
        (true, false) => Some(2),
        (false, false) => None,
    }
}

/// Each cell stays on its line, so that a flaw is reported with the right number.
fn one_column(text: &str, delimiter: u8, column: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for row in rows(text, delimiter) {
        lines.resize(row.line as usize - 1, String::new());
        lines.push(row.cell(column.saturating_sub(1)).replace('\n', " "));
    }
    lines
}

/// A line with two words is more likely a term such as "cell wall". The last line may be short.
fn is_spaced<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let full_lines = lines.clone().count().saturating_sub(1).max(1);
    let is_full = |line: &str| line.split_whitespace().count() > 2;
    !lines.clone().any(|line| line.contains([',', ';', '\t']))
        && lines.take(full_lines).filter(|line| is_full(line)).count() == full_lines
}
