//! What differs between the games. Code elsewhere reads this table, and does not ask which game it
//! has. The words that introduce each game to a client are in `protocol/game_texts.rs`.

use std::fmt;

use super::hint::{Hint, Rule, rwx_hint};
use super::letters::Alphabet;
use super::secret::{BadSecret, Kind, Secret};

pub(crate) struct Traits {
    pub name: &'static str,
    /// Reads a secret for this game.
    pub secret: fn(&str, Alphabet) -> Result<Secret, BadSecret>,
    /// Whether a guess may contain this byte. It is used only with `Alphabet::Az`.
    pub is_allowed: fn(&u8) -> bool,
    /// The hint for a guess and a secret.
    pub hint: fn(&str, &str, Rule, Alphabet) -> Hint,
    /// This many wrong guesses lose the game, unless `TRIES` allows fewer.
    pub max_guesses: usize,
    /// Whether secrets come from a word list. Only then is there a choice of length, and of rule.
    pub uses_words: bool,
    /// Whether the coach knows perfect play. Only then has a guess a cost.
    pub is_solved: bool,
}

static RWX: Traits = Traits {
    name: "RWX",
    secret: |digits, _| Secret::rwx(digits),
    is_allowed: u8::is_ascii_digit,
    hint: |guess, secret, _, _| rwx_hint(guess, secret),
    // The game is lost once less than 1000 points are on offer, and guess 23 would pay 984.77.
    max_guesses: 22,
    uses_words: false,
    is_solved: true,
};

static DURDLE: Traits = Traits {
    name: "DURDLE",
    secret: Secret::word,
    is_allowed: u8::is_ascii_lowercase,
    hint: Hint::of_durdle,
    // Points never end Durdle, so this only bounds a game's memory.
    max_guesses: 1000,
    uses_words: true,
    is_solved: false,
};

impl Kind {
    pub(crate) const ALL: [Self; 2] = [Self::Rwx, Self::Durdle];

    pub(crate) fn traits(self) -> &'static Traits {
        match self {
            Self::Rwx => &RWX,
            Self::Durdle => &DURDLE,
        }
    }

    /// The game with this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.traits().name.eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.traits().name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Points;

    #[test]
    fn rwx_ends_when_less_than_1000_points_are_on_offer() {
        let pays_enough = |&guess: &usize| Points::for_win_on(guess).hundredths() >= 1000 * 100;
        assert_eq!((1..).take_while(pays_enough).count(), RWX.max_guesses);
    }
}
