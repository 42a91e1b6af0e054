//! What the server says. A reply shows as its lines, without the last line end.

use std::fmt::{self, Display, Formatter};
use std::sync::LazyLock;

use unicode_width::UnicodeWidthStr;

use super::{Audience, Prompt, Refusal, Topic, help, room_replies};
use crate::coach::{Review, Suggestion};
use crate::room::{Code, Event, Key, Report};
use crate::rules::{Game, Hint, Kind, Mode, Outcome, Points, Secret, Word};
use crate::text::counted;

#[derive(Debug)]
// A full-width tag, for the same reason as `Command`'s.
#[repr(u64)]
pub(crate) enum Reply {
    Game(Mode),
    Hint(Hint),
    Win {
        mode: Mode,
        guesses: usize,
        next: Prompt,
    },
    Lose {
        guesses: usize,
        secret: Option<Secret>,
        next: Prompt,
    },
    History(Option<Box<Game>>),
    Help(Audience),
    HelpOn(&'static Topic),
    Review(Box<Review>),
    Suggestion(Box<Suggestion>),
    /// The server's guess in a reverse game.
    Guess {
        guess: Word,
        is_first: bool,
    },
    Solved(usize),
    Hosted {
        code: Code,
        key: Key,
        site: Option<Box<str>>,
    },
    Report(Report),
    Event(Event),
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
    Replaced,
    Kicked,
    Denied,
}

impl Reply {
    /// `WIN` or `LOSE`, for a game that is over.
    pub fn result(game: &Game, secret: Option<Secret>, next: Prompt) -> Self {
        let guesses = game.guess_count();
        match game.outcome() {
            Some(Outcome::Won) => Self::Win { mode: game.mode(), guesses, next },
            _ => Self::Lose { guesses, secret, next },
        }
    }

    /// The text of a reply that comes in nearly every game of RWX, formatted only once.
    pub(super) fn ready_made(&self) -> Option<&'static str> {
        static GAME: LazyLock<String> = LazyLock::new(|| Reply::Game(Mode::RWX).to_string());
        static WINS: LazyLock<[String; 32]> = LazyLock::new(|| {
            let win = |guesses| Reply::Win { mode: Mode::RWX, guesses, next: Prompt::Again };
            std::array::from_fn(|guesses| win(guesses).to_string())
        });
        match *self {
            Self::Game(Mode::RWX) => Some(&GAME),
            Self::Win { mode: Mode::RWX, guesses, next: Prompt::Again } => {
                WINS.get(guesses).map(String::as_str)
            }
            _ => None,
        }
    }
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
                        let played = counted(*guesses, "guess", "guesses");
                        write!(f, "You got it in {played}, for {points} points.")?;
                    }
                    Kind::Durdle => {
                        let hint = "G".repeat(mode.length.into());
                        write!(f, "{hint} Congratulations, you got it in {guesses} guesses!")?;
                    }
                }
                write!(f, " {next}")
            }
            Self::Lose { guesses, secret, next } => {
                let played = counted(*guesses, "guess", "guesses");
                write!(f, "LOSE {guesses} {} - Game over after {played}. ", Field(*secret))?;
                match secret {
                    Some(secret) => write!(f, "The secret was {secret}. {next}"),
                    None => write!(f, "{next}"),
                }
            }
            Self::History(game) => {
                let rows = game
                    .iter()
                    .flat_map(|game| game.history())
                    .map(|(guess, hint)| format!("{guess} {hint}"));
                list(f, "HISTORY", &rows.collect::<Vec<_>>())
            }
            Self::Help(audience) => list(f, "HELP", &help::overview(*audience)),
            Self::HelpOn(topic) => list(f, "HELP", &topic.rows()),
            Self::Review(review) => review.fmt(f),
            Self::Suggestion(suggestion) => suggestion.fmt(f),
            Self::Guess { guess, is_first: true } => {
                write!(f, "GUESS {guess} - Think of 3 different digits. {}", Prompt::Hint)
            }
            Self::Guess { guess, .. } => write!(f, "GUESS {guess}"),
            Self::Solved(guesses) => {
                let played = counted(*guesses, "guess", "guesses");
                write!(f, "SOLVED {guesses} - I got it in {played}. {}", Prompt::Again)
            }
            Self::Hosted { code, key, site } => {
                room_replies::hosted(f, *code, key, site.as_deref())
            }
            Self::Report(report) => report.fmt(f),
            Self::Event(event) => event.fmt(f),
            Self::Pong => f.write_str("PONG"),
            Self::Refused(refusal) => write!(f, "ERR {} - {refusal}", refusal.code()),
            Self::Bye(bye) => write!(f, "BYE {} - {}", bye.reason(), bye.text()),
        }
    }
}

pub(super) fn list(f: &mut Formatter, name: &str, rows: &[String]) -> fmt::Result {
    write!(f, "LIST {name} {}", rows.len())?;
    write_rows(f, rows)
}

/// What follows a list's first line.
pub(super) fn write_rows(f: &mut Formatter, rows: &[String]) -> fmt::Result {
    rows.iter().try_for_each(|row| write!(f, "\r\n{row}"))
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Right,
}

/// Rows that line up in a terminal, where some letters take two columns and some none.
pub(super) fn table<const N: usize>(cells: &[[String; N]], aligns: [Align; N]) -> Vec<String> {
    let widths: [usize; N] = std::array::from_fn(|column| {
        cells.iter().map(|row| row[column].width()).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let mut line = String::new();
        for ((cell, width), align) in row.iter().zip(widths).zip(aligns) {
            let gap = " ".repeat(width - cell.width());
            line.extend(match align {
                Align::Left => [cell, &gap, "  "],
                Align::Right => [&gap, cell, "  "],
            });
        }
        line.trim_end().to_owned()
    };
    cells.iter().map(line).collect()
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
            Self::Replaced => "REPLACED",
            Self::Kicked => "KICKED",
            Self::Denied => "DENIED",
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
            Self::Replaced => {
                "Goodbye: another connection has your place, or your token was replaced."
            }
            Self::Kicked => {
                "Goodbye: the host removed you. You may connect and JOIN under a better name."
            }
            Self::Denied => {
                "Goodbye: too many wrong codes, tokens or passwords. Check, and connect again."
            }
        }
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

/// A value, or `?` for one that is unknown or withheld.
pub(super) struct Field<T>(pub Option<T>);

impl<T: Display> Display for Field<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("?"),
        }
    }
}
