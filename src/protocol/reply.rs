//! What the server says. A reply shows as its lines, without the last line end.

use std::fmt::{self, Display, Formatter};

use super::{Prompt, Refusal, Topic, help};
use crate::rules::{Game, Kind, Mode, Points, Secret};

#[derive(Debug)]
pub(crate) enum Reply {
    Game(Mode),
    Hint(String),
    Win { mode: Mode, guesses: usize, next: Prompt },
    Lose { guesses: usize, secret: Secret, next: Prompt },
    History(Box<Game>),
    Help(Option<&'static Topic>),
    Pong,
    Refused(Refusal),
    Bye(Bye),
}

/// Why the server closes a connection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bye {
    Quit,
    Idle { mid_line: bool },
    Full,
    AddressFull,
    Shutdown,
    Slow,
    Protocol,
}

impl Display for Reply {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Game(mode) => write!(f, "GAME {mode} - {}", Welcome(*mode)),
            Self::Hint(hint) => write!(f, "HINT {hint}"),
            Self::Win { mode, guesses, next } => {
                let points = Points::for_win_on(*guesses);
                write!(f, "WIN {guesses} {points} - ")?;
                match mode.kind {
                    Kind::Rwx => {
                        write!(f, "You got it in {}, for {points} points.", Guesses(*guesses))?;
                    }
                    Kind::Durdle => {
                        let hint = "G".repeat(mode.length.into());
                        write!(f, "{hint} Congratulations, you got it in {guesses} guesses!")?;
                    }
                }
                write!(f, " {next}")
            }
            Self::Lose { guesses, secret, next } => {
                write!(f, "LOSE {guesses} {secret} - Game over after {}. ", Guesses(*guesses))?;
                write!(f, "The secret was {secret}. {next}")
            }
            Self::History(game) => {
                let rows = game.history().map(|(guess, hint)| format!("{guess} {hint}"));
                list(f, "HISTORY", &rows.collect::<Vec<_>>())
            }
            Self::Help(topic) => list(f, "HELP", &topic.map_or_else(help::overview, Topic::rows)),
            Self::Pong => f.write_str("PONG"),
            Self::Refused(refusal) => refusal.fmt(f),
            Self::Bye(bye) => write!(f, "BYE {} - {}", bye.reason(), bye.text()),
        }
    }
}

pub(super) fn list(f: &mut Formatter, name: &str, rows: &[String]) -> fmt::Result {
    write!(f, "LIST {name} {}", rows.len())?;
    rows.iter().try_for_each(|row| write!(f, "\r\n{row}"))
}

impl Bye {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Quit => "QUIT",
            Self::Idle { .. } => "IDLE",
            Self::Full | Self::AddressFull => "FULL",
            Self::Shutdown => "SHUTDOWN",
            Self::Slow => "SLOW",
            Self::Protocol => "PROTOCOL",
        }
    }

    /// nc shows no sign that a connection has closed, so the words have to say it.
    fn text(self) -> &'static str {
        match self {
            Self::Quit => "Thanks for playing.",
            Self::Idle { mid_line: false } => "Goodbye: you were quiet too long. Connect again.",
            Self::Idle { mid_line: true } => {
                "Goodbye: your last line was left unfinished. End each line with a newline."
            }
            Self::Full => "Goodbye: the server has all the connections it can take. Try later.",
            Self::AddressFull => "Goodbye: your address has too many connections. Close some.",
            Self::Shutdown => "Goodbye: the server is stopping.",
            Self::Slow => "Goodbye: you stopped reading what the server sends. Connect again.",
            Self::Protocol => "Goodbye: this port speaks the rwx line protocol. Use nc or telnet.",
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Rwx => "RWX",
            Self::Durdle => "DURDLE",
        })
    }
}

impl Display for Mode {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.kind, self.length, if self.yellow { "YELLOW" } else { "PLAIN" })
    }
}

/// How a game introduces itself.
pub(super) struct Welcome(pub Mode);

impl Display for Welcome {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0 {
            Mode { kind: Kind::Rwx, .. } => {
                f.write_str("Guess my 3 different digits, like this: GUESS 123. HELP tells more.")
            }
            Mode { length, .. } => write!(
                f,
                "Welcome to Durdle! The target word has {length} letters. \
                 Type GUESS and a word. HELP tells more."
            ),
        }
    }
}

pub(super) struct Guesses(pub usize);

impl Display for Guesses {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", self.0, if self.0 == 1 { "guess" } else { "guesses" })
    }
}
