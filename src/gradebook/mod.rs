//! Class lists in, spreadsheets out.

mod class_list;
mod columns;
mod export;
mod results;
mod sheet;
mod table;

pub(crate) use class_list::{ClassList, read_class_list};
pub(crate) use export::{ExportError, export_guesses, export_results};
pub(crate) use results::load_results;
pub(crate) use sheet::Sheet;
pub(crate) use table::Layout;

#[cfg(test)]
mod tests;
