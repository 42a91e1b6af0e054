//! Playing alone. All of it lives in the connection's task: no lock, no disk.

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::{Setup, log_result};
use crate::protocol::{Bye, Prompt, Refusal, Reply};
use crate::rules::{Choice, Game, Kind, Outcome, Rejected, Secret, Turn};

pub(super) struct Solo {
    game: Game,
    /// What `AGAIN Y` plays.
    choice: Choice,
    dealt: u64,
}

impl Solo {
    pub fn new(setup: &Setup) -> Self {
        let choice = Choice::plain(setup.first_game);
        let secret = deal(setup, choice, 0).expect("a word list has words of its default length");
        Self { game: Game::new(secret, false), choice, dealt: 1 }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn prompt(&self) -> Prompt {
        match self.game.outcome() {
            None => Prompt::Guess(self.game.mode()),
            Some(_) => Prompt::Again,
        }
    }

    pub fn play(&mut self, setup: &Setup, choice: Choice) -> Result<Reply, Refusal> {
        let secret = deal(setup, choice, self.dealt)
            .ok_or_else(|| Refusal::NoWords(setup.words.lengths().collect()))?;
        *self = Self { game: Game::new(secret, choice.yellow), choice, dealt: self.dealt + 1 };
        Ok(Reply::Game(self.game.mode()))
    }

    pub fn guess(&mut self, guess: &str) -> Result<Reply, Refusal> {
        match self.game.guess(guess) {
            Ok(Turn::Hint(hint)) => Ok(Reply::Hint(hint)),
            Ok(Turn::Over(outcome)) => Ok(self.result(outcome)),
            Err(Rejected::Invalid) => Err(Refusal::BadGuess(self.game.mode())),
            Err(Rejected::GameOver) => Err(Refusal::GameOver(Prompt::Again)),
        }
    }

    pub fn give_up(&mut self) -> Result<Reply, Refusal> {
        self.game.give_up().map_err(|_| Refusal::GameOver(Prompt::Again))?;
        Ok(self.result(Outcome::Lost))
    }

    pub fn again(&mut self, setup: &Setup, answer: Option<bool>) -> Result<Reply, Refusal> {
        match answer {
            _ if self.game.outcome().is_none() => Err(Refusal::InGame(self.prompt())),
            Some(true) => self.play(setup, self.choice),
            Some(false) => Ok(Reply::Bye(Bye::Quit)),
            None => Err(Refusal::BadAnswer),
        }
    }

    fn result(&self, outcome: Outcome) -> Reply {
        log_result(&self.game);
        let (guesses, next) = (self.game.guess_count(), Prompt::Again);
        match outcome {
            Outcome::Won => Reply::Win { mode: self.game.mode(), guesses, next },
            Outcome::Lost => Reply::Lose { guesses, secret: self.game.secret(), next },
        }
    }
}

/// The secret for a connection's game number `index`.
fn deal(setup: &Setup, choice: Choice, index: u64) -> Option<Secret> {
    let fixed = match choice.kind {
        Kind::Rwx => setup.secret,
        Kind::Durdle => setup.word,
    };
    let random = || setup.seed.map_or_else(rand::random, |seed| seeded(seed, index));
    fixed.or_else(|| choice.deal(&setup.words, random()))
}

/// One ChaCha stream for each game, so that a connection keeps a counter and not a generator.
fn seeded(seed: u64, index: u64) -> u64 {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_stream(index);
    generator.next_u64()
}
