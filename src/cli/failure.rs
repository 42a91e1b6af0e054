//! Telling a person what went wrong.

use std::io::{self, Write};

/// What went wrong, as one line for a person.
pub(super) type Failure = Box<dyn std::error::Error>;

/// Not `eprintln!`, which panics when standard error is closed.
pub(super) fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "rwx: {message}");
}
