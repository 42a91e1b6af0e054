//! `rwx check`: judging other people's programs from outside.
//!
//! A [`Check`] judges a [`StudentWork`], and hands a [`Verdict`] for each of its stages to a
//! [`Report`]. The four kinds are in `hints`, `game`, `client` and `server`, and `class` runs any of
//! them on a folder of submissions. Whatever a judged program does, a check takes bounded time and
//! memory, and the program's bytes are only ever shown as text.

mod class;
mod client;
mod game;
mod hints;
mod mistake;
mod reading;
mod server;
mod stage;
mod suspects;
mod work;

use std::path::Path;
use std::time::Duration;

use super::{Checked, Failure, Report, Verdict};
use crate::rules::{Hint, Mode, Rule};
use crate::test_tools::program::Subject;
pub(crate) use class::Class;
pub(crate) use game::PromptReply;
use stage::names;
pub(crate) use work::StudentWork;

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

    fn hint(self, guess: &str, target: &str) -> Hint {
        match self {
            Self::Rwx => Mode::RWX.hint(guess, target),
            Self::Durdle(rule) => rule.hint(guess, target).chars().collect(),
        }
    }
}

pub(crate) enum What {
    Hints(HomeworkSheet),
    Game(HomeworkSheet, Vec<PromptReply>),
    /// The seed chooses the secrets that are not fixed.
    Client {
        seed: u64,
    },
    /// With `is_distinct`, no guess has a repeated digit.
    Server {
        is_distinct: bool,
    },
}

pub(crate) struct Check {
    pub what: What,
    pub skipped: Vec<String>,
    /// How long to wait for a line.
    pub timeout: Duration,
    /// For all the stages together.
    pub time_limit: Option<Duration>,
    /// The Unix user that the judged program runs as.
    pub user: Option<u32>,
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

    pub fn stages(&self) -> Vec<&'static str> {
        match *self {
            Self::Hints(sheet) => names(&hints::stages(sheet)),
            Self::Game(sheet, _) => game::stage_names(sheet),
            Self::Client { .. } => names(&client::STAGES),
            Self::Server { .. } => server::stage_names(),
        }
    }
}

impl Check {
    /// Gives every stage a verdict. The program runs in `folder`, if there is one.
    pub async fn run(&self, work: &StudentWork, folder: Option<&Path>, report: &mut Report) {
        let limit = self.time_limit.unwrap_or(Duration::MAX);
        match tokio::time::timeout(limit, self.judge(work, folder, report)).await {
            Ok(Ok(())) => {}
            Ok(Err(verdict)) => self.stop(verdict, report),
            Err(_) => {
                let expected = format!("an end within {} seconds", limit.as_secs());
                let got = "a program that was still being judged";
                let failure = Failure::new(IN_TIME, &Default::default(), expected, got);
                self.stop(Verdict::Failed(failure), report);
            }
        }
    }

    /// An error is a verdict on all the stages that have none yet.
    async fn judge(
        &self,
        work: &StudentWork,
        folder: Option<&Path>,
        report: &mut Report,
    ) -> Result<(), Verdict> {
        let subject = Subject::new(work, self, folder).map_err(Verdict::Broken)?;
        match &self.what {
            &What::Hints(sheet) => hints::check(self, sheet, &subject, report).await,
            What::Game(sheet, replies) => {
                game::check(self, *sheet, replies, &subject, report).await
            }
            &What::Client { seed } => client::check(self, seed, &subject, report).await,
            &What::Server { is_distinct } => {
                server::check(self, is_distinct, &subject, report).await
            }
        }
    }
}
