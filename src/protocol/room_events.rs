//! A room's events, in words.

use std::fmt::{self, Display, Formatter};

use super::Bye;
use super::game_texts::texts;
use super::layout::{Field, fit};
use crate::room::{Dismissal, Event, OpenGame};
use crate::text::counted;

impl Display for Event {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Round(game) => {
                let OpenGame { round, mode, games_left, seconds_left, guesses } = *game;
                let seconds = Field(seconds_left);
                let fields = format!("EVENT ROUND {round} {mode} {games_left} {seconds} {guesses}");
                fit(f, &fields, &open_game_texts(game))
            }
            Self::Time { round, seconds_left } => {
                let left = time_left(*seconds_left);
                write!(f, "EVENT TIME {round} {seconds_left} - More time: {left} left.")
            }
            Self::End { round, shared_secrets } => {
                write!(
                    f,
                    "EVENT END {round} {} - Round {round} is over.",
                    Field(shared_secrets.first())
                )
            }
            Self::Say(text) => write!(f, "EVENT SAY - {text}"),
            Self::Join(name) => write!(f, "EVENT JOIN {name}"),
            Self::Done(name) => write!(f, "EVENT DONE {name}"),
            Self::Dismissed(why) => Bye::from(*why).fmt(f),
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

/// What to say about a game that is open, from the fullest text to the shortest.
pub(super) fn open_game_texts(game: &OpenGame) -> [String; 3] {
    let task = match game.guesses {
        0 => (texts(game.mode.kind).task)(game.mode.length),
        _ => "See your HISTORY.".into(),
    };
    let games = counted(game.games_left, "game", "games");
    match game.seconds_left.map(time_left) {
        Some(time) => {
            [format!("{games}, {time} left. {task}"), format!("{time} left. {task}"), task]
        }
        None => [format!("{games}, no time limit. {task}"), format!("{games}. {task}"), task],
    }
}

/// Seconds, in the two largest units that they fill.
fn time_left(seconds: u32) -> String {
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    let parts = [(hours / 24, "d"), (hours % 24, "h"), (minutes % 60, "m"), (seconds % 60, "s")];
    let shown = parts.iter().skip_while(|part| part.0 == 0).take(2).filter(|part| part.0 > 0);
    shown.map(|(count, unit)| format!("{count}{unit}")).collect::<Vec<_>>().join(" ")
}
