//! `rwx check server`: judging any server from outside, by what `PROTOCOL.md` promises.
//!
//! The server keeps its own secrets. A stage works the secret out from the hints when it needs to know
//! it. One fault should cost one stage, so a stage overlooks what an earlier one has reported.

mod connections;
mod durdle;
mod launch;
mod player;
mod rules;
mod rwx;
mod target;

use super::work::Subject;
use super::{Check, Failure, Report, Verdict};
use launch::Launcher;
use target::{Checked, ServerTest, Target};

/// Each stage's name, its probes, and what a pass shows.
const TABLE: [(&str, ServerTest, &str); 9] = [
    ("greeting", rwx::greeting, "A connection is greeted, and lines end in CRLF."),
    ("hints", rwx::hints, "Every shape of guess gets the right hint."),
    ("points", rwx::points, "Early and late wins pay the right points."),
    ("invalid", rwx::invalid, "Bad guesses are refused, and not counted."),
    ("loss", rwx::loss, "Guess 22 can win, and otherwise loses. Then the game is over."),
    ("again", rwx::again, "A new game starts afresh, and no means goodbye."),
    ("durdle", durdle::durdle, "Durdle's hints, refusals and points are right."),
    ("framing", connections::framing, "Requests may be split, joined, or ended by LF."),
    ("concurrent", connections::concurrent, "Many play at once, each their own game."),
];

pub(super) fn stages() -> Vec<&'static str> {
    TABLE.map(|(name, ..)| name).into()
}

pub(super) async fn check(
    check: &Check,
    is_distinct: bool,
    subject: &Subject,
    report: &mut Report,
) -> Result<(), Verdict> {
    let mut launcher = Launcher::start(subject, check.timeout).await?;
    let mut target = Target::new(launcher.address.clone(), check.timeout, is_distinct);
    // Each rule that has been broken, with the stage that found it.
    let mut broken: Vec<(String, &'static str)> = Vec::new();
    // The stage after whose failure nothing else is worth waiting for.
    let mut fatal = None;
    let mut bad_secret = None;
    let mut has_just_failed = false;
    for (name, stage, summary) in TABLE {
        if !check.is_wanted(name) {
            report.add(name, Verdict::UNWANTED);
            continue;
        }
        if let Some(other) = fatal {
            report.add(name, Verdict::RestsOn(other));
            continue;
        }
        // A bad secret can spoil a game in any stage, so that has to be known early.
        if name == "hints" {
            bad_secret =
                run(&target, rwx::secrets).await.0.err().filter(|f| f.rule == rules::SECRET);
            target.known_faults.extend(bad_secret.as_ref().map(|failure| failure.rule.clone()));
        }
        target.address = launcher.revive(has_just_failed).await?;
        let (outcome, slip) = match bad_secret.take_if(|_| name == "again") {
            Some(failure) => (Err(failure), None),
            None => run(&target, stage).await,
        };
        has_just_failed = outcome.is_err();
        let verdict = match (outcome, slip) {
            (Ok(()), None) => Verdict::Passed(summary.into()),
            (Ok(()), Some(slip)) => {
                target.known_faults.push(slip.rule.clone());
                Verdict::Failed(slip)
            }
            (Err(mut failure), _) => match cause_of(&failure, &broken) {
                Some(other) => Verdict::RestsOn(other),
                None => {
                    let is_mute = name == "hints" && failure.rule == rules::ONE_REPLY;
                    fatal = (name == "greeting" || is_mute).then_some(name);
                    broken.push((failure.rule.clone(), name));
                    target.known_faults.push(failure.rule.clone());
                    failure.output = launcher.last_output();
                    Verdict::Failed(failure)
                }
            },
        };
        report.add(name, verdict);
    }
    Ok(())
}

/// The stages use blocking sockets, which read most plainly, so each gets a thread.
async fn run(target: &Target, stage: ServerTest) -> (Checked<()>, Option<Box<Failure>>) {
    let target = target.clone();
    let outcome = tokio::task::spawn_blocking(move || target.run(stage)).await;
    outcome.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}

/// The earlier stage whose fault would explain this failure too.
fn cause_of(failure: &Failure, broken: &[(String, &'static str)]) -> Option<&'static str> {
    let mut causes = broken.iter().filter(|(rule, _)| rules::rests_on(&failure.rule, rule));
    causes.next_back().map(|&(_, stage)| stage)
}
