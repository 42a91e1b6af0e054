//! `rwx test`: conversations with a server, written down as text. `docs/transcripts.md` has the format.

mod files;
mod own_server;
mod pattern;
mod record;
mod run;
mod script;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::launch::Launcher;
use super::probe::Probe;
use super::program::Subject;
use super::{Report, Verdict};
use own_server::OwnServer;
pub(crate) use record::record;
use script::Script;

#[derive(Clone)]
pub(crate) struct Options {
    pub server: Server,
    /// How long to wait for a line.
    pub timeout: Duration,
    /// Whether to print the conversation.
    pub show: bool,
    /// Whether a line that does not match is rewritten.
    pub update: bool,
}

/// The server to test. Any but our own may speak any line protocol.
#[derive(Clone, PartialEq)]
pub(crate) enum Server {
    /// A new rwx for each script.
    Own,
    /// One that is running at this address.
    Running(String),
    /// One that this command starts, for each script anew.
    Command(Vec<String>),
}

impl Options {
    fn connect(&self, address: &str) -> io::Result<Probe> {
        let mut probe = Probe::connect(address, self.timeout)?;
        probe.takes_lf = self.server != Server::Own;
        Ok(probe)
    }
}

/// Runs every script in these files and folders. Dropping this ends any server that it has started.
pub(crate) async fn run_all(paths: &[PathBuf], options: &Options, report: &mut Report) {
    for (name, script) in paths.iter().flat_map(|path| files::scripts_in(path)) {
        let verdict = match script {
            Ok(script) => run_one(script, options).await.unwrap_or_else(|early| early),
            Err(mistake) => Verdict::Broken(mistake),
        };
        report.add(&name, verdict);
    }
}

/// An error is the verdict on a server that did not start.
async fn run_one(script: Script, options: &Options) -> Result<Verdict, Verdict> {
    match &options.server {
        Server::Own => {
            let server = OwnServer::start(&script).map_err(Verdict::Broken)?;
            Ok(run_on_thread(script, &server.address, options).await)
        }
        _ if !script.flags.is_empty() => {
            Ok(Verdict::LeftOut("It has flags, which only rwx's own server takes."))
        }
        Server::Running(address) => Ok(run_on_thread(script, address, options).await),
        Server::Command(command) => {
            let subject = Subject { command: command.clone(), ..Subject::default() };
            let server = Launcher::start(&subject, options.timeout).await?;
            let mut verdict = run_on_thread(script, &server.address, options).await;
            if let Verdict::Failed(failure) = &mut verdict {
                failure.output = server.last_output();
            }
            Ok(verdict)
        }
    }
}

/// A script uses blocking sockets. With those on a thread of their own, this one is free to read the
/// server's output and to notice Ctrl-C.
async fn run_on_thread(script: Script, address: &str, options: &Options) -> Verdict {
    let (address, options) = (address.to_owned(), options.clone());
    let verdict = tokio::task::spawn_blocking(move || run::run(&script, &address, &options)).await;
    verdict.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}
