//! A batch of requests that are decided at one moment, and stored in one commit.
//!
//! A batch changes the room at once, but it only collects its facts and events. That lets the caller
//! store the facts before anybody hears of them.

use std::{collections::HashMap, sync::Arc};

use super::{
    ConnectionId, Dismissal, Event, Fact, Key, Limits, OpenGame, Presence, Room, RoomError, SeatId,
    SeatState, Standing,
};
use crate::clock::Millis;
use crate::rules::{GameOptions, Secret};

/// Where secrets and keys come from.
pub(crate) trait Randomness {
    /// `None` if there is no word of that length.
    fn secret(&mut self, game_options: GameOptions) -> Option<Secret>;
    fn key(&mut self) -> Key;
}

pub(crate) struct Batch<'a> {
    pub(super) room: &'a mut Room,
    pub(super) presence: &'a mut Presence,
    pub(super) randomness: &'a mut dyn Randomness,
    pub(super) limits: &'a Limits,
    pub(super) now: Millis,
    pub(super) events: Vec<(ConnectionId, Event)>,
    facts: Vec<Fact>,
    /// A whole class may ask for the board at once. These are good until the next fact.
    boards: HashMap<Option<usize>, Arc<[Standing]>>,
}

impl<'a> Batch<'a> {
    pub fn new(
        room: &'a mut Room,
        presence: &'a mut Presence,
        randomness: &'a mut dyn Randomness,
        limits: &'a Limits,
        now: Millis,
    ) -> Self {
        let (facts, events, boards) = Default::default();
        Self { room, presence, randomness, limits, now, facts, events, boards }
    }

    /// Does what happens without a request: it ends a round whose time is up. Call it before
    /// handling requests, so that none gets in after the deadline.
    pub fn advance(&mut self) {
        if self.room.is_time_up(self.now) {
            self.end_round();
        }
    }

    /// The facts since the last call.
    pub fn take_facts(&mut self) -> Vec<Fact> {
        std::mem::take(&mut self.facts)
    }

    /// The events since the last call, each with whom it is for.
    pub fn take_events(&mut self) -> Vec<(ConnectionId, Event)> {
        std::mem::take(&mut self.events)
    }

    pub(super) fn record(&mut self, fact: Fact) {
        self.room.apply(&fact).expect("a request is checked before it becomes a fact");
        self.facts.push(fact);
        self.boards.clear();
    }

    pub(super) fn board(&mut self, round: Option<usize>) -> Result<Arc<[Standing]>, RoomError> {
        if !self.boards.contains_key(&round) {
            let rows = self.room.standings(round).ok_or(RoomError::NoSuchRound)?;
            self.boards.insert(round, rows.into());
        }
        Ok(Arc::clone(&self.boards[&round]))
    }

    pub(super) fn tell_everyone(&mut self, event: &Event) {
        self.events.extend(self.presence.everyone().map(|to| (to, event.clone())));
    }

    pub(super) fn tell_hosts(&mut self, event: &Event) {
        self.events.extend(self.presence.hosts().iter().map(|&to| (to, event.clone())));
    }

    pub(super) fn dismiss(&mut self, connection: Option<ConnectionId>, why: Dismissal) {
        if let Some(connection) = connection {
            self.presence.leave(connection);
            self.events.push((connection, Event::Dismissed(why)));
        }
    }

    pub(super) fn state(&self, seat: SeatId) -> SeatState {
        let Some(plan) = self.room.plan() else { return SeatState::NoRound };
        let play = self.room.current_play(seat);
        let games_left = plan.games - play.map_or(0, |play| play.number);
        match play {
            Some(play) if play.game.outcome().is_none() => SeatState::Playing(OpenGame {
                round: play.round,
                mode: plan.mode,
                games_left: games_left + 1,
                seconds_left: plan.deadline.map(|deadline| self.seconds_until(deadline)),
                guesses: play.game.guess_count(),
            }),
            _ if games_left > 0 => SeatState::Between { games_left },
            _ => SeatState::Done,
        }
    }

    pub(super) fn seconds_until(&self, deadline: Millis) -> u32 {
        deadline.abs_diff(self.now).div_ceil(1000).try_into().unwrap_or(u32::MAX)
    }

    /// Opens a seat's next game, if a round runs and has a secret for it.
    pub(super) fn deal(&mut self, seat: SeatId) -> Option<OpenGame> {
        let plan = self.room.plan()?;
        let played = self.room.current_play(seat).map_or(0, |play| play.number);
        let shared = plan.shared.get(played).copied();
        let secret = shared.or_else(|| self.randomness.secret(plan.mode.into()))?;
        self.record(Fact::Dealt { seat, secret });
        match self.state(seat) {
            SeatState::Playing(game) => Some(game),
            _ => None,
        }
    }
}
