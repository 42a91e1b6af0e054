//! The mistakes that students make most often, so that a failure can name its likely cause.

use super::HomeworkSheet;
use crate::rules::{Rule, get_hint};
use crate::test_tools::{Checked, Failure, LikelyCause, probe};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mistake {
    OneReadOneLine,
    NoLineEnd,
    NoFlush,
    LfOnly,
    StrayBytes,
    RepeatCountedTwice,
    LettersOutOfOrder,
    NoW,
    WForEachDigit,
    NoYellow,
    SwappedParameters,
    LettersUsedUp,
    LettersNotUsedUp,
    FiveLettersOnly,
    PrintsHint,
    ReturnsList,
    StrayOutput,
    TenthOfFirstScore,
    RoundedTooEarly,
    SinglePrecision,
    WinningGuessCharged,
    NotTwoDecimals,
    ExtraGuess,
    InvalidCounted,
    CountNotReset,
    GlobalCount,
    PointsNotReset,
    FixedSecret,
    SameEveryRun,
    SecretShown,
    SameSecretsForAll,
    RepeatedDigits,
    LeadingZero,
    OneClientAtATime,
    SharedGame,
    WholeLineCompared,
    EventTakenForReply,
    NoReconnect,
}

impl Failure {
    /// Names the likely cause. `None` leaves any cause that has been named already.
    pub(super) fn mistake(mut self: Box<Self>, mistake: impl Into<Option<Mistake>>) -> Box<Self> {
        self.likely = mistake.into().map(Mistake::explain).or(self.likely);
        self
    }
}

impl Mistake {
    /// Its name, and what to do about it.
    fn explain(self) -> LikelyCause {
        let (name, advice) = match self {
            Self::OneReadOneLine => (
                "one read taken for one line",
                "A read can give half a line, or several. Keep what is left over,\n\
                 or use a reader that has a readline function.",
            ),
            Self::NoLineEnd => return probe::NO_LINE_END,
            Self::NoFlush => (
                "a missing flush",
                "What was written came only when the connection closed. Flush after\n\
                 each line.",
            ),
            Self::StrayBytes => (
                "stray bytes, such as a prompt or a NUL",
                "Send the line and nothing else. In C, send strlen bytes, not sizeof.",
            ),
            Self::LfOnly => return probe::LF_ONLY,
            Self::RepeatCountedTwice => (
                "a repeated digit counted twice",
                "Each digit of the secret earns one letter at most, and R comes\n\
                 first. Try looping over the secret, not over the guess.",
            ),
            Self::LettersOutOfOrder => (
                "hint letters out of order",
                "Count first. Then write all the Rs, and then all the Xs.",
            ),
            Self::NoW => ("no W", "When no digit matches, the hint is W and not empty."),
            Self::WForEachDigit => (
                "a W for each wrong digit",
                "A wrong digit adds nothing. The hint is one W if no digit matches.",
            ),
            Self::NoYellow => ("no Y", "A letter that stands elsewhere in the word gets a Y."),
            Self::SwappedParameters => (
                "the parameters are swapped",
                "The guess comes first and the target second, both where durdle_match is\n\
                 defined and where it is called.",
            ),
            Self::LettersUsedUp => (
                "Wordle's rule for repeated letters",
                "Here a letter gets a Y whenever it is in the word, however often.",
            ),
            Self::LettersNotUsedUp => (
                "a Y wherever a letter is in the word",
                "That is the rule called anywhere, and this check was given another.",
            ),
            Self::FiveLettersOnly => {
                ("written for five letters only", "Use the length of the target in place of 5.")
            }
            Self::PrintsHint => (
                "the hint is printed, and not returned",
                "End the function with return, and print where it is called.",
            ),
            Self::ReturnsList => {
                ("a list is returned, and not a string", "Join it first: \"\".join(letters)")
            }
            Self::StrayOutput => (
                "something printed that is no hint",
                "Print no prompts. Send anything for debugging to standard error.",
            ),
            Self::TenthOfFirstScore => (
                "10% of the first score instead of the current one",
                "Each wrong guess multiplies what is on offer by 0.9.",
            ),
            Self::RoundedTooEarly => {
                ("rounding at every step", "Keep the exact value, and round it only to show it.")
            }
            Self::SinglePrecision => {
                ("a float, which has too few digits", "Keep the points in a double.")
            }
            Self::WinningGuessCharged => {
                ("the winning guess costs points", "Only a wrong guess takes 10% off.")
            }
            Self::NotTwoDecimals => {
                ("points not shown with two decimals", "Format them, as with f\"{points:.2f}\".")
            }
            Self::ExtraGuess => {
                ("a 23rd guess", "Guess 23 would pay under 1000 points, so it is never asked for.")
            }
            Self::InvalidCounted => {
                ("an invalid guess is counted", "Count a guess only after it has been checked.")
            }
            Self::CountNotReset => ("the count not reset", "A new game counts its guesses from 0."),
            Self::PointsNotReset => ("the points not reset", "A new game offers 10000 again."),
            Self::FixedSecret => ("the secret not drawn again", "Draw a secret for every game."),
            Self::GlobalCount => (
                "the count is kept from one call to the next",
                "Set the count to 0 inside the function, and not in a global variable.",
            ),
            Self::SameEveryRun => (
                "every run has the same secrets",
                "Do not seed the generator with a constant. In C, call srand once.",
            ),
            Self::SecretShown => {
                ("the secret is shown", "Remove the line that prints it for debugging.")
            }
            Self::SameSecretsForAll => (
                "every connection gets the same secrets",
                "Seed the generator once, and not with a constant. After a fork, seed\n\
                 it with more than the time.",
            ),
            Self::RepeatedDigits => {
                ("a secret with a repeated digit", "Draw three of the ten digits, with no repeats.")
            }
            Self::LeadingZero => (
                "forgetting that a secret may begin with 0",
                "Keep secrets and guesses as text, since the number 52 is not 052.",
            ),
            Self::OneClientAtATime => (
                "one client at a time",
                "Give each connection a thread or task, and go back to accept.",
            ),
            Self::SharedGame => (
                "one game shared by all",
                "Keep the secret and the count with the connection, not in globals.",
            ),
            Self::WholeLineCompared => (
                "relying on the text, or on the number of fields",
                "Cut a line at \" - \", split it at spaces, and take the fields that\n\
                 you need by their place from the left.",
            ),
            Self::EventTakenForReply => (
                "an event taken for the reply",
                "After a request, pass over lines that begin with EVENT.",
            ),
            Self::NoReconnect => (
                "no recovery from a lost connection",
                "Connect again, RESUME, and read HISTORY before you guess.",
            ),
        };
        LikelyCause { name, advice }
    }

    /// The mistake that would make this wrong hint.
    fn in_hint(sheet: HomeworkSheet, guess: &str, target: &str, got: &str) -> Option<Self> {
        let HomeworkSheet::Durdle(_) = sheet else { return Self::in_rwx_hint(guess, target, got) };
        let other = Rule::ALL.into_iter().find(|rule| rule.hint(guess, target) == got)?;
        Some(match other {
            Rule::Plain => Self::NoYellow,
            Rule::Yellow => Self::LettersUsedUp,
            Rule::Anywhere => Self::LettersNotUsedUp,
        })
    }

    fn in_rwx_hint(guess: &str, target: &str, got: &str) -> Option<Self> {
        let right = get_hint(guess, target);
        let letters = in_order(got);
        // What comes of giving each digit of the guess its own letter.
        let mark = |(digit, own): (char, char)| match digit {
            _ if digit == own => 'R',
            _ if target.contains(digit) => 'X',
            _ => 'W',
        };
        let each: String = guess.chars().zip(target.chars()).map(mark).collect();
        let has_stray_w = got.contains('W') && got != "W";
        if got.is_empty() {
            (right == "W").then_some(Self::NoW)
        } else if !got.chars().all(|letter| "RXW".contains(letter)) {
            None
        } else if has_stray_w {
            let has_right_letters = letters == right || letters == in_order(&each);
            (got.len() == each.len() && has_right_letters).then_some(Self::WForEachDigit)
        } else if letters == right {
            Some(Self::LettersOutOfOrder)
        } else {
            (letters == in_order(&each)).then_some(Self::RepeatCountedTwice)
        }
    }

    /// The one mistake that would pay all of these: the number of each winning guess, and its points.
    pub fn in_points(wins: &[(usize, f64)]) -> Option<Self> {
        fn after(misses: usize, step: fn(f64) -> f64) -> f64 {
            (0..misses).fold(10_000.0, |points, _| step(points))
        }
        type Payout = fn(usize) -> f64;
        let ways: [(Self, Payout); 5] = [
            (Self::TenthOfFirstScore, |misses| after(misses, |points| points - 1000.0)),
            (Self::WinningGuessCharged, |misses| after(misses + 1, |points| points * 0.9)),
            (Self::RoundedTooEarly, |misses| after(misses, |p| (p * 90.0).round() / 100.0)),
            (Self::SinglePrecision, |misses| after(misses, |p| f64::from(p as f32 * 0.9))),
            (Self::SinglePrecision, |misses| after(misses, |p| f64::from((p * 0.9) as f32))),
        ];
        let fits =
            |pay: Payout| wins.iter().all(|&(turn, paid)| (pay(turn - 1) - paid).abs() < 0.005_001);
        let mut fitting =
            ways.into_iter().filter(|&(_, pay)| fits(pay)).map(|(mistake, _)| mistake);
        let first = fitting.next()?;
        fitting.all(|other| other == first).then_some(first)
    }
}

/// Compares a program's hints with the right ones. It keeps the first wrong hint to show, and looks
/// for the cause. One hint can look like a mistake by chance, so a cause is named only if every wrong
/// hint has one.
pub(super) struct HintJudge {
    sheet: HomeworkSheet,
    first_failure: Option<Box<Failure>>,
    /// The cause of the first wrong hint, until a wrong hint comes that has no known cause.
    pub mistake: Option<Mistake>,
    /// Whether each wrong hint would be right with the guess and the target changing places.
    is_swapped: bool,
}

impl HintJudge {
    pub fn new(sheet: HomeworkSheet) -> Self {
        Self { sheet, first_failure: None, mistake: None, is_swapped: sheet != HomeworkSheet::Rwx }
    }

    /// If `got` is the first wrong hint, `describe` is given the right one and words the failure.
    pub fn compare(
        &mut self,
        guess: &str,
        target: &str,
        got: &str,
        describe: impl FnOnce(&str) -> Box<Failure>,
    ) {
        let expected = self.sheet.hint(guess, target);
        if got != expected.as_str() {
            // Hundreds of thousands of hints may be wrong, so the search stops once it is in vain.
            let may_have_cause = self.first_failure.is_none() || self.mistake.is_some();
            let mistake = may_have_cause.then(|| Mistake::in_hint(self.sheet, guess, target, got));
            let is_swapped = self.is_swapped && got == self.sheet.hint(target, guess).as_str();
            self.note_wrong(mistake.flatten(), || describe(expected.as_str()));
            self.is_swapped = is_swapped;
        }
    }

    /// Notes an answer that is known to be wrong, with its cause if it has one.
    pub fn note_wrong(
        &mut self,
        mistake: Option<Mistake>,
        describe: impl FnOnce() -> Box<Failure>,
    ) {
        if self.first_failure.is_none() || mistake.is_none() {
            self.mistake = mistake;
        }
        self.is_swapped = false;
        self.first_failure.get_or_insert_with(describe);
    }

    pub fn outcome(&self) -> Checked<()> {
        let mistake = if self.is_swapped { Some(Mistake::SwappedParameters) } else { self.mistake };
        self.first_failure.clone().map_or(Ok(()), |failure| Err(failure.mistake(mistake)))
    }
}

/// The hint that has the same `R`s and `X`s as this text.
pub(super) fn in_order(hint: &str) -> String {
    let letters: String = hint.matches('R').chain(hint.matches('X')).collect();
    if letters.is_empty() { "W".into() } else { letters }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_is_blamed_on_a_mistake_only_if_that_would_make_it() {
        for (guess, got, mistake) in [
            ("145", "RWW", Some(Mistake::WForEachDigit)),
            ("456", "WWW", Some(Mistake::WForEachDigit)),
            ("321", "XRX", Some(Mistake::LettersOutOfOrder)),
            ("111", "RXX", Some(Mistake::RepeatCountedTwice)),
            ("456", "", Some(Mistake::NoW)),
            ("145", "", None),
            ("111", "RRR", None),
            ("145", "X", None),
        ] {
            assert_eq!(
                Mistake::in_hint(HomeworkSheet::Rwx, guess, "123", got),
                mistake,
                "{guess} {got}"
            );
        }
    }

    #[test]
    fn points_that_two_mistakes_would_pay_are_blamed_on_neither() {
        assert_eq!(Mistake::in_points(&[(3, 8000.0)]), Some(Mistake::TenthOfFirstScore));
        assert_eq!(Mistake::in_points(&[(13, 2824.29)]), None);
        assert_eq!(Mistake::in_points(&[(13, 2824.22)]), None);
    }
}
