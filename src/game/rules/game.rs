//! One game, from its secret to its outcome.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::hint::{Hint, Rule};
use super::letters::letters;
use super::mode::{GameOptions, Mode};
use super::points::Points;
use super::secret::{Secret, Word};
use super::{Language, Requirement, WordList};

/// One game of RWX or Durdle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    secret: Secret,
    mode: Mode,
    /// The valid guesses in one string, such as `456132123`. They all have the same length, so they need no
    /// separator.
    guesses: String,
    guess_count: u16,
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
    /// The guess has the wrong length or characters, or is not in the script of the game's language.
    #[error("invalid guess")]
    Invalid,
    /// The game takes only real words, and this is not one.
    #[error("not a word")]
    NotAWord,
    /// The game is in hard mode, and the guess leaves out a letter that a hint has shown.
    #[error("the guess must use the earlier hints")]
    MustUse,
    /// The game has ended already.
    #[error("the game is over")]
    GameOver,
}

/// Why a command does not fit the game as it stands. It is the same alone and in a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlayError {
    BadGuess(Mode),
    /// The guess is not in the script of the game's language, as with the wrong keyboard layout.
    OtherScript(Language),
    NotAWord,
    MustUse(Requirement),
    /// The command is for a game that is running.
    GameOver,
    /// The command is for after a game.
    InGame,
    /// The answer to "play again?" was neither yes nor no.
    BadAnswer,
}

/// What there is to say about the guess that has just been made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Feedback {
    pub guess: Word,
    /// Which guess of the game it is, counting from 1.
    pub number: usize,
    pub hint: Hint,
    pub mode: Mode,
    /// Whether the same guess was made earlier in this game.
    pub is_repeat: bool,
    pub on_offer: Points,
}

impl Game {
    /// A new game with the original rules. `yellow` turns on Durdle's `Y` hints, and means nothing in RWX.
    pub fn new(secret: Secret, yellow: bool) -> Self {
        let rule = Rule::yellow_if(yellow);
        Self::with_options(secret, GameOptions { rule, ..GameOptions::plain(secret.kind()) })
    }

    /// A new game with these rules. The secret decides the kind of game and its length, whatever the
    /// options say. [`GameOptions::deal`] chooses a secret that fits them.
    pub fn with_options(secret: Secret, options: GameOptions) -> Self {
        let mode = Mode::of(&secret, options);
        Self { mode, secret, guesses: String::new(), guess_count: 0, outcome: None }
    }

    /// Plays a guess. The 22nd wrong one loses RWX, and the 1000th loses Durdle, unless the game has fewer
    /// [`tries`](GameOptions::tries).
    pub fn guess(&mut self, guess: &str) -> Result<Turn, Rejected> {
        self.guess_if(guess, false)
    }

    /// As [`guess`](Self::guess), where the words of this list count as [`real`](GameOptions::real) too.
    pub fn guess_with_words(&mut self, guess: &str, words: &WordList) -> Result<Turn, Rejected> {
        self.guess_if(guess, self.mode.real && words.has(guess, self.mode))
    }

    /// `is_listed` says whether the word list in use has this guess, which matters only with `REAL`.
    fn guess_if(&mut self, guess: &str, is_listed: bool) -> Result<Turn, Rejected> {
        self.mode.admit(guess, Some(self), || is_listed).map_err(|error| match error {
            _ if self.outcome.is_some() => Rejected::GameOver,
            PlayError::NotAWord => Rejected::NotAWord,
            PlayError::MustUse(_) => Rejected::MustUse,
            _ => Rejected::Invalid,
        })?;
        let hint = self.play(guess)?;
        Ok(self.outcome.map_or_else(|| Turn::Hint(hint.to_string()), Turn::Over))
    }

    /// Plays a guess that `Mode::admit` has let through, now or when it was stored. The hint comes back even
    /// if the game has just ended.
    pub(crate) fn play(&mut self, guess: &str) -> Result<Hint, Rejected> {
        if self.outcome.is_some() {
            return Err(Rejected::GameOver);
        }
        if !self.mode.accepts(guess) {
            return Err(Rejected::Invalid);
        }
        // For speed, allocate for 16 guesses at once. That waits for the first guess, so an idle connection
        // pays nothing.
        if self.guesses.is_empty() {
            self.guesses.reserve(16 * guess.len());
        }
        self.guesses.push_str(guess);
        self.guess_count += 1;
        if self.mode.alphabet.is_same(guess, self.secret.as_str()) {
            self.outcome = Some(Outcome::Won);
        } else if self.guess_count() == self.mode.max_guesses() {
            self.outcome = Some(Outcome::Lost);
        }
        Ok(self.mode.hint(guess, self.secret.as_str()))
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
        self.guess_count.into()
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
        self.turns().map(|(guess, hint)| (guess, hint.to_string()))
    }

    pub(crate) fn turns(&self) -> impl Iterator<Item = (&str, Hint)> {
        self.guesses().map(|guess| (guess, self.mode.hint(guess, self.secret.as_str())))
    }

    /// One guess and its hint, counting from 0.
    pub(crate) fn turn(&self, index: usize) -> Option<(&str, Hint)> {
        let guess = self.guesses().nth(index)?;
        Some((guess, self.mode.hint(guess, self.secret.as_str())))
    }

    pub(crate) fn last_turn(&self) -> Option<(&str, Hint)> {
        self.turn(self.guess_count().checked_sub(1)?)
    }

    /// How many more guesses the game allows.
    pub(crate) fn tries_left(&self) -> usize {
        self.mode.max_guesses() - self.guess_count()
    }

    fn guesses(&self) -> impl Iterator<Item = &str> {
        let length = usize::from(self.mode.length);
        let is_ascii = self.guesses.is_ascii();
        let mut rest = self.guesses.as_str();
        (0..self.guess_count).map(move |_| {
            let bytes =
                if is_ascii { length } else { letters(rest).take(length).map(str::len).sum() };
            let (guess, later) = rest.split_at(bytes);
            rest = later;
            guess
        })
    }

    /// `None` before the first guess.
    pub(crate) fn feedback(&self) -> Option<Feedback> {
        let number = self.guess_count();
        let (guess, hint) = self.last_turn()?;
        let is_repeat = self
            .guesses()
            .take(number - 1)
            .any(|earlier| self.mode.alphabet.is_same(earlier, guess));
        let on_offer = Points::for_win_on(number + 1);
        Some(Feedback {
            guess: Word::from(guess).ok()?,
            number,
            hint,
            mode: self.mode,
            is_repeat,
            on_offer,
        })
    }

    pub(crate) fn is_given_up(&self) -> bool {
        self.outcome == Some(Outcome::Lost) && self.tries_left() > 0
    }

    /// Equal for two games with the same guesses. It is for use in memory, and may differ between builds.
    pub(crate) fn fingerprint(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.guesses)
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use super::*;
    use crate::rules::Kind;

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
    fn the_last_try_wins_or_loses_and_cannot_raise_the_limit() {
        let with_tries = |tries| {
            let options =
                GameOptions { tries: NonZero::new(tries), ..GameOptions::plain(Kind::Rwx) };
            Game::with_options(Secret::rwx("123").unwrap(), options)
        };
        let mut game = with_tries(2);
        assert_eq!(game.guess("456"), Ok(Turn::Hint("W".into())));
        assert_eq!(game.clone().guess("123"), Ok(Turn::Over(Outcome::Won)));
        assert_eq!(game.guess("456"), Ok(Turn::Over(Outcome::Lost)));
        assert!(!game.is_given_up());
        assert_eq!(with_tries(23).tries_left(), 22);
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
