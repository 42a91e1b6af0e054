//! Secrets for the games that one connection plays alone.

use jiff::Timestamp;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::SessionContext;
use crate::game::protocol::{Refusal, Seed};
use crate::rules::{Game, GameOptions};

#[derive(Default)]
pub(super) struct Dealer {
    games_dealt: u64,
    /// The seed of the latest game, if the player chose it with `SEED` or `DAILY`.
    pub seed: Option<u64>,
}

impl Dealer {
    pub fn deal(
        &mut self,
        context: &SessionContext,
        options: GameOptions,
        seed: Option<Seed>,
    ) -> Result<Game, Refusal> {
        let seed = seed.map(|seed| match seed {
            Seed::Number(number) => number,
            Seed::Daily => today(),
        });
        let random = match (seed, context.config.seed) {
            (Some(players), _) => seeded(players, 0),
            (None, Some(servers)) => seeded(servers, self.games_dealt),
            (None, None) => rand::random(),
        };
        let fixed = context
            .config
            .secret
            .iter()
            .chain(&context.config.word)
            .find(|secret| secret.kind() == options.kind);
        let secret = fixed.copied().or_else(|| options.deal(&context.config.words, random));
        let secret =
            secret.ok_or_else(|| Refusal::NoWords(context.config.words.lengths().collect()))?;
        self.games_dealt += u64::from(seed.is_none());
        self.seed = seed;
        Ok(Game::with_options(secret, GameOptions { alphabet: context.alphabet, ..options }))
    }
}

/// The random number for one game of a seeded sequence. ChaCha can jump straight to a numbered stream, so a
/// connection has to keep only a count of its games, and no generator.
fn seeded(seed: u64, game_number: u64) -> u64 {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_stream(game_number);
    generator.next_u64()
}

/// Today's date in UTC as a number, such as 20310309.
fn today() -> u64 {
    Timestamp::now().strftime("%Y%m%d").to_string().parse().unwrap_or_default()
}
