//! Class lists in, spreadsheets out.

mod class_list;
mod columns;
mod export;
mod sheet;

pub(crate) use class_list::{ClassList, Layout, read_class_list};
pub(crate) use export::{ExportError, export_guesses, export_results, timestamp};
pub(crate) use sheet::Sheet;

#[cfg(test)]
mod tests;
