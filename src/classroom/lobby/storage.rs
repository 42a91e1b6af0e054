//! The data file as the live rooms use it, with all groups together held to their share.
//!
//! Anyone can make a group, and any number of them. So each group claims its part of one small share of
//! the data file and of memory before it grows, and is refused if nothing is left. Classes never ask.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::durable::FactLog;
use crate::classroom::clock::Clock;
use crate::classroom::room::{Code, Limits, Room, Usage};
use crate::classroom::store::{Append, StorageFault, Store, StoreError, Wiped};

pub(super) struct Storage {
    pub store: Arc<Store>,
    max_bytes: u64,
    /// `file` adds up every stored group, and `memory` only the groups that are loaded now.
    used_by_groups: Mutex<Usage>,
    /// A group's size is known only once it is loaded, so groups load one at a time.
    loading_a_group: tokio::sync::Mutex<()>,
}

impl Storage {
    pub async fn open(
        path: PathBuf,
        max_bytes: u64,
        clock: Clock,
    ) -> Result<Arc<Self>, StoreError> {
        let (store, file) = Store::open(path, max_bytes, clock).await?;
        Ok(Arc::new(Self {
            store: Arc::new(store),
            max_bytes,
            used_by_groups: Mutex::new(Usage { file, memory: 0 }),
            loading_a_group: Default::default(),
        }))
    }

    pub fn limits(&self, is_group: bool) -> Limits {
        match is_group {
            true => Limits::for_group_in_file_of(self.max_bytes),
            false => Limits::in_file_of(self.max_bytes),
        }
    }

    pub fn log(self: &Arc<Self>, is_group: bool) -> RoomLog {
        RoomLog { storage: Arc::clone(self), claim: is_group.then(Mutex::default) }
    }
}

/// One room's way to the data file. Dropping it gives a group's memory back.
pub(super) struct RoomLog {
    storage: Arc<Storage>,
    /// This room's part of `used_by_groups`, or `None` for a class.
    claim: Option<Mutex<Usage>>,
}

fn lock(usage: &Mutex<Usage>) -> MutexGuard<'_, Usage> {
    usage.lock().unwrap_or_else(PoisonError::into_inner)
}

impl RoomLog {
    /// Changes a group's claim, and returns what it was before. It can always shrink.
    fn change_claim(&self, change: impl FnOnce(Usage) -> Usage) -> Result<Usage, StorageFault> {
        let Some(claim) = &self.claim else { return Ok(Usage::default()) };
        let (mut claim, mut used) = (lock(claim), lock(&self.storage.used_by_groups));
        let mut wanted = change(*claim);
        // A group that an older version stored can be over today's limit, and must still open.
        wanted.memory = wanted.memory.min(self.storage.limits(true).share.memory);
        let total = *used - *claim + wanted;
        let share = Limits::share_of_all_groups(self.storage.max_bytes);
        if wanted.file > claim.file && total.file > share.file {
            return Err(StorageFault::GroupsFillFile);
        }
        if wanted.memory > claim.memory && total.memory > share.memory {
            return Err(StorageFault::GroupsFillMemory);
        }
        *used = total;
        Ok(std::mem::replace(&mut claim, wanted))
    }
}

impl FactLog for RoomLog {
    async fn load(&self, code: Code) -> Result<Room, StorageFault> {
        let Some(claim) = &self.claim else { return self.storage.store.load(code).await };
        let _turn = self.storage.loading_a_group.lock().await;
        let room = self.storage.store.load(code).await?;
        // Its part of the file has been counted ever since it was stored.
        lock(claim).file = room.usage().file;
        self.change_claim(|_| room.usage()).map(|_| room)
    }

    async fn append(&self, append: Append) -> Result<(), StorageFault> {
        let before = self.change_claim(|claim| append.group_usage.unwrap_or(claim))?;
        let outcome = self.storage.store.commit(append).await;
        if outcome.is_err() {
            self.change_claim(|_| before)?;
        }
        outcome
    }

    async fn delete(&self, code: Code) -> Result<Wiped, StorageFault> {
        let wiped = self.storage.store.erase(code, self.claim.is_some()).await?;
        self.change_claim(|_| Usage::default()).map(|_| wiped)
    }
}

impl Drop for RoomLog {
    fn drop(&mut self) {
        let _ = self.change_claim(|claim| Usage { memory: 0, ..claim });
    }
}
