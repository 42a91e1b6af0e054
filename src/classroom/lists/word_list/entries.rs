//! Finding what separates a term from the rest of its row, and splitting the rows there.

use std::borrow::Cow;
use std::collections::HashSet;

use super::term::{is_article, is_word, term, without_brackets};
use crate::classroom::lists::Document;
use crate::classroom::lists::rows::{MAX_COLUMNS, lines, rows, without_marker};

/// A file's layout is judged by this many of its first rows.
pub(super) const SAMPLE_ROWS: usize = 500;

/// What people type between a term and its definition. One list may mix them. A closing `**` ends
/// a term that is in bold.
const DASHES: [&str; 14] =
    [" - ", " -- ", "–", "—", "::", ":", "：", "->", "=>", "→", "=", " / ", "//", "** "];
const ANKI_SETTINGS: [&str; 8] =
    ["separator", "html", "tags", "columns", "notetype", "deck", "guid", "if"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    /// As in CSV, where a cell may be in quotes.
    Delimiter(u8),
    Bar,
    Dash,
    Space,
    None,
}

/// One row of the list.
pub(super) struct WordRow {
    pub line: u64,
    /// Without the empty cells at the end of the row.
    pub cells: Vec<String>,
    /// Whether it begins with a number or a bullet.
    pub is_marked: bool,
}

impl WordRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub(super) struct Source {
    /// With an empty line in place of each line of Markdown's or Anki's own.
    text: String,
    pub separator: Separator,
    /// The columns that an Anki export says are its own: ids, decks and tags.
    pub reserved_columns: Vec<usize>,
    /// The lines that have the headings of Markdown tables.
    pub heading_lines: Vec<u64>,
    /// Which level of an outline was left out.
    pub note: Option<&'static str>,
}

impl Source {
    pub fn new(file: &Document) -> Self {
        let mut source = Self {
            text: String::with_capacity(file.text.len()),
            separator: Separator::Delimiter(b','),
            reserved_columns: Vec::new(),
            heading_lines: Vec::new(),
            note: None,
        };
        if file.is_workbook() && rows(&file.text, b',').any(|row| row.cells.len() > 1) {
            source.text.clone_from(&file.text);
            return source;
        }
        // A sheet with one column may hold a typed list, with a line in each cell.
        let text: Cow<str> = match file.is_workbook() {
            true => file.text.replace('"', "").into(),
            false => file.text.as_str().into(),
        };
        let mut is_in_front_matter = text.starts_with("---") && text[3..].contains("\n---");
        for (number, line) in (1..).zip(lines(&text)) {
            if !is_in_front_matter && !source.take_markup(number, line.trim()) {
                source.text.push_str(line);
            }
            is_in_front_matter &= number == 1 || line.trim() != "---";
            source.text.push('\n');
        }
        source.keep_one_level();
        source.separator = find_separator(&source.text);
        source
    }

    /// In an outline, the terms are on one level. Either the indented lines explain the line above
    /// them, or they are different terms below titles.
    fn keep_one_level(&mut self) {
        let is_indented = |line: &str| {
            line.starts_with("  ")
                || line.starts_with(": ")
                || line.starts_with(['\t', ' ']) && has_marker(line)
        };
        let filled = self.text.lines().filter(|line| !line.trim().is_empty());
        let (inner, outer): (Vec<_>, Vec<_>) =
            filled.take(SAMPLE_ROWS).partition(|line| is_indented(line));
        let first_terms = inner.iter().filter_map(|line| {
            let before_dash = split_at_dashes(line.trim())[0];
            before_dash.split([',', ';', '\t', '|']).next().map(term)
        });
        let inner_words: HashSet<_> = first_terms.filter(|term| is_word(term)).collect();
        let has_words = inner_words.len() * 2 > inner.len();
        let are_words = has_words && inner.len() > outer.len();
        // A few words that are indented by accident make no outline.
        let is_accident = has_words && !are_words && !inner.iter().any(|line| has_marker(line));
        if inner.is_empty() || outer.is_empty() || is_accident {
            return;
        }
        let kept = |line| if is_indented(line) == are_words { line } else { "" };
        self.text = self.text.lines().flat_map(|line| [kept(line), "\n"]).collect();
        self.note = Some(match are_words {
            true => "the lines that are not indented were taken for titles",
            false => "the indented lines were taken for explanations",
        });
    }

    /// Says whether a line is markup and no entry, and notes what it tells about the entries.
    fn take_markup(&mut self, number: u64, line: &str) -> bool {
        let is_rule = line.contains("--") || line.contains("===") || line == "***";
        if is_rule && line.chars().all(|c| "-=*|: ".contains(c)) {
            if line.contains('|') {
                self.heading_lines.push(number - 1);
            }
            return true;
        }
        let Some(rest) = line.strip_prefix('#') else {
            return line.chars().all(|c| ",; \t".contains(c))
                || line.starts_with("```")
                || line.starts_with("sep=");
        };
        let (setting, value) = rest.split_once(':').unwrap_or_default();
        if setting.ends_with(" column") {
            let column = value.trim().parse::<usize>().ok().and_then(|n| n.checked_sub(1));
            self.reserved_columns.extend(column.filter(|_| self.reserved_columns.len() < 10));
        }
        let is_setting = setting.split(' ').next().is_some_and(|key| ANKI_SETTINGS.contains(&key));
        // A card's id can begin with `#` too, and `#` can head a column of numbers.
        is_setting || !line.contains('\t') && !rest.starts_with([',', ';'])
    }

    pub fn entries(&self) -> impl Iterator<Item = WordRow> {
        let split: Box<dyn Iterator<Item = (u64, Vec<String>)>> = match self.separator {
            Separator::Delimiter(delimiter) => {
                Box::new(rows(&self.text, delimiter).map(|row| (row.line, row.cells)))
            }
            separator => Box::new((1..).zip(self.text.lines().map(move |l| split(l, separator)))),
        };
        split.filter_map(|(line, cells)| {
            let is_marked = has_marker(cells.first()?);
            Some(WordRow { line, cells, is_marked })
        })
    }
}

fn has_marker(text: &str) -> bool {
    without_marker(text) != text.trim_start()
}

/// A tab or a bar is never part of a term or a sentence, so if most rows have one, that is it. Any
/// other mark counts only where it is the first in its row.
fn find_separator(text: &str) -> Separator {
    let filled = text.lines().filter(|line| line.contains(char::is_alphabetic));
    let sample: Vec<_> = filled.take(SAMPLE_ROWS).collect();
    let firsts: Vec<_> = sample.iter().map(|line| first_separator(line.trim_end())).collect();
    let candidates = [
        Separator::Delimiter(b','),
        Separator::Dash,
        Separator::Delimiter(b';'),
        Separator::Bar,
        Separator::Delimiter(b'\t'),
    ];
    let votes = |candidate: &Separator| firsts.iter().filter(|&first| first == candidate).count();
    match candidates.into_iter().max_by_key(votes) {
        Some(best) if votes(&best) > 0 => best,
        _ if is_spaced(&sample) => Separator::Space,
        _ => Separator::None,
    }
}

fn first_separator(line: &str) -> Separator {
    if line.contains('\t') {
        return Separator::Delimiter(b'\t');
    }
    if line.contains('|') && !line.starts_with('"') {
        return Separator::Bar;
    }
    // What a quoted cell or a pair of brackets holds separates nothing.
    let after_quotes = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let line = without_brackets(after_quotes.map_or(without_marker(line), |(_, rest)| rest));
    let is_sentence = line.trim_end().ends_with(['.', '!', '?']);
    let comma = line.find(',').filter(|&at| !(is_sentence && line[at..].starts_with(", ")));
    let marks = [
        (comma, Separator::Delimiter(b',')),
        (line.find(';'), Separator::Delimiter(b';')),
        (first_dash(&line).map(|(at, _)| at), Separator::Dash),
    ];
    let found = marks.into_iter().filter_map(|(at, separator)| Some((at?, separator)));
    found.min_by_key(|&(at, _)| at).map_or(Separator::None, |(_, separator)| separator)
}

/// Where the first dash outside any brackets begins, and where it ends.
fn first_dash(line: &str) -> Option<(usize, usize)> {
    let mut depth = 0_usize;
    line.char_indices().find_map(|(at, c)| {
        depth += usize::from("([".contains(c));
        depth = depth.saturating_sub(usize::from(")]".contains(c)));
        let dash = DASHES.iter().find(|dash| depth == 0 && line[at..].starts_with(**dash))?;
        Some((at, at + dash.len()))
    })
}

/// Whether the lines are words with only spaces between them, and not sentences. Such lines are all
/// as long as each other, but for the last, and have no little words. Two words on a line are more
/// likely one term, such as "cell wall".
fn is_spaced(lines: &[&str]) -> bool {
    let width = |line: &&str| line.split_whitespace().count();
    let is_term =
        |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic) && !is_article(word);
    let Some(first) = lines.first().map(width) else { return false };
    first > 2
        && lines[..lines.len() - 1].iter().all(|line| width(line) == first)
        && lines.iter().flat_map(|line| line.split_whitespace()).all(is_term)
}

fn split(line: &str, separator: Separator) -> Vec<String> {
    let line = line.trim();
    let cells: Vec<&str> = match separator {
        Separator::Bar => line.trim_start_matches('|').splitn(MAX_COLUMNS, '|').collect(),
        Separator::Space => line.split_whitespace().collect(),
        Separator::Dash => split_at_dashes(line),
        Separator::None | Separator::Delimiter(_) => vec![line],
    };
    let mut cells: Vec<String> = cells.into_iter().map(|cell| cell.trim().into()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

fn split_at_dashes(line: &str) -> Vec<&str> {
    let mut cells = Vec::new();
    let mut start = 0;
    // A bullet is no separator, though it can be a dash.
    let mut searched = line.len() - without_marker(line).len();
    while let Some((from, to)) = first_dash(&line[searched..]).filter(|_| cells.len() < 10) {
        cells.push(&line[start..searched + from]);
        // In `**term** - definition` two of them make one separator.
        let rest = line[searched + to..].trim_start_matches([' ', '-', '–', '—', ':', '=', '/']);
        searched = line.len() - rest.len();
        start = searched;
    }
    cells.push(&line[start..]);
    cells
}
