//! Who is connected. This is not part of a room's record, and a restart forgets it.

use std::{collections::HashMap, sync::Arc};

use super::SeatId;

/// One connection's stay in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visitor(pub u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Host,
    Player(SeatId),
}

/// Copied on write, so that keeping it for a batch that may be undone is usually free.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presence(Arc<Tables>);

#[derive(Clone, Debug, Default)]
struct Tables {
    roles: HashMap<Visitor, Role>,
    players: HashMap<SeatId, Visitor>,
    /// The oldest first.
    hosts: Vec<Visitor>,
}

impl Presence {
    pub(super) fn role(&self, visitor: Visitor) -> Option<Role> {
        self.0.roles.get(&visitor).copied()
    }

    pub(super) fn player(&self, seat: SeatId) -> Option<Visitor> {
        self.0.players.get(&seat).copied()
    }

    pub fn hosts(&self) -> &[Visitor] {
        &self.0.hosts
    }

    pub(super) fn everyone(&self) -> impl Iterator<Item = Visitor> {
        self.0.roles.keys().copied()
    }

    pub(super) fn enter(&mut self, visitor: Visitor, role: Role) {
        let tables = Arc::make_mut(&mut self.0);
        tables.roles.insert(visitor, role);
        match role {
            Role::Host => tables.hosts.push(visitor),
            Role::Player(seat) => drop(tables.players.insert(seat, visitor)),
        }
    }

    pub fn leave(&mut self, visitor: Visitor) {
        let tables = Arc::make_mut(&mut self.0);
        match tables.roles.remove(&visitor) {
            Some(Role::Host) => tables.hosts.retain(|&host| host != visitor),
            Some(Role::Player(seat)) => drop(tables.players.remove(&seat)),
            None => {}
        }
    }
}
