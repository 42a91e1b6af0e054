//! Noticing that somebody has moved, deleted or replaced the data file under a running server.
//!
//! SQLite does not notice. It goes on writing to the file that it has open, and reports success,
//! although a restart would find something else at that path.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Connection;

use super::file::{beside, has_no_log};

/// SQLite's header, which differs between a file in use and any backup.
const HEADER_BYTES: u64 = 100;
/// A checkpoint that is under way has changed the file, and says so only when it is done.
const CHECKPOINT_WAITS: usize = 100;
const CHECKPOINT_WAIT: Duration = Duration::from_millis(20);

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
    /// How far the log had been copied into the file by then.
    checkpoint: Option<[i64; 2]>,
}

impl Guard {
    /// The write-ahead log must exist already.
    pub fn new(path: &Path, db: &Connection) -> io::Result<Self> {
        let log_path = beside(&dunce::canonicalize(path)?, "-wal");
        let mut guard = Self {
            path: std::path::absolute(path)?,
            file: File::open(path)?,
            log: fs::metadata(&log_path).ok(),
            log_path,
            size_and_header: Default::default(),
            checkpoint: None,
        };
        guard.note_own_write(db);
        Ok(guard)
    }

    pub fn check(&mut self, db: &Connection) -> Result<(), Mishap> {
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
        if self.look().is_none_or(|now| now == self.size_and_header) {
            return Ok(());
        }
        // Backup tools ask SQLite to copy the log into the file. That changes it too, and loses nothing.
        for _ in 0..CHECKPOINT_WAITS {
            if self.look().is_some_and(|(_, header)| header.is_empty() || has_no_log(&header)) {
                break;
            }
            if checkpoint(db).is_some_and(|now| Some(now) != self.checkpoint) {
                self.note_own_write(db);
                return Ok(());
            }
            std::thread::sleep(CHECKPOINT_WAIT);
        }
        Err(Mishap::Overwritten)
    }

    /// Takes the file as it is now for the way that it should be.
    pub fn note_own_write(&mut self, db: &Connection) {
        // In this order, a checkpoint that ends between the two still counts as a later one.
        self.checkpoint = checkpoint(db);
        if let Some(now) = self.look() {
            self.size_and_header = now;
        }
    }

    /// Where the write-ahead log is, and how many frames it had after our last write.
    pub fn log(&self) -> (&Path, Option<u64>) {
        (&self.log_path, self.checkpoint.and_then(|[frames, _]| frames.try_into().ok()))
    }

    fn look(&self) -> Option<(u64, Vec<u8>)> {
        let mut file = &self.file;
        let mut header = Vec::new();
        file.rewind().and_then(|()| file.take(HEADER_BYTES).read_to_end(&mut header)).ok()?;
        Some((file.metadata().ok()?.len(), header))
    }
}

/// How many pages the log has, and how many of them are in the file. `NOOP` only asks.
fn checkpoint(db: &Connection) -> Option<[i64; 2]> {
    db.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| Ok([row.get(1)?, row.get(2)?])).ok()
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
