//! What an `S:` line matches.

use std::collections::HashMap;

/// Within a word, this stands for any part of it. A bare `*` would not do, since Redis sends those.
const ANY_PART: &str = "{*}";

/// What each `$name` stands for.
pub(super) type Values = HashMap<String, String>;

/// `$code` is one, and `$5` is not.
pub(super) fn is_variable(word: &str) -> bool {
    word.strip_prefix('$').is_some_and(|name| name.starts_with(char::is_alphabetic))
}

pub(super) fn fill_in(line: &str, values: &Values) -> String {
    let words = line.split(' ').map(|word| values.get(word).map_or(word, String::as_str));
    words.collect::<Vec<_>>().join(" ")
}

/// New variables get their values only if the whole line matches.
pub(super) fn matches(pattern: &str, line: &str, values: &mut Values) -> bool {
    let mut new_values = values.clone();
    let mut words = words(pattern, line);
    let mut expected = pattern.split_whitespace().take_while(|&word| word != "...");
    let is_open_ended = pattern.split_whitespace().any(|word| word == "...");
    let is_match = expected
        .all(|one| words.next().is_some_and(|word| fits(one, word, &mut new_values)))
        && (is_open_ended || words.next().is_none());
    if is_match {
        *values = new_values;
    }
    is_match
}

/// The pattern, with the line's own words in place of those that do not fit.
pub(super) fn mended(pattern: &str, line: &str, values: &mut Values) -> String {
    let mut expected = pattern.split_whitespace().peekable();
    let mut words = words(pattern, line);
    let mut mended = Vec::new();
    while expected.peek() != Some(&"...") {
        let Some(word) = words.next() else { return mended.join(" ") };
        mended
            .push(expected.next().filter(|expected| fits(expected, word, values)).unwrap_or(word));
    }
    mended.extend(expected);
    mended.join(" ")
}

/// The text for people counts only if the pattern has some.
fn words<'a>(pattern: &str, line: &'a str) -> impl Iterator<Item = &'a str> {
    let has_text = pattern.split_whitespace().any(|word| word == "-");
    line.split_whitespace().take_while(move |&word| has_text || word != "-")
}

fn fits(expected: &str, word: &str, values: &mut Values) -> bool {
    if is_variable(expected) {
        return values.entry(expected.into()).or_insert_with(|| word.into()) == word;
    }
    let Some((start, others)) = expected.split_once(ANY_PART) else {
        return expected == "*" || expected == word;
    };
    let (middle, end) = others.rsplit_once(ANY_PART).unwrap_or(("", others));
    let inner = word.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    let past = |rest: Option<_>, part| Some(str::split_once(rest?, part)?.1);
    middle.split(ANY_PART).fold(inner, past).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_a_word_can_be_left_open() {
        for (pattern, line, is_match) in [
            (":{*}", ":42", true),
            ("a{*}b{*}c ...", "a1b2c d", true),
            ("ab{*}bc", "abc", false),
            ("a{*}b{*}c", "ac", false),
            ("*2", "12", false),
            ("$a $a", "1 $a", false),
            ("", "", true),
            ("5", "5 - 3 = 999", true),
        ] {
            assert_eq!(matches(pattern, line, &mut Values::new()), is_match, "{pattern} {line}");
        }
    }
}
