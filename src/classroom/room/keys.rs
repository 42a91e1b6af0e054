//! Room codes, and the keys (host keys and players' tokens) that prove who someone is.

use std::fmt;

use arrayvec::ArrayString;
use rand::{Rng, rand_core::UnwrapErr, rngs::SysRng, seq::IndexedRandom};
use sha2::{Digest, Sha256};

/// The characters of codes and keys. It has no vowels and no digits that can be read as vowels, so that a
/// code spells no word. Characters that are easily confused, such as S and 5, are left out too.
const ALPHABET: &[u8] = b"CDFHJKMNPRTWX26789";
const CODE_LENGTH: usize = 6;
/// 20 characters from that alphabet have 83 random bits.
const KEY_LENGTH: usize = 20;

/// A room's code, such as `HK7MP2`. It is no secret: the teacher writes it on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Code(ArrayString<CODE_LENGTH>);

/// A host key or a player's token. It is shown only to its owner, and only its hash is stored on the disk.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Key(ArrayString<KEY_LENGTH>);

/// The SHA-256 of a key. Unlike a password, a key is too long and random to be found by trying, so it needs
/// no salt and no slow hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct KeyHash(pub [u8; 32]);

fn random<const N: usize>(rng: &mut impl Rng) -> ArrayString<N> {
    let mut text = ArrayString::new();
    ALPHABET.choose_iter(rng).into_iter().flatten().take(N).for_each(|&c| text.push(c.into()));
    text
}

impl Code {
    /// A new code. It never has three letters in a row, since consonants alone can suggest a rude word.
    pub fn random(rng: &mut impl Rng) -> Self {
        loop {
            let code = random(rng);
            if !code.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic)) {
                return Self(code);
            }
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut code = ArrayString::from(text).ok()?;
        code.make_ascii_uppercase();
        (code.is_full() && code.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            .then_some(Self(code))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Key {
    pub fn random(rng: &mut impl Rng) -> Self {
        Self(random(rng))
    }

    /// A key straight from the operating system's generator.
    pub fn generate() -> Self {
        Self::random(&mut UnwrapErr(SysRng))
    }

    pub fn hash(&self) -> KeyHash {
        KeyHash::of(&self.0)
    }

    /// Not `Display`, so that a key cannot slip into a log.
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl KeyHash {
    /// The hash of a key as someone typed it.
    pub fn of(key: &str) -> Self {
        Self(Sha256::digest(key.to_ascii_uppercase()).into())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Key(hidden)")
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    #[test]
    fn codes_and_keys_are_readable_and_spell_nothing() {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        assert!(KEY_LENGTH as f64 * (ALPHABET.len() as f64).log2() >= 80.0);
        for _ in 0..1000 {
            let code = Code::random(rng);
            let key = Key::random(rng);
            assert_eq!(key.reveal().len(), KEY_LENGTH);
            assert!(
                !format!("{code}{}", key.reveal()).contains(|c| "AEIOUYLSZBGQV01345".contains(c))
            );
            assert!(code.as_str().split(char::is_numeric).all(|letters| letters.len() < 3));
            assert_eq!(Code::parse(&code.as_str().to_lowercase()), Some(code));
            assert_eq!(KeyHash::of(&key.reveal().to_lowercase()), key.hash());
        }
    }
}
