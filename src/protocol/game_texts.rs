//! The words about a game, which are the same alone and in a room.

use std::fmt::{self, Display, Formatter};

use super::layout::{Field, list};
use crate::rules::{Game, Kind, Mode, Outcome, Points, Secret};
use crate::text::counted;

/// Whatever reads differently from one game to another. Each function is given the secret's length.
pub(super) struct GameTexts {
    pub welcome: fn(&mut Formatter, u8) -> fmt::Result,
    pub how_to_guess: fn(&mut Formatter, u8) -> fmt::Result,
    pub bad_guess: fn(u8) -> String,
    /// This is also given the number of guesses.
    pub won: fn(&mut Formatter, u8, usize) -> fmt::Result,
    pub bad_secret: &'static str,
}

static RWX: GameTexts = GameTexts {
    welcome: |f, _| f.write_str("Guess my 3 different digits, like this: GUESS 123."),
    how_to_guess: |f, _| f.write_str("Type GUESS and 3 digits, like this: GUESS 123"),
    bad_guess: |_| "Type exactly 3 digits.".into(),
    won: |f, _, guesses| {
        let (played, points) = (counted(guesses, "guess", "guesses"), Points::for_win_on(guesses));
        write!(f, "You got it in {played}, for {points} points.")
    },
    bad_secret: "The secret is 3 different digits, like this: SECRET 123",
};

static DURDLE: GameTexts = GameTexts {
    welcome: |f, length| {
        write!(f, "Welcome to Durdle! The target word has {length} letters. Type GUESS and a word.")
    },
    how_to_guess: |f, length| write!(f, "Type GUESS and a word of {length} letters."),
    bad_guess: |length| format!("Type exactly {length} letters from a to z, in lower case."),
    won: |f, length, guesses| {
        let hint = "G".repeat(length.into());
        write!(f, "{hint} Congratulations, you got it in {guesses} guesses!")
    },
    bad_secret: "The secret is 1 to 32 letters from a to z, like this: SECRET cell",
};

pub(super) fn texts(kind: Kind) -> &'static GameTexts {
    match kind {
        Kind::Rwx => &RWX,
        Kind::Durdle => &DURDLE,
    }
}

/// The fields after `GAME`.
impl Display for Mode {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.kind, self.length, if self.yellow { "YELLOW" } else { "PLAIN" })
    }
}

/// How a game introduces itself.
pub(super) struct Welcome(pub Mode);

impl Display for Welcome {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        (texts(self.0.kind).welcome)(f, self.0.length)?;
        f.write_str(" HELP tells more.")
    }
}

/// The `WIN` or `LOSE` line of a game that is over.
#[derive(Debug)]
pub(crate) enum GameResult {
    Won { mode: Mode, guesses: usize },
    Lost { secret: Option<Secret>, guesses: usize },
}

impl GameResult {
    /// `secret` is `None` if the player may not be told it.
    pub fn of(game: &Game, secret: Option<Secret>) -> Self {
        match game.outcome() {
            Some(Outcome::Won) => Self::Won { mode: game.mode(), guesses: game.guess_count() },
            _ => Self::Lost { secret, guesses: game.guess_count() },
        }
    }
}

impl Display for GameResult {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Won { mode, guesses } => {
                write!(f, "WIN {guesses} {} - ", Points::for_win_on(guesses))?;
                (texts(mode.kind).won)(f, mode.length, guesses)
            }
            Self::Lost { secret, guesses } => {
                let played = counted(guesses, "guess", "guesses");
                write!(f, "LOSE {guesses} {} - Game over after {played}.", Field(secret))?;
                secret.map_or(Ok(()), |secret| write!(f, " The secret was {secret}."))
            }
        }
    }
}

pub(super) struct History<'a>(pub Option<&'a Game>);

impl Display for History<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let turns = self.0.into_iter().flat_map(Game::turns);
        list(
            f,
            "HISTORY",
            &turns.map(|(guess, hint)| format!("{guess} {hint}")).collect::<Vec<_>>(),
        )
    }
}
