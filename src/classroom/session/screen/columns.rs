//! Fitting text into a terminal's columns, where some letters take two and a colour code takes none.

use textwrap::core::display_width;
use unicode_width::UnicodeWidthStr;

use crate::game::protocol::layout::WIDTH;

/// Text that has no colour codes, cut to this width. A `~` shows that something is missing.
pub(super) fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let ends = text.char_indices().map(|(end, _)| end);
    let end = ends.take_while(|&end| text[..end].width() < width).last().unwrap_or(0);
    format!("{}~", &text[..end])
}

pub(super) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}

/// One line, with `right` at its right edge. `left` has no colour codes, and is cut if need be.
pub(super) fn spread(left: &str, right: &str, paint_left: impl Fn(&str) -> String) -> String {
    let width = WIDTH.saturating_sub(display_width(right));
    padded(&paint_left(&cut(left, width.saturating_sub(2))), width) + right
}

/// Cells in columns of this width, filled from top to bottom, with this many in a column.
pub(super) fn in_columns(cells: &[String], height: usize, width: usize) -> Vec<String> {
    let line = |first| {
        let row = cells.iter().skip(first).step_by(height).map(|cell| padded(cell, width));
        row.collect::<String>().trim_end().to_owned()
    };
    (0..height.min(cells.len())).map(line).collect()
}

/// As many cells as there is space for. If that is not all of them, the last says how many more there are.
pub(super) fn at_most(
    cells: impl Iterator<Item = String>,
    count: usize,
    space: usize,
) -> Vec<String> {
    let shown = if count > space { space.saturating_sub(1) } else { count };
    cells
        .take(shown)
        .chain((shown < count).then(|| format!("and {} more", count - shown)))
        .collect()
}
