//! The reverse game, in which the server guesses and the player gives the hints.

use super::dealer::Dealer;
use super::{Decision, SessionContext, Step, Work, solo};
use crate::game::protocol::{GameCommand, GameResult, Prompt, Refusal, Reply};
use crate::rules::{Game, Mode, PlayError, Secret, Word};

const CONTRADICTION: Refusal =
    Refusal::new("CONTRADICTION", "No secret fits all your hints. Check them with HISTORY.");

pub(crate) struct Reverse {
    /// The guesses and hints so far, kept as an ordinary game so that `HISTORY` and `REVIEW` work. Only the
    /// player knows the real secret. So this game is given any secret that fits their hints, which produces
    /// the same hints.
    pub record: Game,
    /// The server's guess, which waits for its hint.
    pub guess: Word,
}

impl Reverse {
    pub fn begin(context: &SessionContext) -> Decision {
        if !context.config.advice {
            return Err(solo::NO_ADVICE);
        }
        Ok(Step::Wait(Work::ReverseGuess(Box::new(Game::new(Secret::all_rwx()[0], false)))))
    }

    pub(super) fn handle(
        &mut self,
        command: GameCommand,
        dealer: &mut Dealer,
        context: &SessionContext,
    ) -> Decision {
        let is_over = self.record.outcome().is_some();
        match command {
            GameCommand::Hint(hint) if !is_over => self.take_hint(&hint),
            GameCommand::Guess(_) if !is_over => Err(PlayError::InGame.into()),
            GameCommand::Again(Some(true)) if is_over => Self::begin(context),
            GameCommand::GiveUp => {
                self.record.give_up().map_err(|_| PlayError::GameOver)?;
                solo::log_result(&self.record);
                Ok(Step::Reply(Reply::GameOver(
                    GameResult::of(&self.record, None),
                    None,
                    Prompt::Again,
                )))
            }
            other => solo::handle(&mut self.record, other, dealer, context),
        }
    }

    pub fn prompt(&self) -> Prompt {
        if self.record.outcome().is_some() { Prompt::Again } else { Prompt::Hint }
    }

    fn take_hint(&mut self, hint: &str) -> Decision {
        let is_in_order = hint.trim_start_matches('R').trim_start_matches('X').is_empty();
        if hint != "W" && !(is_in_order && (1..=3).contains(&hint.len())) {
            return Err(Refusal::new(
                "BAD_HINT",
                "A hint is W, or up to 3 letters, Rs before Xs, like HINT RX",
            ));
        }
        let gives = |secret: &Secret, guess, hint: &str| {
            Mode::RWX.hint(guess, secret.as_str()).as_str() == hint
        };
        let fits = |secret: &&Secret| {
            gives(secret, &self.guess, hint)
                && self.record.turns().all(|(guess, hint)| gives(secret, guess, hint.as_str()))
        };
        let secret = Secret::all_rwx().iter().find(fits).ok_or(CONTRADICTION)?;
        let mut record = Game::new(*secret, false);
        for guess in self.record.turns().map(|(guess, _)| guess).chain([self.guess.as_str()]) {
            record.play(guess).map_err(|_| CONTRADICTION)?;
        }
        if record.outcome().is_none() {
            return Ok(Step::Wait(Work::ReverseGuess(Box::new(record))));
        }
        self.record = record;
        Ok(Step::Reply(Reply::solved(self.record.guess_count())))
    }
}
