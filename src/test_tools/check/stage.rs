//! The stages of a check. Each kind of check has a table of them, and this goes through the table.

use super::obstacle::{Progress, excuse};
use super::{Check, Report, Verdict};

/// One row of a check's table. It earns one mark.
pub(super) struct CheckStage<Test> {
    pub name: &'static str,
    /// The stages whose failure can keep this one from showing anything.
    rests_on: &'static [&'static str],
    /// What this kind of check needs to try the stage, such as a function that plays it.
    pub test: Test,
    /// What a pass shows, in one sentence.
    pub rule: &'static str,
}

/// The names of the stages so far that apply, and have not passed.
pub(super) type FailedStages<'a> = &'a [&'static str];

pub(super) const fn stage<Test>(
    name: &'static str,
    rests_on: &'static [&'static str],
    test: Test,
    rule: &'static str,
) -> CheckStage<Test> {
    CheckStage { name, rests_on, test, rule }
}

impl<Test> CheckStage<Test> {
    /// The verdict that blames an earlier stage, if one that this stage rests on has failed.
    pub fn blame(&self, failed: FailedStages) -> Option<Verdict> {
        self.rests_on.iter().copied().find(|other| failed.contains(other)).map(Verdict::RestsOn)
    }
}

pub(super) fn names<Test>(stages: &[CheckStage<Test>]) -> Vec<&'static str> {
    stages.iter().map(|stage| stage.name).collect()
}

impl Check {
    pub(super) fn is_wanted(&self, stage: &str) -> bool {
        !self.skipped.iter().any(|skipped| skipped == stage)
    }

    /// Has `judge` give a verdict on each stage that is wanted, and reports them all. It returns its
    /// verdict as an error if no later stage is worth trying. That one is left for [`Self::stop`].
    pub(super) async fn run_stages<Test>(
        &self,
        stages: &[CheckStage<Test>],
        report: &mut Report,
        mut judge: impl AsyncFnMut(&CheckStage<Test>, FailedStages) -> Result<Verdict, Verdict>,
    ) -> Result<(), Verdict> {
        let mut failed = Vec::new();
        for stage in stages {
            let verdict = match self.is_wanted(stage.name) {
                true => excuse(judge(stage, &failed).await?, Progress::Running),
                false => Verdict::UNWANTED,
            };
            if !matches!(verdict, Verdict::Passed(_) | Verdict::LeftOut(_)) {
                failed.push(stage.name);
            }
            report.add(stage.name, verdict);
        }
        Ok(())
    }

    /// The first stage that is left gets this verdict, and the others rest on it.
    pub(super) fn stop(&self, verdict: Verdict, report: &mut Report) {
        let mut verdict = Some(verdict);
        let mut first = None;
        for stage in self.stages().into_iter().skip(report.count()) {
            if self.is_wanted(stage) {
                let first = *first.get_or_insert(stage);
                report.add(stage, verdict.take().unwrap_or(Verdict::RestsOn(first)));
            } else {
                report.add(stage, Verdict::UNWANTED);
            }
        }
    }
}
