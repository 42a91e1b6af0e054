//! Disk space that is set aside, so that a room can be deleted when the disk is full.
//!
//! SQLite has to write in order to delete. So a few MiB of zeros lie in a file beside the data file, and
//! that file is removed when a deletion finds no other space. If the reserve cannot be made, the
//! server runs without one.

use std::fs;
use std::path::{Path, PathBuf};

use fs4::FileExt;

use super::file;

/// Enough to copy a full write-ahead log into the data file, and then to take a step of a wipe.
const MAX_BYTES: u64 = 5 << 20;
/// With less than this free, SQLite may not even be able to open the data file.
const BYTES_TO_OPEN: u64 = 256 << 10;

pub(super) struct Reserve {
    path: PathBuf,
    /// How much this process has set aside.
    bytes: u64,
}

impl Reserve {
    /// Gives up the space that an earlier server set aside, if the disk has no other.
    pub fn beside(data: &Path) -> Self {
        let mut reserve = Self { path: file::beside(data, ".reserve"), bytes: 0 };
        if fs4::available_space(data).is_ok_and(|free| free < BYTES_TO_OPEN) {
            reserve.release();
        }
        reserve
    }

    /// Tops the reserve up. On a disk that is nearly full, it takes only half of the space that is left.
    pub fn fill(&mut self, max_data: u64) {
        let wanted = MAX_BYTES.min(max_data);
        if self.bytes >= wanted {
            return;
        }
        let allocate = || {
            let file = file::private().create(true).open(&self.path)?;
            let held = file.metadata()?.len();
            let bytes = wanted.min((held + fs4::available_space(&self.path)?) / 2).max(held);
            file.allocate(bytes).map(|()| bytes)
        };
        self.bytes = allocate().unwrap_or(self.bytes);
    }

    pub fn release(&mut self) {
        let _ = fs::remove_file(&self.path);
        self.bytes = 0;
    }
}
