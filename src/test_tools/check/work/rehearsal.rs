//! Judging a solution that is known to be right, before any student's.
//!
//! If this machine's Python cannot run our runners, every student would fail through no fault of theirs.

use super::files::Entry;
use super::{PythonWork, SUBMISSION, StudentWork, Submission};
use crate::test_tools::check::{Check, GameSheet, HomeworkSheet, What};
use crate::test_tools::{Report, visible};

const SOLUTION: &str = include_str!("solution.py");
/// These take longest, and need nothing of Python that the other stages do not need.
const SLOW_STAGES: [&str; 6] = ["distinct", "secrets", "invalid", "again", "reset", "lengths"];

impl Check {
    /// An error means that nobody can be judged fairly here.
    pub async fn rehearse(&self) -> Result<(), String> {
        let StudentWork::Python(python) = &self.work else { return Ok(()) };
        let sheet = match self.what.sheet() {
            Some(HomeworkSheet::Durdle(_)) => HomeworkSheet::DURDLE,
            _ => HomeworkSheet::Rwx,
        };
        let rehearsal = Self {
            what: match self.what {
                What::Hints(_) => What::Hints(sheet),
                _ => {
                    What::Game(GameSheet { sheet, replies: Vec::new(), tries: None, length: None })
                }
            },
            work: StudentWork::Python(PythonWork {
                path: SUBMISSION.into(),
                function: None,
                ..python.clone()
            }),
            skipped: SLOW_STAGES.map(String::from).into(),
            ..self.clone()
        };
        let files = [("known_to_be_right.py".into(), Entry::File(SOLUTION.into()))].into();
        let mut report = Report::kept("");
        rehearsal
            .run(Some(&Submission { uploads: vec![files], ..Submission::default() }), &mut report)
            .await;
        if report.grade() == Some(100.0) {
            return Ok(());
        }
        // The report's advice is about a student's work, and would mislead here.
        let is_advice = |line: &&str| {
            ["skip", "      try", "                "].iter().any(|start| line.starts_with(start))
        };
        let lines = report.text().lines().filter(|line| !is_advice(line));
        Err(format!(
            "nobody was judged, because a solution that is known to be right does not pass with {}. \
            rwx needs Python 3.9 or later, and the variable RWX_PYTHON can name it. This is that solution's report:\n\n{}",
            visible(&python.interpreter),
            lines.collect::<Vec<_>>().join("\n"),
        ))
    }
}
