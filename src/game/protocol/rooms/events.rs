//! A room's events, in words.

use std::fmt::{self, Display, Formatter};

use crate::classroom::room::{Dismissal, Event, Name, OpenGame, RoundEnd};
use crate::game::protocol::game_texts::texts;
use crate::game::protocol::layout::{Field, WIDTH};
use crate::game::protocol::{Bye, ReplyLine};
use crate::game::text::counted;

const MAX_WINNERS_NAMED: usize = 100;

impl Event {
    pub(crate) fn line(&self) -> ReplyLine {
        let event = |fields: &str| ReplyLine::new(format!("EVENT {fields}"));
        match self {
            Self::Round(game) => {
                let OpenGame { round, mode, games_left, seconds_left, guesses, .. } = *game;
                let seconds = Field(seconds_left);
                event(&format!("ROUND {round} {mode} {games_left} {seconds} {guesses}"))
                    .saying_what_fits(&open_game_texts(game))
            }
            Self::Time { round, seconds_left } => event(&format!("TIME {round} {seconds_left}"))
                .saying(format!("The time has changed: {} left.", time_left(*seconds_left))),
            Self::Pause { round, is_paused: true } => {
                event(&format!("PAUSE {round}")).saying("The clock has stopped. Wait a moment.")
            }
            Self::Pause { round, is_paused: false } => {
                event(&format!("UNPAUSE {round}")).saying("Play on.")
            }
            Self::End(end) => end.line(),
            Self::Say(text) => event("SAY").saying(&**text),
            Self::FounderAway => {
                event("SAY").saying("The founder is away, so anyone may start a round: START RWX")
            }
            Self::Join(name) => event(&format!("JOIN {name}")),
            Self::Done { name, wins, guesses, games } => {
                let guesses = counted(*guesses as usize, "guess", "guesses");
                event(&format!("DONE {name}")).saying(match (games, wins) {
                    (1, 0) => format!("No win, after {guesses}."),
                    (1, _) => format!("Got it in {guesses}."),
                    (_, wins) => format!("Won {wins} of {games}, in {guesses}."),
                })
            }
            Self::Changed => event("CHANGED"),
            Self::Dismissed(why) => Bye::from(*why).line(),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.line().fmt(f)
    }
}

impl RoundEnd {
    pub(crate) fn line(&self) -> ReplyLine {
        let winners = match self.winners.as_deref() {
            None => format!("Round {} is over.", self.round),
            Some([]) => "Nobody won.".into(),
            Some([name]) => format!("{name} won."),
            Some(names) if names.len() > MAX_WINNERS_NAMED => {
                format!("{} players won. See BOARD {}.", names.len(), self.round)
            }
            Some([others @ .., last]) => {
                let others: Vec<_> = others.iter().map(Name::as_str).collect();
                format!("{} and {last} won.", others.join(", "))
            }
        };
        let place =
            self.place.map(|(rank, seats)| format!(" You are {} of {seats}.", ordinal(rank)));
        let start = winners + &place.unwrap_or_default();

        // No more than this many could fit.
        let shared: Vec<_> = self.shared_secrets.iter().take(WIDTH).map(|s| s.as_str()).collect();
        let mut texts = Vec::new();
        if shared.len() > 1 {
            texts.push(format!("{start} The secrets were {}.", shared.join(", ")));
            texts.extend(self.own_secret.map(|last| format!("{start} Your last was {last}.")));
        } else if let Some(secret) = self.own_secret.or(self.shared_secrets.first().copied()) {
            texts.extend([
                format!("{start} The secret was {secret}."),
                format!("{start} It was {secret}."),
            ]);
        }
        texts.push(start);
        ReplyLine::new(format!("EVENT END {} {}", self.round, Field(shared.first())))
            .saying_what_fits(&texts)
    }
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

impl From<Dismissal> for Bye {
    fn from(why: Dismissal) -> Self {
        match why {
            Dismissal::Kicked => Self::Kicked,
            Dismissal::Deleted => Self::Deleted,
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
    if game.has_founders_words {
        let warning = "The founder chose the words.";
        return [format!("{warning} {task}"), warning.into(), warning.into()];
    }
    let games = counted(game.games_left, "game", "games");
    let par = game.par.map(|par| format!(", par {par}")).unwrap_or_default();
    let shortest = game.par.map_or(task.clone(), |par| format!("Par {par}. {task}"));
    match game.seconds_left.map(time_left) {
        Some(time) => [
            format!("{games}, {time} left{par}. {task}"),
            format!("{time} left{par}. {task}"),
            shortest,
        ],
        None => [
            format!("{games}, no time limit{par}. {task}"),
            format!("{games}{par}. {task}"),
            shortest,
        ],
    }
}

/// Seconds, in the two largest units that they fill.
pub(crate) fn time_left(seconds: u32) -> String {
    let minutes = seconds / 60;
    let hours = seconds / 3600;
    let parts = [(hours / 24, "d"), (hours % 24, "h"), (minutes % 60, "m"), (seconds % 60, "s")];
    let shown = parts.iter().skip_while(|part| part.0 == 0).take(2).filter(|part| part.0 > 0);
    shown.map(|(count, unit)| format!("{count}{unit}")).collect::<Vec<_>>().join(" ")
}
