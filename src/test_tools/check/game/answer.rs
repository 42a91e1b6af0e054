//! All that a game prints between one typed line and the next.

use super::Stop;
use crate::test_tools::Exchange;
use crate::test_tools::check::reading::{hint_words, numbers};
use crate::test_tools::check::{Failure, HomeworkSheet};

#[derive(Clone, Default)]
pub(super) struct Answer {
    /// Without colours or other escape codes.
    pub text: String,
    /// How the program has ended, if it has. A Python function ends by returning.
    pub exit: Option<Exit>,
    /// What the Python function has returned, as Python writes it.
    pub returned: Option<String>,
    /// The conversation up to here.
    pub exchange: Exchange,
}

#[derive(Clone)]
pub(super) struct Exit {
    /// As in "exited with code 1".
    pub how: String,
    pub is_crash: bool,
}

impl Answer {
    pub fn failure(&self, expected: impl Into<String>, got: impl Into<String>) -> Box<Failure> {
        Failure::new("", &self.exchange, expected, got)
    }

    /// The failure of a program that has ended where it should have gone on.
    pub fn early_exit(&self, expected: &str) -> Option<Box<Failure>> {
        self.exit
            .as_ref()
            .map(|exit| self.failure(expected, format!("a program that {}", exit.how)))
    }

    /// As [`Self::early_exit`], but only for a program that has crashed.
    pub fn crash(&self, expected: &str) -> Option<Box<Failure>> {
        self.early_exit(expected).filter(|_| self.has_crashed())
    }

    /// This answer and the `next` as one, as when Enter was pressed between them.
    pub fn followed_by(self, next: Self) -> Self {
        Self { text: self.text + "\n" + &next.text, ..next }
    }

    /// Why the check cannot go on, if this answer to a first guess has no hint. Only a crash is wrong.
    pub fn lacks_hint(&self, expected: &str, got: &str) -> Stop {
        match self.early_exit("a hint") {
            Some(failure) if self.has_crashed() => Stop::Wrong(failure),
            doubt => Stop::Unclear(doubt.unwrap_or_else(|| self.failure(expected, got))),
        }
    }

    pub fn has_crashed(&self) -> bool {
        self.exit.as_ref().is_some_and(|exit| exit.is_crash)
    }

    pub fn hint_words(&self, sheet: HomeworkSheet) -> Vec<String> {
        hint_words(&self.text, sheet)
    }

    pub fn shows(&self, whole: usize) -> bool {
        let is_negative = |word: &&str| word.starts_with('-') && !word.starts_with("--");
        self.text
            .split_whitespace()
            .filter(|word| !is_negative(word))
            .flat_map(numbers)
            .any(|number| number.is(whole))
    }

    /// A game that numbers its turns shows the right count whatever its ending says. So this looks
    /// at the lines that begin unlike any in the answer `before`, for a count that is off by one.
    pub fn second_count(&self, before: &Self, count: usize) -> Option<Box<Failure>> {
        let is_new = |line: &&str| before.text.lines().all(|old| lead_in(old) != lead_in(line));
        let ending: Vec<_> = self.text.lines().filter(is_new).flat_map(numbers).collect();
        let tells = |&whole: &usize| ending.iter().any(|number| number.is(whole));
        let other =
            [count, count - 1, count + 1].into_iter().find(tells).filter(|&n| n != count)?;
        let got = format!("{count} as the turn's number, and {other} in the ending");
        let doubt = self.failure(format!("the number of guesses, {count}"), got);
        Some(doubt.remedy("reading that ending, and marking it by hand"))
    }

    pub fn prompt(&self) -> String {
        prompt(&self.text)
    }

    /// The last two lines in small letters, since a question may stand above a bare `>`.
    pub fn question(&self) -> String {
        let lines = self.text.lines().rev().filter(|line| !line.trim().is_empty());
        lines.take(2).collect::<Vec<_>>().join(" ").to_lowercase()
    }

    /// Whether it only waits, as with "Press Enter to continue". "Guess, and press Enter" is no pause.
    pub fn is_pause(&self) -> bool {
        let prompt = self.prompt().to_lowercase();
        let prompt = prompt.trim_start_matches(|c: char| !c.is_alphabetic());
        ["press enter", "press return", "press any key", "hit enter"]
            .iter()
            .any(|start| prompt.starts_with(start))
            && ![" or ", "guess", "after", "quit"].iter().any(|word| prompt.contains(word))
    }

    pub fn asks_yes_or_no(&self) -> bool {
        let question = self.question();
        let has = |wanted| question.split(|c: char| !c.is_alphabetic()).any(|word| word == wanted);
        has("y") && has("n") || has("yes") && has("no")
    }
}

/// What a line has before its first number.
fn lead_in(line: &str) -> Option<&str> {
    line.split_once(|c: char| c.is_ascii_digit()).map(|(before, _)| before)
}

/// The last line, without the numbers that change from turn to turn.
pub(super) fn prompt(text: &str) -> String {
    let line = text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    line.replace(|c: char| c.is_ascii_digit() || ".,".contains(c), "").trim().into()
}
