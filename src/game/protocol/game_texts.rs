//! The words about a game, which are the same alone and in a room.

use std::fmt::{self, Display, Formatter};

use super::layout::{Field, list};
use super::{Prompt, ReplyLine};
use crate::game::text::counted;
use crate::rules::{Closeness, Game, Kind, Meaning, Mode, Outcome, Points, Secret};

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
    /// What a secret is made of: `digits` or `letters`.
    pub symbols: &'static str,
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
    symbols: "digits",
    marks: ['R', 'X'],
};

static DURDLE: GameTexts = GameTexts {
    welcome: |length| format!("Welcome to Durdle! Type GUESS and a word of {length} letters."),
    new_secret: |length| format!("I have a new word of {length} letters."),
    how_to_guess: |length| format!("Type GUESS and a word of {length} letters."),
    task: |length| format!("GUESS {length} letters."),
    bad_guess: |length| format!("Type exactly {length} small letters from a to z."),
    bad_secret: "The secret is 1 to 32 letters from a to z, like SECRET cell",
    symbols: "letters",
    marks: ['G', 'Y'],
};

pub(crate) fn texts(kind: Kind) -> &'static GameTexts {
    match kind {
        Kind::Rwx => &RWX,
        Kind::Durdle => &DURDLE,
    }
}

/// A game's house rules, such as `6 tries, real words, hard mode.`, if it has any.
pub(crate) fn house_rules(mode: Mode) -> Option<String> {
    let rules = [
        mode.tries.map(|_| counted(mode.max_guesses(), "try", "tries")),
        mode.real.then(|| "real words".into()),
        mode.hard.then(|| "hard mode".into()),
    ];
    let text = rules.into_iter().flatten().reduce(|text, rule| format!("{text}, {rule}"))?;
    Some(format!("{}{}.", text[..1].to_uppercase(), &text[1..]))
}

/// For a game that was lost: how close the player came, such as `So close! You had 4 of the 5 letters in
/// place.`
pub(crate) fn how_close(game: &Game) -> String {
    let Closeness { placed, found } = game.closeness();
    let length = usize::from(game.mode().length);
    let all = format!("{length} {}", texts(game.mode().kind).symbols);
    let is_close = found == length || (placed > 0 && placed + 1 == length);
    let facts = match (placed, found) {
        (0, 0) => "That was a hard one to find.".into(),
        _ if placed == length => "You had each letter in place, but in different guesses.".into(),
        _ if placed == found => format!("You had {placed} of the {all} in place."),
        (0, _) => format!("You had found {found} of the {all}."),
        _ => format!("You had found {found} of the {all}, with {placed} in place."),
    };
    if is_close { format!("So close! {facts}") } else { facts }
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
    Won {
        guesses: usize,
    },
    Lost {
        secret: Option<Secret>,
        guesses: usize,
    },
    /// Lost under `TRIES`. Of the secret's `length` letters or digits, the hints had shown `found`, and `placed`
    /// of those in their right place.
    OutOfTries {
        secret: Option<Secret>,
        guesses: usize,
        placed: u8,
        found: u8,
        length: u8,
    },
}

impl GameResult {
    /// `secret` is `None` if the player may not be told it.
    pub fn of(game: &Game, secret: Option<Secret>) -> Self {
        let (guesses, Mode { length, tries, .. }) = (game.guess_count(), game.mode());
        match game.outcome() {
            Some(Outcome::Won) => Self::Won { guesses },
            _ if tries.is_some() && game.tries_left() == 0 => {
                let Closeness { placed, found } = game.closeness();
                Self::OutOfTries {
                    secret,
                    guesses,
                    placed: placed as u8,
                    found: found as u8,
                    length,
                }
            }
            _ => Self::Lost { secret, guesses },
        }
    }

    /// What the line says to people, such as `Got it in 2 guesses: 9000.00 points.`
    pub fn text(self) -> String {
        match self {
            Self::Won { guesses } => {
                let played = counted(guesses, "guess", "guesses");
                format!("Got it in {played}: {} points.", Points::for_win_on(guesses))
            }
            Self::OutOfTries { secret, placed, found, length, .. } => {
                let end = secret.map_or("Out of tries.".into(), |it| format!("It was {it}."));
                match (placed, found) {
                    (0, 0) => format!("{end} That was a hard one."),
                    (0, _) => format!("{end} You had found {found} of {length}."),
                    _ => format!("{end} You had {placed} of {length} in place."),
                }
            }
            Self::Lost { secret: Some(secret), .. } => {
                format!("Game over. The secret was {secret}.")
            }
            Self::Lost { secret: None, guesses } => {
                format!("Game over after {}.", counted(guesses, "guess", "guesses"))
            }
        }
    }

    /// The whole line, with the secret's meaning if there is one, and with what to type next.
    pub fn write_line(
        self,
        f: &mut Formatter,
        meaning: Option<&Meaning>,
        next: Prompt,
    ) -> fmt::Result {
        let line = ReplyLine::new(match self {
            Self::Won { guesses } => format!("WIN {guesses} {}", Points::for_win_on(guesses)),
            Self::Lost { secret, guesses } | Self::OutOfTries { secret, guesses, .. } => {
                format!("LOSE {guesses} {}", Field(secret))
            }
        });
        let text = self.text();
        match meaning {
            // If both do not fit in one line, "Got it in 2 guesses" is dropped, since `WIN 2` says that already.
            Some(it) => {
                line.saying_what_fits(&[format!("{text} {it} {next}"), format!("{it} {next}")])
            }
            None => line.saying(format!("{text} {next}")),
        }
        .fmt(f)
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
