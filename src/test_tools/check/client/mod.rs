//! `rwx check client`: somebody's client plays against the real server, through an awkward link.
//!
//! The link only changes how lines arrive. The server decides every game, so no rule is repeated here.

mod attempt;
mod link;
mod stage;

use super::work::Subject;
use super::{Check, Report, Verdict};
use attempt::Judge;
use stage::Stage;

pub(super) fn stages() -> Vec<&'static str> {
    Stage::ALL.map(Stage::name).into()
}

pub(super) async fn check(check: &Check, seed: u64, subject: &Subject, report: &mut Report) {
    let is_wanted = |stage: Stage| check.is_wanted(stage.name());
    let mut judge = Judge::new(subject, check.timeout, seed);
    report.say(&format!("The secrets come from --seed {seed}."));
    let mut is_plain_broken = false;
    let mut events_verdict = None;
    for stage in Stage::ALL {
        let mut verdict = match stage {
            _ if !is_wanted(stage) => Verdict::UNWANTED,
            _ if stage.needs_a_room() && !judge.is_in_room() => {
                Verdict::LeftOut("It needs {token} in the command.")
            }
            _ if is_plain_broken => Verdict::RestsOn(Stage::Plain.name()),
            Stage::Events => match events_verdict.take() {
                Some(verdict) => verdict,
                None => judge.attempt(stage).await,
            },
            _ => judge.attempt(stage).await,
        };
        match (stage, &verdict) {
            (Stage::Plain, Verdict::Failed(_) | Verdict::Broken(_)) => is_plain_broken = true,
            // It takes an event to have two lines to join, so the event may be the real trouble.
            (Stage::Joined, Verdict::Failed(_)) if is_wanted(Stage::Events) => {
                if let Verdict::Failed(_) =
                    events_verdict.insert(judge.attempt(Stage::Events).await)
                {
                    verdict = Verdict::RestsOn(Stage::Events.name());
                }
            }
            _ => {}
        }
        report.add(stage.name(), verdict);
    }
}
