//! The data file for the server: one writing thread that commits in groups, and a few readers.
//!
//! SQLite blocks, so it never runs on an async thread. A caller sends its job down a channel together
//! with a `oneshot` sender, and awaits the outcome.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, mpsc, oneshot};

use super::guard::Mishap;
use super::{Append, Reader, StorageFault, StoreError, Writer, file};
use crate::clock::Clock;
use crate::room::Code;

/// Also the most that one commit takes in. A room waits its turn when the queue is full.
const QUEUE_LENGTH: usize = 1024;
const READERS: usize = 4;

pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
    /// Has a permit for each reader in the pool.
    free_readers: Arc<Semaphore>,
    data: Arc<DataFile>,
}

enum Job {
    Append(Append, oneshot::Sender<Result<(), StorageFault>>),
    Erase(Code, oneshot::Sender<Result<(), StorageFault>>),
    /// Only makes the thread look whether the file is still in its place.
    Check,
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
    /// The clock is only for the name of a rescued file.
    pub async fn open(path: PathBuf, max_bytes: u64, clock: Clock) -> Result<Self, StoreError> {
        let data = Arc::new(DataFile { path, readers: Mutex::default(), is_damaged: false.into() });
        let ((jobs, queue), (opened, is_open)) = (mpsc::channel(QUEUE_LENGTH), oneshot::channel());
        let store =
            Self { jobs, free_readers: Arc::new(Semaphore::new(READERS)), data: Arc::clone(&data) };
        std::thread::Builder::new().name("rwx-writer".into()).spawn(move || {
            match data.open(max_bytes) {
                Ok(writer) => {
                    let _ = opened.send(Ok(()));
                    write_until_closed(writer, queue, &data, &clock);
                }
                Err(error) => drop(opened.send(Err(error))),
            }
        })?;
        is_open.await.unwrap_or(Err(StoreError::Closed)).map(|()| store)
    }

    /// Returns once the facts are on the disk, or have failed to get there.
    pub async fn commit(&self, append: Append) -> Result<(), StorageFault> {
        let (done, outcome) = oneshot::channel();
        let _ = self.jobs.send(Job::Append(append, done)).await;
        outcome.await.unwrap_or(Err(StorageFault::Other))
    }

    /// Removes a room for good.
    pub async fn erase(&self, code: Code) -> Result<(), StorageFault> {
        let (done, outcome) = oneshot::channel();
        let _ = self.jobs.send(Job::Erase(code, done)).await;
        outcome.await.unwrap_or(Err(StorageFault::Other))
    }

    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Reader) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StorageFault> {
        let permit = Arc::clone(&self.free_readers).acquire_owned().await;
        let data = Arc::clone(&self.data);
        let task = tokio::task::spawn_blocking(move || {
            // The permit lives in here, because a blocking task runs on even if its caller gives up.
            let _permit = permit;
            let reader = data.readers().pop().ok_or(StorageFault::Other)?;
            let result = read(&reader);
            data.readers().push(reader);
            result.map_err(|error| data.report(&error))
        });
        task.await.unwrap_or(Err(StorageFault::Other))
    }

    /// Every commit checks that the file is in its place. This does so while nothing is committed.
    pub fn check_file(&self) {
        let _ = self.jobs.try_send(Job::Check);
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
        let writer = Writer::create(&self.path)?;
        writer.limit_size(max_bytes)?;
        *self.readers() =
            (0..READERS).map(|_| Reader::open_known(&self.path)).collect::<Result<_, _>>()?;
        Ok(writer)
    }

    fn readers(&self) -> MutexGuard<'_, Vec<Reader>> {
        self.readers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, error: &StoreError) -> StorageFault {
        let is_damage = matches!(error, StoreError::Damaged(_) | StoreError::Lost(_));
        self.is_damaged.fetch_or(is_damage, Ordering::Relaxed);
        error.report(&self.path)
    }
}

/// Whatever arrives during one commit shares the next, so the wait for the disk is shared too.
fn write_until_closed(
    mut writer: Writer,
    mut queue: mpsc::Receiver<Job>,
    data: &DataFile,
    clock: &Clock,
) {
    let (mut jobs, mut closer, mut is_rescued) = (Vec::new(), None, false);
    let is_sound = || !data.is_damaged.load(Ordering::Relaxed);
    writer.vouch(is_sound());
    while queue.blocking_recv_many(&mut jobs, QUEUE_LENGTH) > 0 {
        let (mut appends, mut waiting) = (Vec::new(), Vec::new());
        for job in jobs.drain(..) {
            match job {
                Job::Append(append, done) => {
                    appends.push(append);
                    waiting.push(done);
                }
                // The room waits for each commit before it asks for this, so none of its own is in `appends`.
                Job::Erase(code, done) => {
                    let _ = done.send(writer.erase(code).map_err(|error| data.report(&error)));
                }
                Job::Check => writer.wipe_remnants(),
                Job::Close(done) => {
                    closer = Some(done);
                    queue.close();
                }
            }
        }
        let outcome = match appends.is_empty() {
            true => Ok(()),
            false => writer.commit(&appends).map_err(|error| data.report(&error)),
        };
        if outcome.is_err() || appends.is_empty() {
            if let (Err(mishap), false) = (writer.check(), is_rescued) {
                data.report(&mishap.into());
                rescue(&writer, mishap, &file::set_aside(&data.path, "rescued", clock.now()));
                is_rescued = true;
            }
        } else {
            writer.vouch(is_sound());
        }
        for done in waiting {
            let _ = done.send(outcome);
        }
    }
    // The writer must be the last to close, or SQLite leaves the write-ahead log behind.
    data.readers().clear();
    if let Err(error) = writer.close(is_sound()) {
        data.report(&error);
    }
    drop(closer);
}

/// Saves what has been acknowledged, and logs where. The data file's folder may have gone too.
fn rescue(writer: &Writer, mishap: Mishap, beside_data: &Path) {
    let elsewhere = std::env::temp_dir().join(beside_data.file_name().unwrap_or_default());
    let saved = writer.rescue(beside_data).map(|()| beside_data);
    match saved.or_else(|_| writer.rescue(&elsewhere).map(|()| &*elsewhere)) {
        Ok(copy) => tracing::error!(
            copy = %copy.display(),
            // Whatever had already left the write-ahead log was in the part that is gone.
            is_whole = mishap != Mishap::Overwritten,
            "data rescued: stop the server, and give this copy to rwx restore"
        ),
        Err(error) => {
            tracing::error!(%error, "data not rescued: stop the server, and use rwx restore")
        }
    }
    if let Err(error) = writer.empty_log() {
        tracing::error!(%error, "cannot empty the write-ahead log");
    }
}
