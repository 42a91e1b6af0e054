//! Playing alone. All of it lives in the connection's task: no lock, no disk.

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::{Response, SessionContext, log_result, reverse::Reverse};
use crate::protocol::{Bye, Command, Prompt, Refusal, Reply};
use crate::room::Denial;
use crate::rules::{Game, GameOptions, Rejected, Secret};

pub(super) struct Solo {
    game: Game,
    /// Set when the server is the one guessing.
    reverse: Option<Box<Reverse>>,
    /// What `AGAIN Y` plays.
    game_options: GameOptions,
    dealt: u64,
}

impl Solo {
    pub fn new(context: &SessionContext) -> Self {
        let game_options = GameOptions::plain(context.first_game);
        let secret =
            deal(context, game_options, 0).expect("a word list has words of its default length");
        Self { game: Game::new(secret, false), reverse: None, game_options, dealt: 1 }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn prompt(&self) -> Prompt {
        match self.game.outcome() {
            Some(_) => Prompt::Again,
            None if self.reverse.is_some() => Prompt::Hint,
            None => Prompt::Guess(self.game.mode()),
        }
    }

    /// Hands back a command that needs the coach or the lobby.
    #[inline]
    pub fn answer(
        &mut self,
        context: &SessionContext,
        command: Command,
    ) -> Result<Response, Command> {
        let is_over = self.game.outcome().is_some();
        Ok(match command {
            Command::Guess(_) | Command::GiveUp | Command::Suggest | Command::Hint(_)
                if is_over =>
            {
                Err(Refusal::GameOver(Prompt::Again))
            }
            Command::Again(_) | Command::Review if !is_over => Err(Refusal::InGame(self.prompt())),
            Command::Suggest | Command::PlayReverse if !context.advice => Err(Refusal::NoAdvice),
            Command::Guess(_) if self.reverse.is_some() => Err(Refusal::InGame(Prompt::Hint)),
            Command::Guess(guess) => self.guess(&guess),
            Command::GiveUp => {
                self.game.give_up().map(|()| self.result()).map_err(|why| self.refuse(why))
            }
            Command::Again(None) => Err(Refusal::BadAnswer),
            Command::Again(Some(false)) => Ok(Reply::Bye(Bye::Quit)),
            Command::Again(Some(true)) if self.reverse.is_some() => {
                return Err(Command::PlayReverse);
            }
            Command::Again(Some(true)) => self.play(context, self.game_options),
            Command::Play(game_options) => self.play(context, game_options),
            Command::History => Ok(Reply::History(Some(Box::new(self.game.clone())))),
            Command::InRoom(_) => Err(Refusal::Room(Denial::NotInRoom)),
            slow => return Err(slow),
        })
    }

    /// Answers a command that needs the coach.
    pub async fn consult(&mut self, context: &SessionContext, command: Command) -> Response {
        let coach = &context.coach;
        match (command, &mut self.reverse) {
            (Command::Suggest, _) => {
                Ok(Reply::Suggestion(Box::new(coach.suggest(self.game.clone()).await)))
            }
            (Command::Review, _) => {
                Ok(Reply::Review(Box::new(coach.review(self.game.clone()).await)))
            }
            (Command::PlayReverse, _) => {
                let (reverse, game, reply) = Reverse::begin(coach).await;
                (self.reverse, self.game) = (Some(Box::new(reverse)), game);
                Ok(reply)
            }
            (Command::Hint(hint), Some(reverse)) => {
                reverse.hint(coach, &mut self.game, &hint).await
            }
            _ => Err(Refusal::NotReversed),
        }
    }

    /// A new game of the kind that greets.
    pub fn start_over(&mut self, context: &SessionContext) -> Response {
        self.play(context, GameOptions::plain(context.first_game))
    }

    fn play(&mut self, context: &SessionContext, game_options: GameOptions) -> Response {
        let secret = deal(context, game_options, self.dealt)
            .ok_or_else(|| Refusal::NoWords(context.words.lengths().collect()))?;
        let game = Game::new(secret, game_options.yellow);
        *self = Self { game, reverse: None, game_options, dealt: self.dealt + 1 };
        Ok(Reply::Game(self.game.mode()))
    }

    #[inline]
    fn guess(&mut self, guess: &str) -> Response {
        let hint = self.game.play(guess).map_err(|why| self.refuse(why))?;
        Ok(if self.game.outcome().is_some() { self.result() } else { Reply::Hint(hint) })
    }

    fn refuse(&self, why: Rejected) -> Refusal {
        match why {
            Rejected::Invalid => Refusal::BadGuess(self.game.mode()),
            Rejected::GameOver => Refusal::GameOver(Prompt::Again),
        }
    }

    fn result(&self) -> Reply {
        log_result(&self.game);
        // In a reverse game only the player knows the secret.
        let secret = self.reverse.is_none().then(|| self.game.secret());
        Reply::result(&self.game, secret, Prompt::Again)
    }
}

/// The secret for a connection's game number `index`.
fn deal(context: &SessionContext, game_options: GameOptions, index: u64) -> Option<Secret> {
    let fixed = if game_options.kind.traits().uses_words { context.word } else { context.secret };
    let random = || context.seed.map_or_else(rand::random, |seed| seeded(seed, index));
    fixed.or_else(|| game_options.deal(&context.words, random()))
}

/// One ChaCha stream for each game, so that a connection keeps a counter and not a generator.
fn seeded(seed: u64, index: u64) -> u64 {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_stream(index);
    generator.next_u64()
}
