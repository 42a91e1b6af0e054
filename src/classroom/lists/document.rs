//! A teacher's file as text, whether she saved it as text or as a workbook.

use std::{collections::BTreeSet, path::Path};

use encoding_rs::{Encoding, UTF_8};

use super::remark::{Fix, Remark};
use super::rows::csv_rows;
use super::sheet::inert;
use super::text_file::{Saving, decode};
use super::workbook;

const ENCODING: Fix = Fix {
    terminal: "If letters look wrong, give another with --encoding, such as macintosh or windows-1250",
    console: "If letters look wrong, choose another under “Encoding”",
};

/// How to open the file.
#[derive(Default)]
pub(crate) struct Opening<'a> {
    pub encoding: Option<&'static Encoding>,
    /// By name, or by number counting from 1.
    pub sheet: Option<&'a str>,
    /// The `rwx` program, which unpacks a workbook in a process of its own.
    pub program: Option<&'a Path>,
}

pub(crate) struct Document {
    /// For a workbook, one of its sheets as CSV.
    pub(crate) text: String,
    /// How the text was saved. A workbook was not saved as text.
    saving: Option<Saving>,
    /// The names of a workbook's sheets.
    pub sheets: Vec<String>,
    /// The numbers of the rows that a workbook hides.
    pub hidden_lines: BTreeSet<u64>,
    /// Which encoding or which sheet was taken.
    pub note: Option<Remark>,
}

impl Document {
    pub fn open(bytes: &[u8], opening: &Opening) -> Result<Self, Remark> {
        if workbook::is_container(bytes) {
            return workbook::read(bytes, opening.sheet, opening.program).map(Self::of_sheet);
        }
        let file = decode(bytes, opening.encoding).map_err(|error| match opening.encoding {
            Some(given) => Remark::new(format!("it is not text in {}", given.name()), ENCODING),
            None => error.to_string().into(),
        })?;
        // Many school systems export a web page, and call it `.xls`.
        let has = |tag| file.text.to_ascii_lowercase().contains(tag);
        if file.text.trim_start().starts_with('<') && (has("</table>") || has("</html>")) {
            return Err("it is a web page, whatever its name says. Open it in your spreadsheet, and save it as .xlsx or as CSV".into());
        }
        let encoding = file.saving.encoding;
        let taken = format!("the text was read as {}", encoding.name());
        let note = if encoding == UTF_8 {
            None
        } else if file.saving.has_byte_order_mark() {
            // The mark states the encoding, so there is no other to choose.
            Some(taken.into())
        } else {
            Some(Remark::new(taken, ENCODING))
        };
        Ok(Self {
            text: file.text,
            saving: Some(file.saving),
            sheets: Vec::new(),
            hidden_lines: BTreeSet::new(),
            note,
        })
    }

    pub(super) fn of_sheet(sheet: workbook::Unpacked) -> Self {
        Self {
            note: Some(sheet.note()),
            text: sheet.csv,
            saving: None,
            sheets: sheet.names,
            hidden_lines: sheet.hidden_lines,
        }
    }

    pub fn is_workbook(&self) -> bool {
        self.saving.is_none()
    }

    /// A changed copy of the text, saved as the original was. A workbook's is saved as CSV.
    pub(crate) fn save(&self, text: &str) -> Result<Vec<u8>, Remark> {
        match &self.saving {
            Some(saving) => {
                Ok(saving.save(text).ok_or("its encoding lacks a letter of that heading")?)
            }
            None => as_inert_csv(text).map_err(|error| error.to_string().into()),
        }
    }
}

/// In a workbook, text that begins with `=` is only text. In CSV it would become a formula.
fn as_inert_csv(text: &str) -> std::io::Result<Vec<u8>> {
    let mut bytes = "\u{feff}".as_bytes().to_vec();
    let mut writer = workbook::csv_writer(&mut bytes);
    for (row, _) in csv_rows(text, b',') {
        let cells = (0..row.width).map(|column| row.cell(column));
        writer.write_record(cells.map(|cell| {
            let is_harmless = cell == "-" || cell.parse::<f64>().is_ok();
            if is_harmless { cell.to_owned() } else { inert(cell.to_owned()) }
        }))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}
