//! Small helpers for messages: quoting what somebody typed, and writing numbers.

const MAX_QUOTED_CHARS: usize = 40;

/// Somebody's text for a message: in quotes, shortened, with control characters spelled out.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// Whether this is one digit or more, and nothing else.
pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1 guess`, `2 guesses`.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `1st`, `2nd`, `11th`.
pub(crate) fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// `first`, `second`, and after `tenth` as `ordinal`.
pub(crate) fn nth(number: usize) -> String {
    let mut words = "first second third fourth fifth sixth seventh eighth ninth tenth".split(' ');
    words.nth(number.wrapping_sub(1)).map_or_else(|| ordinal(number), String::from)
}

/// A half rounds up, as a teacher expects. Formatting alone would round it to the even digit.
pub(crate) fn two_decimals(number: f64) -> String {
    format!("{:.2}", (number * 100.0).round() / 100.0)
}

/// As `two_decimals`, without zeros at the end: `20`, `87.5` or `33.33`.
pub(crate) fn up_to_two_decimals(number: f64) -> String {
    two_decimals(number).trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_disarms_escapes() {
        assert_eq!(quoted("é\x1b[2J\u{202e}"), r#""é\u{1b}[2J\u{202e}""#);
    }
}
