//! The term in a cell, less its number, markup, brackets and article. Also a meaning, less its markup.

use unicode_normalization::char::is_combining_mark;

use crate::classroom::lists::rows::without_marker;
use crate::classroom::room::is_safe_text;

/// What stands before a noun or a verb in a vocabulary list, for each of English, German, French, Spanish,
/// Italian, Portuguese, Dutch, the Scandinavian languages and Greek.
const ARTICLES: [&str; 9] = [
    "a an the to",
    "der die das ein eine sich",
    "le la les un une des se",
    "el la los las un una unos unas",
    "il lo la i gli le un uno una",
    "o a os as um uma",
    "de het een",
    "en ett et ei att at å",
    "ο η το οι τα",
];
const ELIDED_ARTICLES: [&str; 6] = ["l'", "l’", "un'", "un’", "s'", "s’"];
const PUNCTUATION: &str = " \"'“”„‘’«».,;:!?¿¡";

/// A cell as a reader sees it: without HTML, Markdown's emphasis or Anki's sounds.
pub(super) fn without_markup(cell: &str) -> String {
    let mut text = String::new();
    let mut rest = cell;
    while let Some(c) = rest.chars().next() {
        let is_tag =
            c == '<' && rest[1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        let closer = if is_tag { Some('>') } else { rest.starts_with("[sound:").then_some(']') };
        // No tag is longer than this, and without a limit a cell full of `<a` would take quadratic time.
        let end =
            closer.and_then(|closer| rest.char_indices().take(500).find(|&(_, c)| c == closer));
        match end {
            // A line break in HTML parts two words, as no other tag does.
            Some(_) if rest.starts_with("<br") || rest.starts_with("</div") => text.push(' '),
            None if !"*`".contains(c) => text.push(c),
            _ => {}
        }
        rest = &rest[end.map_or(c.len_utf8(), |(at, _)| at + 1)..];
    }
    let text = text.replace("&nbsp;", " ");
    let text = quick_xml::escape::unescape(&text).unwrap_or(text.as_str().into());
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// A meaning that is safe to show.
pub(super) fn meaning(cell: &str) -> String {
    without_markup(cell)
        .replace(|c: char| !is_safe_text(c.encode_utf8(&mut [0; 4])), "")
        .trim()
        .into()
}

/// The term as the teacher wrote it, without markup, and without the number, letter or bullet before it.
pub(super) fn as_written(cell: &str) -> String {
    let cell = match cell.as_bytes() {
        [letter, b'.' | b')', b' ', ..] if letter.is_ascii_alphabetic() => &cell[3..],
        _ => without_marker(cell),
    };
    without_markup(cell).trim_matches(|c| PUNCTUATION.contains(c) || "_~".contains(c)).into()
}

/// The term without what is in brackets, or between slashes as a pronunciation is. A link keeps its text.
pub(super) fn without_asides(text: &str) -> String {
    let is_link = text.starts_with("[[") || text.contains("](");
    let mut depth = 0_usize;
    let is_outside = |&c: &char| {
        let was_outside = depth == 0;
        match c {
            '[' | ']' if is_link => return false,
            '(' | '[' | '{' | '（' => depth += 1,
            ')' | ']' | '}' | '）' => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside && depth == 0
    };
    let text: String = text.chars().filter(is_outside).collect();
    let words = Vec::from_iter(text.split_whitespace().filter(|word| !word.starts_with('/')));
    let text = words.join(" ");
    let text = text.trim_matches(|c| PUNCTUATION.contains(c));
    ELIDED_ARTICLES.iter().find_map(|article| text.strip_prefix(article)).unwrap_or(text).into()
}

/// For `la nube` this gives `nube`, with the languages that have that article. `el/la` counts as an article too.
pub(super) fn split_article(term: &str) -> Option<(&str, Vec<usize>)> {
    let (first, rest) = term.split_once(' ').filter(|(_, rest)| !rest.contains(' '))?;
    Some((rest, languages_with_article(first))).filter(|(_, languages)| !languages.is_empty())
}

pub(super) fn languages_with_article(word: &str) -> Vec<usize> {
    let word = word.to_lowercase();
    let has_it = |&language: &usize| {
        word.split('/').all(|part| ARTICLES[language].split(' ').any(|it| it == part))
    };
    (0..ARTICLES.len()).filter(has_it).collect()
}

/// The term without anything that could be an article. It is for judging a layout, and not for play.
pub(super) fn bare_term(cell: &str) -> String {
    let term = without_asides(&as_written(cell));
    split_article(&term).map_or(term.as_str(), |(noun, _)| noun).into()
}

/// Whether a cell has too many words to be a term.
pub(super) fn is_prose(cell: &str) -> bool {
    cell.contains(' ') && bare_term(cell).split(' ').count() > 3
}

/// One word in any script. A capital after a small letter marks an id, such as `bXqTzLm`.
pub(super) fn is_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    !text.is_empty()
        && text.chars().all(|c| c.is_alphabetic() || is_combining_mark(c))
        && !pairs.any(|(before, after)| before.is_lowercase() && after.is_uppercase())
}
