//! What all sessions share.

use std::{sync::Arc, time::Duration};

use crate::classroom::lobby::Lobby;
use crate::game::coach::Coach;
use crate::rules::{Alphabet, Kind, Secret, WordList};

/// The settings and services of one server. Nothing in it is locked for a game played alone.
pub(crate) struct SessionContext {
    /// The game that greets a new connection.
    pub first_game: Kind,
    /// Secrets that `--secret` and `--word` have fixed. There is at most one for each game.
    pub fixed_secrets: Vec<Secret>,
    pub seed: Option<u64>,
    pub words: WordList,
    pub alphabet: Alphabet,
    /// The letters of those words, if they may be other than a to z.
    pub keyboard: Option<Arc<str>>,
    pub idle_timeout: Duration,
    /// Whether `SUGGEST` and `PLAY REVERSE` are allowed.
    pub advice: bool,
    pub web_port: Option<u16>,
    pub lobby: Lobby,
    pub coach: Coach,
}
