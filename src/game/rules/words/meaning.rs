//! What a word means, as a teacher has written it. Players are shown it together with the secret.

use std::collections::HashMap;
use std::{fmt, sync::Arc};

use crate::rules::Secret;

pub(crate) type Meanings = HashMap<Secret, Meaning>;

/// A word with its definition or translation. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Meaning(Arc<(Secret, Box<str>)>);

impl Meaning {
    const MAX_CHARS: usize = 200;
    /// With this limit, `WORDS DEFINE <word> <text>` fits in one line of 512 bytes.
    const MAX_BYTES: usize = 400;

    /// The text must be safe to show, and within the limits.
    pub fn new(word: Secret, text: &str) -> Self {
        Self(Arc::new((word, text.into())))
    }

    pub fn fits(text: &str) -> bool {
        text.len() <= Self::MAX_BYTES && text.chars().count() <= Self::MAX_CHARS
    }

    /// As much of the text as fits, with `…` at its end.
    pub fn shortened(text: &str) -> String {
        let ends = text.char_indices().map(|(at, _)| at).take(Self::MAX_CHARS);
        let end = ends.filter(|&at| at + '…'.len_utf8() <= Self::MAX_BYTES).last().unwrap_or(0);
        format!("{}…", text[..end].trim_end())
    }

    pub fn word(&self) -> Secret {
        self.0.0
    }

    pub fn text(&self) -> &str {
        &self.0.1
    }
}

/// As a sentence, such as `cell = the smallest unit of life.`
impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stop = if self.text().ends_with(['.', '!', '?', '…', '。']) { "" } else { "." };
        write!(f, "{} = {}{stop}", self.word(), self.text())
    }
}
