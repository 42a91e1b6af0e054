//! Putting a backup in the data file's place.
//!
//! A plain copy does not do this safely. After a crash the old file's write-ahead log is still
//! there, and SQLite replays any log that lies beside a file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::file::{self, Lock, beside};
use super::{Reader, StoreError};
use crate::clock::Millis;

/// Returns where the file that was there before is kept, if there was one.
pub(crate) fn restore(
    backup: &Reader,
    data: &Path,
    now: Millis,
) -> Result<Option<PathBuf>, StoreError> {
    fs::create_dir_all(std::path::absolute(data)?.parent().unwrap_or(data))?;
    let is_new = file::create_if_missing(data)?;
    let data = fs::canonicalize(data)?;
    if !data.is_file() {
        return Err(StoreError::NotOurs);
    }
    let (mut lock, folder) = (Lock::take(&data)?, data.parent().unwrap_or(&data));
    let kept = file::set_aside(&data, "replaced", now);
    if kept.exists() {
        return Err(io::Error::other("it was restored a moment ago. Try again").into());
    }

    // The copy is finished under another name first, so that a failure changes nothing.
    let copy = file::set_aside(&data, "restoring", now);
    backup.back_up(&copy)?;
    // Root may be doing this for a service, which must be able to open what it finds.
    for made in [&copy, &beside(&data, ".lock")] {
        file::give_to_owner_of(if is_new { folder } else { &data }, made);
    }
    lock.seal(false);
    for suffix in ["-wal", "-shm", ""] {
        match fs::rename(beside(&data, suffix), beside(&kept, suffix)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
    }
    fs::rename(&copy, &data)?;
    if is_new {
        fs::remove_file(&kept)?;
    }
    // This makes the new names durable. Windows cannot open a folder, and has no need to.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok((!is_new).then_some(kept))
}
