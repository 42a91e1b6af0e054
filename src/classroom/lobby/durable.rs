//! A room in memory that is kept in step with its record on the disk.

use std::sync::Arc;

use crate::classroom::clock::Millis;
use crate::classroom::room::{Code, Fact, Room};
use crate::classroom::store::{Append, StorageFault, Wiped};

/// Where facts are kept. The server uses the data file; tests use memory, and make it fail.
pub(super) trait FactLog: Send + Sync + 'static {
    fn load(&self, code: Code) -> impl Future<Output = Result<Room, StorageFault>> + Send;
    /// Stores all of the facts durably, or none of them.
    fn append(&self, append: Append) -> impl Future<Output = Result<(), StorageFault>> + Send;

    fn delete(&self, code: Code) -> impl Future<Output = Result<Wiped, StorageFault>> + Send;
}

/// There are two copies of the room, so that a failed commit is undone without reading the disk.
pub(super) struct DurableRoom<Log> {
    log: Arc<Log>,
    /// The copy that a batch works on. It is ahead of the other until the batch is committed.
    pub draft: Room,
    /// The copy that clients may be told about.
    settled: Room,
    /// Settled facts that the disk would not take. They go with the next commit.
    unsaved: Vec<Fact>,
}

impl<Log: FactLog> DurableRoom<Log> {
    pub async fn load(log: Arc<Log>, code: Code) -> Result<Self, StorageFault> {
        let settled = log.load(code).await?;
        // A new room has its handle a moment before its first fact is stored.
        if settled.fact_count() == 0 {
            return Err(StorageFault::Other);
        }
        Ok(Self { log, draft: settled.clone(), settled, unsaved: Vec::new() })
    }

    /// Stores the facts that the draft has gained. If that fails, the draft loses them again.
    pub async fn commit(&mut self, facts: &[Fact], at: Millis) -> Result<(), StorageFault> {
        let saved = self.save(facts, at).await;
        match saved {
            Ok(()) => self.settle(facts),
            Err(_) => self.draft = self.settled.clone(),
        }
        saved
    }

    /// As `commit`, for facts that hold whether or not they can be stored, because a restart would
    /// work them out again. A round's end at its stored deadline is one.
    pub async fn commit_or_keep(&mut self, facts: &[Fact], at: Millis) {
        if self.save(facts, at).await.is_err() {
            self.unsaved.extend_from_slice(facts);
        }
        self.settle(facts);
    }

    pub async fn delete(&self) -> Result<Wiped, StorageFault> {
        self.log.delete(self.settled.code()).await
    }

    async fn save(&mut self, facts: &[Fact], at: Millis) -> Result<(), StorageFault> {
        if !facts.is_empty() {
            let first_seq = self.settled.fact_count() - self.unsaved.len() as u64;
            let facts = [&self.unsaved, facts].concat();
            self.log.append(Append::to(&self.draft, first_seq, at, facts)).await?;
            self.unsaved.clear();
        }
        Ok(())
    }

    fn settle(&mut self, facts: &[Fact]) {
        for fact in facts {
            self.settled.apply(fact).expect("the draft has accepted this fact");
            if let Fact::Started { round, .. } = fact {
                tracing::info!(round, "round started");
            } else if let Fact::Ended { round, .. } = fact {
                tracing::info!(round, "round ended");
            }
        }
    }
}
