//! The mistakes that students make most often, so that a failure can name its likely cause.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mistake {
    OneReadOneLine,
    NoLineEnd,
    LfOnly,
    RepeatCountedTwice,
    LettersOutOfOrder,
    NoW,
    StrayOutput,
    TenthOfFirstScore,
    RoundedTooEarly,
    CountNotReset,
    PointsNotReset,
    FixedSecret,
    OneClientAtATime,
    SharedGame,
    WholeLineCompared,
    EventTakenForReply,
    NoReconnect,
}

impl Mistake {
    /// Its name, and what to do about it.
    pub fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::OneReadOneLine => (
                "one read taken for one line",
                "A read can give half a line, or several. Keep what is left over,\n\
                 or use a reader that has a readline function.",
            ),
            Self::NoLineEnd => {
                ("no line end", "The other side waits until a line ends. Send \\r\\n, and flush.")
            }
            Self::LfOnly => ("LF only", "End each line that the server sends with \\r\\n."),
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
            Self::CountNotReset => ("the count not reset", "A new game counts its guesses from 0."),
            Self::PointsNotReset => ("the points not reset", "A new game offers 10000 again."),
            Self::FixedSecret => ("the secret not drawn again", "Draw a secret for every game."),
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
        }
    }

    /// The mistake that would turn the RWX hint `expected` into `got`.
    pub fn in_hint(guess: &str, expected: &str, got: &str) -> Option<Self> {
        let has_repeat = guess.chars().any(|digit| guess.matches(digit).count() > 1);
        let letters = |hint: &str| hint.matches(['R', 'X']).count();
        if got.is_empty() && expected == "W" {
            Some(Self::NoW)
        } else if has_repeat && letters(got) > letters(expected) {
            Some(Self::RepeatCountedTwice)
        } else if got.chars().all(|c| "RXW".contains(c)) && in_order(got) == expected {
            Some(Self::LettersOutOfOrder)
        } else {
            None
        }
    }
}

/// The hint that has the same `R`s and `X`s as this text.
pub(super) fn in_order(hint: &str) -> String {
    let letters: String = hint.matches('R').chain(hint.matches('X')).collect();
    if letters.is_empty() { "W".into() } else { letters }
}
