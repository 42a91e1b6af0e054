//! `rwx check server`: judging any server from outside, by what `PROTOCOL.md` promises.
//!
//! The server keeps its own secrets. A stage works the secret out from the hints when it needs to know
//! it, and every hint is checked once a win or `GIVEUP` has revealed it. Nothing here is random.

mod connections;
mod games;
mod player;
mod rules;

use std::time::Duration;

use super::exchange::visible;
use super::probe::Probe;
use super::{Report, Verdict};
use player::{Checked, Target};

type Stage = fn(&Target) -> Checked<()>;

/// Each stage's name, its probes, and what a pass shows.
const TABLE: [(&str, Stage, &str); 9] = [
    ("greeting", games::greeting, "A connection is greeted, and the line ends in CRLF."),
    ("hints", games::hints, "Every shape of guess gets the right hint."),
    ("points", games::points, "Early and late wins pay the right points."),
    ("invalid", games::invalid, "Bad guesses are refused, and not counted."),
    ("loss", games::loss, "Guess 22 can win, and otherwise loses."),
    ("again", games::again, "A new game starts afresh, and no means goodbye."),
    ("durdle", games::durdle, "Durdle's hints, refusals and points are right."),
    ("framing", connections::framing, "Requests may be split, joined, or ended by LF."),
    ("concurrent", connections::concurrent, "Many play at once, each their own game."),
];

pub(crate) fn stages() -> [&'static str; 9] {
    TABLE.map(|(name, ..)| name)
}

pub(crate) fn check(address: &str, skipped: &[String], timeout: Duration, report: &mut Report) {
    let first_contact = Probe::connect(address, timeout).map(|mut probe| probe.send("QUIT\r\n"));
    // Each rule that has been broken, with the stage that found it.
    let mut broken: Vec<(String, &'static str)> = Vec::new();
    // The stage after whose failure nothing else is worth waiting for.
    let mut fatal = None;
    for (name, stage, summary) in TABLE {
        let verdict = match (fatal, &first_contact) {
            _ if skipped.iter().any(|skipped| skipped == name) => {
                Verdict::LeftOut("Left out, as you asked.")
            }
            (Some(other), _) => Verdict::RestsOn(other),
            (None, Err(error)) => {
                fatal = Some(name);
                Verdict::Broken(format!("Cannot connect to {}: {error}", visible(address)))
            }
            (None, Ok(())) => match stage(&Target::new(address, timeout)) {
                Ok(()) => Verdict::Passed(summary.into()),
                Err(failure) => {
                    match broken.iter().find(|(rule, _)| rules::rests_on(&failure.rule, rule)) {
                        Some(&(_, other)) => Verdict::RestsOn(other),
                        None => {
                            let is_mute = name == "hints" && failure.rule == rules::ONE_REPLY;
                            fatal = (name == "greeting" || is_mute).then_some(name);
                            broken.push((failure.rule.clone(), name));
                            Verdict::Failed(failure)
                        }
                    }
                }
            },
        };
        report.add(name, verdict);
    }
}
