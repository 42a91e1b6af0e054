//! Taking turns at the slow work that hosts can ask for.
//!
//! Each room has one turn, and only whoever has it joins the queue that all rooms share. So however
//! much one room asks for, another waits for one piece of that work at most.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{OwnedMutexGuard, Semaphore};

use crate::classroom::room::Code;

pub(super) struct Turns {
    /// Has only the rooms that someone is waiting for, and those that nobody has cleared away yet.
    rooms: Mutex<HashMap<Code, Weak<tokio::sync::Mutex<()>>>>,
    /// Reading a file can take many times its size in memory, so one is read at a time.
    pub reading: Arc<Semaphore>,
    pub writing: Arc<Semaphore>,
}

impl Turns {
    pub fn new() -> Self {
        Self {
            rooms: Mutex::default(),
            reading: Arc::new(Semaphore::new(1)),
            writing: Arc::new(Semaphore::new(4)),
        }
    }

    pub async fn of_room(&self, code: Code) -> OwnedMutexGuard<()> {
        let turn = {
            let mut rooms = self.rooms.lock().unwrap_or_else(PoisonError::into_inner);
            rooms.retain(|_, turn| turn.strong_count() > 0);
            let turn = rooms.get(&code).and_then(Weak::upgrade).unwrap_or_default();
            rooms.insert(code, Arc::downgrade(&turn));
            turn
        };
        turn.lock_owned().await
    }
}
