//! The stages of `rwx check hints`, and the guesses and targets that each one tries.

use crate::rules::{Rule, Secret, WordList};
use crate::test_tools::check::HomeworkSheet;
use crate::test_tools::check::stage::{CheckStage, stage};

/// How many words of five letters are tried against each other, and how many of each other length.
const USUAL_WORDS: usize = 300;
const OTHER_WORDS: usize = 60;
/// The check of a game tries every RWX guess, but only against every 23rd target.
const SAMPLE_STEP: usize = 23;

pub(super) const DISTINCT: usize = 0;
const REPEATS: usize = 1;
pub(super) const LENGTHS: usize = 2;

const THREE_COLOURS: &str =
    "A letter gets G in its place, Y if it stands elsewhere, and otherwise B.";

/// A stage's test is its own place in the table, which is how a [`Pair`] refers to it.
pub(in crate::test_tools::check) fn stages(sheet: HomeworkSheet) -> Vec<CheckStage<usize>> {
    let [distinct, repeats] = match sheet {
        HomeworkSheet::Rwx => [
            "A hint is an R for each digit in place, then an X for each misplaced, or W.",
            "Each digit of the target is matched at most once.",
        ],
        HomeworkSheet::Durdle(Rule::Plain) => ["A letter gets G in its place, and otherwise B."; 2],
        HomeworkSheet::Durdle(Rule::Yellow) => {
            [THREE_COLOURS, "Each letter of the target is matched at most once."]
        }
        HomeworkSheet::Durdle(Rule::Anywhere) => {
            [THREE_COLOURS, "A repeated letter gets a Y each time that it is out of place."]
        }
    };
    let mut stages = vec![
        stage("distinct", &[], DISTINCT, distinct),
        stage("repeats", &["distinct"], REPEATS, repeats),
    ];
    if sheet != HomeworkSheet::Rwx {
        let rule = "Words of any length get their hint.";
        stages.push(stage("lengths", &["distinct", "repeats"], LENGTHS, rule));
    }
    stages
}

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub guess: &'a str,
    pub target: &'a str,
    pub stage: usize,
}

/// Groups in which every guess meets every target. There are too many pairs to keep them.
pub(super) struct Pairs {
    pub sheet: HomeworkSheet,
    groups: Vec<Group>,
    /// For each stage, whether its pairs are tried.
    wanted: Vec<bool>,
}

struct Group {
    guesses: Vec<String>,
    targets: Vec<String>,
}

impl Group {
    /// The first failure is the one that is shown, so the pairs that are easiest to think about lead.
    fn of_rwx(step: usize) -> Self {
        let mut guesses: Vec<_> = (0..1000).map(|number| format!("{number:03}")).collect();
        let mut targets: Vec<_> = Secret::all_rwx().iter().map(Secret::to_string).collect();
        guesses.sort_by_key(|guess| guess != "132");
        targets.sort_by_key(|target| target != "123");
        Self { guesses, targets: targets.into_iter().step_by(step).collect() }
    }

    fn of_words(list: &WordList, length: usize, count: usize) -> Self {
        let words = list.of_length(length);
        let words: Vec<_> =
            words.iter().step_by(words.len().div_ceil(count)).map(Secret::to_string).collect();
        Self { guesses: words.clone(), targets: words }
    }
}

impl Pairs {
    pub fn all(sheet: HomeworkSheet, wanted: &[bool]) -> Self {
        let groups = if sheet == HomeworkSheet::Rwx {
            vec![Group::of_rwx(1)]
        } else {
            let list = WordList::built_in();
            let guesses = ["crate", "touch", "tacit"].map(String::from).into();
            let mut groups = vec![Group { guesses, targets: vec!["trick".into()] }];
            groups.push(Group::of_words(&list, 5, USUAL_WORDS));
            groups
                .extend([3, 4, 6, 7, 8].map(|length| Group::of_words(&list, length, OTHER_WORDS)));
            groups
        };
        Self { sheet, groups, wanted: wanted.into() }
    }

    /// Fewer pairs, with Durdle's words all of one length. The RWX sheet does not say what a guess with
    /// a repeated digit earns, so there is none.
    pub fn sample(sheet: HomeworkSheet, length: usize) -> Self {
        let (group, wanted) = match sheet {
            HomeworkSheet::Rwx => (Group::of_rwx(SAMPLE_STEP), vec![true, false]),
            _ => (Group::of_words(&WordList::built_in(), length, OTHER_WORDS), vec![true; 3]),
        };
        Self { sheet, groups: vec![group], wanted }
    }

    pub fn iter(&self) -> impl Iterator<Item = Pair<'_>> {
        let pairs = self.groups.iter().flat_map(move |group| {
            let with =
                move |target| group.guesses.iter().map(move |guess| self.pair(guess, target));
            group.targets.iter().map(String::as_str).flat_map(with)
        });
        // The RWX sheet says that RRR is never shown, so a function may do as it likes there.
        let pairs =
            pairs.filter(|pair| self.sheet != HomeworkSheet::Rwx || pair.guess != pair.target);
        pairs.filter(|pair| self.wanted[pair.stage])
    }

    fn pair<'a>(&self, guess: &'a str, target: &'a str) -> Pair<'a> {
        let bytes = guess.as_bytes();
        let stage = if self.sheet != HomeworkSheet::Rwx && bytes.len() != 5 {
            LENGTHS
        } else if (1..bytes.len()).any(|place| bytes[..place].contains(&bytes[place])) {
            REPEATS
        } else {
            DISTINCT
        };
        Pair { guess, target, stage }
    }
}
