//! What a guess reveals about a secret.

use std::{array, fmt, sync::LazyLock};

use arrayvec::ArrayString;

use super::letters::Alphabet;
use super::secret::MAX_LENGTH;

/// A hint inside the crate. Unlike a `String`, it needs no allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hint(ArrayString<MAX_LENGTH>);

impl Hint {
    pub(super) fn of_durdle(guess: &str, secret: &str, rule: Rule, alphabet: Alphabet) -> Self {
        let mut hint = ArrayString::new();
        for_each_mark(guess, secret, rule, alphabet, |mark| {
            hint.try_push(mark).unwrap_or_default()
        });
        Self(hint)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromIterator<char> for Hint {
    fn from_iter<I: IntoIterator<Item = char>>(marks: I) -> Self {
        let mut hint = ArrayString::new();
        marks.into_iter().take(hint.capacity()).for_each(|mark| hint.push(mark));
        Self(hint)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The RWX hint: an `R` for each digit in its right place, then an `X` for each other digit of
/// `target` that `guess` holds in a wrong place, or `W` for neither.
///
/// Both are meant to be three digits, and those of `target` differ.
///
/// ```
/// use rwx::rules::get_hint;
///
/// assert_eq!(get_hint("134", "123"), "RX");
/// assert_eq!(get_hint("111", "123"), "R");
/// assert_eq!(get_hint("456", "123"), "W");
/// ```
pub fn get_hint(guess: &str, target: &str) -> String {
    let (right, misplaced) = rwx_counts(guess, target);
    rwx_marks(right, misplaced)
}

/// The hint of [`get_hint`], for a game, whose secret has three digits.
pub(super) fn rwx_hint(guess: &str, secret: &str) -> Hint {
    // Looking a hint up is faster than building it, and this is in the path of every guess.
    static HINTS: LazyLock<[[Hint; 4]; 4]> = LazyLock::new(|| {
        array::from_fn(|right| {
            array::from_fn(|misplaced| rwx_marks(right, misplaced).chars().collect())
        })
    });
    let (right, misplaced) = rwx_counts(guess, secret);
    HINTS[right][misplaced]
}

fn rwx_marks(right: usize, misplaced: usize) -> String {
    if right + misplaced == 0 { "W".into() } else { "R".repeat(right) + &"X".repeat(misplaced) }
}

/// How many digits are in their right place, and how many in a wrong one.
fn rwx_counts(guess: &str, target: &str) -> (usize, usize) {
    let guess = guess.as_bytes();
    let mut right = 0;
    let mut misplaced = 0;
    // Walking the target, not the guess, matches each of its digits at most once.
    for (place, digit) in target.bytes().enumerate() {
        if guess.get(place) == Some(&digit) {
            right += 1;
        } else if guess.contains(&digit) {
            misplaced += 1;
        }
    }
    (right, misplaced)
}

/// Which letters of a Durdle guess get a `Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// No letter does. RWX has no choice of rule, and counts as plain.
    Plain,
    /// Letters that stand elsewhere in the secret, but no more of each than the secret has left over.
    /// For the secret `allow`, the guess `lolly` gets `YYGBB`.
    Yellow,
    /// Every misplaced letter that the secret has at all. For `allow`, `lolly` gets `YYGYB`.
    Anywhere,
}

impl Rule {
    pub(crate) const ALL: [Self; 3] = [Self::Plain, Self::Yellow, Self::Anywhere];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Plain => "PLAIN",
            Self::Yellow => "YELLOW",
            Self::Anywhere => "ANYWHERE",
        }
    }

    /// The rule with this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn yellow_if(yellow: bool) -> Self {
        if yellow { Self::Yellow } else { Self::Plain }
    }

    pub(crate) fn hint(self, guess: &str, target: &str) -> String {
        let mut hint = String::new();
        for_each_mark(guess, target, self, Alphabet::Verbatim, |mark| hint.push(mark));
        hint
    }
}

/// The Durdle hint: for each letter of `guess`, `G` where `target` agrees and otherwise `B`.
///
/// With `yellow`, `Y` marks a letter that stands elsewhere in `target`. Greens are matched first,
/// then yellows from the left, and each letter of `target` is matched at most once.
///
/// ```
/// use rwx::rules::get_durdle_hint;
///
/// assert_eq!(get_durdle_hint("crate", "trick", false), "BGBBB");
/// assert_eq!(get_durdle_hint("lolly", "allow", true), "YYGBB");
/// ```
pub fn get_durdle_hint(guess: &str, target: &str, yellow: bool) -> String {
    Rule::yellow_if(yellow).hint(guess, target)
}

/// The Durdle hint under [`Rule::Anywhere`]: `G` for a letter in its place, otherwise `Y` if it is
/// anywhere in `target`, otherwise `B`. No letter of `target` is used up.
///
/// ```
/// use rwx::rules::durdle_match;
///
/// assert_eq!(durdle_match("parry", "perky"), "GBGYG");
/// assert_eq!(durdle_match("quick", "perky"), "BBBBY");
/// assert_eq!(durdle_match("test", "deft"), "YGBG");
/// ```
pub fn durdle_match(guess: &str, target: &str) -> String {
    Rule::Anywhere.hint(guess, target)
}

/// Hands over the letters of a Durdle hint, in order.
pub(crate) fn for_each_mark(
    guess: &str,
    target: &str,
    rule: Rule,
    alphabet: Alphabet,
    take: impl FnMut(char),
) {
    // The coach works out millions of hints, and in a to z a letter is a byte.
    if guess.is_ascii() && target.is_ascii() {
        return durdle_marks(guess.as_bytes(), target.as_bytes(), rule).for_each(take);
    }
    let guess: Vec<_> = alphabet.comparable(guess).collect();
    let target: Vec<_> = alphabet.comparable(target).collect();
    durdle_marks(&guess, &target, rule).for_each(take);
}

fn durdle_marks<T: PartialEq>(guess: &[T], target: &[T], rule: Rule) -> impl Iterator<Item = char> {
    let is_green = move |place: usize| guess.get(place) == target.get(place);
    // How often a letter stands in the text, other than as a green.
    let spare = move |text: &[T], letter: &T| {
        (0..text.len()).filter(|&place| text[place] == *letter && !is_green(place)).count()
    };
    let is_yellow = move |place: usize, letter: &T| match rule {
        Rule::Plain => false,
        Rule::Yellow => spare(&guess[..place], letter) < spare(target, letter),
        Rule::Anywhere => target.contains(letter),
    };
    guess.iter().enumerate().map(move |(place, letter)| {
        if is_green(place) {
            'G'
        } else if is_yellow(place, letter) {
            'Y'
        } else {
            'B'
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Secret;

    #[test]
    fn worked_examples() {
        let guesses = "456 145 415 124 134 314 132 231 112 111 211 123";
        let hints: Vec<_> = guesses.split(' ').map(|g| get_hint(g, "123")).collect();
        assert_eq!(hints.join(" "), "W R X RR RX XX RXX XXX RX R XX RRR");
    }

    /// Mastermind's counting rule: digits in common, less the ones in place.
    fn oracle(guess: &str, target: &str) -> String {
        let count = |text: &str, digit| text.chars().filter(|&c| c == digit).count();
        let common: usize = ('0'..='9').map(|d| count(guess, d).min(count(target, d))).sum();
        let placed = guess.chars().zip(target.chars()).filter(|(g, t)| g == t).count();
        match common {
            0 => "W".into(),
            _ => "R".repeat(placed) + &"X".repeat(common - placed),
        }
    }

    #[test]
    fn every_pair_agrees_with_the_counting_rule() {
        let guesses: Vec<_> = (0..1000).map(|n| format!("{n:03}")).collect();
        let mut pairs = 0;
        for secret in Secret::all_rwx() {
            for guess in &guesses {
                let expected = oracle(guess, secret.as_str());
                assert_eq!(get_hint(guess, secret.as_str()), expected);
                assert_eq!(rwx_hint(guess, secret.as_str()).as_str(), expected);
                pairs += 1;
            }
        }
        assert_eq!(pairs, 720_000);
    }

    #[test]
    fn yellows_use_each_letter_once_and_after_the_greens() {
        assert_eq!(get_durdle_hint("parry", "perky", true), "GBGBG");
        assert_eq!(get_durdle_hint("eerie", "alien", true), "YBBYB");
        assert_eq!(get_durdle_hint("lolly", "allow", false), "BBGBB");
    }

    #[test]
    fn arguments_of_any_shape_give_an_answer() {
        assert_eq!(get_durdle_hint("1Qq", "q1a", true), "YBY");
        assert_eq!(get_durdle_hint("1", "q", true), "B");
        assert_eq!(get_hint("", "123"), "W");
        assert_eq!(get_hint("1é", "1"), "R");
        assert_eq!(get_durdle_hint("ab", &"b".repeat(300), true), "BG");
    }
}
