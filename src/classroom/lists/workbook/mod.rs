//! One sheet of an .xlsx, .xls or .ods workbook, as CSV for the other readers.
//!
//! Each format has its own ways of making a tiny file unpack to gigabytes, and a failed allocation aborts
//! a Rust program. So a workbook is unpacked by a second `rwx` process, which has limits on its memory
//! and its time. Whatever the file does, it can only end that process.

mod child;
mod hidden;
mod unpacking;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde::{Deserialize, Serialize};

use super::remark::{Fix, Remark};
use crate::game::text::quoted;
pub(crate) use child::{SUBCOMMAND, unpack_standard_input};
#[cfg(test)]
pub(super) use unpacking::unpack;

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// The container of .xls files, and of any workbook that has a password.
const COMPOUND_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";
/// The exit code of a Rust program that has panicked, as the library does on some damaged files.
const PANICKED: i32 = 101;

const UNREADABLE: &str = "it is neither text nor a workbook that rwx can open: it may be damaged, have a password or far too many cells, or be another kind of document. Save the list as .xlsx or as CSV";
const TOO_COSTLY: &str = "it takes too much memory or time to unpack. Copy the list into a new workbook, or save it as CSV";
const SHEET: Fix = Fix {
    terminal: "For another, give --sheet with its name or number",
    console: "For another, use “Sheet”",
};

/// The child prints this, or its reason to refuse the file, as one line of JSON. The CSV follows as it is.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Unpacked {
    #[serde(skip)]
    pub csv: String,
    name: String,
    /// Of all the sheets that could be chosen.
    pub names: Vec<String>,
    pub hidden_lines: BTreeSet<u64>,
}

impl Unpacked {
    /// Says which sheet was read.
    pub fn note(&self) -> Remark {
        let taken = format!("the sheet {} was read", quoted(&self.name));
        match self.names.len() {
            1 => taken.into(),
            _ => Remark::new(format!("{taken}, of {}", listed(&self.names)), SHEET),
        }
    }
}

fn listed(names: &[String]) -> String {
    names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ")
}

pub(super) fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_MAGIC) || bytes.starts_with(COMPOUND_MAGIC)
}

/// Has the `rwx` program read the sheet that is asked for, or else the first that is neither hidden nor empty.
pub(super) fn read(
    bytes: &[u8],
    asked: Option<&str>,
    rwx: Option<&Path>,
) -> Result<Unpacked, Remark> {
    let rwx = rwx.ok_or("this server does not open workbooks. Save the list as CSV")?;
    let output = run_child(rwx, bytes, asked).map_err(|error| {
        format!("rwx cannot start its reader of workbooks ({error}). Start rwx again, or save the list as CSV")
    })?;
    match output.status.code() {
        Some(0) => {}
        Some(PANICKED) => return Err(UNREADABLE.into()),
        _ => return Err(TOO_COSTLY.into()),
    }
    let output = String::from_utf8(output.stdout).or(Err(UNREADABLE))?;
    let (head, csv) = output.split_once('\n').ok_or(UNREADABLE)?;
    let unpacked: Result<Unpacked, String> = serde_json::from_str(head).or(Err(UNREADABLE))?;
    Ok(Unpacked { csv: csv.into(), ..unpacked? })
}

fn run_child(rwx: &Path, bytes: &[u8], asked: Option<&str>) -> io::Result<Output> {
    let mut command = Command::new(rwx);
    command.args([SUBCOMMAND, "--"]).args(asked);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    // The child reads all of this before it writes. If it has ended instead, its exit code says so.
    let _ = child.stdin.take().map(|mut input| input.write_all(bytes));
    child.wait_with_output()
}

pub(super) fn csv_writer<W: Write>(out: W) -> csv::Writer<W> {
    csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).flexible(true).from_writer(out)
}

#[cfg(test)]
mod tests;
