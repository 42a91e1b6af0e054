//! `rwx test --record`: a conversation at the keyboard, saved as a script.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, TryRecvError};
use std::time::{Duration, Instant};

use super::own_server::OwnServer;
use super::pattern::is_variable;
use super::script::{Script, escape};
use super::{Options, Server};
use crate::test_tools::probe::{NoLine, Probe};
use crate::test_tools::{fields, visible};

/// No protocol says when a reply is complete, so a silence has to. Some requests get no reply.
const BEFORE_A_REPLY: Duration = Duration::from_secs(1);
const WITHIN_A_REPLY: Duration = Duration::from_millis(100);

/// Writes each step at once, so that Ctrl-C loses none.
pub(crate) fn record(
    path: &Path,
    file: &mut dyn Write,
    options: &Options,
) -> Result<(), Box<dyn Error>> {
    // With a seed, the script meets the same secrets when it is run.
    let flags = ["--seed".into(), rand::random::<u16>().to_string()];
    let script = Script {
        path: path.into(),
        flags: flags.iter().map(|flag| (flag.clone(), String::new())).collect(),
        ..Script::default()
    };
    let own_server;
    let address = match &options.server {
        Server::Running(address) => address,
        // The command line does not allow a command together with `--record`.
        Server::Own | Server::Command(_) => {
            own_server = OwnServer::start(&script)?;
            writeln!(file, "flags: {}", flags.join(" "))?;
            &own_server.address
        }
    };
    let connection = options.connect(address);
    let mut probe = connection.map_err(|error| format!("cannot connect to {address}: {error}"))?;

    let (sender, typed) = mpsc::sync_channel(0);
    std::thread::spawn(move || io::stdin().lines().try_for_each(|line| sender.send(line)));
    let mut patience = BEFORE_A_REPLY;
    while listen(&mut probe, patience, file, options)? {
        patience = WITHIN_A_REPLY;
        let line = match typed.try_recv() {
            Ok(line) => line?,
            Err(TryRecvError::Empty) => continue,
            Err(TryRecvError::Disconnected) => break,
        };
        let request = format!("{line}\r\n");
        if line.split_whitespace().any(is_variable) || line.contains(char::is_control) {
            writeln!(file, "C bytes: {}", escape(request.as_bytes()))?;
        } else {
            writeln!(file, "C: {line}")?;
        }
        probe.send(request);
        patience = BEFORE_A_REPLY;
    }
    Ok(())
}

/// Saves what the server says until it falls silent. Returns false once it has closed.
fn listen(
    probe: &mut Probe,
    mut patience: Duration,
    file: &mut dyn Write,
    options: &Options,
) -> io::Result<bool> {
    let deadline = Instant::now() + options.timeout;
    while Instant::now() < deadline && !probe.client.is_quiet_for(patience) {
        patience = WITHIN_A_REPLY;
        let (heard, step) = match probe.line() {
            Ok(line) if line.contains(['\r', '\0']) => (visible(&line), "S skips: 1".into()),
            Ok(line) if options.server != Server::Own => {
                (visible(&line), format!("S exactly: {line}"))
            }
            Ok(line) => (visible(&line), format!("S: {}", fields(&line).join(" "))),
            Err(NoLine::Malformed(bytes)) => {
                (visible(&bytes), format!("S bytes: {}", escape(&bytes)))
            }
            Err(NoLine::Error(error)) => return Err(error),
            Err(_) => return writeln!(file, "S closes").map(|()| false),
        };
        writeln!(file, "{step}")?;
        let _ = writeln!(io::stdout(), "{heard}");
    }
    Ok(true)
}
