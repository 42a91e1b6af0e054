//! Real randomness for the pure room.

use crate::classroom::room::{Key, Randomness};
use crate::rules::{Alphabet, GameOptions, Secret, WordList};

#[derive(Clone)]
pub(super) struct RealRandomness {
    pub words: WordList,
    pub alphabet: Alphabet,
    /// The first secrets of each seat in an `OWN` round. Usually there are none.
    pub fixed_secrets: Vec<Secret>,
}

impl Randomness for RealRandomness {
    fn secret(&mut self, options: GameOptions) -> Option<Secret> {
        options.deal(&self.words, rand::random())
    }

    fn own_secret(&mut self, options: GameOptions, played: usize) -> Option<Secret> {
        self.fixed_secrets.get(played).copied().or_else(|| self.secret(options))
    }

    fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    fn number(&mut self) -> u64 {
        rand::random()
    }

    fn key(&mut self) -> Key {
        Key::generate()
    }
}
