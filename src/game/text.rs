//! Small helpers for messages: quoting what somebody typed, and writing numbers.

use unicode_normalization::char::is_combining_mark;

const MAX_QUOTED_CHARS: usize = 40;

/// Somebody's text for a message: in quotes, shortened, with control characters spelled out.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    let mut shown = String::new();
    for c in start.chars() {
        if c == '\'' { shown.push(c) } else { push_visibly(&mut shown, c) }
    }
    format!("\"{shown}\"{}", if start.len() < text.len() { "..." } else { "" })
}

/// Adds a character to a message, as an escape such as `\u{202e}` if it could not be seen or would disturb a terminal.
/// A combining mark that has a letter to sit on stays as it is, since words such as `पेड़` are written with them.
pub(crate) fn push_visibly(message: &mut String, c: char) {
    let follows_letter =
        || message.trim_end_matches(is_combining_mark).ends_with(char::is_alphabetic);
    if is_combining_mark(c) && !is_invisible(c) && follows_letter() {
        message.push(c);
    } else {
        message.extend(c.escape_debug());
    }
}

/// Letters and marks that show as nothing: Unicode's default-ignorable ones, and the blanks and
/// fillers of two ancient scripts. They would allow a blank name, or a twin of someone else's.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(
        u32::from(c),
        0x34f | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f | 0x3164 | 0xfe00..=0xfe0f
            | 0xffa0 | 0x13440..=0x13455 | 0x16fe4 | 0xe0100..=0xe01ef
    )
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

    #[test]
    fn combining_marks_are_text_unless_they_could_not_be_seen() {
        for word in ["पेड़", "соба\u{301}ка", "น้ำ", "כֶּלֶב", "l'eau"] {
            assert_eq!(quoted(word), format!("\"{word}\""));
        }
        assert_eq!(quoted("\u{301}a\u{fe0f}"), r#""\u{301}a\u{fe0f}""#);
    }
}
