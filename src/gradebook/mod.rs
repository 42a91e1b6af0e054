//! Lists in, spreadsheets out. Where a reader is not sure, it says so or asks, with a `remark`.
//!
//! - Any file: `document` makes text of it, with `workbook` if need be, and `rows` splits that into cells.
//! - A class: `table` finds the headings, `columns` chooses by them, and `screening` sets aside the
//!   rows that are not students. The words that these know are in `headings`.
//! - Against a room: `matching` finds who each row means, for `seating` a list and for `filling` a
//!   gradebook. `target` chooses the column to fill, and `splice` writes it.
//! - Homework: `submissions` reads the marks of `rwx check --each`, for filling too.
//! - Words: `word_list`.
//! - Out: `export` and `grades`, written as a `sheet`. `games` and the export of guesses `replay` the record.
//! - About a mark: `explanation` says how it was worked out, and `copying` whether it looks like the coach's.

mod class_list;
mod columns;
mod copying;
mod document;
mod explanation;
mod export;
mod filling;
mod games;
mod grades;
mod headings;
mod matching;
mod numbers;
mod remark;
mod replay;
mod results;
mod rows;
mod screening;
mod seating;
mod sheet;
mod splice;
mod submissions;
mod table;
mod target;
mod word_list;
mod workbook;

pub(crate) use class_list::{ClassList, read_class_list};
pub(crate) use copying::{CoachGames, Likeness};
pub(crate) use document::{Document, Opening};
pub(crate) use explanation::explain_mark;
pub(crate) use export::{ExportError, export_guesses, export_results, identity};
pub(crate) use filling::{Cell, Filled, Gradebook, Mark, Wish};
pub(crate) use games::{games_of, hardest_words};
pub(crate) use grades::Grades;
pub(crate) use remark::Remark;
pub(crate) use results::bring_up_to_date;
pub(crate) use seating::{KnownSeat, Place, Step, plan_seating};
pub(crate) use sheet::{Sheet, Text};
pub(crate) use submissions::read_marks;
pub(crate) use table::{Layout, OddRows, Table};
pub(crate) use word_list::read_word_list;
pub(crate) use workbook::{SUBCOMMAND as UNPACK_WORKBOOK, unpack_standard_input};

#[cfg(test)]
mod tests;
