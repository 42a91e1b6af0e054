//! The process that unpacks a workbook. It sets its own limits, in ways that work on every system.

use std::io::{self, Read, Write};
use std::{process, thread, time::Duration};

use super::unpacking::{mibs, unpack};

pub(crate) const SUBCOMMAND: &str = "unpack-workbook";
const MAX_MEMORY: usize = 128 << 20;
const TIME_FOR_A_MIB: Duration = Duration::from_millis(1500);

/// After `limit_memory`, an allocation beyond that many bytes in all has to abort the process.
pub(crate) fn unpack_standard_input(
    sheet: Option<&str>,
    limit_memory: fn(usize),
) -> io::Result<()> {
    // An abort would otherwise save the teacher's file in a core dump.
    #[cfg(unix)]
    rlimit::Resource::CORE.set(0, 0)?;
    limit_memory(MAX_MEMORY);
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let time = TIME_FOR_A_MIB * mibs(&bytes) as u32;
    thread::spawn(move || {
        thread::sleep(time);
        process::exit(1)
    });

    let outcome = unpack(&bytes, sheet);
    let csv = outcome.as_ref().map_or("", |unpacked| &unpacked.csv);
    let mut out = io::stdout().lock();
    write!(out, "{}\n{csv}", serde_json::to_string(&outcome)?).and_then(|()| out.flush())
}
