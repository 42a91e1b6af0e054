//! Noticing that somebody has moved, deleted or replaced the data file under a running server.
//!
//! SQLite does not notice. It goes on writing to the file that it has open, and reports success,
//! although a restart would find something else at that path.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::file::beside;

/// SQLite's header, which differs between a file in use and any backup.
const HEADER_BYTES: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Mishap {
    #[error("it was moved, deleted or replaced while in use")]
    Gone,
    #[error("its -wal file was moved or deleted while in use")]
    LogGone,
    #[error("another program wrote over it while in use")]
    Overwritten,
}

pub(super) struct Guard {
    path: PathBuf,
    /// This stays open as long as SQLite has the file. On Unix, closing any descriptor for a file
    /// drops all of the process's locks on it.
    file: File,
    log_path: PathBuf,
    log: Option<Metadata>,
    /// The file as our own last write left it.
    size_and_header: (u64, Vec<u8>),
}

impl Guard {
    /// The write-ahead log must exist already.
    pub fn new(path: &Path) -> io::Result<Self> {
        let log_path = beside(&fs::canonicalize(path)?, "-wal");
        let mut guard = Self {
            path: std::path::absolute(path)?,
            file: File::open(path)?,
            log: fs::metadata(&log_path).ok(),
            log_path,
            size_and_header: Default::default(),
        };
        guard.note_own_write();
        Ok(guard)
    }

    pub fn check(&mut self) -> Result<(), Mishap> {
        let is_at = |path: &Path, ours: &Metadata| {
            fs::metadata(path).is_ok_and(|there| is_same_file(&there, ours))
        };
        if self.file.metadata().is_ok_and(|ours| !is_at(&self.path, &ours)) {
            return Err(Mishap::Gone);
        }
        if self.log.as_ref().is_some_and(|ours| !is_at(&self.log_path, ours)) {
            return Err(Mishap::LogGone);
        }
        // The file's time is no guide, because `touch` and backup programs change it harmlessly.
        let before = self.size_and_header.clone();
        self.note_own_write();
        if self.size_and_header == before { Ok(()) } else { Err(Mishap::Overwritten) }
    }

    /// Takes the file as it is now for the way that it should be.
    pub fn note_own_write(&mut self) {
        let Ok(metadata) = self.file.metadata() else { return };
        let (mut file, mut header) = (&self.file, Vec::new());
        if file.rewind().and_then(|()| file.take(HEADER_BYTES).read_to_end(&mut header)).is_ok() {
            self.size_and_header = (metadata.len(), header);
        }
    }
}

#[cfg(unix)]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

/// Windows does not let anyone move or delete a file that SQLite has open.
#[cfg(not(unix))]
fn is_same_file(_: &Metadata, _: &Metadata) -> bool {
    true
}
