//! `rwx check client`: somebody's client plays against the real server, through an awkward link.
//!
//! The link only changes how lines arrive. The server decides every game, so no rule is repeated here.

mod attempt;
mod link;
mod stage;

use super::work::Subject;
use super::{Check, Report, Verdict};
use attempt::Judge;
use stage::Quirk;

pub(super) fn stages() -> Vec<&'static str> {
    Quirk::ALL.map(Quirk::name).into()
}

pub(super) async fn check(check: &Check, seed: u64, subject: &Subject, report: &mut Report) {
    let is_wanted = |stage: Quirk| check.is_wanted(stage.name());
    let mut judge = Judge::new(subject, check.timeout, seed);
    report.say(&format!("The secrets come from --seed {seed}."));
    let mut is_plain_broken = false;
    let mut events_verdict = None;
    for stage in Quirk::ALL {
        let mut verdict = match stage {
            _ if !is_wanted(stage) => Verdict::UNWANTED,
            _ if stage.needs_a_room() && !judge.is_in_room() => {
                Verdict::LeftOut("It needs {token} in the command.")
            }
            _ if is_plain_broken => Verdict::RestsOn(Quirk::Plain.name()),
            Quirk::Events => match events_verdict.take() {
                Some(verdict) => verdict,
                None => judge.attempt(stage).await,
            },
            _ => judge.attempt(stage).await,
        };
        match (stage, &verdict) {
            (Quirk::Plain, Verdict::Failed(_) | Verdict::Broken(_)) => is_plain_broken = true,
            // It takes an event to have two lines to join, so the event may be the real trouble.
            (Quirk::Joined, Verdict::Failed(_)) if is_wanted(Quirk::Events) => {
                if let Verdict::Failed(_) =
                    events_verdict.insert(judge.attempt(Quirk::Events).await)
                {
                    verdict = Verdict::RestsOn(Quirk::Events.name());
                }
            }
            _ => {}
        }
        report.add(stage.name(), verdict);
    }
}
