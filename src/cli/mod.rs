//! The command line: flags in, the right part of the library called, one clear line on failure.

mod about;
mod args;
mod browser;
mod check;
mod connect;
mod failure;
mod grades;
mod lab;
mod lists;
mod logging;
mod output;
mod play;
mod records;
mod roster;
mod serve;
mod signals;
mod test;

use std::{io, process::ExitCode};

use clap::Parser;

use args::{Args, Task};
use failure::{Failure, complain};

/// The whole `rwx` program. It is public only so that the binary can call it.
///
/// `limit_memory` sets the most bytes that the process may allocate. Only a binary can choose an allocator.
pub fn run_command_line(limit_memory: fn(usize)) -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) if error.use_stderr() => {
            complain(args::one_line(&error));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let result = match args.task {
        None => serve::run(args.serve),
        Some(Task::Play(game)) => play::run(game),
        Some(Task::Connect { server }) => connect::run(&server),
        Some(Task::Test(args)) => return lab::exit_code(test::run(&args)),
        Some(Task::Check(args)) => return lab::exit_code(check::run(args)),
        Some(Task::Words(words)) => words.print(),
        Some(Task::Roster(args)) => roster::run(&args),
        Some(Task::Export { room, guesses, output }) => records::export(&room, guesses, &output),
        Some(Task::Grades(args)) => grades::run(&args),
        Some(Task::Rooms(file)) => records::list(&file),
        Some(Task::Backup { to, file }) => records::back_up(&file, &to),
        Some(Task::Restore { backup, file }) => records::restore(&file, &backup),
        Some(Task::NewKey(room)) => records::replace_key(&room),
        Some(Task::Delete(rooms)) => records::delete(rooms),
        Some(Task::UnpackWorkbook { sheet }) => {
            crate::classroom::lists::unpack_standard_input(sheet.as_deref(), limit_memory)
                .map_err(Into::into)
        }
        Some(Task::Licenses) => about::licenses(),
        Some(Task::Completions { shell }) => about::completions(shell),
    };
    match result {
        Err(failure) if !is_closed_pipe(&failure) => {
            complain(failure);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// As in `rwx words | head`, where nothing is wrong.
fn is_closed_pipe(failure: &Failure) -> bool {
    failure
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
