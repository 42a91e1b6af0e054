//! Zeroing the unused space in the data file's pages, where copies of deleted rows can survive.
//!
//! With `secure_delete`, SQLite zeroes a row that is deleted and a page that is freed. But when it moves
//! rows to a neighbouring page, it leaves their old bytes in the gap in the middle of the page. Such a
//! copy can be anywhere in the file, so every page has to be looked at. The layouts that this file relies
//! on are in <https://www.sqlite.org/fileformat2.html>, and SQLite promises to keep them.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use rusqlite::{Connection, OptionalExtension};

/// Whether pages can be scrubbed in this file, with this build of SQLite.
///
/// A page of rows is recognised by its first byte. Other pages begin with a page number, which could
/// look the same in a file of over 2^25 pages, and so could the extra pages of `auto_vacuum`.
pub(super) fn is_possible(db: &Connection) -> bool {
    let query = "SELECT 1 FROM sqlite_dbpage, pragma_page_count, pragma_auto_vacuum
        WHERE pgno = 1 AND page_count < (1 << 25) AND auto_vacuum = 0";
    db.prepare(query).and_then(|mut query| query.exists([])).unwrap_or(false)
}

/// Returns whether the page had anything to zero, or `None` if the file has no such page.
pub(super) fn scrub(db: &Connection, number: u32) -> rusqlite::Result<Option<bool>> {
    let mut read = db.prepare_cached("SELECT data FROM sqlite_dbpage WHERE pgno = ?")?;
    let Some(mut page) = read.query_row([number], |row| row.get::<_, Vec<u8>>(0)).optional()?
    else {
        return Ok(None);
    };
    let gap = gap_in(&page).and_then(|gap| page.get_mut(gap)).unwrap_or_default();
    if gap.iter().all(|&byte| byte == 0) {
        return Ok(Some(false));
    }
    gap.fill(0);
    db.prepare_cached("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?")?
        .execute((page, number))?;
    Ok(Some(true))
}

/// A page of rows has a header, then two bytes for each row, then the gap, and then the rows.
pub(super) fn gap_in(page: &[u8]) -> Option<Range<usize>> {
    let number_at = |at: usize| usize::from(u16::from_be_bytes([page[at], page[at + 1]]));
    let header = match page.get(..12)?[0] {
        10 | 13 => 8,
        2 | 5 => 12,
        _ => return None,
    };
    let rows_begin = if number_at(5) == 0 { 1 << 16 } else { number_at(5) };
    Some(header + 2 * number_at(3)..rows_begin)
}

/// The numbers of the pages that the latest commit wrote, from a write-ahead log with this many frames.
pub(super) fn pages_of_last_commit(mut log: impl Read + Seek, frames: u64) -> io::Result<Vec<u32>> {
    const LOG_HEADER: u64 = 32;
    const FRAME_HEADER: u64 = 24;
    let mut number_at = |at| {
        let mut bytes = [0; 4];
        log.seek(SeekFrom::Start(at))?;
        log.read_exact(&mut bytes).map(|()| u32::from_be_bytes(bytes))
    };
    let mut pages = Vec::new();
    let page_bytes = if frames > 0 { u64::from(number_at(8)?) } else { 0 };
    for frame in (0..frames).rev() {
        let start = LOG_HEADER + frame * (FRAME_HEADER + page_bytes);
        // A frame has its page's number, and then a number that is 0 unless the frame ends a commit.
        if number_at(start + 4)? != 0 && !pages.is_empty() {
            break;
        }
        pages.push(number_at(start)?);
    }
    Ok(pages)
}
