//! Deciding requests. A batch changes the room at once, but only collects its facts and messages,
//! so that whoever runs it can store the first before sending the second.

mod entering;
mod hosting;
mod playing;

use std::{collections::HashMap, sync::Arc, time::Duration};

use super::presence::Role;
use super::*;
use crate::rules::{GameOptions, Secret};

/// Where secrets and keys come from.
pub(crate) trait Chance {
    /// `None` if there is no word of that length.
    fn secret(&mut self, game_options: GameOptions) -> Option<Secret>;
    fn key(&mut self) -> Key;
}

/// What one room may hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub seats: usize,
    /// Kicked seats too.
    pub seats_ever: usize,
    pub host_connections: usize,
    pub rounds: usize,
    pub edits: usize,
    pub moves_per_seat: usize,
    /// What seats may draw on together, once their reserved moves are used.
    pub pooled_moves: usize,
}

impl Limits {
    pub const STANDARD: Self = Self {
        seats: 2000,
        seats_ever: 4000,
        host_connections: 16,
        rounds: 1000,
        edits: 100_000,
        moves_per_seat: 100_000,
        pooled_moves: 4_000_000,
    };
    pub const GAMES: usize = 1000;
    pub const TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);
}

type Verdict = Result<Answer, Denial>;

pub(crate) struct Batch<'a> {
    room: &'a mut Room,
    presence: &'a mut Presence,
    chance: &'a mut dyn Chance,
    limits: &'a Limits,
    now: Millis,
    facts: Vec<Fact>,
    messages: Vec<(ConnectionId, Message)>,
    /// A whole class asks for the board at once. Good until the next fact.
    boards: HashMap<Option<usize>, Arc<[Standing]>>,
}

impl<'a> Batch<'a> {
    /// Begins by ending a round whose time is up, so no request can get in after its deadline.
    pub fn begin(
        room: &'a mut Room,
        presence: &'a mut Presence,
        chance: &'a mut dyn Chance,
        limits: &'a Limits,
        now: Millis,
    ) -> Self {
        let (facts, messages, boards) = Default::default();
        let mut batch = Self { room, presence, chance, limits, now, facts, messages, boards };
        if batch.room.is_time_up(now) {
            batch.end_round();
        }
        batch
    }

    pub fn handle(&mut self, from: ConnectionId, request: Request) {
        let first_event = self.messages.len();
        let verdict = match (request, self.presence.role(from)) {
            (Request::Join(name), None) => self.join(from, name).map(Answer::Report),
            (Request::Resume(key), None) => self.resume(from, key).map(Answer::Report),
            (Request::Join(_) | Request::Resume(_), Some(_)) | (_, None) => Err(Denial::NotInRoom),
            (Request::Leave, Some(_)) => {
                self.presence.leave(from);
                Ok(Answer::Left)
            }
            (Request::Board(round), Some(_)) => self.board(round),
            (Request::Player(request), Some(Role::Player(seat))) => self.as_player(seat, request),
            (Request::Player(_), Some(Role::Host)) => Err(Denial::NotPlayer),
            (Request::Host(request), Some(Role::Host)) => {
                self.as_host(from, request).map(Answer::Report)
            }
            (Request::Host(_), Some(Role::Player(_))) => Err(Denial::NotHost),
        };
        // A reply comes before the events that its request caused.
        self.messages.insert(first_event, (from, Message::Answer(verdict)));
    }

    pub fn finish(self) -> (Vec<Fact>, Vec<(ConnectionId, Message)>) {
        (self.facts, self.messages)
    }

    fn board(&mut self, round: Option<usize>) -> Verdict {
        if !self.boards.contains_key(&round) {
            self.boards
                .insert(round, self.room.standings(round).ok_or(Denial::NoSuchRound)?.into());
        }
        Ok(Answer::Report(Report::Board(Arc::clone(&self.boards[&round]))))
    }

    fn record(&mut self, fact: Fact) {
        self.room.apply(&fact).expect("a request is checked before it becomes a fact");
        self.facts.push(fact);
        self.boards.clear();
    }

    fn tell_everyone(&mut self, event: &Event) {
        self.messages
            .extend(self.presence.everyone().map(|to| (to, Message::Event(event.clone()))));
    }

    fn tell_hosts(&mut self, event: &Event) {
        let hosts = self.presence.hosts().iter();
        self.messages.extend(hosts.map(|&to| (to, Message::Event(event.clone()))));
    }

    fn dismiss(&mut self, connection: Option<ConnectionId>, why: Message) {
        if let Some(connection) = connection {
            self.presence.leave(connection);
            self.messages.push((connection, why));
        }
    }

    fn state(&self, seat: SeatId) -> SeatState {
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

    fn seconds_until(&self, deadline: Millis) -> u32 {
        deadline.abs_diff(self.now).div_ceil(1000).try_into().unwrap_or(u32::MAX)
    }

    /// Opens a seat's next game, if a round runs and has a secret for it.
    fn deal(&mut self, seat: SeatId) -> Option<OpenGame> {
        let plan = self.room.plan()?;
        let played = self.room.current_play(seat).map_or(0, |play| play.number);
        let shared = plan.shared.get(played).copied();
        let secret = shared.or_else(|| self.chance.secret(plan.mode.into()))?;
        self.record(Fact::Dealt { seat, secret });
        match self.state(seat) {
            SeatState::Playing(game) => Some(game),
            _ => None,
        }
    }
}
