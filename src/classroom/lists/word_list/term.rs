//! The term in a cell, less its number, markup, brackets and article.

use unicode_normalization::char::is_combining_mark;

use crate::classroom::lists::rows::without_marker;

/// More words than this are no term.
const MAX_WORDS_IN_A_TERM: usize = 3;

/// What stands before a noun or a verb in a vocabulary list: English, German, French, Spanish,
/// Italian, Portuguese, Dutch, and the Scandinavian languages.
const ARTICLES: &str = "a an the to der die das ein eine sich le la les un une des se el los las \
    una unos unas il lo i gli uno o os as um uma de het een en ett et att";
const ELIDED_ARTICLES: [&str; 6] = ["l'", "l’", "un'", "un’", "s'", "s’"];

pub(super) fn term(cell: &str) -> String {
    let text = without_marker(without_letter(cell)).replace("&nbsp;", " ");
    let text = without_brackets(&text).replace(['*', '_', '`', '~'], "");
    // Slashes around a word give its pronunciation.
    let words = text.split_whitespace().filter(|word| !word.starts_with('/'));
    let text = words.collect::<Vec<_>>().join(" ");
    let text = text.trim_matches(|c| " \"'“”„‘’«».,;:!?¿¡\u{feff}\u{200b}".contains(c));
    without_article(text).into()
}

/// Whether a cell has too many words to be a term.
pub(super) fn is_prose(cell: &str) -> bool {
    cell.contains(' ') && term(cell).split(' ').count() > MAX_WORDS_IN_A_TERM
}

/// One word in any script. A capital after a small letter marks an id, such as `bXqTzLm`.
pub(super) fn is_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    !text.is_empty()
        && text.chars().all(|c| c.is_alphabetic() || is_combining_mark(c))
        && !pairs.any(|(before, after)| before.is_lowercase() && after.is_uppercase())
}

pub(super) fn is_article(word: &str) -> bool {
    ARTICLES.split(' ').any(|article| article.eq_ignore_ascii_case(word))
}

/// Takes out what is in brackets of any kind, and so HTML's tags too. A link keeps its text.
pub(super) fn without_brackets(text: &str) -> String {
    let is_link = text.starts_with("[[") || text.contains("](");
    let mut depth = 0_usize;
    let is_outside = |&c: &char| match c {
        '[' | ']' if is_link => false,
        '(' | '[' | '{' | '<' | '（' => {
            depth += 1;
            false
        }
        ')' | ']' | '}' | '>' | '）' if depth > 0 => {
            depth -= 1;
            false
        }
        _ => depth == 0,
    };
    // A line break in HTML parts two words, as no other tag does.
    text.replace("<br", " <br").replace("</div", " </div").chars().filter(is_outside).collect()
}

/// Without the `a.` or `b)` of a list that is numbered with letters.
fn without_letter(cell: &str) -> &str {
    match cell.as_bytes() {
        [letter, b'.' | b')', b' ', ..] if letter.is_ascii_alphabetic() => &cell[3..],
        _ => cell,
    }
}

/// An article goes only if one word is left. `el/la` counts as an article too.
fn without_article(text: &str) -> &str {
    match text.split_once(' ') {
        Some((first, rest)) if first.split('/').all(is_article) && !rest.contains(' ') => rest,
        _ => ELIDED_ARTICLES.iter().find_map(|article| text.strip_prefix(article)).unwrap_or(text),
    }
}
