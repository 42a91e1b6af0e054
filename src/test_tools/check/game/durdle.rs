//! The stages of a Durdle game. The check chooses the target, so it knows every hint in advance.

use super::answer::Answer;
use super::terminal::{MAX_OPENING_QUESTIONS, Terminal};
use super::{GameStage, Played, Stop, without_remark};
use crate::rules::Rule;
use crate::test_tools::check::mistake::{HintJudge, Mistake};
use crate::test_tools::check::stage::{FailedStages, stage};
use crate::test_tools::check::{Failure, HomeworkSheet};
use crate::test_tools::visible;

// Each game is its guesses, and the last of them is the target. Some solutions know five letters
// only, so only `lengths` plays anything else.
const SHORT_GAME: &str = "touch crate truck trick";
const GAMES: [&str; 4] = [
    SHORT_GAME,
    "quick parry jerky perky",
    "stone lolly label wheel total llama hello world aaaaa wolla allow",
    "mouse",
];
/// These are short, so that a limit on guesses costs only the stage `hints`.
const COUNTED_GAMES: [&str; 2] = [SHORT_GAME, "house mouse"];
const OTHER_LENGTHS: [&str; 4] =
    ["act tan cat", "left fade deft", "computer blockade notebook", "unforgivable thunderstorm"];
/// None has a space, which would make two guesses for `scanf` or Java's `Scanner.next`.
const INVALID: [&str; 8] = ["tric", "tricks", "", "Truck", "TRICK", "tr1ck", "tr-ck", "truc!"];
const NUMBER_WORDS: [&str; 9] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];

pub(super) struct DurdlePlayer<'a> {
    terminal: Terminal<'a>,
    rule: Rule,
}

/// The hints in an answer. A shorter word of the same letters is likely to be "by".
fn hints_in(answer: &Answer) -> Vec<String> {
    let words = answer.hint_words(HomeworkSheet::DURDLE).into_iter();
    words.filter(|word| word.len() >= 3).collect()
}

impl<'a> DurdlePlayer<'a> {
    pub const STAGES: [GameStage<Self>; 6] = [
        stage(
            "announced",
            &[],
            |player, _| without_remark(player.announced()),
            "The word's length is told before the first guess.",
        ),
        stage(
            "hints",
            &[],
            |player, _| without_remark(player.hints(&GAMES, true)),
            "Every guess gets its hint, the last one too.",
        ),
        stage(
            "invalid",
            &["hints"],
            |player, _| without_remark(player.invalid()),
            "A wrong length, a capital or another character is refused, and free.",
        ),
        stage(
            "lengths",
            &["hints"],
            |player, failed| without_remark(player.lengths(failed)),
            "Words of other lengths can be played.",
        ),
        stage(
            "printed",
            &["hints"],
            |player, _| without_remark(player.printed()),
            "The number of guesses is printed at the end.",
        ),
        stage(
            "returned",
            &["hints"],
            |player, _| without_remark(player.returned()),
            "The number of guesses is returned.",
        ),
    ];

    /// Finds out how many questions come before the first guess.
    pub async fn meet(terminal: Terminal<'a>, rule: Rule) -> Played<Self> {
        if !terminal.subject.has("{target}") {
            return Err(Stop::Broken("The command needs {target}, where the word goes.".into()));
        }
        let mut player = Self { terminal, rule };
        let mut first_answer = None;
        for questions in 0..=MAX_OPENING_QUESTIONS {
            player.terminal.opening_questions = questions;
            let opening = player.start("trick").await?;
            let answer = match opening.exit {
                Some(_) => opening,
                None => player.terminal.type_line("touch").await?,
            };
            if !hints_in(&answer).is_empty() {
                return Ok(player);
            }
            first_answer.get_or_insert(answer);
        }
        Err(first_answer.unwrap_or_default().lacks_hint("a hint such as GBBGB", "no such word"))
    }

    async fn start(&mut self, target: &str) -> Played<Answer> {
        self.terminal.start(&[("{target}", target)]).await
    }

    /// Types the lines, of which the last is the target. Stops if the program ends.
    async fn answers(&mut self, lines: &[&str]) -> Played<Vec<Answer>> {
        let mut last = self.start(lines.last().unwrap_or(&"")).await?;
        let mut answers = Vec::new();
        for line in lines {
            if last.exit.is_some() {
                break;
            }
            last = self.terminal.type_line(line).await?;
            answers.push(last.clone());
        }
        match last.early_exit("a game that goes on until the word is guessed") {
            Some(failure) if answers.len() < lines.len() => Err(Stop::Wrong(failure)),
            _ => Ok(answers),
        }
    }

    /// The answer to the winning guess.
    async fn finale(&mut self, game: &str) -> Played<Answer> {
        let [_, last] = self.last_two(game).await?;
        Ok(last)
    }

    /// A game that ends too soon is for `hints` to judge.
    async fn last_two(&mut self, game: &str) -> Played<[Answer; 2]> {
        match self.answers(&words(game)).await {
            Ok(mut answers) => {
                let last = answers.pop().unwrap_or_default();
                Ok([answers.pop().unwrap_or_default(), last])
            }
            Err(Stop::Wrong(failure)) => Err(Stop::Muddled(failure)),
            Err(other) => Err(other),
        }
    }

    async fn announced(&mut self) -> Played<()> {
        for target in ["trick", "cat", "notebook"] {
            let opening = self.start(target).await?;
            let length = target.len();
            let text = opening.text.to_lowercase();
            let is_spelled_out =
                text.split(|c: char| !c.is_alphabetic()).any(|word| word == NUMBER_WORDS[length]);
            if !opening.shows(length) && !is_spelled_out {
                let failure =
                    opening.failure(format!("the number {length}"), "an opening without it");
                return Err(Stop::Wrong(failure.example(format!("the target {target}"))));
            }
        }
        Ok(())
    }

    async fn hints(&mut self, games: &[&str], needs_last_hint: bool) -> Played<()> {
        let mut judge = HintJudge::new(HomeworkSheet::Durdle(self.rule));
        for game in games {
            let guesses = words(game);
            let target = guesses[guesses.len() - 1];
            let answers = self.answers(&guesses).await?;
            for (guess, answer) in guesses.iter().zip(&answers) {
                let hints = hints_in(answer);
                let is_optional = *guess == target && !needs_last_hint;
                if hints.contains(&self.rule.hint(guess, target)) || is_optional {
                    continue;
                }
                let got = hints.last().map_or("no hint", String::as_str);
                judge.compare(guess, target, got, |expected| {
                    let example = format!("against {target}, {guess} should get {expected}");
                    answer.failure(expected, got).example(example)
                });
            }
        }
        judge.outcome().map_err(Stop::Wrong)
    }

    /// The last hint is not needed here, so that leaving it out does not cost this stage too.
    async fn lengths(&mut self, failed: FailedStages<'_>) -> Played<()> {
        match self.hints(&OTHER_LENGTHS, false).await {
            Err(Stop::Wrong(failure)) if !failed.contains(&"hints") => {
                return Err(Stop::Wrong(failure.mistake(Mistake::FiveLettersOnly)));
            }
            Err(Stop::Wrong(failure)) => return Err(Stop::Muddled(failure)),
            other => other?,
        }
        // A game that waits for GGGGG has right hints for a short word, and yet never ends.
        let usual = self.finale(SHORT_GAME).await?;
        let short = self.finale(OTHER_LENGTHS[0]).await?;
        if usual.exit.is_some() && short.exit.is_none() {
            let failure = short.failure("the end of the game", "another prompt");
            return Err(Stop::Wrong(failure.mistake(Mistake::FiveLettersOnly)));
        }
        Ok(())
    }

    /// Each invalid line comes first and twice more later, since some games check only one of those.
    async fn invalid(&mut self) -> Played<()> {
        let usual = self.finale(SHORT_GAME).await?;
        let count = (3..=5).find(|&count| usual.shows(count));
        for line in INVALID {
            let lines = [line, "touch", "crate", line, line, "truck", "trick"];
            let wrong = |failure: Box<Failure>| {
                Stop::Wrong(failure.example(format!("\"{line}\", when the target is trick")))
            };
            let answers = match self.answers(&lines).await {
                Err(Stop::Wrong(failure)) => return Err(wrong(failure)),
                other => other?,
            };
            // A legend is in the answer to every line, so only a hint that is new counts.
            let known = [hints_in(&answers[1]), hints_in(&answers[2])].concat();
            for answer in [&answers[0], &answers[3], &answers[4]] {
                if let Some(hint) = hints_in(answer).iter().find(|hint| !known.contains(hint)) {
                    return Err(wrong(answer.failure("Invalid guess.", hint)));
                }
            }
            // A program that reads words never sees an empty line.
            if !line.is_empty() && answers[2].text.contains(answers[3].text.trim()) {
                return Err(wrong(answers[3].failure("Invalid guess.", "only the prompt again")));
            }
            let last = &answers[6];
            if last.returned != usual.returned || count.is_some_and(|count| !last.shows(count)) {
                let failure = last.failure("the count of a game without it", "another count");
                return Err(wrong(failure.mistake(Mistake::InvalidCounted)));
            }
        }
        Ok(())
    }

    async fn printed(&mut self) -> Played<()> {
        let mut doubts = Vec::new();
        for game in COUNTED_GAMES {
            let count = words(game).len();
            let [before, answer] = self.last_two(game).await?;
            if !answer.shows(count) {
                let expected = format!("the number {count}, after {count} guesses");
                return Err(Stop::Wrong(answer.failure(expected, "an ending without it")));
            }
            doubts.extend(answer.second_count(&before, count));
        }
        // In one game alone, the other number may be the word's length.
        match doubts.len() == COUNTED_GAMES.len() {
            true => Err(Stop::Unclear(doubts.remove(0))),
            false => Ok(()),
        }
    }

    async fn returned(&mut self) -> Played<()> {
        if !self.terminal.subject.is_python() {
            return Err(Stop::LeftOut("Only --python shows what a function returns."));
        }
        for game in COUNTED_GAMES.into_iter().chain(["mouse"]) {
            let count = words(game).len().to_string();
            let [before, answer] = self.last_two(game).await?;
            let got = match (&answer.returned, &answer.exit) {
                (Some(value), _) if *value == count => continue,
                (Some(value), _) => visible(value),
                (None, Some(exit)) => format!("a program that {}", exit.how),
                (None, None) if answer.prompt() == before.prompt() => {
                    "another turn after the win".into()
                }
                // As after "Press Enter to close this window".
                (None, None) => {
                    return Err(Stop::Unclear(answer.failure(count, "a question first")));
                }
            };
            return Err(Stop::Wrong(answer.failure(count, got)));
        }
        Ok(())
    }
}

fn words(game: &str) -> Vec<&str> {
    game.split(' ').collect()
}
