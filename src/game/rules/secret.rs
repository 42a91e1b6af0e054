//! What may be a secret.

use std::{fmt, sync::LazyLock};

use super::letters::{Alphabet, letters};

/// The most letters in a secret or a guess.
pub(crate) const MAX_LENGTH: usize = 32;

/// Text short enough to be a secret or a guess, kept off the heap. Most other alphabets take two
/// bytes a letter.
pub(crate) type Word = arrayvec::ArrayString<{ 2 * MAX_LENGTH }>;

/// Which of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Three different digits.
    Rwx,
    /// A word.
    Durdle,
}

/// A valid secret for one of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Secret {
    text: Word,
    kind: Kind,
    /// In letters or digits.
    length: u8,
}

/// Why some text cannot be a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadSecret {
    /// It is not three different digits.
    #[error("an RWX secret is 3 different digits, such as 123")]
    Rwx,
    /// It is not 1 to 32 letters.
    #[error("a Durdle secret is 1 to {MAX_LENGTH} letters from a to z, such as trick")]
    Durdle,
}

impl Secret {
    /// An RWX secret: three different digits.
    pub fn rwx(digits: &str) -> Result<Self, BadSecret> {
        let valid = matches!(digits.as_bytes(), [a, b, c] if a != b && b != c && a != c)
            && digits.bytes().all(|byte| byte.is_ascii_digit());
        let text = Word::from(digits).ok().filter(|_| valid).ok_or(BadSecret::Rwx)?;
        Ok(Self { text, kind: Kind::Rwx, length: 3 })
    }

    /// A Durdle secret: 1 to 32 letters from a to z. Capitals become lower case.
    pub fn durdle(word: &str) -> Result<Self, BadSecret> {
        Self::word(word, Alphabet::Az)
    }

    /// As [`durdle`](Self::durdle), for a word that may have any of this alphabet's letters. It gets its
    /// ordinary spelling, so `Соба́ка` becomes `собака`.
    pub fn word(word: &str, alphabet: Alphabet) -> Result<Self, BadSecret> {
        let text = Word::from(&alphabet.spelling(word)).map_err(|_| BadSecret::Durdle)?;
        match letters(&text).count() {
            length @ 1..=MAX_LENGTH if alphabet.spells(word) => {
                Ok(Self { text, kind: Kind::Durdle, length: length as u8 })
            }
            _ => Err(BadSecret::Durdle),
        }
    }

    pub(crate) fn length(&self) -> u8 {
        self.length
    }

    /// All 720 RWX secrets, in ascending order.
    pub fn all_rwx() -> &'static [Self] {
        static ALL: LazyLock<Vec<Secret>> = LazyLock::new(|| {
            (0..1000).filter_map(|n| Secret::rwx(&format!("{n:03}")).ok()).collect()
        });
        &ALL
    }

    /// The game that this secret is for.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The digits or letters.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rwx_secrets_are_three_different_digits() {
        assert_eq!(Secret::all_rwx().len(), 720);
        assert_eq!(Secret::all_rwx()[0].as_str(), "012");
        for bad in ["", "12", "1234", "112", "121", "211", "abc", "+12", "１"] {
            assert_eq!(Secret::rwx(bad), Err(BadSecret::Rwx), "{bad}");
        }
    }

    #[test]
    fn durdle_secrets_are_1_to_32_letters() {
        assert_eq!(Secret::durdle("Cell").unwrap().as_str(), "cell");
        assert!(Secret::durdle("a").is_ok() && Secret::durdle(&"a".repeat(32)).is_ok());
        for bad in ["", "café", "ice cream", "123", &"a".repeat(33)] {
            assert_eq!(Secret::durdle(bad), Err(BadSecret::Durdle), "{bad}");
        }
    }
}
