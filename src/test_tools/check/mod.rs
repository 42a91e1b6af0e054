//! `rwx check`: judging other people's programs from outside.
//!
//! A [`Check`] judges a [`StudentWork`], and hands a [`Verdict`] for each of its stages to a
//! [`Report`]. The four kinds are in `hints`, `game`, `client` and `server`. `work` makes a student's
//! files ready to run, and `class` runs a check on a whole download. Whatever a judged program does, a
//! check takes bounded time and memory, and the program's bytes are only ever shown as text.

mod class;
mod client;
mod game;
mod hints;
mod mistake;
mod obstacle;
mod reading;
mod server;
mod stage;
mod suspects;
mod work;

use std::rc::Rc;
use std::time::Duration;

use super::{Checked, Failure, Report, Verdict};
use crate::rules::{Hint, Mode, Rule};
pub(crate) use game::{GameSheet, PromptReply};
use obstacle::Progress;
use stage::names;
use work::{Files, Setup, Submission};
pub(crate) use work::{PythonWork, ScratchArea, StudentWork, read_course_files};

const IN_TIME: &str = "The whole check has a time limit.";

/// The homework that a function or a console game answers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HomeworkSheet {
    Rwx,
    Durdle(Rule),
}

impl HomeworkSheet {
    /// Durdle as its own course sets it.
    pub const DURDLE: Self = Self::Durdle(Rule::Anywhere);

    /// The name that the sheet gives to the function for hints.
    fn hint_function(self) -> &'static str {
        if self == Self::Rwx { "get_hint" } else { "durdle_match" }
    }

    fn hint(self, guess: &str, target: &str) -> Hint {
        match self {
            Self::Rwx => Mode::RWX.hint(guess, target),
            Self::Durdle(rule) => rule.hint(guess, target).chars().collect(),
        }
    }
}

#[derive(Clone)]
pub(crate) enum What {
    Hints(HomeworkSheet),
    Game(GameSheet),
    /// The seed chooses the secrets that are not fixed. Without one, the student's files choose them.
    Client {
        seed: Option<u64>,
    },
    /// With `is_distinct`, no guess has a repeated digit.
    Server {
        is_distinct: bool,
    },
}

#[derive(Clone)]
pub(crate) struct Check {
    pub what: What,
    pub work: StudentWork,
    pub skipped: Vec<String>,
    /// How long to wait for a line.
    pub timeout: Duration,
    /// For all the stages together.
    pub time_limit: Option<Duration>,
    /// What is put beside each submission.
    pub course_files: Files,
    pub scratch_area: Rc<ScratchArea>,
}

impl What {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Hints(_) => "rwx check hints",
            Self::Game(..) => "rwx check game",
            Self::Client { .. } => "rwx check client",
            Self::Server { .. } => "rwx check server",
        }
    }

    fn sheet(&self) -> Option<HomeworkSheet> {
        match self {
            Self::Hints(sheet) | Self::Game(GameSheet { sheet, .. }) => Some(*sheet),
            Self::Client { .. } | Self::Server { .. } => None,
        }
    }
}

impl Check {
    pub fn stages(&self) -> Vec<&'static str> {
        match &self.what {
            &What::Hints(sheet) => names(&hints::stages(sheet)),
            What::Game(game) => game.stage_names(matches!(self.work, StudentWork::Python(_))),
            What::Client { .. } => names(&client::STAGES),
            What::Server { .. } => server::stage_names(),
        }
    }

    /// Judges the one program that the command line names.
    pub async fn judge_one(&self, report: &mut Report) -> Result<(), String> {
        self.rehearse().await?;
        self.run(None, report).await;
        Ok(())
    }

    /// Gives every stage a verdict.
    async fn run(&self, submission: Option<&Submission>, report: &mut Report) {
        let setup = match Setup::new(self, submission, report) {
            Ok(setup) => setup,
            Err(reason) => return self.stop(Verdict::Broken(reason), report),
        };
        let limit = self.time_limit.unwrap_or(Duration::MAX);
        match tokio::time::timeout(limit, self.judge(&setup, report)).await {
            Ok(Ok(())) => {}
            Ok(Err(verdict)) => {
                let verdict = obstacle::excuse(verdict, Progress::Starting);
                match &setup.absent_file {
                    Some(file) => self.stop(obstacle::blame_absent_file(verdict, file), report),
                    None => self.stop(verdict, report),
                }
            }
            Err(_) => {
                let expected = format!("an end within {} seconds", limit.as_secs());
                let got = "a program that was still being judged";
                let failure = Failure::new(IN_TIME, &Default::default(), expected, got);
                self.stop(Verdict::Failed(failure), report);
            }
        }
    }

    /// An error is the verdict on a program that did not get going. It stands for all the stages that have none yet.
    async fn judge(&self, setup: &Setup<'_>, report: &mut Report) -> Result<(), Verdict> {
        let subject = &setup.program;
        match &self.what {
            &What::Hints(sheet) => hints::check(self, sheet, subject, report).await,
            What::Game(game) => game::check(self, game, setup, report).await,
            &What::Client { seed } => {
                client::check(self, seed.unwrap_or(setup.fingerprint), subject, report).await
            }
            &What::Server { is_distinct } => {
                server::check(self, is_distinct, subject, report).await
            }
        }
    }
}
