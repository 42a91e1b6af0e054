//! A file as one table: finding its separator, and marking the rows that its own format says something about.

use super::headings::{FULL_NAME, has, same};
use super::rows::{
    MAX_COLUMNS, Row, RowKind, Separator, first_dash, lines, outside_brackets, rows,
};
use super::{Document, Remark};
use Separator::{Bar, Comma, Dash, Semicolon, Tab};

/// The most rows of a class list, a gradebook or a room's word list. A room has 2,000 seats and 5,000 words.
const MAX_ROWS: usize = 10_000;
/// A file's layout is judged by this many of its first rows.
pub(super) const SAMPLE_ROWS: usize = 500;
/// A table in Markdown with more columns than this is left as it is.
const MAX_LINED_UP: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A class list or a gradebook. Names have dashes and spaces in them, so those are never proposed as the separator.
    People,
    RoomsWords,
    /// Only the limit on a file's size limits the rows of the server's own list.
    ServersWords,
}

pub(crate) struct Table {
    pub separator: Separator,
    /// Every row that is not empty.
    pub rows: Vec<Row>,
    /// The number of columns.
    pub width: usize,
    /// True if the separator is a comma that always has a space after it, as when a person has typed the text.
    pub has_typed_commas: bool,
    /// Which encoding or which sheet the table was read from.
    pub note: Option<Remark>,
}

impl Table {
    pub fn read(
        file: &Document,
        purpose: Purpose,
        separator: Option<Separator>,
    ) -> Result<Self, Remark> {
        let is_for_words = purpose != Purpose::People;
        let has_columns = || rows(&file.text, Comma).any(|row| row.cells.len() > 1);
        let is_sheet = file.is_workbook() && (!is_for_words || has_columns());
        let separator = if is_sheet { Some(Comma) } else { separator };
        let mut text = file.text.replace('\u{a0}', " ");
        if file.is_workbook() && !is_sheet {
            // A sheet with one column may hold a typed list of words, with a line in each cell.
            text = text.replace('"', "");
        }
        let separator = separator.unwrap_or_else(|| find_separator(&text, is_for_words));
        let (mut kinds, mut table) = ((1..).zip(line_kinds(&text)), Vec::new());
        for row in rows(&text, separator) {
            if table.len() == MAX_ROWS && purpose != Purpose::ServersWords {
                return Err(format!("it has over {MAX_ROWS} rows").into());
            } else if row.cells.len() == MAX_COLUMNS {
                let problem =
                    format!("it has {MAX_COLUMNS} cells or more. Split it into several lines");
                return Err(Remark::from(problem).on_line(row.line));
            }
            let kind = match file.hidden_lines.contains(&row.line) {
                true => RowKind::Hidden,
                false => kinds.find(|kind| kind.0 == row.line).unwrap_or_default().1,
            };
            table.push(Row { kind, ..row });
        }
        line_up_tables(&mut table);
        let width = table.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let has_typed_commas = separator == Comma && has_typed_commas(&text);
        Ok(Self { separator, rows: table, width, has_typed_commas, note: file.note.clone() })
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
    const INDENTS: [&str; 7] = ["  ", ": ", "\t-", "\t*", "\t•", " - ", " * "];
    // Markdown's front matter stands between two rules at the very top.
    let second_rule = lines(text).skip(1).take(20).position(|line| line == "---");
    let front_matter = second_rule.filter(|_| text.starts_with("---")).map_or(0, |it| it + 1);
    let is_table_rule = |line: &str| line.contains('|') && line.contains('-') && is_markup(line);
    let below = lines(text).skip(1).chain([""]);
    lines(text).zip(below).enumerate().map(move |(index, (line, below))| match line {
        _ if index < front_matter || is_markup(line.trim()) => RowKind::Markup,
        _ if line.contains('|') && is_table_rule(below) => RowKind::Headings,
        _ if INDENTS.iter().any(|indent| line.starts_with(indent)) => RowKind::Indented,
        _ => RowKind::Plain,
    })
}

/// Such as `## Verbs`, `|---|---|`, Anki's `#separator:tab` or Excel's `sep=;`. An id may begin with `#` too.
fn is_markup(line: &str) -> bool {
    let is_key = |(key, _): (&str, _)| key.chars().all(|c| c.is_ascii_lowercase() || c == ' ');
    match line.strip_prefix('#').map(|rest| rest.trim_start_matches('#')) {
        Some(rest) if rest.starts_with(' ') => !rest.contains('\t'),
        Some(rest) => rest.split_once(':').is_some_and(is_key),
        None => {
            line.chars().all(|c| "-=*|: ".contains(c))
                || line.starts_with("```")
                || line.starts_with("sep=")
        }
    }
}

/// Each line votes for the first separator that it has.
fn find_separator(text: &str, is_for_words: bool) -> Separator {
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
        return Some(Tab);
    }
    // What a quoted cell holds separates nothing, and neither does what is in brackets.
    let after_quotes = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let line = after_quotes.map_or(line, |(_, rest)| rest);
    let find = |mark| outside_brackets(line).find(|&(_, c)| c == mark).map(|(at, _)| at);
    let (comma, semicolon, bar) = (find(','), find(';'), find('|'));
    let dash = first_dash(line).filter(|_| is_for_words && bar.is_none()).map(|(at, _)| at);
    // A comma with a space after it may be part of a name or a sentence.
    let is_typed = |at: usize| line[at + 1..].starts_with(' ');
    let is_sentence = is_for_words && line.ends_with(['.', '!', '?']);
    let has_other_use = is_sentence || bar.is_some() || semicolon.is_some_and(|at| !is_typed(at));
    let comma = comma.filter(|&at| !(is_typed(at) && has_other_use));
    let marks = [(comma, Comma), (semicolon, Semicolon), (bar, Bar), (dash, Dash)];
    marks.into_iter().filter(|mark| mark.0.is_some()).min_by_key(|mark| mark.0).map(|mark| mark.1)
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
