//! `rwx test`: conversations with a server, written down as text. `docs/transcripts.md` has the format.

mod files;
mod own_server;
mod run;
mod script;

use std::{path::PathBuf, time::Duration};

use super::{Report, Verdict};
use own_server::OwnServer;
use script::Script;

/// Runs every script in these files and folders: against `server`, or else each against its own.
pub(crate) fn run_all(
    paths: &[PathBuf],
    server: Option<&str>,
    timeout: Duration,
    report: &mut Report,
) {
    for (name, script) in paths.iter().flat_map(|path| files::scripts_in(path)) {
        let verdict = script.and_then(|script| run_one(&script, server, timeout));
        report.add(&name, verdict.unwrap_or_else(Verdict::Broken));
    }
}

fn run_one(script: &Script, server: Option<&str>, timeout: Duration) -> Result<Verdict, String> {
    match server {
        Some(_) if !script.flags.is_empty() => {
            Ok(Verdict::LeftOut("It needs flags, so it cannot use --server."))
        }
        Some(server) => run::run(script, server, timeout),
        None => run::run(script, &OwnServer::start(script)?.address, timeout),
    }
}
