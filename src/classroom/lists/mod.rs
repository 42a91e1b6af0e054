//! Reading the files that teachers bring: class lists, gradebooks and word lists, as text, CSV or a workbook.
//!
//! 1. `document` decodes a file into text, through `workbook` if it is one.
//! 2. `table` finds the separator, and has `rows` split the text there. That happens once, for any kind of file.
//! 3. A `reading` of the table says which row has the headings, which columns hold what, and which rows are left
//!    out and why. `class_list` and `word_list` propose one, with the words in `headings`. The teacher's
//!    `choices` override them. Where the evidence is thin, they return a `remark` that says what to choose.
//!
//! `sheet` goes the other way, and writes CSV that is safe to open in a spreadsheet.

mod choices;
pub(super) mod class_list;
mod document;
pub(super) mod headings;
pub(super) mod reading;
pub(super) mod remark;
pub(super) mod rows;
mod sheet;
pub(super) mod table;
pub(crate) mod text_file;
mod word_list;
mod workbook;

pub(crate) use choices::{Choices, Lines, OddRows};
pub(crate) use class_list::{ListedStudent, read_class_list};
pub(crate) use document::{Document, Opening};
pub(crate) use reading::Reading;
pub(crate) use remark::Remark;
pub(crate) use rows::Separator;
pub(crate) use sheet::{Sheet, Text};
pub(crate) use table::{Purpose, Table};
pub(crate) use word_list::read_word_list;
pub(crate) use workbook::{SUBCOMMAND as UNPACK_WORKBOOK, unpack_standard_input};

#[cfg(test)]
mod accounting_tests;
#[cfg(test)]
pub(super) mod tests;
