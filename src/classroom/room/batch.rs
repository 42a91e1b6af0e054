//! Deciding what happens in a room at one moment.
//!
//! # The contract
//!
//! A [`Batch`] changes the room and its [`Presence`] at once, and returns one [`Decided`] with the
//! new facts and the messages. The caller stores the facts, and only then sends the messages. Each
//! time that it wakes, it makes these batches in this order:
//!
//! 1. [`Batch::catch_up`], so that no request gets in after a deadline. A restart would work out the
//!    same facts again, so they hold even if they cannot be stored.
//! 2. [`Batch::disconnect`] for each connection that has gone. This makes no facts.
//! 3. [`Batch::follow_up`], for what the room decides by itself.
//! 4. [`Batch::answer`], for the requests that are waiting.
//!
//! If the facts of step 3 or 4 cannot be stored, the caller puts the room and the presence back as they
//! were, and sends none of the messages. So nobody hears of anything that a restart would take back.
//! It must wake again by [`Presence::next_deadline`], and when the coach has costs for step 1.

use std::{collections::HashMap, sync::Arc};

use super::fact::Concern;
use super::refusals::NO_SUCH_ROUND;
use super::{
    ConnectionId, Departure, Event, Fact, Key, Limits, Message, OpenGame, Presence, Request,
    Response, Room, Round, SeatId, SeatState, Standing,
};
use crate::classroom::clock::Millis;
use crate::game::protocol::{Bye, Refusal};
use crate::rules::{Alphabet, Game, GameOptions, Meanings, Mode, Secret};

/// Where secrets and keys come from.
pub(crate) trait Randomness {
    /// `None` if there is no word of that length.
    fn secret(&mut self, game_options: GameOptions) -> Option<Secret>;
    /// The next secret for a seat in an `OWN` round, in which it has been dealt `_played` games so far. `rwx
    /// check client` uses that number to give each game a known secret.
    fn own_secret(&mut self, options: GameOptions, _played: usize) -> Option<Secret> {
        self.secret(options)
    }
    /// The alphabet that a room has until its host chooses one.
    fn alphabet(&self) -> Alphabet {
        Alphabet::Az
    }
    /// The alphabet in which the server's own word list is played.
    fn words_alphabet(&self) -> Alphabet {
        Alphabet::Az
    }
    /// Whether the server's own word list has this guess.
    fn has_word(&self, _guess: &str, _: Mode) -> bool {
        false
    }
    /// What the words of the server's own list mean.
    fn meanings(&self) -> Option<&Meanings> {
        None
    }
    fn number(&mut self) -> u64;
    fn key(&mut self) -> Key;
}

/// A request that waits for its answer.
pub(crate) struct Asked {
    pub from: ConnectionId,
    pub request: Request,
    /// The request waits until this many costs have been recorded in the room. That is how `BOARD` comes to
    /// include every game that had ended when it was asked.
    pub costs_needed: u64,
}

/// All that a batch has decided.
#[derive(Default)]
pub(crate) struct Decided {
    pub facts: Vec<Fact>,
    /// In the order in which they are to be sent, each with whom it is for.
    pub messages: Vec<(ConnectionId, Message)>,
    /// What became of each request.
    pub requests: Vec<(Asked, Effect)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    /// The request is waiting for the coach's costs, and has no response yet. Ask it again in a later batch.
    NotReady,
    /// The request made no facts. If the batch cannot be stored, ask it again, because its answer may show
    /// changes that were then undone.
    Read,
    /// The request made facts. If the batch cannot be stored, refuse it.
    Wrote,
    /// The request is a valid `DELETE`. The caller deletes the room, and sends the reply.
    Deletes,
}

pub(crate) struct Batch<'a> {
    pub(super) room: &'a mut Room,
    pub(super) presence: &'a mut Presence,
    pub(super) randomness: &'a mut dyn Randomness,
    pub(super) limits: &'a Limits,
    pub(super) now: Millis,
    /// The events that the current request has caused. They move to `decided` after its response, so that a
    /// client reads `OK END` before `EVENT END`.
    pub(super) events: Vec<(ConnectionId, Event)>,
    /// The connection whose request is being handled. It gets no `EVENT CHANGED`, since its response says
    /// what has changed.
    pub(super) asker: Option<ConnectionId>,
    /// What that request has done so far.
    pub(super) effect: Effect,
    decided: Decided,
    /// Standings that have been worked out already, since a whole class may ask for `BOARD` at once. The key
    /// is the round, or `None` for the totals. Each new fact clears this.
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
        Self {
            room,
            presence,
            randomness,
            limits,
            now,
            events: Vec::new(),
            asker: None,
            effect: Effect::Read,
            decided: Decided::default(),
            boards: HashMap::new(),
        }
    }

    /// Records the `costs` of the oldest games that lack one, and closes whatever is out of time.
    pub fn catch_up(mut self, costs: Vec<Fact>) -> Decided {
        for cost in costs {
            self.record(cost);
        }
        self.close_overdue();
        self.announce_end();
        self.finish()
    }

    pub fn disconnect(mut self, connection: ConnectionId, departure: Departure) -> Decided {
        let seat = self.presence.role(connection).and_then(|role| role.seat());
        self.presence.leave(connection);
        if let Some(seat) = seat {
            self.presence.note_change(self.now);
            self.tell_of_change(Concern::Hosts);
            self.note_departure_from_group(seat, departure);
        }
        self.finish()
    }

    /// Deals games to the seats that have moved to another round, and keeps a group going.
    pub fn follow_up(mut self) -> Decided {
        self.announce_moves();
        self.keep_group_going();
        self.finish()
    }

    pub fn answer(mut self, requests: Vec<Asked>) -> Decided {
        for asked in requests {
            // After a skill round, `EVENT END` waits for the last costs. Requests wait too, or a client
            // could hear of the next round before the end of this one.
            if self.room.costs_recorded() < asked.costs_needed || self.presence.is_end_unannounced {
                self.decided.requests.push((asked, Effect::NotReady));
                continue;
            }
            self.asker = Some(asked.from);
            self.effect = Effect::Read;
            let response = self.handle(asked.from, asked.request.clone());
            if self.effect != Effect::Deletes {
                self.decided.messages.push((asked.from, Message::Response(response)));
            }
            self.send_events();
            self.decided.requests.push((asked, self.effect));
        }
        self.finish()
    }

    /// Takes back everything that `handle` has done, if it ends in a refusal.
    pub(super) fn all_or_nothing(
        &mut self,
        handle: impl FnOnce(&mut Self) -> Result<Response, Refusal>,
    ) -> Result<Response, Refusal> {
        let before = (self.room.clone(), self.presence.clone(), self.effect);
        let (facts, events) = (self.decided.facts.len(), self.events.len());
        handle(self).inspect_err(|_| {
            (*self.room, *self.presence, self.effect) = before;
            self.decided.facts.truncate(facts);
            self.events.truncate(events);
            self.boards.clear();
        })
    }

    fn send_events(&mut self) {
        let events = self.events.drain(..).map(|(to, event)| (to, Message::Event(event)));
        self.decided.messages.extend(events);
    }

    fn finish(mut self) -> Decided {
        self.send_events();
        self.decided
    }

    pub(super) fn record(&mut self, fact: Fact) {
        self.room.apply(&fact).expect("a request is checked before it becomes a fact");
        self.tell_of_change(fact.nature().concern);
        self.decided.facts.push(fact);
        self.effect = Effect::Wrote;
        self.boards.clear();
    }

    pub(super) fn round(&self, number: usize) -> Result<&Round, Refusal> {
        self.room.round(number).ok_or(NO_SUCH_ROUND)
    }

    pub(super) fn board(&mut self, round: Option<usize>) -> Result<Arc<[Standing]>, Refusal> {
        if !self.boards.contains_key(&round) {
            let rows = self.room.standings(round).ok_or(NO_SUCH_ROUND)?;
            self.boards.insert(round, rows.into());
        }
        Ok(Arc::clone(&self.boards[&round]))
    }

    /// Sends `EVENT CHANGED` to the hosts, and to the players whom the change concerns.
    pub(super) fn tell_of_change(&mut self, concern: Concern) {
        let presence = &*self.presence;
        let mut told: Vec<_> = match concern {
            Concern::Everyone => presence.players().map(|(_, player)| player).collect(),
            Concern::Seat(seat) => presence.player(seat).into_iter().collect(),
            Concern::Hosts => Vec::new(),
        };
        told.extend(self.hosts());
        told.retain(|&to| Some(to) != self.asker);
        self.events.extend(told.into_iter().map(|to| (to, Event::Changed)));
    }

    pub(super) fn tell(&mut self, seat: SeatId, event: Event) {
        self.events.extend(self.presence.player(seat).map(|player| (player, event)));
    }

    pub(super) fn tell_everyone(&mut self, event: &Event) {
        self.events.extend(self.presence.everyone().map(|to| (to, event.clone())));
    }

    /// Sends `EVENT JOIN` or `EVENT DONE`. In a group that is not private everyone gets it, and otherwise
    /// only the hosts.
    pub(super) fn tell_news(&mut self, event: &Event) {
        if self.room.is_group() && !self.room.private {
            return self.tell_everyone(event);
        }
        let hosts: Vec<_> = self.hosts().collect();
        self.events.extend(hosts.into_iter().map(|to| (to, event.clone())));
    }

    /// The connections that have a host's commands.
    fn hosts(&self) -> impl Iterator<Item = ConnectionId> {
        let founder = self.room.founder.and_then(|seat| self.presence.player(seat));
        self.presence.hosts().iter().copied().chain(founder)
    }

    pub(super) fn dismiss(&mut self, connection: Option<ConnectionId>, why: Bye) {
        if let Some(connection) = connection {
            self.presence.leave(connection);
            self.events.push((connection, Event::Dismissed(why)));
        }
    }

    pub(super) fn state(&self, seat: SeatId) -> SeatState {
        let Some(number) = self.room.open_round(seat) else { return SeatState::NoRound };
        let round = &self.room.rounds[number - 1];
        let game = round.progress(seat).map(|progress| &progress.game);
        match round.games_left(seat) {
            0 => SeatState::Done,
            // A seat that comes to a round cannot play until the room has stored that and has sent `EVENT ROUND`.
            // Both happen at once, so a request gets here only while the disk is full.
            _ if self.presence.moved.contains(&seat) => SeatState::NoRound,
            _ if round.is_running_race() && !round.present.contains(&seat) => SeatState::NoRound,
            games_left if game.is_some_and(|game| game.outcome().is_some()) => {
                SeatState::Between { games_left }
            }
            games_left => SeatState::Playing(OpenGame {
                round: number,
                mode: game.map_or_else(|| self.room.first_mode(seat, number), Game::mode),
                games_left,
                seconds_left: self.seconds_left(seat),
                guesses: game.map_or(0, Game::guess_count),
                par: round.settings.par.filter(|_| round.settings.is_graded),
                in_teams: round.plan.in_teams,
                has_founders_words: self.room.has_founders_words(number),
            }),
        }
    }

    /// How long the seat has left in its current round, if that has a deadline.
    pub(super) fn seconds_left(&self, seat: SeatId) -> Option<u32> {
        self.room.round(self.room.open_round(seat)?)?.seconds_left(Some(seat), self.now)
    }

    /// The connected seats that are in a round.
    pub(super) fn seats_in(&self, round: usize) -> Vec<SeatId> {
        let seats = self.presence.players().map(|(seat, _)| seat);
        seats.filter(|&seat| self.room.open_round(seat) == Some(round)).collect()
    }
}
