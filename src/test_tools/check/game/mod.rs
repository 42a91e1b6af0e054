//! `rwx check game`: playing a student's console game, whose wording is free.
//!
//! `terminal` types a line and collects the `answer`. The stages are in `durdle` and `rwx`. Where an
//! answer could mean two things, a stage says that it could not follow, and does not guess.

mod answer;
mod durdle;
mod keyboard;
mod rwx;
mod terminal;

use super::work::Subject;
use super::{Check, Failure, HomeworkSheet, Report, Verdict};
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
}

type Played<T> = Result<T, Stop>;

struct GameStage {
    name: &'static str,
    rule: &'static str,
    /// The stages whose failure can keep this one from showing anything.
    rests_on: &'static [&'static str],
}

/// One of the two games.
trait Judge {
    /// Returns a remark to go after the stage's rule. `None` if the stage does not apply.
    async fn play(&mut self, stage: &str, failed: &[&str]) -> Played<Option<String>>;
}

fn table(sheet: HomeworkSheet) -> &'static [GameStage] {
    if sheet == HomeworkSheet::Rwx { &rwx::STAGES } else { &durdle::STAGES }
}

pub(super) fn stages(sheet: HomeworkSheet) -> Vec<&'static str> {
    table(sheet).iter().map(|stage| stage.name).collect()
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
    // If even the first guess leads nowhere, that is all there is to say.
    let at_first = |stop| verdict(stop, "The game starts, and answers a guess.");
    match sheet {
        HomeworkSheet::Rwx => {
            let judge = within(limit, rwx::RwxPlayer::meet(terminal, limit / 2)).await;
            run_stages(check, sheet, judge.map_err(at_first)?, report).await;
        }
        HomeworkSheet::Durdle(rule) => {
            let judge = within(limit, durdle::DurdlePlayer::meet(terminal, rule)).await;
            run_stages(check, sheet, judge.map_err(at_first)?, report).await;
        }
    }
    Ok(())
}

async fn run_stages(
    check: &Check,
    sheet: HomeworkSheet,
    mut judge: impl Judge,
    report: &mut Report,
) {
    let mut failed = Vec::new();
    for stage in table(sheet) {
        if !check.is_wanted(stage.name) {
            report.add(stage.name, Verdict::UNWANTED);
            continue;
        }
        let limit = check.timeout * TIMEOUTS_FOR_A_STAGE;
        let outcome = within(limit, judge.play(stage.name, &failed)).await;
        let cause = stage.rests_on.iter().find(|other| failed.contains(*other));
        let verdict = match (outcome, cause) {
            (Ok(Some(remark)), _) => Verdict::Passed(format!("{}{remark}", stage.rule)),
            (Ok(None), _) => Verdict::LeftOut("Only --python shows what a function returns."),
            (Err(Stop::Muddled(_)), Some(cause)) => Verdict::RestsOn(cause),
            (Err(stop), _) => verdict(stop, stage.rule),
        };
        if !verdict.is_passed() {
            failed.push(stage.name);
        }
        report.add(stage.name, verdict);
    }
}

async fn within<T>(limit: std::time::Duration, play: impl Future<Output = Played<T>>) -> Played<T> {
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
    }
}
