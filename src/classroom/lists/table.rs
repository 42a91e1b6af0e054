//! A file as one table: finding its separator, and marking the rows that its own format says something about.

use std::borrow::Cow;

use super::headings::{FULL_NAME, has, same};
use super::rows::{Row, RowKind, Separator, first_dash, lines, rows};
use super::{Document, Remark};

/// The most rows of a class list, a gradebook or a room's word list. A room has 2,000 seats and 5,000 words.
pub(crate) const MAX_ROWS: usize = 10_000;
/// A file's layout is judged by this many of its first rows.
pub(super) const SAMPLE_ROWS: usize = 500;
/// A table in Markdown with more columns than this is left as it is.
const MAX_LINED_UP: usize = 20;

pub(crate) struct Table {
    pub separator: Separator,
    /// Every row that is not empty.
    pub rows: Vec<Row>,
    /// True if each comma has a space after it, as when a person has typed the text.
    pub has_typed_commas: bool,
}

impl Table {
    /// A class list or a gradebook. Names have dashes and spaces in them, so those are never proposed as the separator.
    pub fn of_people(file: &Document, separator: Option<Separator>) -> Result<Self, Remark> {
        let separator = if file.is_workbook() { Some(Separator::Comma) } else { separator };
        Self::read(
            file,
            &file.text,
            separator.unwrap_or_else(|| find_separator(&file.text, false)),
            MAX_ROWS,
        )
    }

    pub fn of_words(
        file: &Document,
        separator: Option<Separator>,
        max_rows: usize,
    ) -> Result<Self, Remark> {
        let has_columns = || rows(&file.text, Separator::Comma).any(|row| row.cells.len() > 1);
        let text: Cow<str> = match file.is_workbook() {
            true if has_columns() => {
                return Self::read(file, &file.text, Separator::Comma, max_rows);
            }
            // A sheet with one column may hold a typed list, with a line in each cell.
            true => file.text.replace('"', "").into(),
            false => file.text.as_str().into(),
        };
        Self::read(file, &text, separator.unwrap_or_else(|| find_separator(&text, true)), max_rows)
    }

    fn read(
        file: &Document,
        text: &str,
        separator: Separator,
        max_rows: usize,
    ) -> Result<Self, Remark> {
        let mut rows = Vec::from_iter(rows(text, separator).take(max_rows.saturating_add(1)));
        if rows.len() > max_rows {
            return Err(format!("it has over {max_rows} rows").into());
        }
        let mut kinds = (1..).zip(line_kinds(text));
        for row in &mut rows {
            let kind = kinds.find(|&(line, _)| line == row.line).map(|(_, kind)| kind);
            let is_hidden = file.hidden_lines.binary_search(&row.line).is_ok();
            row.kind = if is_hidden { RowKind::Hidden } else { kind.unwrap_or_default() };
        }
        line_up_tables(&mut rows);
        Ok(Self { separator, rows, has_typed_commas: has_typed_commas(text) })
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

/// Whether more than half of the items fit.
pub(crate) fn most<T>(items: &[T], fits: impl Fn(&T) -> bool) -> bool {
    items.iter().filter(|item| fits(item)).count() * 2 > items.len()
}

fn has_typed_commas(text: &str) -> bool {
    text.split(',').skip(1).all(|rest| rest.starts_with(char::is_whitespace))
}

fn line_kinds(text: &str) -> impl Iterator<Item = RowKind> {
    let is_rule = |line: &str| {
        (line.contains("--") || line.contains("===") || line == "***")
            && line.chars().all(|c| "-=*|: ".contains(c))
    };
    // Markdown's front matter stands between two rules at the very top.
    let end_of_front_matter = lines(text).skip(1).take(20).position(|line| line == "---");
    let front_matter =
        end_of_front_matter.filter(|_| text.starts_with("---")).map_or(0, |last| last + 1);
    let below = lines(text).skip(1).chain([""]);
    lines(text).zip(below).enumerate().map(move |(index, (line, below))| {
        let after_hashes = line.strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
        let is_title =
            after_hashes.is_some_and(|rest| rest.starts_with(' ') && !rest.contains('\t'));
        // Anki writes `#separator:tab`. An id may begin with `#` too.
        let setting = after_hashes.and_then(|rest| rest.split_once(':'));
        let is_setting =
            setting.is_some_and(|(key, _)| key.chars().all(|c| c.is_ascii_lowercase() || c == ' '));
        if index < front_matter
            || is_title
            || is_setting
            || is_rule(line.trim())
            || line.starts_with("```")
            || line.starts_with("sep=")
        {
            RowKind::Markup
        } else if line.contains('|') && below.contains('|') && is_rule(below) {
            RowKind::Headings
        } else if ["  ", ": ", "\t-", "\t*", "\t•", " - ", " * "]
            .iter()
            .any(|it| line.starts_with(it))
        {
            RowKind::Indented
        } else {
            RowKind::Plain
        }
    })
}

/// Each line votes for the first separator that it has.
fn find_separator(text: &str, is_for_words: bool) -> Separator {
    use Separator::{Bar, Comma, Dash, Semicolon, Tab};
    let entries = lines(text).zip(line_kinds(text)).filter(|&(_, kind)| kind != RowKind::Markup);
    let entries =
        entries.map(|(line, _)| line.trim()).filter(|line| line.contains(char::is_alphabetic));
    let sample = Vec::from_iter(entries.take(SAMPLE_ROWS));
    let firsts =
        Vec::from_iter(sample.iter().filter_map(|line| first_separator(line, is_for_words)));
    let votes = |candidate: &Separator| firsts.iter().filter(|&first| first == candidate).count();
    let best =
        [Bar, Comma, Dash, Semicolon, Tab].into_iter().max_by_key(votes).filter(|it| votes(it) > 0);

    // Where Excel separates with semicolons, it saves a column of `Lee, Ann` without quotes.
    let heading = sample.iter().find(|line| line.split(',').any(|cell| has(FULL_NAME, cell)));
    let has_whole_names = !is_for_words && heading.is_some_and(|line| !line.contains(','));
    match best {
        Some(Comma) if has_whole_names && has_typed_commas(text) => Separator::None,
        Some(best) => best,
        None if is_for_words && is_spaced(&sample) => Separator::Space,
        None if is_for_words => Separator::None,
        None => Comma,
    }
}

fn first_separator(line: &str, is_for_words: bool) -> Option<Separator> {
    if line.contains('\t') {
        return Some(Separator::Tab);
    }
    // What a quoted cell holds separates nothing, and neither does what is in brackets.
    let line =
        line.strip_prefix('"').and_then(|rest| rest.split_once('"')).map_or(line, |(_, rest)| rest);
    let find = |mark| {
        line.match_indices(mark).map(|(at, _)| at).find(|&at| {
            line[..at].rfind(['(', ')']).is_none_or(|bracket| line[bracket..].starts_with(')'))
        })
    };
    let is_typed = |at: usize| line[at + 1..].starts_with(' ');
    let (semicolon, bar) = (find(';'), find('|'));
    // A comma with a space after it may be part of a name or a sentence.
    let has_other_use = bar.is_some()
        || semicolon.is_some_and(|at| !is_typed(at))
        || is_for_words && line.ends_with(['.', '!', '?']);
    let marks = [
        (find(',').filter(|&at| !(is_typed(at) && has_other_use)), Separator::Comma),
        (semicolon, Separator::Semicolon),
        (bar, Separator::Bar),
        (
            first_dash(line).filter(|_| is_for_words && bar.is_none()).map(|(at, _)| at),
            Separator::Dash,
        ),
    ];
    let found = marks.into_iter().filter_map(|(at, separator)| Some((at?, separator)));
    found.min_by_key(|&(at, _)| at).map(|(_, separator)| separator)
}

/// Whether the lines are words with only spaces between them, and not sentences. Such lines have no little words,
/// and all but the last are equally long. Two words on a line are more likely one term, such as "cell wall".
fn is_spaced(lines: &[&str]) -> bool {
    let width = |line: &&str| line.split_whitespace().count();
    let is_term =
        |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic) && !same(word, "the");
    let Some(first) = lines.first().map(width) else { return false };
    first > 2
        && lines[..lines.len() - 1].iter().all(|line| width(line) == first)
        && lines.iter().flat_map(|line| line.split_whitespace()).all(is_term)
}

/// A Markdown file may have several tables. This moves the cells of each later one under the first table's heading
/// of the same name. Its other columns take the places that are left, in order.
fn line_up_tables(rows: &mut [Row]) {
    let mut tables = rows.chunk_by_mut(|_, next| next.kind != RowKind::Headings);
    let Some(first) = tables.find(|table| table[0].kind == RowKind::Headings) else { return };
    let known = &first[0].cells[..first[0].cells.len().min(MAX_LINED_UP)];
    for table in tables.filter(|table| table[0].cells.len() <= MAX_LINED_UP) {
        let mut others = Vec::from_iter(0..table[0].cells.len());
        let mut take = |heading: &String| {
            let place = others.iter().position(|&column| same(table[0].cell(column), heading))?;
            Some(others.remove(place))
        };
        let mut order = Vec::from_iter(known.iter().map(&mut take));
        let mut others = others.into_iter();
        order.iter_mut().for_each(|source| *source = source.or_else(|| others.next()));
        order.extend(others.map(Some));
        for row in table.iter_mut().filter(|row| (2..=order.len()).contains(&row.cells.len())) {
            row.cells =
                order.iter().map(|source| source.map_or("", |it| row.cell(it)).into()).collect();
        }
    }
}
