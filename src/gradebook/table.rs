//! A list as rows of cells, and what the teacher has said about them.

/// What the teacher has said about the file.
#[derive(Default)]
pub(crate) struct Layout<'a> {
    pub name_columns: &'a [String],
    pub id_column: Option<&'a str>,
    /// 0 for a file without headings.
    pub header_line: Option<u64>,
    pub whole_lines: bool,
}

/// A row that is not empty, without the empty cells at its end.
pub(super) struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}
