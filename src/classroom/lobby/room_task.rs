//! A live room's task, which connects a [`LiveRoom`] to its mailbox, its members and the clock.
//!
//! The task owns the room, so there is no lock, and requests take effect in the order in which they
//! reach its mailbox. Requests that arrive during one commit form the next batch. So the busier a
//! room is, the more requests share each wait for the disk.

use std::sync::atomic::{AtomicU64, Ordering};
use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::task::JoinHandle;
use tracing::Instrument;

use super::RoomHandle;
use super::costing::{Costing, costs_so_far};
use super::durable::{DurableRoom, FactLog};
use super::live::{LiveRoom, Mail};
use super::mailbox::{Envelope, Look, Outbox};
use super::watchers::Watchers;
use crate::classroom::clock::{Clock, Millis};
use crate::classroom::room::refusals::NO_SUCH_ROOM;
use crate::classroom::room::{Code, ConnectionId, Event, Key, Limits, Message, Randomness};
use crate::game::coach::Coach;
use crate::game::config::Config;
use crate::game::protocol::Bye;
use crate::rules::{Alphabet, GameOptions, Meanings, Mode, Secret};

const MAX_BATCH: usize = 1024;
/// Timers stand still while a laptop sleeps, so the wall clock is compared with a deadline this often.
const CLOCK_CHECK: Duration = Duration::from_secs(1);

/// What every room's task is given.
#[derive(Clone)]
pub(super) struct RoomContext {
    pub clock: Clock,
    pub coach: Coach,
    pub config: Arc<Config>,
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
    let (coach, words) = (context.coach.clone(), context.config.words.clone());
    let handle = RoomHandle::new(code, sender, Arc::clone(&version), coach, words);
    let task = async move {
        if let Some(task) = earlier_task {
            let _ = task.await;
        }
        let Some((durable, first)) = load(code, &log, &mut mailbox).await else { return };
        let RoomContext { clock, coach, config, limits } = context;
        let task = RoomTask {
            live: LiveRoom::new(durable, Box::new(config), limits, clock.now()),
            clock,
            coach,
            version,
            outboxes: HashMap::new(),
            watchers: Watchers::default(),
            costing: Costing::default(),
            looks: Vec::new(),
        };
        task.run(first, mailbox).await;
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
            Err(fault) => envelopes.drain(..).for_each(|envelope| envelope.refuse(fault.into())),
        }
    }
    None
}

struct RoomTask<Log> {
    live: LiveRoom<Log>,
    clock: Clock,
    coach: Coach,
    version: Arc<AtomicU64>,
    outboxes: HashMap<ConnectionId, Outbox>,
    watchers: Watchers,
    costing: Costing,
    /// Those who want a look at the room, each with the number of costs that it should include.
    looks: Vec<(u64, Look)>,
}

impl<Log: FactLog> RoomTask<Log> {
    async fn run(mut self, mut envelopes: Vec<Envelope>, mut mailbox: UnboundedReceiver<Envelope>) {
        let mut costs = Vec::new();
        loop {
            let now = self.clock.now();
            let mail = self.live.catch_up(std::mem::take(&mut costs), now).await;
            self.deliver(mail);
            for envelope in envelopes.drain(..) {
                self.open(envelope, now);
            }
            let mail = self.live.decide(now).await;
            self.deliver(mail);
            if self.live.is_deleted() {
                return self.close(mailbox).await;
            }
            self.show_room();
            for watcher in self.watchers.take_due() {
                self.send(watcher, Message::Event(Event::Changed));
            }
            self.costing.start(self.live.room(), &self.coach);

            // Each of these is cancel safe, so the ones that lose the race lose nothing else.
            let alarm = sleep_or_forever(self.time_to_next_check());
            tokio::select! {
                count = mailbox.recv_many(&mut envelopes, MAX_BATCH) => {
                    if count == 0 {
                        return;
                    }
                }
                finished = self.costing.finished() => costs = finished,
                () = alarm => {}
                () = self.watchers.due() => {}
            }
        }
    }

    /// This timer only lets the room's members be told of a deadline. The deadline holds without it,
    /// because every batch looks at the clock. So a room with no members needs none.
    fn time_to_next_check(&self) -> Option<Duration> {
        let deadline = self.live.next_deadline().filter(|_| !self.outboxes.is_empty())?;
        let left = deadline.saturating_sub(self.clock.now()).max(0);
        Some(Duration::from_millis(left as u64).min(CLOCK_CHECK))
    }

    fn open(&mut self, envelope: Envelope, now: Millis) {
        match envelope {
            Envelope::Connect(id, outbox) => drop(self.outboxes.insert(id, outbox)),
            Envelope::Request(from, request) if self.outboxes.contains_key(&from) => {
                self.live.ask(from, request)
            }
            // That connection was refused while the room could not be loaded.
            Envelope::Request(..) => {}
            Envelope::Watch(id) => self.watchers.add(id),
            Envelope::Disconnect(id, departure) => {
                self.watchers.remove(id);
                self.outboxes.remove(&id);
                let mail = self.live.disconnect(id, departure, now);
                self.deliver(mail);
            }
            Envelope::Look(look) => self.looks.push((costs_so_far(self.live.room()), look)),
        }
    }

    /// Says goodbye for a room that has been deleted.
    async fn close(self, mut mailbox: UnboundedReceiver<Envelope>) {
        tracing::info!("room deleted");
        for &member in self.outboxes.keys() {
            self.send(member, Message::Event(Event::Dismissed(Bye::Deleted)));
        }
        // Whoever was on the way in finds what a later visitor would.
        mailbox.close();
        while let Some(envelope) = mailbox.recv().await {
            envelope.refuse(NO_SUCH_ROOM);
        }
    }

    fn show_room(&mut self) {
        let room = self.live.room();
        for (_, look) in self.looks.extract_if(.., |(needed, _)| *needed <= room.costs_recorded()) {
            look(room, self.live.presence());
        }
    }

    fn deliver(&mut self, mail: Mail) {
        // This goes first, so that whoever has had a response finds it on the projector too.
        self.version.store(self.live.room().version(self.live.presence()), Ordering::Release);
        for (to, message) in mail {
            match message {
                Message::Event(Event::Changed) => self.watchers.note_change(to),
                message => self.send(to, message),
            }
        }
    }

    fn send(&self, to: ConnectionId, message: Message) {
        if let Some(outbox) = self.outboxes.get(&to) {
            outbox.send(message, self.live.presence().hosts().contains(&to));
        }
    }
}

async fn sleep_or_forever(time: Option<Duration>) {
    match time {
        Some(time) => tokio::time::sleep(time).await,
        None => std::future::pending().await,
    }
}

/// A real room draws its secrets from the server's words, and its keys from the system. Tests give it seeded ones instead.
impl Randomness for Arc<Config> {
    fn secret(&mut self, options: GameOptions) -> Option<Secret> {
        options.deal(&self.words, rand::random())
    }

    fn own_secret(&mut self, options: GameOptions, played: usize) -> Option<Secret> {
        self.room_secrets.get(played).copied().or_else(|| self.secret(options))
    }

    fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    fn words_alphabet(&self) -> Alphabet {
        self.words_alphabet
    }

    fn has_word(&self, guess: &str, mode: Mode) -> bool {
        self.words.has(guess, mode)
    }

    fn meanings(&self) -> Option<&Meanings> {
        Some(self.words.meanings())
    }

    fn number(&mut self) -> u64 {
        rand::random()
    }

    fn key(&mut self) -> Key {
        Key::generate()
    }
}
