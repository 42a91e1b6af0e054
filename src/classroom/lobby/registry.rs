//! Finding rooms, making new ones, and taking unused ones out of memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{net::IpAddr, path::PathBuf, time::Duration};

use tokio::time::{Instant, interval};
use tokio::{sync::OnceCell, task::JoinHandle};

use super::durable::FactLog;
use super::rate_limit::RateLimiter;
use super::room_task::{self, RoomContext};
use super::storage::Storage;
use super::{Caller, Hosting, RoomHandle};
use crate::classroom::clock::Clock;
use crate::classroom::room::refusals::{DEAD_KEY, NO_SUCH_ROOM};
use crate::classroom::room::{Code, Fact, Key, KeyHash, Name, Room};
use crate::classroom::store::{self, Append, StorageFault, Store, StoreError, StoredFact};
use crate::game::coach::Coach;
use crate::game::config::Config;
use crate::game::protocol::Refusal;

const CHECK_FILE_EVERY: Duration = Duration::from_secs(1);
const SWEEP_EVERY: Duration = Duration::from_secs(30);

pub(crate) struct Lobby {
    config: Arc<Config>,
    hosting: Hosting,
    pub clock: Clock,
    coach: Coach,
    storage: OnceCell<Arc<Storage>>,
    /// A plain mutex is right here, because it is never held across an `await`.
    rooms: Mutex<Rooms>,
    /// Groups are counted apart from classes, since a teacher may share her address with the students.
    new_classes: RateLimiter,
    new_groups: RateLimiter,
    wrong_guesses: RateLimiter,
}

#[derive(Default)]
struct Rooms {
    /// A room is in use while anything besides this table holds its handle.
    loaded: HashMap<Code, Loaded>,
    /// The tasks of loaded rooms, and of unloaded ones that have yet to finish.
    tasks: HashMap<Code, JoinHandle<()>>,
}

struct Loaded {
    room: Arc<RoomHandle>,
    is_group: bool,
    asked_for: Instant,
}

impl Lobby {
    pub async fn new(
        config: Config,
        hosting: Hosting,
        clock: Clock,
        coach: Coach,
    ) -> Result<Self, StoreError> {
        // The file in the user's data folder is opened only when a room is first asked for.
        let storage = match &config.data {
            Some(path) => Some(Storage::open(path.clone(), config.max_data, clock.clone()).await?),
            None => None,
        };
        Ok(Self {
            storage: OnceCell::new_with(storage),
            rooms: Mutex::default(),
            new_classes: RateLimiter::per_minute(config.rooms_per_minute),
            new_groups: RateLimiter::per_minute(config.rooms_per_minute),
            wrong_guesses: RateLimiter::for_wrong_guesses(),
            config: Arc::new(config),
            hosting,
            clock,
            coach,
        })
    }

    /// Makes a class, or with a `founder` a group. Returns it with the key of its host or founder.
    pub async fn create(
        &self,
        caller: Caller,
        password: &str,
        founder: Option<Name>,
        title: Option<Arc<str>>,
    ) -> Result<(Arc<RoomHandle>, Key), Refusal> {
        let is_group = founder.is_some();
        self.hosting.check(caller, password, is_group)?;
        self.rooms().make_space(self.config.max_rooms, is_group)?;
        let storage = self.storage().await?;
        let new_rooms = if is_group { &self.new_groups } else { &self.new_classes };
        if !new_rooms.allows(caller.address) {
            return Err(Refusal::new(
                "LIMIT",
                "Your address is opening rooms too fast. Try again in a minute.",
            ));
        }
        let code = loop {
            let code = Code::random(&mut rand::rng());
            if !storage.store.read(move |file| file.has_used(code)).await? {
                break code;
            }
        };
        // The room takes its place in the table first, so that a refused room is never stored.
        let room = self.load(code, is_group, storage)?;
        let key = Key::generate();
        let mut facts = match founder {
            Some(name) => {
                vec![Fact::Seated { name, token: key.hash(), student: None }, Fact::Founded]
            }
            None => vec![Fact::HostKey(key.hash())],
        };
        facts.extend(title.map(Fact::Titled));
        let mut state = Room::new(code);
        facts.iter().try_for_each(|fact| state.apply(fact)).or(Err(StorageFault::Other))?;
        storage.log(is_group).append(Append::to(&state, 0, self.clock.now(), facts)).await?;
        tracing::info!(room = %code, "room created");
        Ok((room, key))
    }

    /// The room with this code. `None` stands for text that cannot be a code.
    pub async fn find(&self, code: Option<Code>) -> Result<Arc<RoomHandle>, Refusal> {
        let code = code.ok_or(NO_SUCH_ROOM)?;
        if let Some(room) = self.rooms().get(code) {
            return Ok(room);
        }
        let storage = self.storage().await?;
        let is_group = storage.store.read(move |file| file.is_group(code)).await?;
        self.load(code, is_group.ok_or(NO_SUCH_ROOM)?, storage)
    }

    /// The room that issued a key. Only the room itself knows whether the key is still good.
    pub async fn find_by_key(&self, key: KeyHash) -> Result<Arc<RoomHandle>, Refusal> {
        let code = self.store().await?.read(move |file| file.room_of_key(key)).await?;
        self.find(Some(code.ok_or(DEAD_KEY)?)).await
    }

    /// The room's code, if this is its host key. No room is loaded for that, so a wrong key costs little.
    pub async fn check_host_key(&self, code: Option<Code>, key: KeyHash) -> Result<Code, Refusal> {
        let code = code.ok_or(DEAD_KEY)?;
        let is_right = self.store().await?.read(move |file| file.is_host_key(code, key)).await?;
        if is_right { Ok(code) } else { Err(DEAD_KEY) }
    }

    /// A room's stored facts, a page at each call, for a thread that may block.
    pub async fn record(
        &self,
        code: Code,
    ) -> Result<impl FnMut() -> Result<Vec<StoredFact>, StoreError> + use<>, Refusal> {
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
                _ = checks.tick() => self.storage.get().into_iter().for_each(|storage| storage.store.check_file()),
                _ = sweeps.tick() => self.rooms().unload_unused(SWEEP_EVERY),
            }
        }
    }

    pub async fn close(&self) {
        if let Some(storage) = self.storage.get() {
            storage.store.close().await;
        }
    }

    /// The room's handle. Its task is started if it is not running.
    fn load(
        &self,
        code: Code,
        is_group: bool,
        storage: &Arc<Storage>,
    ) -> Result<Arc<RoomHandle>, Refusal> {
        let mut rooms = self.rooms();
        if let Some(room) = rooms.get(code) {
            return Ok(room);
        }
        rooms.make_space(self.config.max_rooms, is_group)?;
        let context = RoomContext {
            clock: self.clock.clone(),
            coach: self.coach.clone(),
            config: Arc::clone(&self.config),
            limits: storage.limits(is_group),
        };
        let (room, task) = room_task::spawn(
            code,
            Arc::new(storage.log(is_group)),
            context,
            rooms.tasks.remove(&code),
        );
        let room = Arc::new(room);
        rooms
            .loaded
            .insert(code, Loaded { room: Arc::clone(&room), is_group, asked_for: Instant::now() });
        rooms.tasks.insert(code, task);
        Ok(room)
    }

    pub fn data_path(&self) -> PathBuf {
        self.config.data.clone().unwrap_or_else(store::default_path)
    }

    async fn store(&self) -> Result<&Arc<Store>, StorageFault> {
        Ok(&self.storage().await?.store)
    }

    /// Opens the default data file on first use. After a failure, the next request tries again.
    async fn storage(&self) -> Result<&Arc<Storage>, StorageFault> {
        let open_default = async || {
            let path = self.data_path();
            if let Some(folder) = path.parent().map(PathBuf::from) {
                // If this fails, opening the file says why.
                let _ = tokio::task::spawn_blocking(|| std::fs::create_dir_all(folder)).await;
            }
            let storage =
                Storage::open(path.clone(), self.config.max_data, self.clock.clone()).await;
            storage.map_err(|error| error.report(&path))
        };
        self.storage.get_or_try_init(open_default).await
    }

    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Rooms {
    /// A room whose task has panicked counts as not loaded, so the next request loads it afresh.
    fn get(&mut self, code: Code) -> Option<Arc<RoomHandle>> {
        let Loaded { room, asked_for, .. } = self.loaded.get_mut(&code)?;
        *asked_for = Instant::now();
        room.is_running().then(|| Arc::clone(room))
    }

    /// Classes and groups each have `max_rooms` places, so that groups can never keep a class out.
    fn make_space(&mut self, max_rooms: usize, is_group: bool) -> Result<(), Refusal> {
        let is_full = |rooms: &Self| {
            rooms.loaded.values().filter(|other| other.is_group == is_group).count() >= max_rooms
        };
        if is_full(self) {
            self.unload_unused(Duration::ZERO);
        }
        if is_full(self) {
            Err(Refusal::new("LIMIT", "The server has too many rooms in use. Try again later."))
        } else {
            Ok(())
        }
    }

    /// Unloads the rooms that nothing holds, unless they were asked for within `grace`. A projector
    /// holds its room only for a moment at a time.
    ///
    /// A count of 1 cannot rise meanwhile: the only way to such a handle is this locked table.
    fn unload_unused(&mut self, grace: Duration) {
        self.loaded.retain(|_, Loaded { room, asked_for, .. }| {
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
        let coach = Coach::start(crate::rules::WordList::built_in().clone()).unwrap();
        let room = Arc::new(RoomHandle::new(
            code,
            sender,
            Arc::default(),
            coach,
            crate::rules::WordList::built_in(),
        ));
        rooms.loaded.insert(code, Loaded { room, is_group: false, asked_for: Instant::now() });
        for (pause, stays) in
            [(SWEEP_EVERY / 2, true), (SWEEP_EVERY / 2, true), (SWEEP_EVERY, false)]
        {
            tokio::time::advance(pause).await;
            rooms.unload_unused(SWEEP_EVERY);
            assert_eq!(rooms.get(code).is_some(), stays);
        }
    }
}
