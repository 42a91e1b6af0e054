//! `rwx test`: conversations with a server, written down as text. `docs/transcripts.md` has the format.

mod files;
mod own_server;
mod run;
mod script;

use std::path::PathBuf;

use super::{Report, Verdict};
use own_server::OwnServer;
pub(crate) use run::Options;
use script::Script;

/// Runs every script in these files and folders: against `server`, or else each against its own.
pub(crate) fn run_all(
    paths: &[PathBuf],
    server: Option<&str>,
    options: Options,
    report: &mut Report,
) {
    for (name, script) in paths.iter().flat_map(|path| files::scripts_in(path)) {
        let verdict = script.and_then(|script| run_one(&script, server, options));
        report.add(&name, verdict.unwrap_or_else(Verdict::Broken));
    }
}

fn run_one(script: &Script, server: Option<&str>, options: Options) -> Result<Verdict, String> {
    match server {
        Some(_) if !script.flags.is_empty() => {
            Ok(Verdict::LeftOut("It needs flags, so it cannot use --server."))
        }
        Some(server) => run::run(script, server, options),
        None => run::run(script, &OwnServer::start(script)?.address, options),
    }
}
