//! Who is connected. This is not part of a room's record, and a restart forgets it.

use std::{collections::HashMap, sync::Arc};

use super::SeatId;
use crate::clock::Millis;

/// One connection's stay in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConnectionId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Host,
    Player(SeatId),
}

impl Role {
    pub fn seat(self) -> Option<SeatId> {
        match self {
            Self::Host => None,
            Self::Player(seat) => Some(seat),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Presence {
    /// Copied on write, so that keeping a clone, in case a batch is undone, is usually free.
    tables: Arc<Tables>,
    /// The latest round is over, but those who are connected have not been told.
    pub(super) is_end_unannounced: bool,
    /// A friend left in mid-game, and the group's round waits for them until then.
    pub(super) group_waits_until: Option<Millis>,
    /// The host's latest message, and a time for it that no earlier message has.
    pub(super) said: Option<Arc<str>>,
    pub(super) said_at: Millis,
}

#[derive(Clone, Debug, Default)]
struct Tables {
    roles: HashMap<ConnectionId, Role>,
    players: HashMap<SeatId, ConnectionId>,
    /// The oldest first.
    hosts: Vec<ConnectionId>,
    /// For each seat that has left during a round, the latest such round.
    left_during: HashMap<SeatId, usize>,
}

impl Presence {
    pub(super) fn role(&self, connection: ConnectionId) -> Option<Role> {
        self.tables.roles.get(&connection).copied()
    }

    pub(super) fn player(&self, seat: SeatId) -> Option<ConnectionId> {
        self.tables.players.get(&seat).copied()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = (SeatId, ConnectionId)> {
        self.tables.players.iter().map(|(&seat, &connection)| (seat, connection))
    }

    pub fn hosts(&self) -> &[ConnectionId] {
        &self.tables.hosts
    }

    pub(super) fn everyone(&self) -> impl Iterator<Item = ConnectionId> {
        self.tables.roles.keys().copied()
    }

    pub(super) fn has_come(&self, seat: SeatId, round: usize) -> bool {
        self.player(seat).is_some() || self.tables.left_during.get(&seat) == Some(&round)
    }

    pub(super) fn note_leaving(&mut self, seat: SeatId, round: usize) {
        Arc::make_mut(&mut self.tables).left_during.insert(seat, round);
    }

    pub(super) fn forget(&mut self, seat: SeatId) {
        Arc::make_mut(&mut self.tables).left_during.remove(&seat);
    }

    pub(super) fn remember(&mut self, text: Arc<str>, now: Millis) {
        (self.said, self.said_at) = (Some(text), now.max(self.said_at + 1));
    }

    pub(super) fn enter(&mut self, connection: ConnectionId, role: Role) {
        let tables = Arc::make_mut(&mut self.tables);
        tables.roles.insert(connection, role);
        match role {
            Role::Host => tables.hosts.push(connection),
            Role::Player(seat) => drop(tables.players.insert(seat, connection)),
        }
    }

    pub(super) fn leave(&mut self, connection: ConnectionId) {
        let tables = Arc::make_mut(&mut self.tables);
        match tables.roles.remove(&connection) {
            Some(Role::Host) => tables.hosts.retain(|&host| host != connection),
            Some(Role::Player(seat)) => drop(tables.players.remove(&seat)),
            None => {}
        }
    }
}
