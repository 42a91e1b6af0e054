//! `rwx test`: conversations with a server, written down as text. `docs/transcripts.md` has the format.

mod files;
mod own_server;
mod pattern;
mod record;
mod run;
mod script;

use std::path::PathBuf;

use super::{Report, Verdict};
use own_server::OwnServer;
pub(crate) use record::record;
pub(crate) use run::Options;
use script::Script;

/// Runs every script in these files and folders.
pub(crate) fn run_all(paths: &[PathBuf], options: Options, report: &mut Report) {
    for (name, script) in paths.iter().flat_map(|path| files::scripts_in(path)) {
        let verdict = script.and_then(|script| run_one(&script, options));
        report.add(&name, verdict.unwrap_or_else(Verdict::Broken));
    }
}

fn run_one(script: &Script, options: Options) -> Result<Verdict, String> {
    match options.server {
        Some(_) if !script.flags.is_empty() => {
            Ok(Verdict::LeftOut("It needs flags, so it cannot use --server."))
        }
        Some(server) => run::run(script, server, options),
        None => run::run(script, &OwnServer::start(script)?.address, options),
    }
}
