//! `rwx check hints`: many guesses against many targets, through a program's input and output.

mod pairs;
mod score;

use std::io;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, BufWriter};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::time::timeout;

use super::mistake::Mistake;
use super::stage::{CheckStage, FailedStages};
use super::{Check, Failure, HomeworkSheet, Report, Verdict};
use crate::test_tools::program::{Program, Subject, ending};
use crate::test_tools::{Exchange, visible};
pub(super) use pairs::stages;
use pairs::{DISTINCT, LENGTHS, Pair, Pairs};
use score::Score;

const ONE_LINE_EACH: &str = "The program prints one line for each line that it reads.";
const RUNS_TO_THE_END: &str = "The file can be loaded, and its function comes to an end.";
const MAX_LINE_BYTES: u64 = 4096;
/// A program may keep all its answers until its input ends, so it gets several timeouts for them.
const TIMEOUTS_FOR_ALL: u32 = 3;

/// How our Python runners begin a line to say that the function is not there, or a module that it needs.
pub(super) const MISSING: &str = "!missing ";

pub(super) fn missing(explanation: &str) -> Box<Failure> {
    let (expected, remedy) = if explanation.starts_with("No module named") {
        (
            "the modules that the file imports",
            "installing that module, or putting the student's files in one folder\n\
             under their own names",
        )
    } else {
        ("the function that the sheet names", "--function NAME, if it has another name")
    };
    Failure::new("", &Exchange::default(), expected, visible(explanation.trim())).remedy(remedy)
}

pub(super) async fn check(
    check: &Check,
    sheet: HomeworkSheet,
    subject: &Subject,
    report: &mut Report,
) -> Result<(), Verdict> {
    let stages = stages(sheet);
    let wanted: Vec<_> = stages.iter().map(|stage| check.is_wanted(stage.name)).collect();
    let all_pairs = Pairs::new(sheet);
    let pairs = || all_pairs.iter().filter(|pair| wanted[pair.stage]);
    let mut program = Program::start(subject, &[]).map_err(Verdict::Broken)?;
    report.say(&format!("Trying {} pairs of a guess and a target.", pairs().count()));

    let mut scores: Vec<_> = stages.iter().map(|stage| Score::new(sheet, stage.rule)).collect();
    let outcome = run(&mut program, pairs, &mut scores, check.timeout).await;
    let output = program.end().await;
    if let Err(mut verdict) = outcome {
        if let Verdict::Failed(failure) = &mut verdict {
            failure.output = output;
            if subject.is_python() {
                failure.rule = RUNS_TO_THE_END.into();
            }
        }
        return Err(verdict);
    }

    let judge = async |stage: &CheckStage<usize>, failed: FailedStages<'_>| {
        let mut failure = match scores[stage.test].verdict() {
            Verdict::Failed(failure) => failure,
            passed => return Ok(passed),
        };
        failure.output = output.clone();
        if stage.test == LENGTHS && wanted[DISTINCT] {
            failure = failure.mistake(Mistake::FiveLettersOnly);
        }
        Ok(stage.blame(failed).unwrap_or(Verdict::Failed(failure)))
    };
    check.run_stages(&stages, report, judge).await
}

/// Fails if the program does not give exactly one line for each pair. Then its answers are out of
/// step, and say nothing about its hints.
async fn run<'a, I: Iterator<Item = Pair<'a>>>(
    program: &mut Program,
    pairs: impl Fn() -> I,
    scores: &mut [Score],
    wait: Duration,
) -> Result<(), Verdict> {
    let stdin = program.child.stdin().take();
    let stdout = program.child.stdout().take();
    let (Some(stdin), Some(stdout)) = (stdin, stdout) else { return Ok(()) };
    let mut stdout = BufReader::new(stdout);
    let mut line = Vec::new();
    let mut answered = 0;
    let reading = async {
        for pair in pairs() {
            if !read_line(&mut stdout, &mut line).await || line.starts_with(MISSING.as_bytes()) {
                break;
            }
            if is_endless(&line) {
                break;
            }
            scores[pair.stage].judge(pair, line.trim_ascii());
            answered += 1;
        }
    };
    // Writing and reading go on side by side, or each would wait for the other once a pipe is full.
    let writing = async {
        let _ = write_pairs(stdin, pairs()).await;
        std::future::pending().await
    };
    let limit = wait * TIMEOUTS_FOR_ALL;
    let is_in_time = tokio::select! {
        outcome = timeout(limit, reading) => outcome.is_ok(),
        () = writing => false,
    };
    if let Some(explanation) = String::from_utf8_lossy(&line).strip_prefix(MISSING) {
        return Err(Verdict::Unclear(missing(explanation)));
    }

    let expected = format!("{} lines", pairs().count());
    let failure = |got: String| Failure::new(ONE_LINE_EACH, &Exchange::default(), &expected, got);
    if is_endless(&line) {
        return Err(Verdict::Failed(failure(format!("a line with no end: {}", visible(&line)))));
    }
    if let Some(Pair { guess, target, .. }) = pairs().nth(answered) {
        let why = match timeout(Duration::from_secs(1), program.exit()).await {
            Ok(status) => format!("it {}", ending(status)),
            Err(_) if is_in_time => "it closed its output".into(),
            Err(_) => format!("its {} seconds were up", limit.as_secs()),
        };
        let failure = failure(format!("{answered} lines, and then {why}"));
        let example = format!("the first line with no answer is {guess} {target}");
        return Err(Verdict::Failed(failure.example(example)));
    }
    // A program that prompts has one prompt left over, which is no line.
    match timeout(wait, read_line(&mut stdout, &mut line)).await {
        Ok(true) if line.ends_with(b"\n") && !line.trim_ascii().is_empty() || is_endless(&line) => {
            let failure = failure(format!("more, beginning with {}", visible(&line)));
            Err(Verdict::Failed(failure.mistake(Mistake::StrayOutput)))
        }
        _ => Ok(()),
    }
}

async fn write_pairs(stdin: ChildStdin, pairs: impl Iterator<Item = Pair<'_>>) -> io::Result<()> {
    let mut stdin = BufWriter::with_capacity(64 << 10, stdin);
    for Pair { guess, target, .. } in pairs {
        stdin.write_all([guess, " ", target, "\n"].concat().as_bytes()).await?;
    }
    stdin.flush().await
}

fn is_endless(line: &[u8]) -> bool {
    line.len() as u64 == MAX_LINE_BYTES
}

/// Returns false at the end of the output.
async fn read_line(output: &mut BufReader<ChildStdout>, line: &mut Vec<u8>) -> bool {
    line.clear();
    output.take(MAX_LINE_BYTES).read_until(b'\n', line).await.is_ok_and(|length| length > 0)
}
