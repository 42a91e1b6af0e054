//! The subcommands and flags of the classroom and of the test tools.
//!
//! In a build without the `full` feature, `without_full.rs` stands in for this module.

mod check;
mod connect;
mod grades;
mod lab;
mod lists;
mod output;
mod records;
mod roster;
mod serve;
mod test;

use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Subcommand};

use super::Failure;
use super::args::{Args, WordFlags};
use records::{DataFile, Doomed, StoredRoom};
use {check::CheckArgs, grades::GradesArgs, output::Output, roster::Roster, test::TestArgs};

pub(super) use {lists::WordFileFlags, serve::ClassroomFlags};

/// `.ci/notices.py` writes this file.
const NOTICES: &str = include_str!("../../../NOTICES.txt");

#[derive(Subcommand)]
#[expect(private_interfaces, reason = "only this module looks inside a task")]
pub(super) enum Task {
    /// Play on a server, with line editing and coloured tiles
    Connect {
        /// The server, with its port unless that is 7979
        #[arg(value_name = "HOST[:PORT]", default_value = "localhost")]
        server: String,
    },
    /// Run scripted protocol tests
    Test(TestArgs),
    /// Judge homework: a hint function, a console game, a client or a server
    #[command(subcommand, arg_required_else_help = false)]
    Check(Box<CheckArgs>),
    /// Print the word list in use
    Words(WordFlags),
    /// Seat a class list in the room whose key is in RWX_HOST_KEY, and print the tokens as CSV
    Roster(Roster),
    /// Print a room's results as CSV
    Export {
        #[command(flatten)]
        room: StoredRoom,
        /// A row for every guess, with its time
        #[arg(long)]
        guesses: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Print a grade for each seat, as CSV or in your gradebook's own file
    Grades(GradesArgs),
    /// List the rooms in the data file
    Rooms(DataFile),
    /// Copy the data file, even while a server is using it
    Backup {
        /// The copy, which must not exist yet
        to: PathBuf,
        #[command(flatten)]
        file: DataFile,
    },
    /// Put a backup in place of the data file, which is kept, while no server is running
    Restore {
        /// A copy made by `rwx backup`, or one that the server rescued
        backup: PathBuf,
        #[command(flatten)]
        file: DataFile,
    },
    /// Replace a room's host key, while no server is running
    NewKey(StoredRoom),
    /// Delete a room and all its students' data for good, while no server is running (or else type DELETE as its host)
    Delete(Doomed),
    /// rwx starts this itself, to unpack the workbook on standard input within limits
    #[command(name = crate::classroom::lists::UNPACK_WORKBOOK, hide = true)]
    UnpackWorkbook { sheet: Option<String> },
    /// Print the notices of everything that is in this program
    Licenses,
    /// Print a script that lets your shell complete rwx's commands and flags
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
}

pub(super) fn run(task: Task, limit_memory: fn(usize)) -> Result<ExitCode, Failure> {
    let outcome = match task {
        Task::Connect { server } => connect::run(&server),
        Task::Test(args) => return Ok(lab::exit_code(test::run(&args))),
        Task::Check(args) => return Ok(lab::exit_code(check::run(*args))),
        Task::Words(words) => print_words(&words),
        Task::Roster(args) => roster::run(&args),
        Task::Export { room, guesses, output } => records::export(&room, guesses, &output),
        Task::Grades(args) => grades::run(&args),
        Task::Rooms(file) => records::list(&file),
        Task::Backup { to, file } => records::back_up(&file, &to),
        Task::Restore { backup, file } => records::restore(&file, &backup),
        Task::NewKey(room) => records::replace_key(&room),
        Task::Delete(rooms) => records::delete(rooms),
        Task::UnpackWorkbook { sheet } => {
            crate::classroom::lists::unpack_standard_input(sheet.as_deref(), limit_memory)
                .map_err(Into::into)
        }
        Task::Licenses => Ok(io::stdout().write_all(NOTICES.as_bytes())?),
        Task::Completions { shell } => print_completions(shell),
    };
    outcome.map(|()| ExitCode::SUCCESS)
}

fn print_words(words: &WordFlags) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let list = words.file.load_reporting(words.alphabet(), usize::MAX)?;
    list.words().iter().try_for_each(|word| writeln!(out, "{word}"))?;
    Ok(out.flush()?)
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // Given standard output itself, `generate` would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "rwx", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
