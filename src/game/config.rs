//! A server's settings.

use std::{net::SocketAddr, path::PathBuf, time::Duration};

use crate::rules::{Alphabet, Kind, Secret, WordList};

/// A server's settings. Start from [`Config::default`] and change what you need.
///
/// Without the Cargo feature `full` there are no rooms and no web pages, so their settings have no effect.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// Where players connect. Default: port 7979, from this machine only.
    pub listen: Listen,
    /// Where the projector and play pages are served. Default: beside the game.
    pub web: Web,
    /// The pages' address as students know it, such as `https://rwx.example.org`, if a proxy
    /// stands before them.
    pub public_url: Option<String>,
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
    /// Whether `SUGGEST` and `PLAY REVERSE` work. Default: yes.
    pub advice: bool,
    /// What `HOST` and `GROUP` must be given, from any machine. By default `GROUP` needs nothing, and `HOST`
    /// needs either the server's own machine or [`Server::made_password`](crate::Server::made_password).
    pub host_password: Option<String>,
    /// Lets anyone who can connect open a class, unless there is a `host_password`. Default: no.
    pub anyone_may_host: bool,
    /// The most classes in use at once, and the most groups. Default: 2000.
    pub max_rooms: usize,
    /// The most new classes from one address in a minute, and the most new groups. Default: 300.
    pub rooms_per_minute: u32,
    /// The file that holds the rooms, opened at once. Default: one in the user's data folder,
    /// opened when a room is first asked for.
    pub data: Option<PathBuf>,
    /// The most bytes in that file. Default: 10 GiB.
    pub max_data: u64,
    /// The path of an `rwx` program, which the server starts to unpack an uploaded workbook within limits
    /// on memory and time. Default: none, so the console takes lists only as text or CSV.
    pub rwx_program: Option<PathBuf>,
    /// Each seat's first secrets in an `OWN` round. Only `rwx check client` sets it.
    pub(crate) room_secrets: Vec<Secret>,
    /// What `--letters` and `--language` ask for. A room has this alphabet until its host sends `LETTERS`.
    pub(crate) alphabet: Alphabet,
    /// The alphabet in which `words` are played. With `--letters any` and a Russian list, it is Russian.
    pub(crate) words_alphabet: Alphabet,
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

/// Where to serve the web pages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Web {
    /// On the game's addresses, at port 7980. If that is taken, or the game's port is not 7979, at
    /// a free one.
    BesideGame,
    /// Exactly here.
    Address(SocketAddr),
    /// Nowhere.
    Off,
}

impl Config {
    pub(crate) const WEB_PORT: u16 = 7980;
    pub(crate) const PORT: u16 = 7979;
    pub(crate) const MAX_PER_ADDRESS: usize = 1024;
    pub(crate) const IDLE_SECONDS: u64 = 1800;
    pub(crate) const MAX_ROOMS: usize = 2000;
    pub(crate) const ROOMS_PER_MINUTE: u32 = 300;
    pub(crate) const MAX_DATA: u64 = 10 << 30;

    /// The default settings with these words, which spares the time of reading the built-in list.
    pub(crate) fn with_words(words: WordList) -> Self {
        Self {
            listen: Listen::Loopback(Self::PORT),
            web: Web::BesideGame,
            public_url: None,
            game: Kind::Rwx,
            secret: None,
            word: None,
            seed: None,
            words,
            max_connections: None,
            max_per_address: Self::MAX_PER_ADDRESS,
            idle_timeout: Duration::from_secs(Self::IDLE_SECONDS),
            advice: true,
            host_password: None,
            anyone_may_host: false,
            max_rooms: Self::MAX_ROOMS,
            rooms_per_minute: Self::ROOMS_PER_MINUTE,
            data: None,
            max_data: Self::MAX_DATA,
            rwx_program: None,
            room_secrets: Vec::new(),
            alphabet: Alphabet::Az,
            words_alphabet: Alphabet::Az,
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::with_words(WordList::built_in())
    }
}
