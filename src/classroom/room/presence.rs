//! Who is connected. This is not part of a room's record, and a restart forgets it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::group::Absences;
use super::{Key, KeyHash, Name, Room, SeatId};
use crate::classroom::clock::Millis;

/// A ticket is a random word that a client sends with `REJOIN`. If the reply is lost, the same line gets it
/// the same seat. The client chooses the word, so it may be easy to guess. After this many wrong tickets for
/// a seat, from any number of connections, even the right one no longer works.
const MAX_WRONG_TICKETS: u8 = 10;

/// One connection's stay in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// The presence is cloned before each batch, so that the batch can be undone. These tables are
    /// large and seldom change, so the clone shares them until they do.
    tables: Arc<Tables>,
    /// True if the latest race has ended, but `EVENT END` is still waiting for the coach's last costs.
    pub(super) is_end_unannounced: bool,
    /// The seats whose round has closed or reopened, and that have not been told which round they are in now.
    pub(super) moved: BTreeSet<SeatId>,
    pub(super) absences: Absences,
    /// The host's latest message.
    pub(super) said: Option<Arc<str>>,
    pub(super) said_at: Millis,
    /// When something last changed that the projector shows but that is not stored, such as who is
    /// connected. It goes up at each change, even within one millisecond, because `Room::version` is made
    /// from it.
    pub(super) changed_at: Millis,
}

#[derive(Clone, Debug, Default)]
struct Tables {
    roles: HashMap<ConnectionId, Role>,
    players: BTreeMap<SeatId, ConnectionId>,
    /// The hosts' connections, the oldest first.
    hosts: Vec<ConnectionId>,
    tickets: HashMap<SeatId, Ticket>,
    /// For each player who has asked to give up a team's game: the round, and how many moves the team had made.
    concessions: HashMap<SeatId, (usize, usize)>,
}

/// What a seat that was made with `REJOIN` needs in order to answer the same line again.
#[derive(Clone, Debug)]
struct Ticket {
    /// The name in that line. In a room with friendly names, the seat has a different one.
    asked_name: Name,
    hash: KeyHash,
    token: Key,
    wrong_tries: u8,
}

impl Presence {
    /// For a room that has just been loaded.
    pub fn at_start(room: &Room, now: Millis) -> Self {
        Self { absences: Absences::at_start(room, now), ..Self::default() }
    }

    /// When a batch will next have something to do without a request.
    pub fn next_deadline(&self, room: &Room) -> Option<Millis> {
        room.next_deadline().into_iter().chain(self.absences.next_deadline()).min()
    }

    pub(super) fn role(&self, connection: ConnectionId) -> Option<Role> {
        self.tables.roles.get(&connection).copied()
    }

    pub(super) fn player(&self, seat: SeatId) -> Option<ConnectionId> {
        self.tables.players.get(&seat).copied()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = (SeatId, ConnectionId)> {
        self.tables.players.iter().map(|(&seat, &connection)| (seat, connection))
    }

    pub(super) fn player_count(&self) -> usize {
        self.tables.players.len()
    }

    pub fn hosts(&self) -> &[ConnectionId] {
        &self.tables.hosts
    }

    pub(super) fn everyone(&self) -> impl Iterator<Item = ConnectionId> {
        self.tables.roles.keys().copied()
    }

    pub(super) fn forget(&mut self, seat: SeatId) {
        let tables = Arc::make_mut(&mut self.tables);
        tables.tickets.remove(&seat);
        tables.concessions.remove(&seat);
    }

    pub(super) fn has_conceded(&self, seat: SeatId, position: (usize, usize)) -> bool {
        self.tables.concessions.get(&seat) == Some(&position)
    }

    pub(super) fn concede(&mut self, seat: SeatId, position: (usize, usize)) {
        Arc::make_mut(&mut self.tables).concessions.insert(seat, position);
    }

    pub(super) fn keep_ticket(
        &mut self,
        seat: SeatId,
        asked_name: Name,
        hash: KeyHash,
        token: Key,
    ) {
        Arc::make_mut(&mut self.tables)
            .tickets
            .insert(seat, Ticket { asked_name, hash, token, wrong_tries: 0 });
    }

    /// The latest seat that was made for this name and ticket.
    pub(super) fn ticket_holder(&self, asked_name: &Name, hash: KeyHash) -> Option<SeatId> {
        let fits = |it: &Ticket| it.hash == hash && it.asked_name == *asked_name;
        self.tables.tickets.iter().filter(|(_, ticket)| fits(ticket)).map(|(&seat, _)| seat).max()
    }

    /// The seat's token, if this is its ticket. A wrong ticket is counted.
    pub(super) fn try_ticket(&mut self, seat: SeatId, hash: KeyHash) -> Option<Key> {
        let ticket =
            self.tables.tickets.get(&seat).filter(|it| it.wrong_tries < MAX_WRONG_TICKETS)?;
        if ticket.hash == hash {
            return Some(ticket.token);
        }
        Arc::make_mut(&mut self.tables).tickets.get_mut(&seat)?.wrong_tries += 1;
        None
    }

    pub(super) fn remember(&mut self, text: Option<Arc<str>>, now: Millis) {
        self.said = text;
        self.said_at = now;
        self.note_change(now);
    }

    pub(super) fn note_change(&mut self, now: Millis) {
        self.changed_at = now.max(self.changed_at + 1);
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
