//! CSV that a spreadsheet shows as it was meant.

use std::fmt::{self, Display};
use std::io;

use crate::game::text::is_digits;

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet rounds longer numbers, or shows them as powers of ten.
const MAX_SAFE_DIGITS: usize = 11;

pub(crate) struct Sheet<'a>(csv::Writer<&'a mut dyn io::Write>);

impl<'a> Sheet<'a> {
    pub fn begin(out: &'a mut dyn io::Write, headings: &[&str]) -> io::Result<Self> {
        // Without a byte-order mark, Excel garbles every accent.
        out.write_all("\u{feff}".as_bytes())?;
        let mut writer =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
        writer.write_record(headings).map_err(into_io)?;
        Ok(Self(writer))
    }

    pub fn row(&mut self, cells: &[&dyn Display]) -> io::Result<()> {
        self.0.write_record(cells.iter().map(|cell| inert(cell.to_string()))).map_err(into_io)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// A cell that must stay as it is written, even if it looks like a number or a date.
pub(crate) struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = self.0;
        let is_safe_number = is_digits(text)
            && text.len() <= MAX_SAFE_DIGITS
            && (text == "0" || !text.starts_with('0'));
        let is_number = text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && text.trim_end_matches('%').replace(',', ".").parse::<f64>().is_ok();
        let parts: Vec<_> = text.split(['-', '/', '.', ':']).collect();
        let is_date = (2..=3).contains(&parts.len())
            && parts.iter().all(|part| is_digits(part) && matches!(part.len(), 1 | 2 | 4));
        write!(f, "{}{text}", if is_number && !is_safe_number || is_date { "'" } else { "" })
    }
}

/// Puts an apostrophe before whatever a spreadsheet would run as a formula.
pub(super) fn inert(cell: String) -> String {
    let is_formula = |text: &str| text.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
    // In many countries Excel splits at semicolons, so what follows one can begin a cell too.
    let parts =
        cell.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.into() });
    parts.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_and_fragile_numbers_become_text() {
        let saved = |cell| inert(Text(cell).to_string());
        for cell in [
            "=1+1",
            "+1",
            "-x",
            "@a",
            "012",
            "123456789012",
            "21E045",
            "2024.10",
            "1,50",
            "3-4",
            "2024/10/01",
            "5%",
        ] {
            assert_eq!(saved(cell), format!("'{cell}"));
        }
        assert_eq!(saved("a; =b"), "a;' =b");
        for plain in ["", "0", "123", "Jean-Luc", "Zoë", "Nan", "12-345", "21F045"] {
            assert_eq!(saved(plain), plain);
        }
        assert_eq!(inert("9000.00".into()), "9000.00");
    }
}
