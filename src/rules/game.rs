//! One game, from its secret to its outcome.

use super::{Kind, Points, Secret, get_durdle_hint, get_hint};

/// Durdle has no floor on points, so this is what bounds a game's memory.
const MAX_DURDLE_GUESSES: usize = 1000;
/// Eight RWX guesses, so that most games allocate once.
const USUAL_GAME_BYTES: usize = 8 * 3;

/// What a player is told about a game before the first guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mode {
    pub kind: Kind,
    pub length: u8,
    pub yellow: bool,
}

impl Mode {
    pub const RWX: Self = Self { kind: Kind::Rwx, length: 3, yellow: false };

    pub fn of(secret: &Secret, yellow: bool) -> Self {
        let kind = secret.kind();
        Self { kind, length: secret.as_str().len() as u8, yellow: yellow && kind == Kind::Durdle }
    }

    pub fn accepts(self, guess: &str) -> bool {
        let allowed = match self.kind {
            Kind::Rwx => u8::is_ascii_digit,
            Kind::Durdle => u8::is_ascii_lowercase,
        };
        guess.len() == usize::from(self.length) && guess.as_bytes().iter().all(allowed)
    }

    pub fn hint(self, guess: &str, target: &str) -> String {
        match self.kind {
            Kind::Rwx => get_hint(guess, target),
            Kind::Durdle => get_durdle_hint(guess, target, self.yellow),
        }
    }
}

/// One game of RWX or Durdle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    secret: Secret,
    mode: Mode,
    /// The counted guesses end to end, since they all have one length.
    guesses: String,
    outcome: Option<Outcome>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The last guess was the secret.
    Won,
    /// The guesses ran out, or the player gave up.
    Lost,
}

/// What a counted guess led to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The game goes on.
    Hint(String),
    /// That guess ended it.
    Over(Outcome),
}

/// Why a move was not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejected {
    /// The guess has the wrong length or characters.
    #[error("invalid guess")]
    Invalid,
    /// The game has ended already.
    #[error("the game is over")]
    GameOver,
}

impl Game {
    /// A new game. `yellow` turns on Durdle's `Y` hints, and means nothing in RWX.
    pub fn new(secret: Secret, yellow: bool) -> Self {
        Self { mode: Mode::of(&secret, yellow), secret, guesses: String::new(), outcome: None }
    }

    /// Plays a guess. The 22nd wrong one loses RWX, and the 1000th loses Durdle.
    #[inline]
    pub fn guess(&mut self, guess: &str) -> Result<Turn, Rejected> {
        if self.outcome.is_some() {
            return Err(Rejected::GameOver);
        }
        if !self.mode.accepts(guess) {
            return Err(Rejected::Invalid);
        }
        if self.guesses.is_empty() {
            self.guesses = String::with_capacity(USUAL_GAME_BYTES);
        }
        self.guesses.push_str(guess);
        if guess == self.secret.as_str() {
            self.outcome = Some(Outcome::Won);
        } else if self.is_exhausted() {
            self.outcome = Some(Outcome::Lost);
        }
        Ok(match self.outcome {
            Some(outcome) => Turn::Over(outcome),
            None => Turn::Hint(self.mode.hint(guess, self.secret.as_str())),
        })
    }

    fn is_exhausted(&self) -> bool {
        match self.mode.kind {
            Kind::Rwx => Points::for_win_on(self.guess_count() + 1) < Points::RWX_FLOOR,
            Kind::Durdle => self.guess_count() >= MAX_DURDLE_GUESSES,
        }
    }

    /// Ends the game as a loss.
    pub fn give_up(&mut self) -> Result<(), Rejected> {
        if self.outcome.is_some() {
            return Err(Rejected::GameOver);
        }
        self.outcome = Some(Outcome::Lost);
        Ok(())
    }

    /// How the game ended, or `None` while it runs.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The number of counted guesses.
    pub fn guess_count(&self) -> usize {
        self.guesses.len() / usize::from(self.mode.length)
    }

    /// What the game has paid: nothing unless it is won.
    pub fn points(&self) -> Points {
        match self.outcome {
            Some(Outcome::Won) => Points::for_win_on(self.guess_count()),
            _ => Points::default(),
        }
    }

    /// The secret.
    pub fn secret(&self) -> Secret {
        self.secret
    }

    /// Each counted guess with its hint, oldest first.
    pub fn history(&self) -> impl Iterator<Item = (&str, String)> {
        let length = usize::from(self.mode.length);
        (0..self.guess_count()).map(move |index| {
            let guess = &self.guesses[index * length..][..length];
            (guess, self.mode.hint(guess, self.secret.as_str()))
        })
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_misses(secret: Secret, miss: &str, count: usize) -> Game {
        let mut game = Game::new(secret, false);
        for _ in 0..count {
            assert!(matches!(game.guess(miss), Ok(Turn::Hint(_))));
        }
        game
    }

    #[test]
    fn guess_22_of_rwx_wins_or_loses() {
        let mut game = after_misses(Secret::rwx("123").unwrap(), "456", 21);
        assert_eq!(game.clone().guess("456"), Ok(Turn::Over(Outcome::Lost)));
        assert_eq!(game.guess("123"), Ok(Turn::Over(Outcome::Won)));
        assert_eq!(game.points().to_string(), "1094.19");
        assert_eq!(game.guess("123"), Err(Rejected::GameOver));
    }

    #[test]
    fn guess_1000_of_durdle_wins_nothing_or_loses() {
        let mut game = after_misses(Secret::durdle("cat").unwrap(), "dog", 999);
        assert_eq!(game.clone().guess("dog"), Ok(Turn::Over(Outcome::Lost)));
        assert_eq!(game.guess("cat"), Ok(Turn::Over(Outcome::Won)));
        assert_eq!(game.points().to_string(), "0.00");
    }

    #[test]
    fn invalid_guesses_are_not_counted() {
        let mut rwx = Game::new(Secret::rwx("123").unwrap(), false);
        let mut durdle = Game::new(Secret::durdle("cat").unwrap(), false);
        for bad in ["", "12", "1234", "1 2", "-12", "１", "Cat", "éa", "ca1"] {
            assert_eq!(rwx.guess(bad), Err(Rejected::Invalid), "{bad}");
            assert_eq!(durdle.guess(bad), Err(Rejected::Invalid), "{bad}");
        }
        assert_eq!(rwx.guess_count() + durdle.guess_count(), 0);
    }
}
