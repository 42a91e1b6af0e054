//! `rwx check --each`: one check on every submission in a folder.

mod scratch;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use futures_util::{StreamExt, stream};
use indicatif::ProgressBar;

use super::work::is_hidden;
use super::{Check, Report, StudentWork, Verdict};
use crate::classroom::lists::{Sheet, Text};
use crate::game::text::{counted, two_decimals};
use crate::test_tools::visible;
use scratch::{SUBMISSION, Scratch};

const MAX_SUBMISSIONS: usize = 5000;
const MAX_AT_ONCE: usize = 16;
const MISTAKES_SHOWN: usize = 10;

pub(crate) struct Class {
    submissions: Vec<PathBuf>,
    /// The folder that gets a file for each submission.
    feedback: PathBuf,
}

/// What the marks and the summary need of one report.
struct Outcome {
    name: String,
    grade: Option<f64>,
    /// For each stage.
    marks: Vec<&'static str>,
    /// Each stage that failed, with the likely mistake if there is one.
    faults: Vec<(String, Option<&'static str>)>,
}

impl Class {
    /// Makes the folder for the feedback, beside the file for the `marks`.
    pub fn open(folder: &Path, work: &StudentWork, marks: &Path) -> Result<Self, String> {
        if !work.words().iter().any(|word| word.contains(SUBMISSION)) {
            return Err(format!("--each needs {SUBMISSION} in the command, or after --python"));
        }
        let cannot_read = |error| format!("cannot read {}: {error}", folder.display());
        let entries = fs::read_dir(folder).map_err(cannot_read)?;
        let paths = entries.take(MAX_SUBMISSIONS + 1).map(|entry| Ok(entry?.path()));
        let mut submissions = paths.collect::<io::Result<Vec<_>>>().map_err(cannot_read)?;
        if submissions.len() > MAX_SUBMISSIONS {
            return Err(format!("{} has over {MAX_SUBMISSIONS} entries", folder.display()));
        }
        let is_marks = |path: &Path| fs::canonicalize(path).ok() == fs::canonicalize(marks).ok();
        submissions.retain(|path| !is_hidden(path) && !is_marks(path));
        submissions.sort();
        if submissions.is_empty() {
            return Err(format!("{} has no submissions", folder.display()));
        }

        let mut name = marks.file_stem().unwrap_or_default().to_owned();
        name.push("-feedback");
        let feedback = marks.with_file_name(name);
        fs::create_dir(&feedback)
            .map_err(|error| format!("cannot make the folder {}: {error}", feedback.display()))?;
        Ok(Self { submissions, feedback })
    }

    /// Writes the marks and the feedback, and returns a summary.
    pub async fn judge(
        &self,
        check: &Check,
        work: &StudentWork,
        marks: &mut dyn Write,
    ) -> io::Result<String> {
        let progress = ProgressBar::new(self.submissions.len() as u64);
        let judge = async |submission| {
            let outcome = self.judge_one(check, work, submission).await;
            progress.inc(1);
            outcome
        };
        // With more than one program for each core, a right one could run out of time.
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let mut judged = stream::iter(&self.submissions)
            .map(|submission| judge(submission))
            .buffer_unordered(cores.clamp(2, MAX_AT_ONCE));

        let mut outcomes = Vec::new();
        while let Some(outcome) = judged.next().await {
            outcomes.push(outcome?);
        }
        progress.finish_and_clear();
        outcomes.sort_by(|a, b| a.name.cmp(&b.name));
        let headings = [&["submission", "grade"], &check.what.stages()[..], &["likely mistake"]];
        let mut sheet = Sheet::begin(marks, &headings.concat())?;
        outcomes.iter().try_for_each(|outcome| outcome.write(&mut sheet))?;
        sheet.flush()?;
        Ok(self.summary(&outcomes))
    }

    async fn judge_one(
        &self,
        check: &Check,
        work: &StudentWork,
        submission: &Path,
    ) -> io::Result<Outcome> {
        let mut report = Report::kept(check.what.title());
        match Scratch::copy(submission, check.user) {
            Ok(scratch) => check.run(&scratch.work(work), Some(&scratch.folder), &mut report).await,
            Err(error) => {
                check.stop(Verdict::Broken(format!("Cannot copy it: {error}")), &mut report)
            }
        }
        report.conclude();
        let mut file = submission.file_name().unwrap_or_default().to_owned();
        let name = file.to_string_lossy().into_owned();
        file.push(".txt");
        fs::write(self.feedback.join(file), report.text())?;
        Ok(Outcome::of(name, &report))
    }

    fn summary(&self, outcomes: &[Outcome]) -> String {
        let grades: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.grade).collect();
        let mut lines =
            vec![format!("Judged {}.", counted(outcomes.len(), "submission", "submissions"))];
        if !grades.is_empty() {
            let perfect = grades.iter().filter(|&&grade| grade == 100.0).count();
            let mean = two_decimals(grades.iter().sum::<f64>() / grades.len() as f64);
            lines[0] += &format!(" {perfect} got 100, and the mean is {mean}.");
        }

        let mut counts = BTreeMap::<_, usize>::new();
        for fault in outcomes.iter().flat_map(|outcome| &outcome.faults) {
            *counts.entry(fault).or_default() += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        if !counts.is_empty() {
            lines.push("\nThe commonest failures:".into());
        }
        for ((stage, mistake), count) in counts.into_iter().take(MISTAKES_SHOWN) {
            let cause = mistake.map(|mistake| format!(": {mistake}"));
            lines.push(format!("{count:5}  {stage}{}", cause.unwrap_or_default()));
        }

        if grades.len() < outcomes.len() {
            lines.push("\nThese have no grade, because you need to look at them:".into());
        }
        let open = outcomes.iter().filter(|outcome| outcome.grade.is_none());
        lines.extend(open.map(|outcome| format!("       {}", visible(&outcome.name))));
        lines.push(format!("\nThe feedback is in {}.", self.feedback.display()));
        lines.join("\n")
    }
}

impl Outcome {
    fn of(name: String, report: &Report) -> Self {
        let grade = report.grade();
        let mark = |verdict: &Verdict| match (verdict, report.mark(verdict)) {
            (Verdict::LeftOut(_), _) => "",
            (_, None) => "?",
            (_, Some(0)) => "0",
            (_, Some(_)) => "1",
        };
        let marks = report.verdicts.iter().map(|(_, verdict)| mark(verdict)).collect();
        let faults = report.verdicts.iter().filter_map(|(stage, verdict)| match verdict {
            Verdict::Failed(failure) => {
                Some((stage.clone(), failure.likely.map(|cause| cause.name)))
            }
            _ => None,
        });
        Self { name, grade, marks, faults: faults.collect() }
    }

    fn write(&self, sheet: &mut Sheet) -> io::Result<()> {
        let name = Text(&self.name);
        let grade = self.grade.map(two_decimals).unwrap_or_default();
        let mistakes: Vec<_> = self.faults.iter().filter_map(|&(_, mistake)| mistake).collect();
        let mistakes = mistakes.join(" / ");
        let mut cells: Vec<&dyn Display> = vec![&name, &grade];
        cells.extend(self.marks.iter().map(|mark| mark as &dyn Display));
        cells.push(&mistakes);
        sheet.row(&cells)
    }
}
