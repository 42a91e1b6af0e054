//! A live room's task: decide a batch of requests, commit it, and only then let anyone know.
//!
//! The task owns the room, so there is no lock, and requests take effect in the order in which they
//! reach its mailbox. Requests that arrive during one commit form the next batch. So the busier a
//! room is, the more requests share each wait for the disk.

use std::sync::atomic::{AtomicU64, Ordering};
use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::task::JoinHandle;
use tracing::Instrument;

use super::durable::{DurableRoom, FactLog};
use super::mailbox::{Envelope, Outbox};
use super::{LobbyError, Message, RoomHandle};
use crate::clock::{Clock, Millis};
use crate::room::{Batch, Code, ConnectionId, Key, Limits, Presence, Randomness, Request};
use crate::rules::{GameOptions, Secret, WordList};
use crate::store::StorageFault;

const MAX_BATCH: usize = 1024;
/// Timers stand still while a laptop sleeps, so the wall clock is compared with a deadline this often.
const CLOCK_CHECK: Duration = Duration::from_secs(1);

/// What every room's task is given.
#[derive(Clone)]
pub(super) struct RoomContext {
    pub clock: Clock,
    pub words: WordList,
    pub limits: Limits,
}

/// Starts a room's task. Two tasks must never write one room, so it first waits for the room's
/// `earlier_task`, which may still be emptying its mailbox.
pub(super) fn spawn<Log: FactLog>(
    code: Code,
    log: Arc<Log>,
    context: RoomContext,
    earlier_task: Option<JoinHandle<()>>,
) -> (RoomHandle, JoinHandle<()>) {
    let (sender, mut mailbox) = mpsc::unbounded_channel();
    let version = Arc::default();
    let handle = RoomHandle::new(code, sender, Arc::clone(&version));
    let task = async move {
        if let Some(task) = earlier_task {
            let _ = task.await;
        }
        if let Some((room, first)) = load(code, &log, &mut mailbox).await {
            let (presence, outboxes) = Default::default();
            RoomTask { room, context, version, presence, outboxes }.run(first, mailbox).await;
        }
    };
    (handle, tokio::spawn(task.instrument(tracing::info_span!(parent: None, "room", %code))))
}

/// Loads the room when it is first asked for something, and returns it with those envelopes. After a
/// failure they are refused, and the next ones try again.
async fn load<Log: FactLog>(
    code: Code,
    log: &Arc<Log>,
    mailbox: &mut UnboundedReceiver<Envelope>,
) -> Option<(DurableRoom<Log>, Vec<Envelope>)> {
    let mut envelopes = Vec::new();
    while mailbox.recv_many(&mut envelopes, MAX_BATCH).await > 0 {
        match DurableRoom::load(Arc::clone(log), code).await {
            Ok(room) => return Some((room, envelopes)),
            Err(fault) => envelopes.drain(..).for_each(|envelope| envelope.refuse(fault)),
        }
    }
    None
}

struct RoomTask<Log> {
    room: DurableRoom<Log>,
    context: RoomContext,
    version: Arc<AtomicU64>,
    presence: Presence,
    outboxes: HashMap<ConnectionId, Outbox>,
}

impl<Log: FactLog> RoomTask<Log> {
    async fn run(mut self, mut envelopes: Vec<Envelope>, mut mailbox: UnboundedReceiver<Envelope>) {
        loop {
            self.process(std::mem::take(&mut envelopes)).await;
            // `recv_many` is cancel safe: if the timer wins, no envelope is lost.
            tokio::select! {
                count = mailbox.recv_many(&mut envelopes, MAX_BATCH) => if count == 0 { return },
                () = self.deadline_check() => {}
            }
        }
    }

    /// Completes when a deadline may have passed, so that the room's members can be told. The
    /// deadline holds without this timer, because every batch looks at the clock.
    async fn deadline_check(&self) {
        match self.room.draft.deadline().filter(|_| !self.outboxes.is_empty()) {
            Some(deadline) => {
                let left = deadline.saturating_sub(self.context.clock.now()).max(0) as u64;
                tokio::time::sleep(Duration::from_millis(left).min(CLOCK_CHECK)).await;
            }
            None => std::future::pending().await,
        }
    }

    async fn process(&mut self, envelopes: Vec<Envelope>) {
        let now = self.context.clock.now();
        let (mut requests, mut viewers) = (Vec::new(), Vec::new());
        for envelope in envelopes {
            match envelope {
                Envelope::Connect(id, outbox) => drop(self.outboxes.insert(id, outbox)),
                Envelope::Request(id, request) => requests.push((id, request)),
                Envelope::Disconnect(id) => {
                    self.outboxes.remove(&id);
                    self.presence.leave(id);
                }
                Envelope::View(viewer) => viewers.push(viewer),
            }
        }
        // A connection that has gone would get no response, and must not be let back in.
        requests.retain(|(from, _)| self.outboxes.contains_key(from));
        self.advance(now).await;
        while !requests.is_empty() {
            requests = self.answer(requests, now).await;
        }
        viewers.into_iter().for_each(|viewer| drop(viewer.send(self.room.draft.view())));
    }

    /// Does what happens without a request, even if the disk is full.
    async fn advance(&mut self, now: Millis) {
        let (facts, events) = self.with_batch(now, |batch| {
            batch.advance();
            (batch.take_facts(), batch.take_events())
        });
        self.room.commit_or_keep(&facts, now).await;
        self.deliver(events.into_iter().map(|(to, event)| (to, Message::Event(event))));
    }

    /// Decides requests, commits their facts, and delivers what they say.
    ///
    /// If the commit fails, the requests that made facts are refused. The others may have seen those
    /// facts, so they are returned to be decided again.
    async fn answer(
        &mut self,
        requests: Vec<(ConnectionId, Request)>,
        now: Millis,
    ) -> Vec<(ConnectionId, Request)> {
        let presence_before = self.presence.clone();
        let (mut facts, mut messages) = (Vec::new(), Vec::new());
        let (mut writers, mut readers) = (Vec::new(), Vec::new());
        self.with_batch(now, |batch| {
            for (from, request) in requests {
                let response = batch.handle(from, request.clone()).map_err(LobbyError::Room);
                // A response comes before the events that its request caused.
                messages.push((from, Message::Response(response)));
                messages
                    .extend(batch.take_events().into_iter().map(|(to, e)| (to, Message::Event(e))));
                match batch.take_facts() {
                    none if none.is_empty() => readers.push((from, request)),
                    new_facts => {
                        facts.extend(new_facts);
                        writers.push(from);
                    }
                }
            }
        });
        match self.room.commit(&facts, now).await {
            Ok(()) => {
                self.deliver(messages);
                Vec::new()
            }
            Err(fault) => {
                self.presence = presence_before;
                self.refuse(writers, fault);
                readers
            }
        }
    }

    fn with_batch<T>(&mut self, now: Millis, work: impl FnOnce(&mut Batch) -> T) -> T {
        let RoomContext { words, limits, .. } = &self.context;
        let mut dealer = Dealer(words);
        work(&mut Batch::new(&mut self.room.draft, &mut self.presence, &mut dealer, limits, now))
    }

    fn refuse(&self, askers: Vec<ConnectionId>, fault: StorageFault) {
        self.deliver(askers.into_iter().map(|to| (to, Message::Response(Err(fault.into())))));
    }

    fn deliver(&self, messages: impl IntoIterator<Item = (ConnectionId, Message)>) {
        // This goes first, so that whoever has had a response finds it on the projector too.
        self.version.store(self.room.draft.fact_count(), Ordering::Release);
        for (to, message) in messages {
            if let Some(outbox) = self.outboxes.get(&to) {
                outbox.send(message, self.presence.hosts().contains(&to));
            }
        }
    }
}

/// Real randomness for the pure room.
struct Dealer<'a>(&'a WordList);

impl Randomness for Dealer<'_> {
    fn secret(&mut self, options: GameOptions) -> Option<Secret> {
        options.deal(self.0, rand::random())
    }

    fn key(&mut self) -> Key {
        Key::generate()
    }
}
