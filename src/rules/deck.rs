//! The secrets that a game can be dealt.

use super::{Kind, Mode, Secret, WordList};

/// A game as a player asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub kind: Kind,
    pub length: Option<u8>,
    pub yellow: bool,
}

impl From<Mode> for Choice {
    fn from(Mode { kind, length, yellow }: Mode) -> Self {
        Self { kind, length: Some(length), yellow }
    }
}

impl Choice {
    pub fn plain(kind: Kind) -> Self {
        Self { kind, length: None, yellow: false }
    }

    /// Every secret that such a game can have.
    pub fn deck(self, words: &WordList) -> &[Secret] {
        match (self.kind, self.length) {
            (Kind::Rwx, _) => Secret::all_rwx(),
            (Kind::Durdle, Some(length)) => words.of_length(length.into()),
            (Kind::Durdle, None) => words.of_length(words.default_length()),
        }
    }

    /// The secret that a random number selects, or `None` if no word has the length asked for.
    ///
    /// A plain remainder keeps seeded games the same in every release of rand. Its bias is below
    /// one part in 10^13.
    pub fn deal(self, words: &WordList, random: u64) -> Option<Secret> {
        let deck = self.deck(words);
        deck.get(random.checked_rem(deck.len() as u64)? as usize).copied()
    }
}
