//! A copy of one submission, so that running it changes neither the original nor anyone else's.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::test_tools::check::StudentWork;
use crate::test_tools::check::work::is_hidden;

pub(super) const SUBMISSION: &str = "{submission}";
const MAX_FILES: usize = 5000;
const MAX_BYTES: u64 = 100 << 20;

/// Dropping this deletes the copy.
pub(super) struct Scratch {
    /// Where the program runs: in the submission if that is a folder, and otherwise beside it.
    pub folder: PathBuf,
    copy: PathBuf,
    _root: TempDir,
}

impl Scratch {
    pub fn copy(submission: &Path, user: Option<u32>) -> io::Result<Self> {
        let root = TempDir::new()?;
        give_to(user, root.path())?;
        // The path may stand in a shell command, where a space or a quote would break it.
        let name = submission.file_name().unwrap_or_default().to_string_lossy();
        let copy = root.path().join(name.replace(|c: char| !c.is_alphanumeric() && c != '.', "_"));

        let entries = WalkDir::new(submission).into_iter();
        let entries = entries.filter_entry(|entry| !is_hidden(entry.path()));
        let mut bytes = 0;
        for (count, entry) in entries.enumerate() {
            let entry = entry?;
            bytes += entry.metadata()?.len();
            if count >= MAX_FILES || bytes > MAX_BYTES {
                let limit = format!("it has over {MAX_FILES} files or {} MiB", MAX_BYTES >> 20);
                return Err(io::Error::other(limit));
            }
            let mut path = copy.clone();
            path.extend(entry.path().components().skip(submission.components().count()));
            if entry.file_type().is_dir() {
                fs::create_dir(&path)?;
            } else if entry.file_type().is_file() {
                fs::copy(entry.path(), &path)?;
            } else {
                // A link could lead to a classmate's work.
                continue;
            }
            give_to(user, &path)?;
        }
        let folder = if copy.is_dir() { copy.clone() } else { root.path().into() };
        Ok(Self { folder, copy, _root: root })
    }

    pub fn work(&self, work: &StudentWork) -> StudentWork {
        let mut work = work.clone();
        for word in work.words_mut() {
            if word.contains(SUBMISSION) {
                *word = word.replace(SUBMISSION, &self.copy.to_string_lossy());
            } else if let Ok(path) = std::path::absolute(&*word)
                && path.is_file()
            {
                // The instructor's own file has to be found from the new folder too.
                *word = path.to_string_lossy().into();
            }
        }
        work
    }
}

#[cfg(unix)]
fn give_to(user: Option<u32>, path: &Path) -> io::Result<()> {
    std::os::unix::fs::chown(path, user, user)
}

#[cfg(not(unix))]
fn give_to(_: Option<u32>, _: &Path) -> io::Result<()> {
    Ok(())
}
