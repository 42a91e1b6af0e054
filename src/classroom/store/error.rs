//! What can go wrong with the data file.

use std::io;

use rusqlite::ErrorCode;

use super::guard::Mishap;
use crate::classroom::room::Contradiction;
use crate::game::protocol::Refusal;

/// As much of a [`StoreError`] as a client may be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StorageFault {
    Full,
    /// Another server has the file.
    InUse,
    /// All groups together have used up their share of the data file, or of memory.
    GroupsFillFile,
    GroupsFillMemory,
    Other,
}

/// What is wrong, as the end of a sentence that names the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("it is not an rwx data file")]
    NotOurs,
    #[error("it is from a newer version of rwx (format {0}). Upgrade rwx")]
    Newer(i64),
    #[error(
        "it is damaged ({0}). Put a backup back with rwx restore, or choose another file with --data"
    )]
    Damaged(String),
    #[error(
        "it is a backup, but the -wal file beside it belongs to the file that was there before. Put the backup in place with rwx restore, or move the -wal file away"
    )]
    ForeignLog,
    #[error("another rwx server is using it. Stop that one, or choose another file with --data")]
    InUse,
    #[error("another program, such as an export, is reading it. Let that finish, and try again")]
    BeingRead,
    #[error("its disk is full, or it has reached --max-data")]
    Full,
    #[error("{0}. Nothing more is stored until the server is restarted")]
    Lost(#[from] Mishap),
    #[error("the server is stopping")]
    Closed,
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                Self::Damaged(error.to_string())
            }
            Some(ErrorCode::DatabaseBusy) => Self::BeingRead,
            _ => Self::Sqlite(error),
        }
    }
}

impl From<Contradiction> for StoreError {
    fn from(error: Contradiction) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl StoreError {
    /// Logs the cause for whoever runs the server, and returns what a client may be told.
    pub fn report(&self, path: &std::path::Path) -> StorageFault {
        tracing::error!(file = %path.display(), error = %self, "storage failed");
        match self {
            Self::Full => StorageFault::Full,
            Self::InUse => StorageFault::InUse,
            _ => StorageFault::Other,
        }
    }
}

impl From<StorageFault> for Refusal {
    fn from(fault: StorageFault) -> Self {
        let (code, text) = match fault {
            StorageFault::Full => {
                ("STORAGE", "That did not count: the disk or data file is full. Try later.")
            }
            StorageFault::InUse => {
                ("STORAGE", "Another rwx server has the data file. Stop it, or use --data")
            }
            StorageFault::GroupsFillFile => {
                ("LIMIT", "Groups have filled their share of the data file. DELETE an old one.")
            }
            StorageFault::GroupsFillMemory => {
                ("LIMIT", "The server has too many groups in use. Try again in a minute.")
            }
            StorageFault::Other => {
                ("STORAGE", "That did not count: the data file failed. The log says why.")
            }
        };
        Self::new(code, text)
    }
}
