//! Which round is open to whom, and until when.
//!
//! A seat is in one round at a time: the oldest for which it has an extension, or else the running one.

use super::{Fact, Room, SeatId};
use crate::clock::Millis;

impl Room {
    /// The round in which a seat's moves count now.
    pub fn open_round(&self, seat: SeatId) -> Option<usize> {
        let extended = self.extensions_of(seat).next().map(|(round, _)| round);
        extended.or(self.running.then_some(self.rounds.len()))
    }

    /// The round that is open to a seat, or else the one that it was in last. It is 0 before the first.
    pub fn latest_round(&self, seat: SeatId) -> usize {
        self.open_round(seat).or(self.made_up.get(&seat).copied()).unwrap_or(self.rounds.len())
    }

    /// When the running round ends.
    pub fn deadline(&self) -> Option<Millis> {
        self.running_round()?.plan.deadline
    }

    /// When the round that is open to a seat closes for it.
    pub fn deadline_for(&self, seat: SeatId) -> Option<Millis> {
        self.extensions_of(seat).next().map(|(_, deadline)| deadline).or(self.deadline())
    }

    /// The first deadline of any kind.
    pub(super) fn next_deadline(&self) -> Option<Millis> {
        self.extensions.values().copied().chain(self.deadline()).min()
    }

    /// What has to be recorded because its time has come, in order.
    pub fn overdue(&self, now: Millis) -> Vec<Fact> {
        let ended = self.deadline().filter(|&deadline| deadline <= now).map(|_| Fact::Ended);
        let lapsed = self.extensions.iter().filter(|&(_, &deadline)| deadline <= now);
        ended
            .into_iter()
            .chain(lapsed.map(|(&(seat, round), _)| Fact::Lapsed { seat, round }))
            .collect()
    }

    /// The rounds that somebody may still play in. A round can be named more than once.
    pub(super) fn open_rounds(&self) -> impl Iterator<Item = usize> {
        let live = self.extensions.keys().filter(|&&(seat, _)| !self.seats[seat].kicked);
        live.map(|&(_, round)| round).chain(self.running.then_some(self.rounds.len()))
    }

    fn extensions_of(&self, seat: SeatId) -> impl Iterator<Item = (usize, Millis)> {
        let own = self.extensions.range((seat, 0)..=(seat, usize::MAX));
        own.map(|(&(_, round), &deadline)| (round, deadline))
    }
}
