//! The live rooms: finding them, letting connections in, and putting them away when unused.

mod handle;
mod membership;
mod rate_limit;
mod room_task;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{net::IpAddr, path::PathBuf, time::Duration};

use rand::{rand_core::UnwrapErr, rngs::SysRng};
use sha2::{Digest, Sha256};
use tokio::sync::OnceCell;

use crate::room::{Code, Denial, Fact, Key, KeyHash, Limit, StorageFault};
use crate::rules::WordList;
use crate::store::{self, Append, Store, StoreError};
pub(crate) use handle::RoomHandle;
pub(crate) use membership::Membership;
pub(crate) use rate_limit::FailedAttempts;
use rate_limit::RateLimiter;

/// How often unused rooms are put away.
const SWEEP_EVERY: Duration = Duration::from_secs(30);

pub(crate) struct Settings {
    /// `None` for the file in the user's data folder, which is opened when it is first needed.
    pub data: Option<PathBuf>,
    pub max_data: u64,
    pub max_rooms: usize,
    pub rooms_per_minute: u32,
    pub host_password: Option<String>,
    pub words: WordList,
}

pub(crate) struct Lobby {
    settings: Settings,
    store: OnceCell<Arc<Store>>,
    /// A room is in use while anything else holds its handle: a membership, or a message on its way.
    rooms: Mutex<HashMap<Code, Arc<RoomHandle>>>,
    new_rooms: RateLimiter,
    wrong_tries: RateLimiter,
}

impl Lobby {
    pub async fn new(settings: Settings) -> Result<Self, StoreError> {
        let store = match &settings.data {
            Some(path) => Some(Arc::new(Store::open(path.clone(), settings.max_data).await?)),
            None => None,
        };
        Ok(Self {
            store: OnceCell::new_with(store),
            rooms: Mutex::default(),
            new_rooms: RateLimiter::per_minute(settings.rooms_per_minute),
            wrong_tries: RateLimiter::for_wrong_tries(),
            settings,
        })
    }

    /// Makes a room, and returns it with its host key.
    pub async fn create(
        &self,
        address: IpAddr,
        password: &str,
    ) -> Result<(Arc<RoomHandle>, Key), Denial> {
        // Comparing digests takes the same time however much of the password is right.
        let is_wrong =
            |real: &String| Sha256::digest(real.trim_ascii()) != Sha256::digest(password);
        if self.settings.host_password.as_ref().is_some_and(is_wrong) {
            return Err(Denial::BadPassword);
        }
        self.make_space(&mut self.rooms())?;
        let store = self.store().await?;
        if !self.new_rooms.allows(address) {
            return Err(Denial::Limit(Limit::NewRooms));
        }
        let code = loop {
            let code = Code::random(&mut rand::rng());
            if !store.read(move |file| file.has_room(code)).await? {
                break code;
            }
        };
        let key = new_key();
        let facts = vec![Fact::HostKey(key.hash())];
        store.append(Append { code, first_seq: 0, at: store::now(), facts }).await?;
        tracing::info!(room = %code, "room created");
        Ok((self.open(code, store)?, key))
    }

    pub async fn find(&self, code: Option<Code>) -> Result<Arc<RoomHandle>, Denial> {
        let code = code.ok_or(Denial::NoSuchRoom)?;
        if let Some(handle) = self.rooms().get(&code).filter(|handle| handle.is_working()) {
            return Ok(Arc::clone(handle));
        }
        let store = self.store().await?;
        if !store.read(move |file| file.has_room(code)).await? {
            return Err(Denial::NoSuchRoom);
        }
        self.open(code, store)
    }

    pub async fn find_by_key(&self, key: KeyHash) -> Result<Arc<RoomHandle>, Denial> {
        let store = self.store().await?;
        let code = store.read(move |file| file.room_of_key(key)).await?;
        self.open(code.ok_or(Denial::BadToken)?, store)
    }

    /// Waits before a wrong code, token or password is answered.
    pub async fn slow_down(&self, address: IpAddr) {
        tokio::time::sleep(self.wrong_tries.wait(address)).await;
    }

    /// Puts unused rooms away, for as long as it is polled.
    pub async fn sweep(&self) {
        loop {
            tokio::time::sleep(SWEEP_EVERY).await;
            put_away_unused(&mut self.rooms());
        }
    }

    pub async fn close(&self) {
        if let Some(store) = self.store.get() {
            store.close().await;
        }
    }

    fn open(&self, code: Code, store: &Arc<Store>) -> Result<Arc<RoomHandle>, Denial> {
        let mut rooms = self.rooms();
        if let Some(handle) = rooms.get(&code).filter(|handle| handle.is_working()) {
            return Ok(Arc::clone(handle));
        }
        self.make_space(&mut rooms)?;
        let handle = room_task::spawn(code, Arc::clone(store), self.settings.words.clone());
        rooms.insert(code, Arc::clone(&handle));
        Ok(handle)
    }

    fn make_space(&self, rooms: &mut HashMap<Code, Arc<RoomHandle>>) -> Result<(), Denial> {
        if rooms.len() >= self.settings.max_rooms {
            put_away_unused(rooms);
        }
        if rooms.len() < self.settings.max_rooms {
            Ok(())
        } else {
            Err(Denial::Limit(Limit::OpenRooms))
        }
    }

    /// After a failure, the next request tries again.
    async fn store(&self) -> Result<&Arc<Store>, StorageFault> {
        let open_default = async || {
            let path = store::default_path();
            if let Some(folder) = path.parent().map(PathBuf::from) {
                // If this fails, opening the file says why.
                let _ = tokio::task::spawn_blocking(|| std::fs::create_dir_all(folder)).await;
            }
            let store = Store::open(path.clone(), self.settings.max_data).await;
            store.map(Arc::new).map_err(|error| error.report(&path))
        };
        self.store.get_or_try_init(open_default).await
    }

    fn rooms(&self) -> MutexGuard<'_, HashMap<Code, Arc<RoomHandle>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Dropping a room's last handle ends its task. No new holder can appear meanwhile, because a handle
/// that nobody holds is only reached through the locked table.
fn put_away_unused(rooms: &mut HashMap<Code, Arc<RoomHandle>>) {
    rooms.retain(|_, handle| Arc::strong_count(handle) > 1);
}

/// A key straight from the operating system's generator.
pub(crate) fn new_key() -> Key {
    Key::random(&mut UnwrapErr(SysRng))
}

impl From<StorageFault> for Denial {
    fn from(fault: StorageFault) -> Self {
        Self::Storage(fault)
    }
}
