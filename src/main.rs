//! The `rwx` program.

use std::{alloc::System, process::ExitCode};

use cap::Cap;

/// It has no limit, except in the child process that unpacks a teacher's workbook.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

fn main() -> ExitCode {
    rwx::run_command_line(|bytes| ALLOCATOR.set_limit(bytes).expect("a new process has used less"))
}
