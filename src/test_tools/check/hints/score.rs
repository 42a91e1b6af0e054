//! Judging the lines that a program answers with, one for each pair.

use super::pairs::Pair;
use crate::test_tools::check::mistake::{HintJudge, Mistake};
use crate::test_tools::check::reading::{Place, hint_words};
use crate::test_tools::check::{Failure, HomeworkSheet, Verdict};
use crate::test_tools::{Exchange, visible};

/// How one stage is going.
pub(super) struct Score {
    sheet: HomeworkSheet,
    rule: &'static str,
    tried: usize,
    wrong: usize,
    judge: HintJudge,
    /// Where the hint stands in a sentence. The first right one settles it.
    place: Option<Place>,
    /// The first line that had the right hint, but not alone or not in capitals.
    dressed: Option<String>,
}

impl Score {
    pub fn new(sheet: HomeworkSheet, rule: &'static str) -> Self {
        let judge = HintJudge::new(sheet);
        Self { sheet, rule, tried: 0, wrong: 0, judge, place: None, dressed: None }
    }

    pub fn judge(&mut self, pair: Pair, line: &[u8]) {
        let Pair { guess, target, .. } = pair;
        let expected = self.sheet.hint(guess, target);
        let expected = expected.as_str();
        self.tried += 1;
        if line == expected.as_bytes() {
            return;
        }
        let text = String::from_utf8_lossy(line);
        let rule = self.rule;
        let failure = |got: String| {
            let example = format!("the guess {guess} and the target {target} give \"{expected}\"");
            Failure::new(rule, &Exchange::default(), expected, got).example(example)
        };
        // With such a line hints.py says what a function did instead of returning a string.
        match text.strip_prefix('!').and_then(|rest| rest.split_once(' ')) {
            Some(("printed", text)) => self.judge.note_wrong(Some(Mistake::PrintsHint), || {
                failure(format!("None, after it printed {}", visible(text)))
            }),
            Some((kind, text)) => {
                let mistake = (kind == "list").then_some(Mistake::ReturnsList);
                self.judge.note_wrong(mistake, || failure(visible(text)));
            }
            None => {
                let hint = self.hint_in(&text, expected);
                if hint == expected {
                    self.dressed.get_or_insert_with(|| visible(line));
                    return;
                }
                self.judge.compare(guess, target, &hint, |_| {
                    failure(if line.is_empty() { "an empty line".into() } else { visible(line) })
                });
            }
        }
        self.wrong += 1;
    }

    fn hint_in(&mut self, text: &str, expected: &str) -> String {
        let words = hint_words(text, self.sheet);
        // A lone letter could be part of a legend.
        if self.place.is_none() && expected.len() > 1 {
            self.place = Place::all().find(|place| place.among(&words) == Some(expected));
        }
        self.place.unwrap_or(Place::FromEnd(0)).among(&words).unwrap_or_default().into()
    }

    pub fn verdict(&self) -> Verdict {
        let Err(mut failure) = self.judge.outcome() else {
            let note = self.dressed.as_ref().map(|line| {
                format!(
                    "\nNote: the sheet asks for the hint alone, in capitals, and not \"{line}\"."
                )
            });
            return Verdict::Passed(format!(
                "All {} hints are right.{}",
                self.tried,
                note.unwrap_or_default()
            ));
        };
        if let Some(Mistake::PrintsHint | Mistake::ReturnsList) = self.judge.mistake {
            failure.rule = "The function returns the hint as a string.".into();
        } else {
            failure.got += &format!(" ({} of {} hints are wrong)", self.wrong, self.tried);
        }
        Verdict::Failed(failure)
    }
}
