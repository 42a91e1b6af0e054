//! The kind of game that a player asks for, and the kind that they get.

use std::num::NonZeroU16;

use super::hint::{Hint, Rule};
use super::letters::{Alphabet, letters};
use super::secret::{Kind, Secret};
use super::words::WordList;

/// A game as a player asks for it, as with `PLAY DURDLE 6 ANYWHERE`.
///
/// Start from [`GameOptions::plain`] and change what you need, since later releases may add fields.
///
/// ```
/// use rwx::rules::{Game, GameOptions, Kind, Rule, Secret, Turn};
///
/// let mut options = GameOptions::plain(Kind::Durdle);
/// options.rule = Rule::Anywhere;
/// let mut game = Game::with_options(Secret::durdle("allow")?, options);
/// assert_eq!(game.guess("lolly"), Ok(Turn::Hint("YYGYB".into())));
/// # Ok::<(), rwx::rules::BadSecret>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOptions {
    /// RWX or Durdle. Of the other fields, only `tries` matters to RWX.
    pub kind: Kind,
    /// How many letters the word has. With `None`, the word list's usual length is taken.
    pub length: Option<u8>,
    /// Which letters of a guess get a `Y`.
    pub rule: Rule,
    /// Which letters a guess may have.
    pub alphabet: Alphabet,
    /// This many wrong guesses lose the game. It cannot raise the game's own limit, which is 22 in RWX and
    /// 1000 in Durdle.
    pub tries: Option<NonZeroU16>,
    /// Whether a guess must be an English word, or a word of the list in use.
    pub real: bool,
    /// Hard mode: a guess must keep every `G` in its place, and use every letter that got a `Y`.
    pub hard: bool,
}

/// What a player is told about a game before the first guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mode {
    pub kind: Kind,
    pub length: u8,
    pub rule: Rule,
    pub alphabet: Alphabet,
    pub tries: Option<NonZeroU16>,
    pub real: bool,
    pub hard: bool,
}

impl GameOptions {
    /// The game with its original rules: no `Y` hints, no house rules, and only the letters a to z.
    pub const fn plain(kind: Kind) -> Self {
        let (rule, alphabet) = (Rule::Plain, Alphabet::Az);
        Self { kind, length: None, rule, alphabet, tries: None, real: false, hard: false }
    }

    /// The game that a player gets from these options, with a secret of this length.
    pub(crate) const fn at_length(self, length: u8) -> Mode {
        let Self { kind, rule, alphabet, tries, real, hard, .. } = self;
        Mode { kind, length, rule, alphabet, tries, real, hard }
    }

    /// Whether a game with these options can have this secret.
    pub(crate) fn allow(self, secret: &Secret) -> bool {
        secret.kind() == self.kind && self.length.is_none_or(|length| secret.length() == length)
    }

    /// Every secret that such a game can have.
    pub fn secrets(self, words: &WordList) -> &[Secret] {
        if self.kind.traits().uses_words {
            words.of_length(self.length.map_or_else(|| words.default_length(), usize::from))
        } else {
            Secret::all_rwx()
        }
    }

    /// The secret that a random number selects, or `None` if no word has the length asked for.
    pub fn deal(self, words: &WordList, random: u64) -> Option<Secret> {
        // A plain remainder keeps seeded games the same in every release of rand. Its bias is below
        // one part in 10^13.
        let secrets = self.secrets(words);
        secrets.get(random.checked_rem(secrets.len() as u64)? as usize).copied()
    }
}

impl From<Mode> for GameOptions {
    fn from(Mode { kind, length, rule, alphabet, tries, real, hard }: Mode) -> Self {
        Self { kind, length: Some(length), rule, alphabet, tries, real, hard }
    }
}

impl Mode {
    pub const RWX: Self = GameOptions::plain(Kind::Rwx).at_length(3);

    pub fn of(secret: &Secret, options: GameOptions) -> Self {
        let kind = secret.kind();
        if !kind.traits().uses_words {
            return Self { tries: options.tries, ..Self::RWX };
        }
        // Whatever the options say, it must be possible to guess the secret.
        let is_guessable = options.alphabet.spells(secret.as_str())
            && options.alphabet.language().is_none_or(|language| language.writes(secret.as_str()));
        let alphabet = if is_guessable { options.alphabet } else { Alphabet::Any };
        Self { kind, alphabet, ..options.at_length(secret.length()) }
    }

    /// This many wrong guesses lose the game.
    pub fn max_guesses(self) -> usize {
        let most = self.kind.traits().max_guesses;
        self.tries.map_or(most, |tries| most.min(tries.get().into()))
    }

    /// Whether this guess would win against one of these secrets.
    pub fn is_among(self, guess: &str, secrets: &[Secret]) -> bool {
        secrets.iter().any(|secret| self.alphabet.is_same(guess, secret.as_str()))
    }

    /// Whether this text has the form of a guess: the right length, in small letters or digits.
    pub fn accepts(self, guess: &str) -> bool {
        let length = usize::from(self.length);
        match self.alphabet {
            Alphabet::Az => {
                guess.len() == length && guess.as_bytes().iter().all(self.kind.traits().is_allowed)
            }
            alphabet => {
                letters(guess).count() == length
                    && alphabet.spells(guess)
                    && alphabet.lowered(guess) == guess
            }
        }
    }

    pub fn hint(self, guess: &str, secret: &str) -> Hint {
        (self.kind.traits().hint)(guess, secret, self.rule, self.alphabet)
    }
}
