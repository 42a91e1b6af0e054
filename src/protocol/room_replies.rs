//! A room's responses and events, in words.

use std::fmt::{self, Display, Formatter};

use super::game_texts::{History, Welcome};
use super::layout::Align::{Left, Right};
use super::layout::{Field, list, table, write_rows};
use super::{Bye, GameResult, Prompt};
use crate::room::{
    Attendance, Code, Dismissal, Entered, Event, Key, Name, OpenGame, Response, SeatState, Standing,
};
use crate::text::counted;

/// Of a round's shared secrets, those that fit on a line.
const MAX_SECRETS_SHOWN: usize = 20;

pub(super) fn hosted(f: &mut Formatter, code: Code, key: &Key, site: Option<&str>) -> fmt::Result {
    write!(f, "ROOM {code} {} - Students type JOIN {code} and their name. ", key.reveal())?;
    f.write_str("Keep the long key private: RESUME needs it. Next: START RWX, or HELP.")?;
    site.map_or(Ok(()), |site| write!(f, " For the projector: {site}/room/{code}"))
}

impl Display for Response {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Entered(entry) => entry.fmt(f),
            Self::Hint(hint) => write!(f, "HINT {hint}"),
            Self::GameOver { game, secret, state } => {
                write!(f, "{} {}", GameResult::of(game, *secret), Prompt::from(*state))
            }
            Self::History(game) => History(game.as_ref()).fmt(f),
            Self::Board(rows) => board(f, rows),
            Self::NextGame(game) => write!(
                f,
                "GAME {} {} {} - {game}",
                game.mode,
                game.games_left,
                Field(game.seconds_left)
            ),
            Self::Started { round, seats } => {
                let seats = counted(*seats, "seat", "seats");
                write!(
                    f,
                    "OK START {round} - Round {round} is on, for {seats}. WHO shows progress; END stops it."
                )
            }
            Self::Ended { round } => write!(f, "OK END {round}"),
            Self::Who(rows) => {
                let cells: Vec<_> = rows.iter().map(attendance).collect();
                list(f, "WHO", &table(&cells, [Left; 4]))
            }
            Self::NewKey { name, key } => {
                write!(f, "TOKEN {} {} - The old one no longer works.", or_host(name), key.reveal())
            }
            Self::Seated { name, token: Some(token) } => {
                write!(
                    f,
                    "SEAT {name} {} - The student types RESUME and this token.",
                    token.reveal()
                )
            }
            Self::Seated { name, token: None } => {
                write!(
                    f,
                    "SEAT {name} ? - That id has a seat already. For a new token: TOKEN {name}"
                )
            }
            Self::StaysSeated => {
                f.write_str("OK AGAIN - You keep your seat. QUIT closes the connection.")
            }
            Self::Extended => f.write_str("OK EXTEND"),
            Self::Said => f.write_str("OK SAY"),
            Self::Kicked => f.write_str("OK KICK"),
            Self::Renamed => f.write_str("OK RENAME"),
            Self::Pruned(count) => write!(
                f,
                "OK PRUNE {count} - Removed {} that nobody had used.",
                counted(*count, "seat", "seats")
            ),
            Self::Locked(true) => f.write_str("OK LOCK"),
            Self::Locked(false) => f.write_str("OK UNLOCK"),
        }
    }
}

fn or_host(name: &Option<Name>) -> &str {
    name.as_ref().map_or("HOST", Name::as_str)
}

impl Display for Entered {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (code, name) = (self.code, or_host(&self.name));
        let state = match self.state {
            SeatState::Playing(_) => "PLAYING",
            SeatState::Between { .. } => "BETWEEN",
            SeatState::Done | SeatState::NoRound => "WAITING",
        };
        match &self.token {
            Some(token) => write!(
                f,
                "JOINED {code} {name} {} {state} - Keep that token: RESUME with it if you are cut off.",
                token.reveal()
            )?,
            None => write!(f, "RESUMED {code} {name} {state} - Welcome back.")?,
        }
        match self.state {
            // In the same write, so that nothing can come between the two.
            SeatState::Playing(game) => write!(f, "\r\n{}", Event::Round(game)),
            _ if self.name.is_none() => write!(f, " {}", Prompt::Host),
            state => write!(f, " {}", Prompt::from(state)),
        }
    }
}

impl From<Dismissal> for Bye {
    fn from(why: Dismissal) -> Self {
        match why {
            Dismissal::Kicked => Self::Kicked,
            Dismissal::Replaced => Self::Replaced,
        }
    }
}

fn board(f: &mut Formatter, rows: &[Standing]) -> fmt::Result {
    let cells = |Standing { rank, name, tally, mean_cost, .. }: &Standing| {
        let cost = Field(*mean_cost);
        let row: [&dyn Display; 6] =
            [rank, name, &tally.points, &tally.wins, &tally.guesses, &cost];
        row.map(ToString::to_string)
    };
    write!(f, "LIST BOARD {} - rank, name, points, wins, guesses, mean cost", rows.len())?;
    let cells: Vec<_> = rows.iter().map(cells).collect();
    let rows = table(&cells, [Left, Left, Right, Right, Right, Right]);
    write_rows(f, &rows)
}

fn attendance(row: &Attendance) -> [String; 4] {
    let wins = counted(row.wins as usize, "win", "wins");
    let progress = match row.state {
        SeatState::Playing(OpenGame { guesses, games_left, .. }) => {
            let guessing = format!("guessing, {} in", counted(guesses, "guess", "guesses"));
            if games_left > 1 { format!("{guessing}, {games_left} games left") } else { guessing }
        }
        SeatState::Between { games_left } => format!("between games, {wins}, {games_left} left"),
        SeatState::Done => format!("done, {wins}"),
        SeatState::NoRound => "waiting".into(),
    };
    let presence = if row.connected { "connected" } else { "absent" };
    [row.name.to_string(), presence.into(), progress, row.full_name.clone().unwrap_or_default()]
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Round(game) => {
                let OpenGame { round, mode, games_left, seconds_left, guesses } = *game;
                let seconds = Field(seconds_left);
                write!(
                    f,
                    "EVENT ROUND {round} {mode} {games_left} {seconds} {guesses} - Round {round}. {game}"
                )
            }
            Self::Time { round, seconds_left } => {
                write!(
                    f,
                    "EVENT TIME {round} {seconds_left} - More time: {} left.",
                    TimeLeft(*seconds_left)
                )
            }
            Self::End { round, shared_secrets: shared } => {
                write!(f, "EVENT END {round} {} - Round {round} is over. ", Field(shared.first()))?;
                let shown: Vec<_> =
                    shared.iter().take(MAX_SECRETS_SHOWN).map(|s| s.as_str()).collect();
                match shown[..] {
                    [] => {}
                    [secret] => write!(f, "The secret was {secret}. ")?,
                    _ if shown.len() < shared.len() => {
                        write!(f, "The secrets began {}. ", shown.join(", "))?
                    }
                    _ => write!(f, "The secrets were {}. ", shown.join(", "))?,
                }
                write!(f, "BOARD {round} shows the standings.")
            }
            Self::Say(text) => write!(f, "EVENT SAY - {text}"),
            Self::Join(name) => write!(f, "EVENT JOIN {name}"),
            Self::Done(name) => write!(f, "EVENT DONE {name}"),
            Self::Dismissed(why) => Bye::from(*why).fmt(f),
        }
    }
}

/// The text for people.
impl Display for OpenGame {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "You have {}", counted(self.games_left, "game", "games"))?;
        match self.seconds_left {
            Some(seconds) => write!(f, " and {} left. ", TimeLeft(seconds))?,
            None => f.write_str(" left, and no time limit. ")?,
        }
        match self.guesses {
            0 => Welcome(self.mode).fmt(f),
            _ => write!(f, "HISTORY shows your guesses so far. {}", Prompt::Guess(self.mode)),
        }
    }
}

/// Seconds, in the two largest units that they fill.
struct TimeLeft(u32);

impl Display for TimeLeft {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let parts = [
            (self.0 / 86_400, "d"),
            (self.0 / 3600 % 24, "h"),
            (self.0 / 60 % 60, "m"),
            (self.0 % 60, "s"),
        ];
        let shown = parts.iter().skip_while(|part| part.0 == 0).take(2).filter(|part| part.0 > 0);
        f.write_str(
            &shown.map(|(count, unit)| format!("{count}{unit}")).collect::<Vec<_>>().join(" "),
        )
    }
}
