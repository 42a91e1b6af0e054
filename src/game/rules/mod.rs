//! The rules of RWX and Durdle. Nothing here does I/O, reads a clock or draws a random number.
//!
//! ```
//! use rwx::rules::{Game, Outcome, Secret, Turn};
//!
//! let mut game = Game::new(Secret::rwx("123")?, false);
//! assert_eq!(game.guess("132"), Ok(Turn::Hint("RXX".into())));
//! assert_eq!(game.guess("123"), Ok(Turn::Over(Outcome::Won)));
//! assert_eq!(game.points().to_string(), "9000.00");
//! # Ok::<(), rwx::rules::BadSecret>(())
//! ```

mod admission;
mod clues;
mod game;
mod hint;
mod kinds;
mod languages;
mod letters;
mod mode;
mod par;
mod points;
mod secret;
mod words;

pub use game::{Game, Outcome, Rejected, Turn};
pub use hint::{Rule, durdle_match, get_durdle_hint, get_hint};
pub use languages::Language;
pub use letters::Alphabet;
pub use mode::GameOptions;
pub use points::Points;
pub use secret::{BadSecret, Kind, Secret};
pub use words::{Flaw, LeftOut, WordList};

pub(crate) use admission::Requirement;
pub(crate) use clues::{Closeness, Clue};
pub(crate) use game::{Feedback, PlayError};
pub(crate) use hint::{Hint, for_each_mark};
pub(crate) use letters::letters;
pub(crate) use mode::Mode;
pub(crate) use par::Par;
pub(crate) use secret::{MAX_LENGTH, Word};
pub(crate) use words::{Meaning, Meanings, dictionary, is_english, playable};
