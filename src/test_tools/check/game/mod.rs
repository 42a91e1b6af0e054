//! `rwx check game`: playing a student's console game, whose wording is free.
//!
//! `terminal` types a line and collects the `answer`. The stages are in `durdle` and `rwx`. Where an
//! answer could mean two things, a stage says that it could not follow, and does not guess.

mod answer;
mod durdle;
mod rwx;
mod terminal;

use std::time::Duration;

use futures_util::future::LocalBoxFuture;

use super::stage::{CheckStage, FailedStages, names};
use super::{Check, Failure, HomeworkSheet, Report, Verdict};
use crate::test_tools::program::Subject;
use durdle::DurdlePlayer;
use rwx::RwxPlayer;
pub(crate) use terminal::PromptReply;
use terminal::Terminal;

/// A stage may take this many timeouts in all.
const TIMEOUTS_FOR_A_STAGE: u32 = 6;
const NAME_THE_PROMPT: &str = "--reply 'TEXT=LINE' types LINE whenever a prompt has TEXT, as for a\n\
    menu or a name. Hints that are not letters have to be marked by hand.";

/// Why a stage has stopped short of a pass.
enum Stop {
    Wrong(Box<Failure>),
    Unclear(Box<Failure>),
    /// This game went in a way that shows nothing, as after a lucky win. Another may do.
    Muddled(Box<Failure>),
    Broken(String),
    /// The stage does not apply, for this reason.
    LeftOut(&'static str),
}

type Played<T> = Result<T, Stop>;

/// A stage that is being played. A pass gives a remark to go after the stage's rule.
type Playing<'a> = LocalBoxFuture<'a, Played<String>>;
/// `P` is the player for one of the two games.
type GameStage<P> = CheckStage<for<'a> fn(&'a mut P, FailedStages<'a>) -> Playing<'a>>;

fn without_remark<'a>(play: impl Future<Output = Played<()>> + 'a) -> Playing<'a> {
    Box::pin(async { play.await.map(|()| String::new()) })
}

pub(super) fn stage_names(sheet: HomeworkSheet) -> Vec<&'static str> {
    match sheet {
        HomeworkSheet::Rwx => names(&RwxPlayer::STAGES),
        HomeworkSheet::Durdle(_) => names(&DurdlePlayer::STAGES),
    }
}

pub(super) async fn check(
    check: &Check,
    sheet: HomeworkSheet,
    replies: &[PromptReply],
    subject: &Subject,
    report: &mut Report,
) -> Result<(), Verdict> {
    let terminal = Terminal::new(subject, replies, check.timeout);
    let limit = check.timeout * TIMEOUTS_FOR_A_STAGE;
    match sheet {
        HomeworkSheet::Rwx => {
            let meeting = RwxPlayer::meet(terminal, limit / 2);
            play(check, meeting, &RwxPlayer::STAGES, limit, report).await
        }
        HomeworkSheet::Durdle(rule) => {
            let meeting = DurdlePlayer::meet(terminal, rule);
            play(check, meeting, &DurdlePlayer::STAGES, limit, report).await
        }
    }
}

/// The `limit` is for the first meeting with the game, and again for each stage.
async fn play<P>(
    check: &Check,
    meeting: impl Future<Output = Played<P>>,
    stages: &[GameStage<P>],
    limit: Duration,
    report: &mut Report,
) -> Result<(), Verdict> {
    // If even the first guess leads nowhere, that is all there is to say.
    let at_first = |stop| verdict(stop, "The game starts, and answers a guess.");
    let mut player = within(limit, meeting).await.map_err(at_first)?;
    let judge = async |stage: &GameStage<P>, failed: FailedStages<'_>| {
        let outcome = within(limit, (stage.test)(&mut player, failed)).await;
        Ok(match (outcome, stage.blame(failed)) {
            (Ok(remark), _) => Verdict::Passed(format!("{}{remark}", stage.rule)),
            (Err(Stop::Muddled(_)), Some(blame)) => blame,
            (Err(stop), _) => verdict(stop, stage.rule),
        })
    };
    check.run_stages(stages, report, judge).await
}

async fn within<T>(limit: Duration, play: impl Future<Output = Played<T>>) -> Played<T> {
    tokio::time::timeout(limit, play).await.unwrap_or_else(|_| {
        let expected = format!("the games of one stage within {} seconds", limit.as_secs());
        let doubt = Failure::new("", &Default::default(), expected, "a slower program");
        Err(Stop::Unclear(doubt.remedy("a longer --timeout")))
    })
}

fn verdict(stop: Stop, rule: &str) -> Verdict {
    match stop {
        Stop::Wrong(failure) => {
            Verdict::Failed(Box::new(Failure { rule: rule.into(), ..*failure }))
        }
        Stop::Unclear(doubt) | Stop::Muddled(doubt) => {
            let remedy = doubt.remedy.unwrap_or(NAME_THE_PROMPT);
            Verdict::Unclear(doubt.remedy(remedy))
        }
        Stop::Broken(reason) => Verdict::Broken(reason),
        Stop::LeftOut(reason) => Verdict::LeftOut(reason),
    }
}
