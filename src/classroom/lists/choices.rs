//! What the teacher has said about a table, with flags or in the console. It overrides whatever rwx would propose.

use std::{ops::RangeInclusive, str::FromStr};

use super::rows::Row;

/// Each choice is empty if rwx is to propose it. A column is given by its heading, or by its number counting from 1.
#[derive(Default)]
pub(crate) struct Choices {
    /// The line that has the headings, or 0 for a file without headings.
    pub header_line: Option<u64>,
    /// The columns that have the parts of a name, in the order in which those are joined.
    pub name_columns: Vec<String>,
    /// The column of ids, or `none` to tell students apart by their names alone.
    pub id_column: Option<String>,
    /// The columns of words, or `all` for every column.
    pub word_columns: Vec<String>,
    /// The columns of meanings, or `none` to play the words without meanings.
    pub meaning_columns: Vec<String>,
    /// The rows to use although rwx would leave them out.
    pub used: Lines,
    /// The rows to leave out although rwx would use them.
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
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or("give numbers of lines, as in 3,7-9")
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
