//! Two code-breaking games, RWX and Durdle, and a classroom server for them.
//!
//! - [`rules`] has the hints, the scores and one game's state, with no I/O.
//! - [`durdle_game`] plays Durdle on the terminal.
//! - [`Server`] serves both games over TCP, with rooms for a class and pages for a browser.
//!
//! The feature `full`, which is on by default, has the rooms, the pages and the test tools. Without it this
//! crate is the game server alone. `docs/library.md` shows how to write a bot and how to embed the server.
//!
//! To read the server, begin with `examples/minimal.rs`, which is its whole idea in one file. Then follow a
//! guess through four modules in `src/game`: `server` has a task for each connection, `protocol` turns bytes
//! into commands and replies into bytes, `session` is one connection's state, and `rules` is the game.
//!
//! ```
//! assert_eq!(rwx::rules::get_hint("132", "123"), "RXX");
//! ```

// Some of the game server's types have parts that only the classroom uses, such as `Bye::Kicked`.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

mod cli;
mod game;

#[cfg(feature = "full")]
mod classroom;
#[cfg(feature = "full")]
mod test_tools;

#[cfg(feature = "full")]
#[doc(hidden)]
pub use test_tools::fuzzing;

#[doc(hidden)]
pub use cli::run_command_line;
pub use game::app::{Server, StartError};
pub use game::config::{Config, Listen, Web};
pub use game::offline::durdle_game;
pub use game::rules;

/// Runs the examples of that page as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
