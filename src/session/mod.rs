//! One connection's state: a [`Command`] goes in, and a [`Reply`] comes out.

mod solo;

use std::{sync::Arc, time::Duration};

use crate::protocol::{Bye, Command, Refusal, Reply};
use crate::rules::{Game, Kind, Outcome, Secret, WordList};
use solo::Solo;

/// What all sessions share.
#[derive(Debug)]
pub(crate) struct Setup {
    pub first_game: Kind,
    pub secret: Option<Secret>,
    pub word: Option<Secret>,
    pub seed: Option<u64>,
    pub words: WordList,
    pub idle_timeout: Duration,
}

pub(crate) struct Session {
    setup: Arc<Setup>,
    solo: Solo,
}

impl Session {
    pub fn new(setup: Arc<Setup>) -> Self {
        Self { solo: Solo::new(&setup), setup }
    }

    pub fn greeting(&self) -> Reply {
        Reply::Game(self.solo.game().mode())
    }

    /// How long the client may stay quiet.
    pub fn patience(&self) -> Duration {
        self.setup.idle_timeout
    }

    /// The one reply to a request.
    pub fn answer(&mut self, request: Result<Command, Refusal>) -> Reply {
        request.and_then(|command| self.run(command)).unwrap_or_else(|refusal| {
            tracing::info!(code = refusal.code(), "request refused");
            Reply::Refused(refusal)
        })
    }

    fn run(&mut self, command: Command) -> Result<Reply, Refusal> {
        match command {
            Command::Guess(guess) => self.solo.guess(&guess),
            Command::Again(answer) => self.solo.again(&self.setup, answer),
            Command::Play(choice) => self.solo.play(&self.setup, choice),
            Command::GiveUp => self.solo.give_up(),
            Command::History => Ok(Reply::History(Box::new(self.solo.game().clone()))),
            Command::Help(topic) => Ok(Reply::Help(topic)),
            Command::Ping => Ok(Reply::Pong),
            Command::Quit => Ok(Reply::Bye(Bye::Quit)),
            Command::Unknown => Err(Refusal::Unknown(self.solo.prompt())),
        }
    }
}

/// The secret stays out of the log: someone else may still be playing on it.
fn log_result(game: &Game) {
    tracing::info!(
        game = %game.mode().kind,
        won = game.outcome() == Some(Outcome::Won),
        guesses = game.guess_count(),
        points = %game.points(),
        "game over"
    );
}
