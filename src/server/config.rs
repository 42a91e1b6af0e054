//! A server's settings.

use std::{net::SocketAddr, time::Duration};

use crate::rules::{Kind, Secret, WordList};

/// A server's settings. Start from [`Config::default`] and change what you need.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// Where players connect. Default: port 7979, from this machine only.
    pub listen: Listen,
    /// The game that greets a new connection. Default: RWX.
    pub game: Kind,
    /// Fixes the secret of RWX games played alone.
    pub secret: Option<Secret>,
    /// Fixes the word of Durdle games played alone.
    pub word: Option<Secret>,
    /// Gives every connection the same sequence of secrets for games played alone.
    pub seed: Option<u64>,
    /// The words that Durdle draws from.
    pub words: WordList,
    /// The most players at once. Default, and at most: what the descriptor limit allows.
    pub max_connections: Option<usize>,
    /// The most players from one address. Default: 1024, since a school shares one.
    pub max_per_address: usize,
    /// How long a player may go without a request. Default: 30 minutes.
    pub idle_timeout: Duration,
}

/// Where to listen. Port 0 picks a free one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listen {
    /// This port on 127.0.0.1 and, where it exists, ::1.
    Loopback(u16),
    /// This port on every interface, over IPv4 and, where it exists, IPv6.
    Lan(u16),
    /// Exactly these.
    Addresses(Vec<SocketAddr>),
}

impl Config {
    pub(crate) const PORT: u16 = 7979;
    pub(crate) const MAX_PER_ADDRESS: usize = 1024;
    pub(crate) const IDLE_SECONDS: u64 = 1800;
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: Listen::Loopback(Self::PORT),
            game: Kind::Rwx,
            secret: None,
            word: None,
            seed: None,
            words: WordList::built_in(),
            max_connections: None,
            max_per_address: Self::MAX_PER_ADDRESS,
            idle_timeout: Duration::from_secs(Self::IDLE_SECONDS),
        }
    }
}
