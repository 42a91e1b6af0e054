//! What keeps a group going without a teacher.
//!
//! A group's round ends by itself once everyone has finished, and someone who has lost their connection
//! gets a moment to come back first. If the founder stays away, the others can start and end rounds.

use std::collections::BTreeMap;

use super::fact::Concern;
use super::presence::Role;
use super::{Batch, Event, Name, Room, Round, SeatId, SeatState};
use crate::classroom::clock::Millis;

/// How long a round waits for a player whose connection was lost. It is enough to reload a page, or for a
/// phone to find the network again.
const TIME_TO_COME_BACK: Millis = 8_000;
/// After a restart everyone has to connect again, and some do that by hand.
const TIME_AFTER_A_RESTART: Millis = 60_000;
/// Once the founder has been away for this long, any player may start, end or unpause a round.
const TIME_FOR_THE_FOUNDER: Millis = 60_000;

/// How a connection came to leave a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Departure {
    /// With `LEAVE` or `QUIT`, so nobody need wait for it.
    OnPurpose,
    Lost,
}

/// Whom a group is waiting for.
#[derive(Clone, Debug, Default)]
pub(super) struct Absences {
    /// The seats that may be about to come back, each with the end of its time to do so.
    expected: BTreeMap<SeatId, Millis>,
    founder: Founder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Founder {
    #[default]
    Here,
    ExpectedUntil(Millis),
    Away,
}

impl Absences {
    /// The absences in a room that has just been loaded, when nobody is connected yet.
    pub fn at_start(room: &Room, now: Millis) -> Self {
        if !room.is_group() {
            return Self::default();
        }
        let players = room.seats.live().filter(|_| room.running().is_some());
        Self {
            expected: players.map(|(seat, _)| (seat, now + TIME_AFTER_A_RESTART)).collect(),
            founder: Founder::ExpectedUntil(now + TIME_FOR_THE_FOUNDER),
        }
    }

    pub fn next_deadline(&self) -> Option<Millis> {
        let founder =
            if let Founder::ExpectedUntil(time) = self.founder { Some(time) } else { None };
        self.expected.values().copied().chain(founder).min()
    }

    pub fn is_founder_expected(&self) -> bool {
        matches!(self.founder, Founder::ExpectedUntil(_))
    }

    pub fn is_founder_away(&self) -> bool {
        self.founder == Founder::Away
    }
}

impl Room {
    /// How many rounds each of a group's friends has won, the most first. It is empty in a class.
    ///
    /// A round goes to whoever came first in it. If a friend set its secret and nobody found it, it goes to that friend.
    pub(super) fn rounds_won(&self) -> Vec<(Name, usize)> {
        if !self.is_group() {
            return Vec::new();
        }
        let mut won = BTreeMap::from_iter(self.seats.live().map(|(seat, _)| (seat, 0)));
        for round in self.rounds.iter().filter(|it| !it.is_running() && it.is_in_totals()) {
            let leaders = self.leaders(round).into_iter().flat_map(|side| round.side_of(side.seat));
            for seat in leaders.chain(self.victorious_setter(round)) {
                won.entry(seat).and_modify(|count| *count += 1);
            }
        }
        let named = won.into_iter().map(|(seat, count)| (self.seats[seat].name.clone(), count));
        let mut score = Vec::from_iter(named);
        score.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        score
    }

    /// The friend whose secret nobody has found. Someone must have lost a game on it, or a setter could win by ending
    /// the round at once.
    pub(super) fn victorious_setter(&self, round: &Round) -> Option<SeatId> {
        round.plan.setter.filter(|_| self.leaders(round).is_empty() && self.finishers(round) > 0)
    }
}

impl Batch<'_> {
    pub(super) fn note_departure_from_group(&mut self, seat: SeatId, departure: Departure) {
        let absences = &mut self.presence.absences;
        if self.room.is_group() && departure == Departure::Lost {
            absences.expected.insert(seat, self.now + TIME_TO_COME_BACK);
        }
        if self.room.founder == Some(seat) {
            absences.founder = Founder::ExpectedUntil(self.now + TIME_FOR_THE_FOUNDER);
        }
    }

    pub(super) fn note_arrival_in_group(&mut self, seat: SeatId) {
        self.presence.absences.expected.remove(&seat);
        let was_away = self.presence.absences.is_founder_away();
        if self.room.founder == Some(seat) {
            self.presence.absences.founder = Founder::Here;
            if was_away {
                self.tell_of_change(Concern::Everyone);
            }
        } else if was_away {
            self.tell(seat, self.founder_away());
        }
    }

    fn founder_away(&self) -> Event {
        Event::FounderAway(match self.room.running_round() {
            None => "anyone may start a round: START RWX",
            Some(race) if race.is_paused() => "anyone may UNPAUSE, or END and start anew.",
            Some(_) => "anyone may END this round and start anew.",
        })
    }

    /// Tells a player who has set the running round's secret, if a friend has.
    pub(super) fn tell_of_setter(&mut self, seat: SeatId) {
        let Some(round) = self.room.running() else { return };
        if let Some(setter) = self.room.rounds[round - 1].plan.setter {
            let (name, is_own) = (self.name_as_seen_by(seat, setter), setter == seat);
            self.tell(seat, Event::Setter { round, name, is_own });
        }
    }

    /// A seat's name, unless a private room hides it from this player.
    pub(super) fn name_as_seen_by(&self, viewer: SeatId, seat: SeatId) -> Option<Name> {
        let is_seen = viewer == seat || self.sees_every_seat(Role::Player(viewer));
        self.room.seats.get(seat).filter(|_| is_seen).map(|seat| seat.name.clone())
    }

    pub(super) fn keep_group_going(&mut self) {
        let absences = &mut self.presence.absences;
        absences.expected.retain(|_, until| *until > self.now);
        if matches!(absences.founder, Founder::ExpectedUntil(time) if time <= self.now) {
            absences.founder = Founder::Away;
            self.tell_everyone(&self.founder_away());
            self.tell_of_change(Concern::Everyone);
        }
        self.end_round_if_group_is_done();
    }

    /// Ends a group's round if every player who is connected, or is expected back, has finished. It does
    /// nothing if nobody is connected, because otherwise stopping the server would end every group's round.
    pub(super) fn end_round_if_group_is_done(&mut self) {
        if !self.room.is_group() || self.presence.players().next().is_none() {
            return;
        }
        // Someone who sets a secret before any friend has come is waiting for one.
        if self.room.running_round().is_none_or(|race| race.present.is_empty()) {
            return;
        }
        let is_seated = |&seat: &SeatId| self.room.seats.get(seat).is_some_and(|seat| !seat.kicked);
        let expected = self.presence.absences.expected.keys().copied().filter(is_seated);
        let connected = self.presence.players().map(|(seat, _)| seat);
        if connected.chain(expected).all(|seat| self.state(seat) == SeatState::Done) {
            // The player who finished last must get `EVENT CHANGED` too, because the reply to their move
            // does not say that the round has ended.
            self.asker = None;
            self.end_race();
        }
    }
}
