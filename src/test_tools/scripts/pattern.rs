//! What an `S:` line matches.

use std::collections::HashMap;

/// Within a word, this stands for any part of it. A bare `*` would not do, since Redis sends those.
const ANY_PART: &str = "{*}";

/// The most comparisons in one search for a way to pair lines with patterns. Only many patterns that overlap
/// and cannot be paired come near it.
const MAX_COMPARISONS: usize = 200_000;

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

/// Gives each line a pattern of its own, if that can be done. Returns the patterns that are left over, and
/// the values with any new ones.
pub(super) fn matches_in_any_order<'a>(
    patterns: &'a [String],
    lines: &[String],
    values: &Values,
) -> Option<(Vec<&'a String>, Values)> {
    // Taking the first pattern that fits is not enough: `JOIN *` could use up the line that `JOIN Ann` needs.
    let mut untried = vec![(Vec::from_iter(patterns), values.clone())];
    let mut comparisons = 0;
    while let Some((open, values)) = untried.pop().filter(|_| comparisons < MAX_COMPARISONS) {
        let Some(line) = lines.get(patterns.len() - open.len()) else {
            return Some((open, values));
        };
        for (index, pattern) in open.iter().enumerate().rev() {
            let (mut rest, mut values) = (open.clone(), values.clone());
            if !open[..index].contains(pattern) && matches(pattern, line, &mut values) {
                rest.remove(index);
                untried.push((rest, values));
            }
        }
        comparisons += open.len();
    }
    None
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
    let choices = expected.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    if choices.is_some_and(|it| it.contains('|') && it.split('|').any(|choice| choice == word)) {
        return true;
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
    fn lines_in_any_order_each_need_a_pattern_of_their_own() {
        let pair = |patterns: &str, lines: &str| {
            let [patterns, lines] =
                [patterns, lines].map(|all| Vec::from_iter(all.split(',').map(String::from)));
            let (open, values) = matches_in_any_order(&patterns, &lines, &Values::new())?;
            Some((open.len(), values.get("$a").cloned().unwrap_or_default()))
        };
        assert_eq!(pair("IN $a,IN Ann", "IN Ann,IN Bo"), Some((0, "Bo".into())));
        assert_eq!(pair("IN $a,IN *,OUT $a", "IN Ann,IN Bo,OUT Bo"), Some((0, "Bo".into())));
        assert_eq!(pair("IN Ann,IN Bo", "IN Bo"), Some((1, String::new())));
        assert_eq!(pair("IN Ann,IN Bo", "IN Bo,IN Bo"), None);
    }

    #[test]
    fn a_part_of_a_word_can_be_left_open() {
        for (pattern, line, is_match) in [
            (":{*}", ":42", true),
            ("a{*}b{*}c ...", "a1b2c d", true),
            ("ab{*}bc", "abc", false),
            ("a{*}b{*}c", "ac", false),
            ("*2", "12", false),
            ("$a $a", "1 $a", false),
            ("{WIN|HINT} ...", "HINT RX", true),
            ("{WIN|HINT}", "LOSE", false),
            ("{a|b} {a}", "{a|b} a", false),
            ("{a|b} a|b", "{a|b} a|b", true),
            ("", "", true),
            ("5", "5 - 3 = 999", true),
        ] {
            assert_eq!(matches(pattern, line, &mut Values::new()), is_match, "{pattern} {line}");
        }
    }
}
