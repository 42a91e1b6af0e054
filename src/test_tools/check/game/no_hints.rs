//! Telling a game that is broken from one that we have not understood, when it has shown no hint.
//!
//! A right game may hide behind a menu, want its guesses in another form, or draw its hints as pictures.
//! In each case its answers depend on what is typed. A game is broken if they do not: if it treats all
//! guesses alike, and treats every word of its own opening as it treats nonsense. It is broken too if it
//! refuses a guess, and yet gives nonsense a hint.

use std::collections::BTreeSet;

use super::Played;
use super::answer::Answer;
use super::terminal::Terminal;
use crate::test_tools::check::HomeworkSheet;

/// No sheet takes any of these as a guess, and no menu offers them.
const NONSENSE: [&str; 6] = ["qzj!qzj", "q!z", "q!z!j", "qzjqzjqzjqzjqzj", "909090909", "9"];
/// Choices that a menu may not spell out, and guesses as other sheets want them.
const OTHER_LINES: [&str; 12] =
    ["", "y", "Y", "yes", "1", "play", "start", "1 2 3", "1,2,3", "1234", "12345", "CRATE"];
const MAX_WORDS: usize = 100;
/// Each line is followed by this many guesses, in case it has started the game.
const GUESSES_AFTER: usize = 3;

pub(super) struct Trial<'a> {
    pub terminal: Terminal<'a>,
    pub sheet: HomeworkSheet,
    pub target: &'a str,
    /// Valid guesses. The first is the least likely to be refused.
    pub guesses: Vec<String>,
}

impl Trial<'_> {
    pub async fn is_broken(&mut self) -> Played<bool> {
        let opening = self.terminal.start(&[("{target}", self.target)]).await?;
        if opening.exit.is_some() {
            // What it says before it ends may be that it lacks a module or a file.
            return Ok(opening.text.trim().is_empty());
        }
        // If nonsense leads on to another question, this one was for a name, and a menu may follow.
        let refusal = self.terminal.type_line(NONSENSE[0]).await?;
        let words = opening.text.split(|c: char| !c.is_alphanumeric());
        let words: BTreeSet<_> =
            words.flat_map(|word| [word.to_owned(), word.to_lowercase()]).collect();
        if refusal.exit.is_none() && refusal.prompt() != opening.prompt() || words.len() > MAX_WORDS
        {
            return Ok(false);
        }

        let guess = self.guesses[self.guesses.len() - 1].clone();
        let usual = [self.answers(NONSENSE[0], 0).await?, self.answers(&guess, 1).await?];
        let refuses_guesses = usual[1].iter().all(|answer| {
            gist(answer) == gist(&usual[1][0]) && answer.hint_words(self.sheet).is_empty()
        });
        for line in NONSENSE {
            // A legend has several words that look like a hint.
            if refuses_guesses && self.answers(line, 0).await?[0].hint_words(self.sheet).len() == 1
            {
                return Ok(true);
            }
        }
        let lines = [self.guesses[0].clone(), self.target.into()].into_iter();
        for (number, line) in lines.chain(OTHER_LINES.map(String::from)).chain(words).enumerate() {
            for (turn, answer) in self.answers(&line, number + 2).await?.iter().enumerate() {
                let mut seen = usual.iter().filter_map(|usual| usual.get(turn)).chain([&opening]);
                let leads_nowhere =
                    answer.exit.is_some() && answer.hint_words(self.sheet).is_empty();
                if !leads_nowhere && !seen.any(|seen| gist(seen) == gist(answer)) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The answers to `line` in a new run, and to a few guesses after it, which differ with the `number`. There is at least one.
    async fn answers(&mut self, line: &str, number: usize) -> Played<Vec<Answer>> {
        self.terminal.start(&[("{target}", self.target)]).await?;
        let guesses = self.guesses.iter().cycle().skip(number * GUESSES_AFTER).take(GUESSES_AFTER);
        let mut answers = Vec::new();
        for line in [line].into_iter().chain(guesses.map(String::as_str)) {
            answers.push(self.terminal.type_line(line).await?);
            if answers.last().is_some_and(|answer| answer.exit.is_some()) {
                break;
            }
        }
        Ok(answers)
    }
}

/// An answer without its numbers of three digits or more, since a secret that is told is no hint.
fn gist(answer: &Answer) -> String {
    let runs = answer.text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let kept = runs.filter(|run| run.len() < 3 || !run[0].is_ascii_digit());
    kept.map(String::from_utf8_lossy).collect()
}
