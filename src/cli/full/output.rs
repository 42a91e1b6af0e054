//! Where CSV goes: to standard output, or to a new file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cli::Failure;

#[derive(clap::Args)]
pub(super) struct Output {
    /// Write to this file, which must not exist yet [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn write_with<T>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        match &self.output {
            Some(path) => write_new_file(path, write),
            None => write(&mut io::stdout().lock()),
        }
    }
}

/// A file that got nothing is removed again, so that it does not stand in the way of the next try.
pub(super) fn write_new_file<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let mut options = File::options();
    // These files hold tokens and grades.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file =
        options.write(true).create_new(true).open(path).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                format!("{} exists already. Choose another name", path.display())
            }
            _ => format!("cannot write {}: {error}", path.display()),
        })?;
    let result = write(&mut file);
    if result.is_err() && file.metadata().is_ok_and(|file| file.len() == 0) {
        drop(file);
        let _ = fs::remove_file(path);
    }
    result
}
