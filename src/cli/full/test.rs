//! `rwx test`: its flags.

use std::path::PathBuf;

use super::lab::{Reporting, until_stopped};
use super::output::write_new_file;
use crate::cli::{Failure, complain};
use crate::test_tools::scripts::{self, Options, Server};

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

#[derive(clap::Args)]
pub(super) struct TestArgs {
    /// Transcripts, Markdown files with `transcript` blocks, or folders of them
    #[arg(required_unless_present = "record", value_name = "FILE OR FOLDER")]
    paths: Vec<PathBuf>,
    /// Test this server [default: a new rwx server for each script]
    #[arg(long, value_name = "HOST:PORT")]
    server: Option<String>,
    /// Print each line that is sent or received
    #[arg(long)]
    show: bool,
    /// Rewrite the S: lines that no longer match, and say which
    #[arg(long)]
    update: bool,
    /// Talk to the server, and save what you type and hear as a new transcript
    #[arg(long, value_name = "FILE", conflicts_with_all = ["paths", "update", "junit", "gradescope"])]
    record: Option<PathBuf>,
    #[command(flatten)]
    reporting: Reporting,
    /// A server to start for each script, and to end afterwards. {port} is filled in
    #[arg(last = true, conflicts_with_all = ["server", "record"])]
    command: Vec<String>,
}

/// Returns the exit code.
pub(super) fn run(args: &TestArgs) -> Result<u8, Failure> {
    let options = Options {
        server: match &args.server {
            Some(address) => Server::Running(address.clone()),
            None if args.command.is_empty() => Server::Own,
            None => Server::Command(args.command.clone()),
        },
        timeout: args.reporting.timeout(),
        show: args.show,
        update: args.update,
    };
    if let Some(path) = &args.record {
        write_new_file(path, |file| {
            complain(format!("type your requests, and end with {END_OF_INPUT}"));
            scripts::record(path, file, &options)
        })?;
        return Ok(0);
    }
    args.reporting
        .run("rwx test", |report| until_stopped(scripts::run_all(&args.paths, &options, report)))
}
