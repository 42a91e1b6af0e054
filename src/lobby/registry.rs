//! Finding rooms, making new ones, and taking unused ones out of memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{net::IpAddr, path::PathBuf, time::Duration};

use sha2::{Digest, Sha256};
use tokio::time::{Instant, interval};
use tokio::{sync::OnceCell, task::JoinHandle};

use super::dealer::Dealer;
use super::rate_limit::RateLimiter;
use super::room_task::{self, RoomContext};
use super::{LobbyError, RoomHandle};
use crate::clock::Clock;
use crate::coach::Coach;
use crate::room::{Code, Fact, Key, KeyHash, Limits, Name};
use crate::rules::{Alphabet, Secret, WordList};
use crate::store::{self, Append, Entry, StorageFault, Store, StoreError};

const CHECK_FILE_EVERY: Duration = Duration::from_secs(1);
const SWEEP_EVERY: Duration = Duration::from_secs(30);

pub(crate) struct LobbySettings {
    /// `None` for the file in the user's data folder, which is opened when it is first needed.
    pub data: Option<PathBuf>,
    pub max_data: u64,
    pub max_rooms: usize,
    pub rooms_per_minute: u32,
    pub host_password: Option<String>,
    pub words: WordList,
    pub alphabet: Alphabet,
    /// See [`Dealer`].
    pub fixed_secrets: Vec<Secret>,
    pub clock: Clock,
    pub coach: Coach,
    /// Where the web pages are. It is a function because a laptop can change networks.
    pub site: Box<dyn Fn() -> Option<String> + Send + Sync>,
}

pub(crate) struct Lobby {
    settings: LobbySettings,
    store: OnceCell<Arc<Store>>,
    /// A plain mutex is right here, because it is never held across an `await`.
    rooms: Mutex<Rooms>,
    new_rooms: RateLimiter,
    wrong_guesses: RateLimiter,
}

#[derive(Default)]
struct Rooms {
    /// A room is in use while anything besides this table holds its handle.
    /// With each goes the time at which it was last asked for.
    loaded: HashMap<Code, (Arc<RoomHandle>, Instant)>,
    /// The tasks of loaded rooms, and of unloaded ones that have yet to finish.
    tasks: HashMap<Code, JoinHandle<()>>,
}

impl Lobby {
    pub async fn new(settings: LobbySettings) -> Result<Self, StoreError> {
        let store = match &settings.data {
            Some(path) => Some(Arc::new(
                Store::open(path.clone(), settings.max_data, settings.clock.clone()).await?,
            )),
            None => None,
        };
        Ok(Self {
            store: OnceCell::new_with(store),
            rooms: Mutex::default(),
            new_rooms: RateLimiter::per_minute(settings.rooms_per_minute),
            wrong_guesses: RateLimiter::for_wrong_guesses(),
            settings,
        })
    }

    pub fn clock(&self) -> &Clock {
        &self.settings.clock
    }

    pub fn site(&self) -> Option<String> {
        (self.settings.site)()
    }

    /// Makes a class, or with a `founder` a group. Returns it with the key of its host or founder.
    pub async fn create(
        &self,
        address: IpAddr,
        password: &str,
        founder: Option<Name>,
        title: Option<Arc<str>>,
    ) -> Result<(Arc<RoomHandle>, Key), LobbyError> {
        // Comparing digests takes the same time however much of the password is right.
        let is_wrong =
            |real: &String| Sha256::digest(real.trim_ascii()) != Sha256::digest(password);
        if self.settings.host_password.as_ref().is_some_and(is_wrong) {
            return Err(LobbyError::BadPassword);
        }
        self.rooms().make_space(self.settings.max_rooms)?;
        let store = self.store().await?;
        if !self.new_rooms.allows(address) {
            return Err(LobbyError::TooFast);
        }
        let code = loop {
            let code = Code::random(&mut rand::rng());
            if !store.read(move |file| file.has_used(code)).await? {
                break code;
            }
        };
        // The room takes its place in the table first, so that a refused room is never stored.
        let room = self.load(code, store)?;
        let key = Key::generate();
        let mut facts = match founder {
            Some(name) => {
                vec![Fact::Seated { name, token: key.hash(), student: None }, Fact::Founded]
            }
            None => vec![Fact::HostKey(key.hash())],
        };
        facts.extend(title.map(Fact::Titled));
        store.commit(Append { code, first_seq: 0, at: self.clock().now(), facts }).await?;
        tracing::info!(room = %code, "room created");
        Ok((room, key))
    }

    /// The room with this code. `None` stands for text that cannot be a code.
    pub async fn find(&self, code: Option<Code>) -> Result<Arc<RoomHandle>, LobbyError> {
        let code = code.ok_or(LobbyError::NoSuchRoom)?;
        if let Some(room) = self.rooms().get(code) {
            return Ok(room);
        }
        let store = self.store().await?;
        if !store.read(move |file| file.has_room(code)).await? {
            return Err(LobbyError::NoSuchRoom);
        }
        self.load(code, store)
    }

    /// The room that issued a key. Only the room itself knows whether the key is still good.
    pub async fn find_by_key(&self, key: KeyHash) -> Result<Arc<RoomHandle>, LobbyError> {
        let store = self.store().await?;
        let code = store.read(move |file| file.room_of_key(key)).await?;
        self.load(code.ok_or(LobbyError::NoSuchKey)?, store)
    }

    /// The room's code, if this is its host key. No room is loaded for that, so a wrong key costs little.
    pub async fn check_host_key(
        &self,
        code: Option<Code>,
        key: KeyHash,
    ) -> Result<Code, LobbyError> {
        let code = code.ok_or(LobbyError::NoSuchKey)?;
        let is_right = self.store().await?.read(move |file| file.is_host_key(code, key)).await?;
        if is_right { Ok(code) } else { Err(LobbyError::NoSuchKey) }
    }

    /// A room's stored facts, a page at each call, for a thread that may block.
    pub async fn record(
        &self,
        code: Code,
    ) -> Result<impl FnMut() -> Result<Vec<Entry>, StoreError> + use<>, LobbyError> {
        Ok(Arc::clone(self.store().await?).pages(code))
    }

    /// Waits before a wrong code, key or password is answered, which makes guessing them slow.
    pub async fn delay_wrong_guess(&self, address: IpAddr) {
        tokio::time::sleep(self.wrong_guesses.delay(address)).await;
    }

    /// Keeps an eye on the data file and unloads unused rooms, for as long as this is polled.
    pub async fn maintain(&self) {
        let mut checks = interval(CHECK_FILE_EVERY);
        let mut sweeps = interval(SWEEP_EVERY);
        loop {
            tokio::select! {
                _ = checks.tick() => self.store.get().into_iter().for_each(|store| store.check_file()),
                _ = sweeps.tick() => self.rooms().unload_unused(SWEEP_EVERY),
            }
        }
    }

    pub async fn close(&self) {
        if let Some(store) = self.store.get() {
            store.close().await;
        }
    }

    /// The room's handle. Its task is started if it is not running.
    fn load(&self, code: Code, store: &Arc<Store>) -> Result<Arc<RoomHandle>, LobbyError> {
        let mut rooms = self.rooms();
        if let Some(room) = rooms.get(code) {
            return Ok(room);
        }
        rooms.make_space(self.settings.max_rooms)?;
        let LobbySettings { clock, coach, words, fixed_secrets, max_data, .. } = &self.settings;
        let context = RoomContext {
            clock: clock.clone(),
            coach: coach.clone(),
            dealer: Dealer {
                words: words.clone(),
                alphabet: self.settings.alphabet,
                fixed_secrets: fixed_secrets.clone(),
            },
            limits: Limits::in_file_of(*max_data),
        };
        let (room, task) =
            room_task::spawn(code, Arc::clone(store), context, rooms.tasks.remove(&code));
        let room = Arc::new(room);
        rooms.loaded.insert(code, (Arc::clone(&room), Instant::now()));
        rooms.tasks.insert(code, task);
        Ok(room)
    }

    pub fn data_path(&self) -> PathBuf {
        self.settings.data.clone().unwrap_or_else(store::default_path)
    }

    /// Opens the default data file on first use. After a failure, the next request tries again.
    async fn store(&self) -> Result<&Arc<Store>, StorageFault> {
        let open_default = async || {
            let path = self.data_path();
            if let Some(folder) = path.parent().map(PathBuf::from) {
                // If this fails, opening the file says why.
                let _ = tokio::task::spawn_blocking(|| std::fs::create_dir_all(folder)).await;
            }
            let store =
                Store::open(path.clone(), self.settings.max_data, self.clock().clone()).await;
            store.map(Arc::new).map_err(|error| error.report(&path))
        };
        self.store.get_or_try_init(open_default).await
    }

    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Rooms {
    /// A room whose task has panicked counts as not loaded, so the next request loads it afresh.
    fn get(&mut self, code: Code) -> Option<Arc<RoomHandle>> {
        let (room, asked_for) = self.loaded.get_mut(&code)?;
        *asked_for = Instant::now();
        room.is_running().then(|| Arc::clone(room))
    }

    fn make_space(&mut self, max_rooms: usize) -> Result<(), LobbyError> {
        if self.loaded.len() >= max_rooms {
            self.unload_unused(Duration::ZERO);
        }
        if self.loaded.len() < max_rooms { Ok(()) } else { Err(LobbyError::TooManyRooms) }
    }

    /// Unloads the rooms that nothing holds, unless they were asked for within `grace`. A projector
    /// holds its room only for a moment at a time.
    ///
    /// A count of 1 cannot rise meanwhile: the only way to such a handle is this locked table.
    fn unload_unused(&mut self, grace: Duration) {
        self.loaded.retain(|_, (room, asked_for)| {
            Arc::strong_count(room) > 1 || asked_for.elapsed() < grace
        });
        self.tasks.retain(|_, task| !task.is_finished());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_room_stays_loaded_while_a_projector_keeps_asking_for_it() {
        let code = Code::parse("HK7MP2").unwrap();
        let mut rooms = Rooms::default();
        let (sender, _mailbox) = tokio::sync::mpsc::unbounded_channel();
        let room = Arc::new(RoomHandle::new(code, sender, Arc::default()));
        rooms.loaded.insert(code, (room, Instant::now()));
        for (pause, stays) in
            [(SWEEP_EVERY / 2, true), (SWEEP_EVERY / 2, true), (SWEEP_EVERY, false)]
        {
            tokio::time::advance(pause).await;
            rooms.unload_unused(SWEEP_EVERY);
            assert_eq!(rooms.get(code).is_some(), stays);
        }
    }
}
