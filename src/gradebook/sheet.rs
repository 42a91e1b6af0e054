//! CSV that a spreadsheet shows as it was meant.

use std::{fmt::Display, io};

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

/// Puts an apostrophe before whatever a spreadsheet would run as a formula or spoil as a number.
fn inert(cell: String) -> String {
    let is_formula = |text: &str| text.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
    let is_fragile_number = cell.bytes().all(|byte| byte.is_ascii_digit())
        && (cell.len() > MAX_SAFE_DIGITS || cell.len() > 1 && cell.starts_with('0'));
    if is_fragile_number {
        return format!("'{cell}");
    }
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
        let cells = ["=1+1", "+1", "-x", "@a", "a; =b", "012", "123456789012"];
        let expected = ["'=1+1", "'+1", "'-x", "'@a", "a;' =b", "'012", "'123456789012"];
        assert_eq!(cells.map(|cell| inert(cell.into())), expected);
        for plain in ["", "0", "0.00", "123", "Jean-Luc", "Zoë"] {
            assert_eq!(inert(plain.into()), plain);
        }
    }
}
