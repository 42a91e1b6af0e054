//! What anyone with a room's code may see: no running secret, no guess, no token, no full name,
//! and nothing about homework.

use std::sync::Arc;

use super::round::Round;
use super::tally::HISTOGRAM_BARS;
use super::{Code, Name, Presence, Room, RoundSummary, Stage, Standing};
use crate::game::clock::Millis;
use crate::rules::Secret;

#[derive(Debug)]
pub(crate) struct View {
    pub code: Code,
    pub version: u64,
    pub title: Option<Arc<str>>,
    pub locked: bool,
    /// A private room's view has no rows, only counts.
    pub private: bool,
    pub seats: usize,
    /// The names of those who are connected, in their order of arrival, and how many they are.
    pub here: Vec<Name>,
    pub here_count: usize,
    /// Until when the latest race's results are news.
    pub results_until: Option<Millis>,
    /// The host's latest message.
    pub said: Option<Arc<str>>,
    /// Totals, each with whether the seat has played all its games of the running round.
    pub players: Vec<(Standing, bool)>,
    pub round: Option<RoundView>,
}

/// The latest race.
#[derive(Debug)]
pub(crate) struct RoundView {
    pub summary: RoundSummary,
    /// Each with whether the seat has been here during the race.
    pub standings: Vec<(Standing, Stage, bool)>,
    pub present: usize,
    /// The seats that have played all their games.
    pub finished: usize,
    pub phase: Phase,
}

#[derive(Debug)]
pub(crate) enum Phase {
    Running { deadline: Option<Millis> },
    Paused { seconds_left: Option<u32> },
    Over { shared: Vec<Secret>, wins_by_guesses: [u32; HISTOGRAM_BARS] },
}

impl View {
    pub fn deadline(&self) -> Option<Millis> {
        match self.round.as_ref()?.phase {
            Phase::Running { deadline } => deadline,
            Phase::Paused { .. } | Phase::Over { .. } => None,
        }
    }
}

impl Room {
    /// Differs after every change that a view can show. A message or an arrival is one, but is no fact.
    /// Homework leaves it as it is, or else watching it would count a classmate's guesses.
    pub fn version(&self, presence: &Presence) -> u64 {
        (self.facts - self.homework_facts).wrapping_add_signed(presence.changed_at)
    }

    pub fn view(&self, presence: &Presence) -> View {
        let with_progress = |row: Standing| {
            let is_done = self.running_round().is_some_and(|round| round.games_left(row.seat) == 0);
            (row, is_done)
        };
        let here = presence.players().map(|(seat, _)| self.seats[seat].name.clone());
        View {
            code: self.code,
            version: self.version(presence),
            title: self.title.clone(),
            locked: self.locked,
            here: here.filter(|_| !self.private).collect(),
            here_count: presence.players().count(),
            results_until: presence.results_until(),
            private: self.private,
            seats: self.seats.live_count(),
            said: presence.said.clone(),
            players: self.public_standings(None).map(with_progress).collect(),
            round: self.round_view(self.open.last_race, presence),
        }
    }

    fn round_view(&self, number: usize, presence: &Presence) -> Option<RoundView> {
        let round = self.round(number)?;
        let has_come = |seat| round.tally(seat).played || presence.has_come(seat, number);
        let with_stage = |row: Standing| {
            let stage = round.stage(row.seat);
            let has_come = has_come(row.seat);
            (row, stage, has_come)
        };
        Some(RoundView {
            summary: self.summary(number)?,
            standings: self.public_standings(Some(number)).map(with_stage).collect(),
            present: self.seats.live().filter(|&(seat, _)| has_come(seat)).count(),
            finished: self.seats.live().filter(|&(seat, _)| round.games_left(seat) == 0).count(),
            phase: match round.is_running() {
                true if round.is_paused() => {
                    Phase::Paused { seconds_left: round.seconds_left(None, 0) }
                }
                true => Phase::Running { deadline: round.deadline() },
                false => Phase::Over {
                    shared: round.plan.shared.clone(),
                    wins_by_guesses: self.histogram(round),
                },
            },
        })
    }

    fn public_standings(&self, round: Option<usize>) -> impl Iterator<Item = Standing> {
        (!self.private).then(|| self.standings(round)).flatten().into_iter().flatten()
    }

    fn histogram(&self, round: &Round) -> [u32; HISTOGRAM_BARS] {
        let count = |bar: usize| {
            self.seats.live().map(|(seat, _)| round.tally(seat).wins_by_guesses[bar]).sum()
        };
        std::array::from_fn(count)
    }
}
