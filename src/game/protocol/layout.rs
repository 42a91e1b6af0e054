//! The shapes that replies share: lists, tables, and fields that may be unknown.

use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthStr;

/// Terminals break a longer line in the middle of a word.
pub(crate) const WIDTH: usize = 79;

/// One line of a reply, in its two parts. In `OK START 3 - Round 3 is on.`, programs read the fields
/// `OK START 3`, and the rest is text for people. `PRETTY` shows only the second part.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReplyLine {
    fields: String,
    text: String,
    /// What `PRETTY` shows if the line has no text, such as `Done.` for `OK LOCK`. With `None` it shows the fields.
    stand_in: Option<String>,
}

impl ReplyLine {
    pub fn new(fields: impl Into<String>) -> Self {
        Self { fields: fields.into(), text: String::new(), stand_in: None }
    }

    /// A line that begins with `OK`, and has these fields after it.
    pub fn ok(fields: impl Display) -> Self {
        Self::new(format!("OK {fields}")).shown_as("Done.")
    }

    pub fn shown_as(self, stand_in: impl Into<String>) -> Self {
        Self { stand_in: Some(stand_in.into()), ..self }
    }

    pub fn saying(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Takes the first of these texts with which the line fits a terminal, or else the last.
    pub fn saying_what_fits(self, texts: &[impl AsRef<str>]) -> Self {
        let mut texts = texts.iter().map(AsRef::as_ref);
        let columns_used = self.fields.width() + " - ".len();
        let fitting = texts.clone().find(|text| columns_used + text.width() <= WIDTH);
        self.saying(fitting.or(texts.next_back()).unwrap_or_default())
    }

    /// What `PRETTY` shows in place of the line.
    pub fn for_people(self) -> String {
        if self.text.is_empty() { self.stand_in.unwrap_or(self.fields) } else { self.text }
    }
}

impl Display for ReplyLine {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let dash = if self.text.is_empty() { "" } else { " - " };
        write!(f, "{}{dash}{}", self.fields, self.text)
    }
}

pub(crate) fn list(f: &mut Formatter, name: &str, rows: &[impl Display]) -> fmt::Result {
    write!(f, "LIST {name} {}", rows.len())?;
    write_rows(f, rows)
}

/// What follows a list's first line.
pub(crate) fn write_rows(f: &mut Formatter, rows: &[impl Display]) -> fmt::Result {
    rows.iter().try_for_each(|row| write!(f, "\r\n{row}"))
}

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Rows that line up in a terminal, where some letters take two columns and some none.
pub(crate) fn table<const N: usize>(cells: &[[String; N]], aligns: [Align; N]) -> Vec<String> {
    let widths: [usize; N] = std::array::from_fn(|column| {
        cells.iter().map(|row| row[column].width()).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let mut line = String::new();
        for ((cell, width), align) in row.iter().zip(widths).zip(aligns) {
            let gap = " ".repeat(width - cell.width());
            line.extend(match align {
                Align::Left => [cell, &gap, "  "],
                Align::Right => [&gap, cell, "  "],
            });
        }
        line.trim_end().to_owned()
    };
    cells.iter().map(line).collect()
}

/// A value, or `?` for one that is unknown or withheld.
pub(crate) struct Field<T>(pub Option<T>);

impl<T: Display> Display for Field<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("?"),
        }
    }
}

/// A field that is `YES` or `NO`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct YesNo(pub bool);

impl Display for YesNo {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(if self.0 { "YES" } else { "NO" })
    }
}

/// Somebody's text as one field of a reply. Spaces and `%` are percent-encoded, so `Week 3` becomes
/// `Week%203`.
pub(crate) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        // A field that is just `-` would begin the text for people, and `?` would mean "unknown".
        let is_reserved = matches!(self.0, "-" | "?");
        self.0.chars().try_for_each(|c| match is_reserved || c == '%' || c.is_whitespace() {
            true => {
                c.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| write!(f, "%{byte:02X}"))
            }
            false => write!(f, "{c}"),
        })
    }
}

/// A length of time in its two largest units, such as `2h 5m`.
pub(crate) fn time_left(seconds: u32) -> String {
    let minutes = seconds / 60;
    let hours = seconds / 3600;
    let parts = [(hours / 24, "d"), (hours % 24, "h"), (minutes % 60, "m"), (seconds % 60, "s")];
    let shown = parts.iter().skip_while(|part| part.0 == 0).take(2).filter(|part| part.0 > 0);
    shown.map(|(count, unit)| format!("{count}{unit}")).collect::<Vec<_>>().join(" ")
}
