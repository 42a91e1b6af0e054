//! `EVENT CHANGED`: telling those who watch that something has changed, a few times a second at most.
//!
//! A host is concerned by every guess in the room, and asks for a row for each seat when told. If it
//! were told of each guess, the traffic would grow with the square of the class.

use std::{collections::HashSet, time::Duration};

use tokio::time::{Instant, sleep_until};

use crate::classroom::room::ConnectionId;

const INTERVAL: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(super) struct Watchers {
    watching: HashSet<ConnectionId>,
    /// Those for whom something has changed since they were last told.
    owed: HashSet<ConnectionId>,
    last_told: Option<Instant>,
}

impl Watchers {
    pub fn add(&mut self, connection: ConnectionId) {
        self.watching.insert(connection);
    }

    pub fn remove(&mut self, connection: ConnectionId) {
        self.watching.remove(&connection);
    }

    pub fn note_change(&mut self, connection: ConnectionId) {
        self.owed.extend(self.watching.get(&connection));
    }

    /// Those to tell now, unless the last time was too recent.
    pub fn take_due(&mut self) -> HashSet<ConnectionId> {
        if self.owed.is_empty() || self.last_told.is_some_and(|last| last.elapsed() < INTERVAL) {
            return HashSet::new();
        }
        self.last_told = Some(Instant::now());
        std::mem::take(&mut self.owed)
    }

    /// Completes once someone is due. Cancel safe.
    pub async fn due(&self) {
        match self.last_told.filter(|_| !self.owed.is_empty()) {
            Some(last) => sleep_until(last + INTERVAL).await,
            None => std::future::pending().await,
        }
    }
}
