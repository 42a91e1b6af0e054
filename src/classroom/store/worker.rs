//! The data file for the server: one writing thread that commits in groups, and a few readers.
//!
//! SQLite blocks, so it never runs on an async thread. A caller sends its job down a channel together
//! with a `oneshot` sender, and awaits the outcome.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, mpsc, oneshot};

use super::erasing::{Deletion, Erasing};
use super::rescue::Rescue;
use super::{Append, Cursor, Reader, StorageFault, StoreError, StoredFact, Wiped, Writer};
use crate::classroom::clock::Clock;
use crate::classroom::room::{Code, Room};

/// Also the most that one commit takes in. A room waits its turn when the queue is full.
const QUEUE_LENGTH: usize = 1024;
const READERS: usize = 4;

pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
    /// Has a permit for each reader in the pool.
    free_readers: Arc<Semaphore>,
    data: Arc<DataFile>,
}

type Done = oneshot::Sender<Result<(), StorageFault>>;

enum Job {
    Append(Append, Done),
    Erase(Deletion),
    /// Makes the thread look whether the file is still in its place, and do what it has put off.
    Tick,
    Close(oneshot::Sender<()>),
}

/// What the writing thread and the readers share.
struct DataFile {
    path: PathBuf,
    /// These are opened once, with the writer, so they go on reading the same file as it does even
    /// if another takes its name.
    readers: Mutex<Vec<Reader>>,
    is_damaged: AtomicBool,
}

impl Store {
    /// Also returns how many bytes of the file the groups take. The clock is only for the name of a
    /// rescued file.
    pub async fn open(
        path: PathBuf,
        max_bytes: u64,
        clock: Clock,
    ) -> Result<(Self, u64), StoreError> {
        let data = Arc::new(DataFile { path, readers: Mutex::default(), is_damaged: false.into() });
        let (jobs, queue) = mpsc::channel(QUEUE_LENGTH);
        let (opened, is_open) = oneshot::channel();
        let store =
            Self { jobs, free_readers: Arc::new(Semaphore::new(READERS)), data: Arc::clone(&data) };
        std::thread::Builder::new().name("rwx-writer".into()).spawn(move || {
            match data.open(max_bytes) {
                Ok(writer) => {
                    let _ = opened.send(data.with_reader(Reader::bytes_of_groups));
                    let erasing = Erasing::new();
                    let rescue = Rescue::default();
                    WritingThread {
                        writer,
                        data: &data,
                        clock: &clock,
                        max_bytes,
                        erasing,
                        rescue,
                    }
                    .run(queue);
                }
                Err(error) => drop(opened.send(Err(error))),
            }
        })?;
        is_open.await.unwrap_or(Err(StoreError::Closed)).map(|bytes| (store, bytes))
    }

    /// Returns once the facts are on the disk, or have failed to get there.
    pub async fn commit(&self, append: Append) -> Result<(), StorageFault> {
        let (done, outcome) = oneshot::channel();
        let _ = self.jobs.send(Job::Append(append, done)).await;
        outcome.await.unwrap_or(Err(StorageFault::Other))
    }

    /// Removes a room for good, and waits for its data to be wiped.
    pub async fn erase(&self, code: Code, is_group: bool) -> Result<Wiped, StorageFault> {
        let (done, outcome) = oneshot::channel();
        let _ = self.jobs.send(Job::Erase(Deletion { code, is_group, done })).await;
        outcome.await.unwrap_or(Err(StorageFault::Other))
    }

    /// Takes a reader for one page at a time, so that a large room does not keep it from the others.
    pub async fn load(&self, code: Code) -> Result<Room, StorageFault> {
        let mut room = Room::new(code);
        let mut cursor = Cursor::new(code);
        while !cursor.is_at_end() {
            let step =
                move |file: &Reader| cursor.load_page(file, &mut room).map(|()| (cursor, room));
            (cursor, room) = self.read(step).await?;
        }
        Ok(room)
    }

    /// As `load`, but it gives the facts themselves, and blocks. It gives an empty page at the end.
    pub fn pages(
        self: Arc<Self>,
        code: Code,
    ) -> impl FnMut() -> Result<Vec<StoredFact>, StoreError> {
        let runtime = tokio::runtime::Handle::current();
        let mut cursor = Cursor::new(code);
        move || {
            let _permit = runtime.block_on(self.free_readers.acquire());
            self.data.with_reader(|file| cursor.next_page(file))
        }
    }

    /// There are few readers, so `read` should be brief.
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Reader) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StorageFault> {
        let permit = Arc::clone(&self.free_readers).acquire_owned().await;
        let data = Arc::clone(&self.data);
        let task = tokio::task::spawn_blocking(move || {
            // The permit lives in here, because a blocking task runs on even if its caller gives up.
            let _permit = permit;
            data.with_reader(read).map_err(|error| data.report(&error))
        });
        task.await.unwrap_or(Err(StorageFault::Other))
    }

    /// Every commit checks that the file is in its place. This does so while nothing is committed.
    pub fn check_file(&self) {
        let _ = self.jobs.try_send(Job::Tick);
    }

    /// Commits what is waiting, and lets go of the file.
    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        let _ = self.jobs.send(Job::Close(done)).await;
        let _ = closed.await;
    }
}

impl DataFile {
    fn open(&self, max_bytes: u64) -> Result<Writer, StoreError> {
        let mut writer = Writer::create(&self.path)?;
        writer.limit_size(max_bytes)?;
        writer.fill_reserve(max_bytes);
        *self.readers() =
            (0..READERS).map(|_| Reader::open_known(&self.path)).collect::<Result<_, _>>()?;
        Ok(writer)
    }

    fn readers(&self) -> MutexGuard<'_, Vec<Reader>> {
        self.readers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The caller must hold one of the permits.
    fn with_reader<T>(
        &self,
        read: impl FnOnce(&Reader) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let reader = self.readers().pop().ok_or(StoreError::Closed)?;
        let result = read(&reader);
        self.readers().push(reader);
        result
    }

    fn is_sound(&self) -> bool {
        !self.is_damaged.load(Ordering::Relaxed)
    }

    fn report(&self, error: &StoreError) -> StorageFault {
        let is_damage = matches!(error, StoreError::Damaged(_) | StoreError::Lost(_));
        self.is_damaged.fetch_or(is_damage, Ordering::Relaxed);
        error.report(&self.path)
    }
}

/// The one thread that writes.
struct WritingThread<'a> {
    writer: Writer,
    data: &'a DataFile,
    clock: &'a Clock,
    max_bytes: u64,
    erasing: Erasing,
    rescue: Rescue,
}

impl WritingThread<'_> {
    /// Whatever arrives during one commit shares the next, so the wait for the disk is shared too.
    fn run(mut self, mut queue: mpsc::Receiver<Job>) {
        let mut jobs = Vec::new();
        let mut closer = None;
        let mut is_erasing = true;
        self.writer.vouch(self.data.is_sound());
        loop {
            if is_erasing {
                jobs.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(QUEUE_LENGTH));
            } else if queue.blocking_recv_many(&mut jobs, QUEUE_LENGTH) == 0 {
                break;
            }
            let mut appends = Vec::new();
            let mut deletions = Vec::new();
            let mut is_tick = false;
            for job in jobs.drain(..) {
                match job {
                    Job::Append(append, done) => appends.push((append, done)),
                    // A room waits for each commit before it asks for this, so none of its own is in `appends`.
                    Job::Erase(deletion) => deletions.push(deletion),
                    Job::Tick => is_tick = true,
                    Job::Close(done) => {
                        closer = Some(done);
                        queue.close();
                    }
                }
            }
            if !appends.is_empty() {
                self.commit(appends);
            }
            if !deletions.is_empty() {
                self.erasing.begin(&mut self.writer, deletions, |error| self.data.report(error));
            }
            is_erasing = self.erasing.step(&mut self.writer, is_tick);
            if is_tick && self.rescue.is_due() {
                self.rescue_if_lost();
            }
            if is_tick && self.erasing.is_idle() {
                self.writer.fill_reserve(self.max_bytes);
            }
        }
        self.close();
        drop(closer);
    }

    fn commit(&mut self, appends: Vec<(Append, Done)>) {
        let outcome = self.writer.commit(appends.iter().map(|(append, _)| append));
        let outcome = outcome.map_err(|error| self.data.report(&error));
        if outcome.is_ok() {
            self.writer.vouch(self.data.is_sound());
            self.erasing.note_commit(&self.writer);
        } else if self.rescue.is_due() {
            self.rescue_if_lost();
        }
        for (_, done) in appends {
            let _ = done.send(outcome);
        }
    }

    fn rescue_if_lost(&mut self) {
        let Err(mishap) = self.writer.check() else { return };
        if !self.rescue.has_begun() {
            self.data.report(&mishap.into());
        }
        self.rescue.attempt(&self.writer, mishap, &self.data.path, self.clock);
    }

    fn close(mut self) {
        self.rescue_if_lost();
        // The writer must be the last to close, or SQLite leaves the write-ahead log behind.
        self.data.readers().clear();
        if let Err(error) = self.writer.close(self.data.is_sound()) {
            self.data.report(&error);
        }
    }
}
