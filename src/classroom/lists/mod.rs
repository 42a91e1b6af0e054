//! Reading the files that teachers bring: class lists and word lists, as text, CSV or a workbook.
//! Where a reader cannot be sure what a file means, it returns a `remark` that says what to choose.
//!
//! - Any file: `document` decodes it into text, through `workbook` if it is one, and `rows` splits that
//!   text into cells.
//! - A class list: `table` finds the row of headings, `columns` finds the names and ids, and `screening`
//!   sets aside the rows that are not students. `headings` has the headings that these recognise.
//! - A word list: `word_list`.
//! - `sheet` goes the other way, and writes CSV that is safe to open in a spreadsheet.

pub(super) mod class_list;
pub(super) mod columns;
mod document;
pub(super) mod headings;
pub(super) mod remark;
pub(super) mod rows;
pub(super) mod screening;
mod sheet;
pub(super) mod table;
pub(crate) mod text_file;
mod word_list;
mod workbook;

pub(crate) use class_list::{ClassList, read_class_list};
pub(crate) use document::{Document, Opening};
pub(crate) use remark::Remark;
pub(crate) use sheet::{Sheet, Text};
pub(crate) use table::{Layout, OddRows, Table};
pub(crate) use word_list::read_word_list;
pub(crate) use workbook::{SUBCOMMAND as UNPACK_WORKBOOK, unpack_standard_input};

#[cfg(test)]
pub(super) mod tests;
