//! `rwx check --each`: one check on the work of every student in a `download`, for a file of `marks`.

mod download;
mod marks;

use std::num::NonZero;
use std::path::Path;

use futures_util::{StreamExt, stream};
use indicatif::ProgressBar;

use super::work::Submission;
use super::{Check, Report};
use marks::{MarkFiles, Outcome};

const MAX_AT_ONCE: usize = 16;

impl Check {
    /// Writes the marks, and the feedback in a folder beside them. Returns a summary.
    pub async fn judge_class(&self, download: &Path, marks: &Path) -> Result<String, String> {
        let submissions = download::read(download)
            .map_err(|error| format!("cannot read {}: {error}", download.display()))?;
        let files = MarkFiles::reserve(marks)?;
        self.rehearse().await?;

        let progress = ProgressBar::new(submissions.len() as u64);
        let judge = async |submission: Submission| {
            let mut report = Report::kept(self.what.title());
            submission.notes.iter().for_each(|note| report.say(note));
            self.run(Some(&submission), &mut report).await;
            report.conclude();
            progress.inc(1);
            Outcome {
                name: submission.name,
                report,
                has_earlier_attempt: !submission.notes.is_empty(),
            }
        };
        // With more than one program for each core, a right one could run out of time.
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let judged =
            stream::iter(submissions).map(judge).buffer_unordered(cores.clamp(2, MAX_AT_ONCE));
        let mut outcomes: Vec<_> = judged.collect().await;
        progress.finish_and_clear();

        outcomes.sort_by(|a, b| a.name.cmp(&b.name));
        let summary = files.write(&self.stages(), &outcomes);
        summary
            .map_err(|error| format!("cannot write {} or its feedback: {error}", marks.display()))
    }
}
