//! A live room's task: decide a batch, commit it, and only then let anyone know.

use std::sync::atomic::{AtomicU64, Ordering};
use std::{collections::HashMap, sync::Arc, time::Duration};

use tracing::Instrument;

use super::handle::{Envelope, Mailbox, RoomHandle};
use super::membership::Outbox;
use crate::room::{
    Batch, Chance, Code, ConnectionId, Fact, Key, Limits, Message, Presence, Request, Room,
    StorageFault,
};
use crate::rules::{GameOptions, Secret, WordList};
use crate::store::{self, Append, Store};

const MAX_BATCH: usize = 1024;
/// Timers stand still while a laptop sleeps, so a deadline is looked at this often.
const CLOCK_CHECK: Duration = Duration::from_secs(1);

pub(super) fn spawn(code: Code, store: Arc<Store>, words: WordList) -> Arc<RoomHandle> {
    let (version, presence, outboxes) = Default::default();
    let task = RoomTask {
        code,
        store,
        dealer: Dealer(words),
        room: None,
        owes_end: false,
        version,
        presence,
        outboxes,
    };
    let (handle, mailbox) = RoomHandle::new(code, Arc::clone(&task.version));
    tokio::spawn(task.run(mailbox).instrument(tracing::info_span!(parent: None, "room", %code)));
    handle
}

struct RoomTask {
    code: Code,
    store: Arc<Store>,
    dealer: Dealer,
    /// `None` until it is loaded, and again after a failed commit has left it ahead of the file.
    room: Option<Room>,
    /// A round's time ran out while nothing could be written. Its stored deadline says as much, so
    /// the room carries on, and the fact goes with the next commit.
    owes_end: bool,
    version: Arc<AtomicU64>,
    presence: Presence,
    outboxes: HashMap<ConnectionId, Outbox>,
}

impl RoomTask {
    async fn run(mut self, mut mailbox: Mailbox) {
        loop {
            let mut envelopes = Vec::new();
            tokio::select! {
                count = mailbox.recv_many(&mut envelopes, MAX_BATCH) => if count == 0 { return },
                () = self.alarm() => {}
            }
            let (mut requests, mut departed) = (Vec::new(), Vec::new());
            let (mut watchers, mut handles) = (Vec::new(), Vec::new());
            for (envelope, handle) in envelopes {
                handles.push(handle);
                match envelope {
                    Envelope::Connect(connection, outbox) => {
                        drop(self.outboxes.insert(connection, outbox))
                    }
                    Envelope::Request(connection, request) => requests.push((connection, request)),
                    Envelope::Disconnect(connection) => departed.push(connection),
                    Envelope::View(watcher) => watchers.push(watcher),
                }
            }
            // Even with no request, this loads the room and checks its deadline.
            self.answer(requests).await;
            if let Some(room) = &self.room {
                watchers.into_iter().for_each(|watcher| drop(watcher.send(room.view())));
            }
            for connection in departed {
                self.presence.leave(connection);
                self.outboxes.remove(&connection);
            }
        }
    }

    /// Rings when there may be a deadline to announce. The deadline itself needs no timer, since
    /// each batch checks it.
    async fn alarm(&self) {
        let wait = match self.room.as_ref().map(Room::deadline) {
            _ if self.outboxes.is_empty() => None,
            Some(deadline) => deadline.map(|at| at.saturating_sub(store::now()).max(0) as u64),
            // Storage has failed, and the deadline is unknown until the room loads again.
            None => Some(u64::MAX),
        };
        match wait {
            Some(millis) => {
                tokio::time::sleep(Duration::from_millis(millis).min(CLOCK_CHECK)).await
            }
            None => std::future::pending().await,
        }
    }

    async fn answer(&mut self, requests: Vec<(ConnectionId, Request)>) {
        let askers: Vec<_> = requests.iter().map(|&(connection, _)| connection).collect();
        let presence = self.presence.clone();
        let messages = self.decide(requests).await.unwrap_or_else(|fault| {
            self.presence = presence;
            askers.into_iter().map(|to| (to, Message::Answer(Err(fault.into())))).collect()
        });
        for (to, message) in messages {
            if let Some(outbox) = self.outboxes.get(&to) {
                outbox.send(message, self.presence.hosts().contains(&to));
            }
        }
    }

    /// Returns messages only once everything that they tell of is durable.
    async fn decide(
        &mut self,
        requests: Vec<(ConnectionId, Request)>,
    ) -> Result<Vec<(ConnectionId, Message)>, StorageFault> {
        let mut room = self.take_room().await?;
        let (version, at) = (room.fact_count(), store::now());
        let is_time_up = room.is_time_up(at);
        let (facts, messages) = {
            let mut batch = Batch::begin(
                &mut room,
                &mut self.presence,
                &mut self.dealer,
                &Limits::STANDARD,
                at,
            );
            requests.into_iter().for_each(|(from, request)| batch.handle(from, request));
            batch.finish()
        };
        if !facts.is_empty() {
            let is_only_time_up = is_time_up && facts.len() == 1;
            let has_milestone =
                facts.iter().any(|fact| matches!(fact, Fact::Started(_) | Fact::Ended));
            let first_seq = version - u64::from(self.owes_end);
            let facts = self.owes_end.then_some(Fact::Ended).into_iter().chain(facts).collect();
            match self.store.append(Append { code: self.code, first_seq, at, facts }).await {
                Err(fault) if !is_only_time_up => return Err(fault),
                result => self.owes_end = result.is_err(),
            }
            match (has_milestone, room.plan()) {
                (true, Some(_)) => tracing::info!(round = room.rounds().len(), "round started"),
                (true, None) => tracing::info!(round = room.rounds().len(), "round ended"),
                (false, _) => {}
            }
        }
        self.version.store(room.fact_count(), Ordering::Release);
        self.room = Some(room);
        Ok(messages)
    }

    async fn take_room(&mut self) -> Result<Room, StorageFault> {
        if let Some(room) = self.room.take() {
            return Ok(room);
        }
        let code = self.code;
        let mut room = self.store.read(move |file| file.load(code)).await?;
        if self.owes_end {
            room.apply(&Fact::Ended).map_err(|_| StorageFault::Other)?;
        }
        Ok(room)
    }
}

struct Dealer(WordList);

impl Chance for Dealer {
    fn secret(&mut self, game_options: GameOptions) -> Option<Secret> {
        game_options.deal(&self.0, rand::random())
    }

    fn key(&mut self) -> Key {
        super::new_key()
    }
}
