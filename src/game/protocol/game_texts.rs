//! The words about a game, which are the same alone and in a room.

use std::fmt::{self, Display, Formatter};

use super::layout::{Field, list};
use crate::game::text::counted;
use crate::rules::{Game, Kind, Mode, Outcome, Points, Secret};

/// Whatever reads differently from one game to another. Each function is given the secret's length.
pub(crate) struct GameTexts {
    /// The text of the `GAME` line in the greeting and after `PLAY`. After `AGAIN Y`, the shorter
    /// `new_secret` is used.
    pub welcome: fn(u8) -> String,
    pub new_secret: fn(u8) -> String,
    pub how_to_guess: fn(u8) -> String,
    /// A shorter form of `how_to_guess`, for lines that have many fields, such as `EVENT ROUND`.
    pub task: fn(u8) -> String,
    pub bad_guess: fn(u8) -> String,
    pub bad_secret: &'static str,
    /// The hint letters for "right place" and "wrong place": `R` and `X` in RWX, and `G` and `Y` in Durdle.
    pub marks: [char; 2],
}

static RWX: GameTexts = GameTexts {
    welcome: |_| "Guess my 3 different digits: type GUESS 123, or HELP.".into(),
    new_secret: |_| "I have 3 new digits.".into(),
    how_to_guess: |_| "Type GUESS and 3 digits.".into(),
    task: |_| "GUESS 3 digits.".into(),
    bad_guess: |_| "Type exactly 3 digits.".into(),
    bad_secret: "The secret is 3 different digits, like this: SECRET 123",
    marks: ['R', 'X'],
};

static DURDLE: GameTexts = GameTexts {
    welcome: |length| format!("Welcome to Durdle! Type GUESS and a word of {length} letters."),
    new_secret: |length| format!("I have a new word of {length} letters."),
    how_to_guess: |length| format!("Type GUESS and a word of {length} letters."),
    task: |length| format!("GUESS {length} letters."),
    bad_guess: |length| format!("Type exactly {length} small letters from a to z."),
    bad_secret: "The secret is 1 to 32 letters from a to z, like SECRET cell",
    marks: ['G', 'Y'],
};

pub(crate) fn texts(kind: Kind) -> &'static GameTexts {
    match kind {
        Kind::Rwx => &RWX,
        Kind::Durdle => &DURDLE,
    }
}

/// The fields after `GAME`.
impl Display for Mode {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.kind, self.length, self.rule.name())
    }
}

/// The `WIN` or `LOSE` line of a game that is over.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GameResult {
    Won { guesses: usize },
    Lost { secret: Option<Secret>, guesses: usize },
}

impl GameResult {
    /// `secret` is `None` if the player may not be told it.
    pub fn of(game: &Game, secret: Option<Secret>) -> Self {
        match game.outcome() {
            Some(Outcome::Won) => Self::Won { guesses: game.guess_count() },
            _ => Self::Lost { secret, guesses: game.guess_count() },
        }
    }

    /// What the line says to people, such as `Got it in 2 guesses: 9000.00 points.`
    pub fn text(self) -> String {
        match self {
            Self::Won { guesses } => {
                let played = counted(guesses, "guess", "guesses");
                format!("Got it in {played}: {} points.", Points::for_win_on(guesses))
            }
            Self::Lost { secret: Some(secret), .. } => {
                format!("Game over. The secret was {secret}.")
            }
            Self::Lost { secret: None, guesses } => {
                format!("Game over after {}.", counted(guesses, "guess", "guesses"))
            }
        }
    }
}

impl Display for GameResult {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Won { guesses } => write!(f, "WIN {guesses} {}", Points::for_win_on(guesses))?,
            Self::Lost { secret, guesses } => write!(f, "LOSE {guesses} {}", Field(secret))?,
        }
        write!(f, " - {}", self.text())
    }
}

pub(crate) struct History<'a>(pub Option<&'a Game>);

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
