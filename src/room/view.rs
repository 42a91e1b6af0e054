//! What anyone with a room's code may see: no running secret, no guess, no token, no full name.

use super::round::Round;
use super::tally::HISTOGRAM_BARS;
use super::{Code, Ranking, Room, Standing};
use crate::clock::Millis;
use crate::rules::{Mode, Secret};

#[derive(Debug)]
pub(crate) struct View {
    pub code: Code,
    /// Grows with every change.
    pub version: u64,
    pub locked: bool,
    /// Totals, each with whether the seat has played all its games of the running round.
    pub players: Vec<(Standing, bool)>,
    pub round: Option<RoundView>,
}

/// The latest round.
#[derive(Debug)]
pub(crate) struct RoundView {
    pub number: usize,
    pub mode: Mode,
    pub games: usize,
    /// Only for a round ranked by skill, whose order the totals do not show.
    pub skill_standings: Option<Vec<Standing>>,
    pub phase: Phase,
}

#[derive(Debug)]
pub(crate) enum Phase {
    Running { deadline: Option<Millis> },
    Over { shared: Vec<Secret>, wins_by_guesses: [u32; HISTOGRAM_BARS] },
}

impl View {
    pub fn deadline(&self) -> Option<Millis> {
        match self.round.as_ref()?.phase {
            Phase::Running { deadline } => deadline,
            Phase::Over { .. } => None,
        }
    }
}

impl Room {
    pub fn view(&self) -> View {
        let is_done = |row: &Standing| {
            self.running_round().is_some_and(|round| round.games_left(row.seat) == 0)
        };
        let totals = self.standings(None).unwrap_or_default();
        let number = self.rounds.len();
        let round = self.rounds.last().map(|round| RoundView {
            number,
            mode: round.plan.mode,
            games: round.plan.games,
            skill_standings: (round.plan.ranking != Ranking::Points)
                .then(|| self.standings(Some(number)))
                .flatten(),
            phase: match self.running {
                true => Phase::Running { deadline: round.plan.deadline },
                false => Phase::Over {
                    shared: round.plan.shared.clone(),
                    wins_by_guesses: self.histogram(round),
                },
            },
        });
        let with_progress = |row| {
            let done = is_done(&row);
            (row, done)
        };
        let players = totals.into_iter().map(with_progress).collect();
        View { code: self.code, version: self.fact_count(), locked: self.locked, players, round }
    }

    fn histogram(&self, round: &Round) -> [u32; HISTOGRAM_BARS] {
        let count = |bar: usize| {
            self.seats.live().map(|(seat, _)| round.tally(seat).wins_by_guesses[bar]).sum()
        };
        std::array::from_fn(count)
    }
}
