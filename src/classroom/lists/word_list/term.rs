//! The term in a cell, less its number, markup, brackets and article.

use unicode_normalization::char::is_combining_mark;

use crate::classroom::lists::rows::{outside_brackets, without_marker};

/// What stands before a noun or a verb in a vocabulary list: English, German, French, Spanish,
/// Italian, Portuguese, Dutch, the Scandinavian languages and Greek.
const ARTICLES: &str = "a an the to der die das ein eine sich le la les un une des se el los las \
    una unos unas il lo i gli uno o os as um uma de het een en ett et att ο η το οι τα";
const ELIDED_ARTICLES: [&str; 6] = ["l'", "l’", "un'", "un’", "s'", "s’"];
const PUNCTUATION: &str = " \"'“”„‘’«».,;:!?¿¡_~*";

/// A cell as plain text: without HTML, Markdown's emphasis or Anki's sounds.
pub(super) fn without_markup(cell: &str) -> String {
    // A line break in HTML parts two words, as no other tag does.
    let cell = cell.replace("<br", " <br").replace("</div", " </div").replace("&nbsp;", " ");
    let is_tag = |inside: &str| {
        inside.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
            && (!inside.contains(' ') || inside.contains(['=', '/']))
    };
    let text = cut_out(&cut_out(&cell, "<", '>', is_tag), "[sound:", ']', |_| true);
    let text = quick_xml::escape::unescape(&text).unwrap_or(text.as_str().into());
    let text = text.replace("**", "").replace('`', "");
    let words = text.split_whitespace().map(|it| if it == "*" { it } else { it.trim_matches('*') });
    Vec::from_iter(words).join(" ")
}

/// Takes out each piece from `start` to `end` whose inside fits.
fn cut_out(text: &str, start: &str, end: char, fits: fn(&str) -> bool) -> String {
    let mut pieces = text.split(start);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| match piece.split_once(end).filter(|it| fits(it.0)) {
        Some((_, rest)) => text + rest,
        None => text + start + piece,
    })
}

/// The term as the teacher wrote it, without markup, and without the number, letter or bullet before it.
pub(super) fn as_written(cell: &str) -> String {
    // This is a short cut for a server's list, which may have a million plain words.
    if is_word(cell) {
        return cell.into();
    }
    let cell = match cell.as_bytes() {
        [letter, b'.' | b')', b' ', ..] if letter.is_ascii_alphabetic() => &cell[3..],
        _ => without_marker(cell),
    };
    let is_link = cell.starts_with("[[") || cell.contains("](");
    let text = without_markup(cell).replace(|c| is_link && "[]".contains(c), "");
    text.trim_matches(|c| PUNCTUATION.contains(c)).into()
}

/// The term without what is in brackets, or between slashes as a pronunciation is, and without an `l'`.
pub(super) fn without_asides(written: &str) -> String {
    if is_word(written) {
        return written.into();
    }
    let text = String::from_iter(outside_brackets(written).map(|(_, c)| c));
    let text = Vec::from_iter(text.split_whitespace().filter(|it| !it.starts_with('/'))).join(" ");
    let text = text.trim_matches(|c| PUNCTUATION.contains(c));
    ELIDED_ARTICLES.iter().find_map(|article| text.strip_prefix(article)).unwrap_or(text).into()
}

/// For `la nube` this gives `nube`.
pub(super) fn after_article(term: &str) -> Option<&str> {
    let (first, rest) = term.split_once(' ')?;
    (is_article(first) && !rest.contains(' ')).then_some(rest)
}

/// `el/la` counts as an article too.
pub(super) fn is_article(word: &str) -> bool {
    word.to_lowercase().split('/').all(|part| ARTICLES.split(' ').any(|article| article == part))
}

/// The term without anything that could be an article. It is for judging a layout, and not for play.
pub(super) fn bare_term(cell: &str) -> String {
    let term = without_asides(&as_written(cell));
    after_article(&term).unwrap_or(&term).into()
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
