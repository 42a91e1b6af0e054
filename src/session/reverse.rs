//! The game in which the server guesses, and the player gives the hints.

use crate::coach::{Coach, narrow};
use crate::protocol::{Refusal, Reply};
use crate::rules::{Game, Mode, Outcome, Secret, Word};

use super::Response;

/// The player's secret is unknown, so the record is a `Game` on any secret that fits their hints.
/// Every such secret gives the same history.
pub(super) struct Reverse {
    fitting: Vec<Secret>,
    /// The guess that waits for its hint.
    guess: Word,
}

impl Reverse {
    pub async fn begin(coach: &Coach) -> (Self, Game, Reply) {
        let mut reverse = Self { fitting: Secret::all_rwx().to_vec(), guess: Word::new() };
        let game = Game::new(reverse.fitting[0], false);
        let reply = reverse.next_guess(coach, &game).await;
        (reverse, game, reply)
    }

    pub async fn hint(&mut self, coach: &Coach, game: &mut Game, hint: &str) -> Response {
        let is_in_order = hint.trim_start_matches('R').trim_start_matches('X').is_empty();
        if hint != "W" && !(is_in_order && (1..=3).contains(&hint.len())) {
            return Err(Refusal::BadHint);
        }
        let mut fitting = self.fitting.clone();
        narrow(&mut fitting, Mode::RWX, &self.guess, hint);
        let mut replayed = Game::new(*fitting.first().ok_or(Refusal::Contradiction)?, false);
        for guess in game.history().map(|(guess, _)| guess).chain([self.guess.as_str()]) {
            replayed.guess(guess).map_err(|_| Refusal::Contradiction)?;
        }
        (self.fitting, *game) = (fitting, replayed);
        Ok(match game.outcome() {
            Some(Outcome::Won) => Reply::Solved(game.guess_count()),
            _ => self.next_guess(coach, game).await,
        })
    }

    async fn next_guess(&mut self, coach: &Coach, game: &Game) -> Reply {
        self.guess = coach.suggest(game.clone()).await.guess.unwrap_or_default();
        Reply::Guess { guess: self.guess, is_first: game.guess_count() == 0 }
    }
}
