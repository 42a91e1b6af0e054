//! Getting a seat, and getting back to it.

use crate::classroom::room::fact::Concern;
use crate::classroom::room::presence::Role;
use crate::classroom::room::refusals::{DEAD_KEY, NAME_TAKEN};
use crate::classroom::room::{
    Batch, ConnectionId, Dismissal, Entered, Event, Fact, Key, KeyHash, Name, Response, SeatId,
    SeatState, Student,
};
use crate::game::protocol::Refusal;

pub(crate) const LOCKED: Refusal =
    Refusal::new("LOCKED", "This room is locked. Type RESUME <token>, or ask for UNLOCK.");

impl Batch<'_> {
    pub(super) fn join(
        &mut self,
        from: ConnectionId,
        name: Name,
        ticket: Option<KeyHash>,
    ) -> Result<Response, Refusal> {
        if let Some((seat, token)) = ticket.and_then(|ticket| self.joined_before(&name, ticket)) {
            self.dismiss(self.presence.player(seat), Dismissal::Replaced);
            return Ok(self.enter(from, Role::Player(seat), Some(token)));
        }
        if self.room.locked {
            return Err(LOCKED);
        }
        if self.room.seats.is_taken(&name, None) {
            return Err(NAME_TAKEN);
        }
        let (seat, token) = self.add_seat(name.clone(), None)?;
        if let Some(ticket) = ticket {
            self.presence.keep_ticket(seat, ticket, token);
        }
        self.tell_news(&Event::Join(name));
        Ok(self.enter(from, Role::Player(seat), Some(token)))
    }

    /// The seat that an earlier request with this ticket has made, whose reply may have been lost.
    fn joined_before(&mut self, name: &Name, ticket: KeyHash) -> Option<(SeatId, Key)> {
        let seat = self.room.seats.named(name.as_str())?;
        let token = self.presence.try_ticket(seat, ticket)?;
        (self.room.seats[seat].token == token.hash()).then_some((seat, token))
    }

    pub(super) fn resume(&mut self, from: ConnectionId, key: KeyHash) -> Result<Response, Refusal> {
        let (role, older) = if key == self.room.host_key {
            // The oldest goes, so that half-open sockets can never lock the host out.
            let hosts = self.presence.hosts();
            (
                Role::Host,
                hosts.first().copied().filter(|_| hosts.len() >= self.limits.host_connections),
            )
        } else {
            let seat = self.room.seats.with_token(key).ok_or(DEAD_KEY)?;
            (Role::Player(seat), self.presence.player(seat))
        };
        self.dismiss(older, Dismissal::Replaced);
        Ok(self.enter(from, role, None))
    }

    pub(super) fn find(&self, name: &str) -> Result<SeatId, Refusal> {
        self.room
            .seats
            .named(name)
            .ok_or(Refusal::BadArgs("Nobody here has that name. WHO lists them."))
    }

    pub(super) fn add_seat(
        &mut self,
        name: Name,
        student: Option<Student>,
    ) -> Result<(SeatId, Key), Refusal> {
        self.make_way(student.is_none())?;
        let seat = self.room.seats.next_id();
        let token = self.randomness.key();
        self.record(Fact::Seated { name, token: token.hash(), student: student.map(Box::new) });
        self.note_late_arrival(seat);
        Ok((seat, token))
    }

    /// The host should be able to see who had little time for an assignment.
    pub(super) fn note_late_arrival(&mut self, seat: SeatId) {
        if self.room.assignments().any(|round| self.room.is_running(round)) {
            self.record(Fact::Arrived { seat, at: self.now });
        }
    }

    fn enter(&mut self, from: ConnectionId, role: Role, token: Option<Key>) -> Response {
        self.presence.enter(from, role);
        self.tell_of_change(Concern::Hosts);
        if let Role::Player(seat) = role {
            self.presence.note_change(self.now);
            self.note_arrival_in_group(seat);
        }
        let (name, state) = match role {
            Role::Host if self.room.running().is_some() => (None, SeatState::Done),
            Role::Host => (None, SeatState::NoRound),
            Role::Player(seat) => (Some(self.room.seats[seat].name.clone()), self.state(seat)),
        };
        let is_founder = self.is_founder(role);
        let rounds_waiting = role.seat().map_or(0, |seat| self.room.rounds_waiting(seat));
        Response::Entered(Entered {
            code: self.room.code,
            name,
            token,
            state,
            is_founder,
            rounds_waiting,
        })
    }
}
