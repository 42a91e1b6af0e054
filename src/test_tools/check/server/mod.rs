//! `rwx check server`: judging any server from outside, by what `PROTOCOL.md` promises.
//!
//! The server keeps its own secrets. A stage works the secret out from the hints when it needs to know
//! it. One fault should cost one stage, so a stage overlooks what an earlier one has reported.

mod connections;
mod durdle;
mod player;
mod rules;
mod rwx;
mod target;

use super::stage::{CheckStage, FailedStages, names, stage};
use super::{Check, Checked, Failure, Report, Verdict};
use crate::test_tools::launch::Launcher;
use crate::test_tools::program::Subject;
use target::{ServerTest, Target};

/// What a stage rests on depends here on the rule that it finds broken. See [`cause_of`].
const STAGES: [CheckStage<ServerTest>; 9] = [
    stage("greeting", &[], rwx::greeting, "A connection is greeted, and lines end in CRLF."),
    stage("hints", &[], rwx::hints, "Every shape of guess gets the right hint."),
    stage("points", &[], rwx::points, "Early and late wins pay the right points."),
    stage("invalid", &[], rwx::invalid, "Bad guesses are refused, and not counted."),
    stage("loss", &[], rwx::loss, "Guess 22 can win, and otherwise loses. Then the game is over."),
    stage("again", &[], rwx::again, "A new game starts afresh, and no means goodbye."),
    stage("durdle", &[], durdle::durdle, "Durdle's hints, refusals and points are right."),
    stage("framing", &[], connections::framing, "Requests may be split, joined, or ended by LF."),
    stage("concurrent", &[], connections::concurrent, "Many play at once, each their own game."),
];

pub(super) fn stage_names() -> Vec<&'static str> {
    names(&STAGES)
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
    let mut bad_secret = None;
    let mut has_just_failed = false;
    let judge = async |stage: &CheckStage<ServerTest>, _: FailedStages<'_>| {
        let name = stage.name;
        // A bad secret can spoil a game in any stage, so that has to be known early.
        if name == "hints" {
            bad_secret =
                run(&target, rwx::secrets).await.0.err().filter(|f| f.rule == rules::SECRET);
            target.known_faults.extend(bad_secret.as_ref().map(|failure| failure.rule.clone()));
        }
        target.address = launcher.revive(has_just_failed).await?;
        let (outcome, slip) = match bad_secret.take_if(|_| name == "again") {
            Some(failure) => (Err(failure), None),
            None => run(&target, stage.test).await,
        };
        has_just_failed = outcome.is_err();
        let mut failure = match (outcome, slip) {
            (Ok(()), None) => return Ok(Verdict::Passed(stage.rule.into())),
            (Ok(()), Some(slip)) => {
                target.known_faults.push(slip.rule.clone());
                return Ok(Verdict::Failed(slip));
            }
            (Err(failure), _) => failure,
        };
        if let Some(other) = cause_of(&failure, &broken) {
            return Ok(Verdict::RestsOn(other));
        }
        broken.push((failure.rule.clone(), name));
        target.known_faults.push(failure.rule.clone());
        failure.output = launcher.last_output();
        // After either of these failures, nothing else is worth waiting for.
        let is_mute = name == "hints" && failure.rule == rules::ONE_REPLY;
        let verdict = Verdict::Failed(failure);
        if name == "greeting" || is_mute { Err(verdict) } else { Ok(verdict) }
    };
    check.run_stages(&STAGES, report, judge).await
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
