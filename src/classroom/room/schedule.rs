//! Which round a seat is in, and what the clock calls for.
//!
//! A *race* is a round that `START` began. One runs at a time, beside any number of assignments. A seat
//! plays in one round at a time: the one that it has chosen since the last start, or else the race. These
//! rules choose the round for a new move. A stored move names its round, so changing them cannot change an
//! old grade.
//!
//! Whether an assignment is open follows from its settings and the clock, in both directions. If its
//! deadline moves, or the clock is put right, [`Room::overdue`] reopens it. A race that has ended stays
//! ended, because its secrets have been shown.

use std::collections::BTreeSet;

use super::round::{Period, Round};
use super::seats::Visit;
use super::{Fact, Room, SeatId};
use crate::classroom::clock::Millis;

/// An index of the rounds that are not over, and of the seats that have a deadline of their own. With it,
/// finding a seat's open rounds does not go through all of the room's old ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Open {
    /// The rounds that are not over for the room.
    pub rounds: BTreeSet<usize>,
    /// The seats that have a deadline of their own, passed or not, each with the round.
    pub parts: BTreeSet<(SeatId, usize)>,
    /// The number of the latest race, or 0.
    pub last_race: usize,
    /// The number of the fact that started it.
    pub last_start: u64,
}

impl Open {
    /// The rounds in which a seat has a deadline of its own, the oldest first.
    pub fn own_rounds(&self, seat: SeatId) -> impl Iterator<Item = usize> {
        self.parts.range((seat, 0)..=(seat, usize::MAX)).map(|&(_, round)| round)
    }
}

impl Room {
    /// The number of the race that is running.
    pub fn running(&self) -> Option<usize> {
        Some(self.open.last_race).filter(|&race| self.is_running(race))
    }

    /// The assignments that are open to the room, or will be.
    pub(super) fn assignments(&self) -> impl Iterator<Item = usize> {
        let rounds = self.open.rounds.iter().copied().filter(|&round| round != self.open.last_race);
        rounds.filter(|&round| !self.rounds[round - 1].settings.is_void)
    }

    /// The round in which a seat's moves count now.
    pub fn open_round(&self, seat: SeatId) -> Option<usize> {
        let still_holds = |choice: &Visit| {
            let emptied_at = self.rounds[choice.round - 1].emptied_at_fact;
            choice.fact_number > self.open.last_start.max(emptied_at)
        };
        let chosen = self.seats[seat].choice.filter(still_holds).map(|choice| choice.round);
        let mut candidates = chosen.into_iter().chain(self.running());
        candidates.find(|&round| self.rounds[round - 1].is_open_to(seat))
    }

    /// The round that a seat is in, or else the one that it was in last. It is 0 before the first.
    pub fn latest_round(&self, seat: SeatId) -> usize {
        // After finishing an assignment, a player goes on seeing its result, until a race next starts or
        // ends.
        let last_change = self.round(self.open.last_race).map_or(0, |race| race.changed_at_fact);
        let recent = self.seats[seat].last_visit.filter(|last| last.fact_number > last_change);
        self.open_round(seat).or(recent.map(|last| last.round)).unwrap_or(self.open.last_race)
    }

    /// How many other rounds a seat could go to, and find a game left.
    pub(super) fn rounds_waiting(&self, seat: SeatId) -> usize {
        let mut numbers: BTreeSet<_> =
            self.assignments().chain(self.open.own_rounds(seat)).collect();
        numbers.remove(&self.open_round(seat).unwrap_or(0));
        let rounds = numbers.into_iter().map(|number| &self.rounds[number - 1]);
        rounds.filter(|round| round.is_open_to(seat) && round.games_left(seat) > 0).count()
    }

    /// The deadlines of single seats, each with its seat and round, and whether it is known to have passed.
    fn own_deadlines(&self) -> impl Iterator<Item = (SeatId, usize, Millis, bool)> {
        self.open.parts.iter().filter_map(|&(seat, number)| {
            let round = self.round(number).filter(|round| !round.is_paused())?;
            let has_passed = round.parts.get(&seat)?.own_deadline.as_ref()?.has_passed;
            Some((seat, number, round.own_deadline(seat)?, has_passed))
        })
    }

    /// The next time at which something opens or closes.
    pub(super) fn next_deadline(&self) -> Option<Millis> {
        let of_rounds = self.open.rounds.iter().filter_map(|&number| {
            let round = self.round(number).filter(|round| !round.is_paused())?;
            if round.is_running() { round.deadline() } else { round.settings.opens_at }
        });
        let of_seats = self.own_deadlines().filter(|&(.., has_passed)| !has_passed);
        of_rounds.chain(of_seats.map(|(_, _, time, _)| time)).min()
    }

    /// The facts that the clock calls for at the time `now`, such as the end of a round whose deadline has
    /// passed.
    pub fn overdue(&self, now: Millis) -> Vec<Fact> {
        let of_rounds = (1..).zip(&self.rounds).flat_map(|(n, round)| steps_for(round, n, now));
        let of_seats = self.own_deadlines().filter_map(|(seat, round, time, has_passed)| {
            match (has_passed, time <= now) {
                (false, true) => Some(Fact::Lapsed { seat, round }),
                (true, false) => Some(Fact::Revived { seat, round }),
                _ => None,
            }
        });
        of_rounds.chain(of_seats).collect()
    }
}

fn steps_for(state: &Round, round: usize, now: Millis) -> Vec<Fact> {
    let due = state.settings.period_at(now);
    let is_final = state.period == Period::Over && !state.is_assignment();
    // If the host moves a deadline from one past time to another, the round gets a second `Ended`, so that
    // `closed_at` is the new time.
    let is_settled =
        due == state.period && (due != Period::Over || state.closed_at == state.deadline());
    match due {
        _ if is_settled || is_final || state.is_paused() => Vec::new(),
        Period::Later => vec![Fact::Postponed { round }],
        Period::Running => vec![Fact::Opened { round }],
        // The assignment opened and closed while the server was down or the room was not in use. It still
        // has to open, so that it counts for the students' grades.
        Period::Over if state.period == Period::Later && state.intakes.is_empty() => {
            vec![Fact::Opened { round }, Fact::Ended { round, at: None }]
        }
        Period::Over => vec![Fact::Ended { round, at: None }],
    }
}
