//! A room with its connections and their requests: decide, commit, and only then say so.
//!
//! This carries out the contract of [`Batch`]. It has no channel and no timer, so the simulation can
//! drive it just as the room's task does.

use super::costing::costs_needed;
use super::durable::{DurableRoom, FactLog};
use crate::classroom::clock::Millis;
use crate::classroom::room::{
    Asked, Batch, ConnectionId, Decided, Departure, Effect, Fact, Limits, Message, Presence,
    Randomness, Request, Response, Room,
};
use crate::classroom::store::{StorageFault, Wiped};
use crate::game::protocol::Refusal;

/// How long to wait before trying again what the disk would not take.
const RETRY_AFTER: Millis = 1000;

/// Messages that may be sent now, in order, each with whom it is for.
pub(super) type Mail = Vec<(ConnectionId, Message)>;

pub(super) struct LiveRoom<Log> {
    durable: DurableRoom<Log>,
    presence: Presence,
    randomness: Box<dyn Randomness + Send>,
    limits: Limits,
    /// In their order of arrival. A connection has one at most.
    pending: Vec<Asked>,
    /// Set while the room's own decisions cannot be stored.
    retry_at: Option<Millis>,
    /// Set once the room has been deleted.
    wiped: Option<Wiped>,
}

impl<Log: FactLog> LiveRoom<Log> {
    pub fn new(
        durable: DurableRoom<Log>,
        randomness: Box<dyn Randomness + Send>,
        limits: Limits,
        now: Millis,
    ) -> Self {
        let presence = Presence::at_start(&durable.draft, now);
        Self {
            durable,
            presence,
            randomness,
            limits,
            pending: Vec::new(),
            retry_at: None,
            wiped: None,
        }
    }

    pub fn room(&self) -> &Room {
        &self.durable.draft
    }

    pub fn presence(&self) -> &Presence {
        &self.presence
    }

    pub fn is_deleted(&self) -> bool {
        self.wiped.is_some()
    }

    /// When there will be something to do, even if nobody asks.
    pub fn next_deadline(&self) -> Option<Millis> {
        self.retry_at.or_else(|| self.presence.next_deadline(self.room()))
    }

    /// Does what the clock and the coach call for, even if the disk is full.
    pub async fn catch_up(&mut self, costs: Vec<Fact>, now: Millis) -> Mail {
        let decided = self.batch(now).catch_up(costs);
        self.durable.commit_or_keep(&decided.facts, now).await;
        decided.messages
    }

    /// Keeps a request for the next `decide`.
    pub fn ask(&mut self, from: ConnectionId, request: Request) {
        let costs_needed = costs_needed(&request, self.room());
        self.pending.push(Asked { from, request, costs_needed });
    }

    pub fn disconnect(
        &mut self,
        connection: ConnectionId,
        departure: Departure,
        now: Millis,
    ) -> Mail {
        // It would get no response, and must not be let back in by a `RESUME` that is still waiting.
        self.pending.retain(|asked| asked.from != connection);
        self.batch(now).disconnect(connection, departure).messages
    }

    /// Makes the room's own decisions, and answers the requests that are ready.
    pub async fn decide(&mut self, now: Millis) -> Mail {
        let mut sent = self.follow_up(now).await;
        // If a commit fails, only the requests that made facts are refused. The others are answered in
        // the next turn, which keeps a room readable on a full disk.
        while self.answer(now, &mut sent).await.is_err() {}
        sent
    }

    async fn follow_up(&mut self, now: Millis) -> Mail {
        let (decided, stored) = self.commit(now, |batch| batch.follow_up()).await;
        self.retry_at = stored.is_err().then_some(now + RETRY_AFTER);
        if stored.is_ok() { decided.messages } else { Mail::new() }
    }

    async fn answer(&mut self, now: Millis, sent: &mut Mail) -> Result<(), StorageFault> {
        let requests = std::mem::take(&mut self.pending);
        let (decided, stored) = self.commit(now, |batch| batch.answer(requests)).await;
        if stored.is_ok() {
            sent.extend(decided.messages);
        }
        for (asked, effect) in decided.requests {
            match (effect, stored) {
                (Effect::Read | Effect::Wrote, Ok(())) => {}
                (Effect::Wrote, Err(fault)) => {
                    sent.push((asked.from, Message::Response(Err(fault.into()))))
                }
                (Effect::Deletes, Ok(())) => {
                    sent.push((asked.from, Message::Response(self.delete().await)))
                }
                (Effect::NotReady, _) | (Effect::Read | Effect::Deletes, Err(_)) => {
                    self.pending.push(asked)
                }
            }
        }
        stored
    }

    /// Runs a batch and stores its facts. If they cannot be stored, the batch is undone.
    async fn commit(
        &mut self,
        now: Millis,
        run: impl FnOnce(Batch) -> Decided,
    ) -> (Decided, Result<(), StorageFault>) {
        let presence_before = self.presence.clone();
        let decided = run(self.batch(now));
        let stored = self.durable.commit(&decided.facts, now).await;
        if stored.is_err() {
            self.presence = presence_before;
        }
        (decided, stored)
    }

    async fn delete(&mut self) -> Result<Response, Refusal> {
        if self.wiped.is_none() {
            self.wiped = Some(self.durable.delete().await?);
        }
        Ok(match self.wiped == Some(Wiped::Wholly) {
            true => Response::ok_saying("DELETE", "The room and all its data are gone."),
            false => Response::ok_saying(
                "DELETE PENDING",
                "The room is gone. Its data is wiped once the file is free.",
            ),
        })
    }

    fn batch(&mut self, now: Millis) -> Batch<'_> {
        Batch::new(
            &mut self.durable.draft,
            &mut self.presence,
            &mut *self.randomness,
            &self.limits,
            now,
        )
    }
}
