//! `rwx test`: conversations with a server, written down as text. `docs/transcripts.md` has the format.

mod files;
mod own_server;
mod pattern;
mod record;
mod script;

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::probe::{NoLine, Probe};
use super::{Checked, Failure, Report, Verdict, visible};
use files::{Update, rewrite};
use own_server::OwnServer;
use pattern::{Values, fill_in, matches, mended};
pub(crate) use record::record;
use script::{Action, Script, Step};

const MISMATCH: &str = "the server must send what the script says.";
const LEFT_OVER: &str = "After the last step, the server must have sent nothing more.";
/// How long somebody else's server is watched for a line too many.
const LAST_LOOK: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    /// Somebody's server, which may speak any line protocol. Otherwise each script gets its own.
    pub server: Option<&'a str>,
    /// How long to wait for a line.
    pub timeout: Duration,
    /// Whether to print the conversation.
    pub show: bool,
    /// Whether a line that does not match is rewritten.
    pub update: bool,
}

struct Run<'a> {
    options: Options<'a>,
    values: Values,
    updates: Vec<Update>,
}

impl Options<'_> {
    fn connect(&self, address: &str) -> io::Result<Probe> {
        let mut probe = Probe::connect(address, self.timeout)?;
        probe.takes_lf = self.server.is_some();
        Ok(probe)
    }
}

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
        Some(server) => run(script, server, options),
        None => run(script, &OwnServer::start(script)?.address, options),
    }
}

/// Plays the script's part. An error means that there was no server to test.
fn run(script: &Script, address: &str, options: Options) -> Result<Verdict, String> {
    let mut clients = BTreeMap::new();
    let mut run = Run { options, values: Values::new(), updates: Vec::new() };
    for (index, step) in script.steps.iter().enumerate() {
        let (probe, has_ended) = match clients.entry(&step.client) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => match options.connect(address) {
                Ok(probe) => entry.insert((probe, false)),
                Err(error) if index == 0 => {
                    return Err(format!("Cannot connect to {}: {error}", visible(address)));
                }
                Err(error) => {
                    let rule = format!("{}: the server must take this client too.", step.place);
                    let failure =
                        Failure::new(rule, &Default::default(), "a connection", error.to_string());
                    return Ok(Verdict::Failed(failure));
                }
            },
        };
        if let Err(failure) = run.take_step(step, probe) {
            return Ok(Verdict::Failed(failure));
        }
        match step.action {
            Action::EndInput => *has_ended = true,
            Action::Close | Action::ExpectClose => drop(clients.remove(&step.client)),
            _ => {}
        }
    }
    for (mut probe, has_ended) in clients.into_values() {
        if let Err(failure) = run.nothing_more(&mut probe, has_ended) {
            return Ok(Verdict::Failed(failure));
        }
    }
    // A script that was out of step has failed by now, so its lines are not all rewritten.
    rewrite(&script.path, &run.updates).map(Verdict::Passed)
}

impl Run<'_> {
    fn take_step(&mut self, step: &Step, probe: &mut Probe) -> Checked<()> {
        let rule = format!("{}: {MISMATCH}", step.place);
        match &step.action {
            Action::Send(line) => {
                let line = fill_in(line, &self.values);
                self.show(step, "C", &line);
                probe.send(line + "\r\n");
            }
            Action::SendBytes(bytes) => probe.send(bytes),
            Action::EndInput => probe.client.end_input(),
            Action::Close => {}
            Action::Expect(pattern) => {
                let expected = visible(fill_in(pattern, &self.values));
                let line = self.read(step, probe, &expected)?;
                if !matches(pattern, &line, &mut self.values) {
                    let failure = probe.mismatch(&rule, &expected, visible(&line));
                    let new = mended(pattern, &line, &mut self.values);
                    self.update(step, pattern, new).ok_or(failure)?;
                }
            }
            Action::ExpectExactly(expected) => {
                let line = self.read(step, probe, &visible(expected))?;
                if line.trim_end() != expected {
                    let failure = probe.mismatch(&rule, &visible(expected), visible(&line));
                    self.update(step, expected, line).ok_or(failure)?;
                }
            }
            Action::Until(pattern) => {
                let expected = visible(fill_in(pattern, &self.values));
                let deadline = Instant::now() + self.options.timeout;
                while !matches(pattern, &self.read(step, probe, &expected)?, &mut self.values) {
                    if Instant::now() > deadline {
                        return Err(probe.mismatch(&rule, &expected, "only other lines"));
                    }
                }
            }
            Action::Skip(count) => {
                let count = fill_in(count, &self.values);
                let no_count = |_| probe.mismatch(&rule, "a number of lines", visible(&count));
                for _ in 0..count.parse::<u16>().map_err(no_count)? {
                    self.read(step, probe, "a line to skip")?;
                }
            }
            Action::ExpectBytes(expected) => {
                let got = probe.bytes_like(expected);
                if got != *expected {
                    return Err(probe.mismatch(&rule, &visible(expected), visible(got)));
                }
            }
            Action::ExpectClose => expect_close(probe, &rule)?,
        }
        Ok(())
    }

    fn read(&self, step: &Step, probe: &mut Probe, expected: &str) -> Checked<String> {
        let rule = || format!("{}: {MISMATCH}", step.place);
        let line = probe.line().map_err(|instead| probe.failure(&rule(), expected, &instead))?;
        self.show(step, "S", &line);
        Ok(line)
    }

    fn show(&self, step: &Step, label: &str, line: &str) {
        if self.options.show {
            let line = format!("{} {label}: {}", step.client, visible(line));
            let _ = writeln!(io::stdout(), "{}", line.trim_start());
        }
    }

    /// `None` if the script is not to be updated, or cannot hold the new text.
    fn update(&mut self, step: &Step, old: &str, new: String) -> Option<()> {
        let is_possible = self.options.update && !new.contains(['\r', '\0']);
        is_possible
            .then(|| self.updates.push(Update { line: step.line, old: old.trim().into(), new }))
    }

    fn nothing_more(&self, probe: &mut Probe, has_ended: bool) -> Checked<()> {
        if has_ended {
            return expect_close(probe, LEFT_OVER);
        }
        if self.options.server.is_none() {
            // Replies come in order, so if the next line answers a new request, none came before it.
            probe.send("PING\r\n");
        } else if probe.client.is_quiet_for(LAST_LOOK) {
            return Ok(());
        }
        let expected = "an open connection (or else end the script with S closes)";
        let line = probe.line().map_err(|instead| probe.failure(LEFT_OVER, expected, &instead))?;
        if self.options.server.is_none() && line.starts_with("PONG") {
            return Ok(());
        }
        Err(probe.mismatch(LEFT_OVER, "no further line", visible(line)))
    }
}

fn expect_close(probe: &mut Probe, rule: &str) -> Checked<()> {
    let expected = "a closed connection";
    match probe.line() {
        Err(NoLine::Closed) => Ok(()),
        Err(instead) => Err(probe.failure(rule, expected, &instead)),
        Ok(line) => Err(probe.mismatch(rule, expected, visible(line))),
    }
}
