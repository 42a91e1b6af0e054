//! The stages of `rwx check hints`, and the guesses and targets that each one tries.

use crate::rules::{Rule, Secret, WordList};
use crate::test_tools::check::HomeworkSheet;
use crate::test_tools::check::stage::{CheckStage, stage};

/// How many words of five letters are tried against each other, and how many of each other length.
const USUAL_WORDS: usize = 300;
const OTHER_WORDS: usize = 60;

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
    sheet: HomeworkSheet,
    groups: Vec<Group>,
}

struct Group {
    guesses: Vec<String>,
    targets: Vec<String>,
}

impl Pairs {
    /// The first failure is the one that is shown, so the pairs that are easiest to think about lead.
    pub fn new(sheet: HomeworkSheet) -> Self {
        let texts = |words: &[Secret]| words.iter().map(Secret::to_string).collect::<Vec<_>>();
        let groups = if sheet == HomeworkSheet::Rwx {
            let mut guesses: Vec<_> = (0..1000).map(|number| format!("{number:03}")).collect();
            let mut targets = texts(Secret::all_rwx());
            guesses.sort_by_key(|guess| guess != "132");
            targets.sort_by_key(|target| target != "123");
            vec![Group { guesses, targets }]
        } else {
            let list = WordList::built_in();
            let group = |length, count: usize| {
                let words = texts(list.of_length(length));
                let step = words.len().div_ceil(count);
                let words: Vec<_> = words.into_iter().step_by(step).collect();
                Group { guesses: words.clone(), targets: words }
            };
            let guesses = ["crate", "touch", "tacit"].map(String::from).into();
            let mut groups = vec![Group { guesses, targets: vec!["trick".into()] }];
            groups.push(group(5, USUAL_WORDS));
            groups.extend([3, 4, 6, 7, 8].map(|length| group(length, OTHER_WORDS)));
            groups
        };
        Self { sheet, groups }
    }

    pub fn iter(&self) -> impl Iterator<Item = Pair<'_>> {
        let pairs = self.groups.iter().flat_map(move |group| {
            let with =
                move |target| group.guesses.iter().map(move |guess| self.pair(guess, target));
            group.targets.iter().map(String::as_str).flat_map(with)
        });
        // The RWX sheet says that RRR is never shown, so a function may do as it likes there.
        pairs.filter(|pair| self.sheet != HomeworkSheet::Rwx || pair.guess != pair.target)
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
