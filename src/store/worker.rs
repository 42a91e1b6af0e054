//! The data file for the server: one writing thread that commits in groups, and a few readers.
//!
//! SQLite blocks, so it never runs on an async thread. A caller sends its job down a channel together
//! with a `oneshot` sender, and awaits the outcome.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::{Semaphore, mpsc, oneshot};

use super::{Append, Reader, StorageFault, StoreError, Writer};

/// Also the most that one commit takes in. A room waits its turn when the queue is full.
const QUEUE_LENGTH: usize = 1024;
const MAX_READERS: usize = 4;

pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
    readers: Arc<Semaphore>,
    health: Arc<Health>,
}

enum Job {
    Append(Append, oneshot::Sender<Result<(), StorageFault>>),
    Close(oneshot::Sender<()>),
}

struct Health {
    path: PathBuf,
    is_damaged: AtomicBool,
}

impl Health {
    fn report(&self, error: &StoreError) -> StorageFault {
        self.is_damaged.fetch_or(matches!(error, StoreError::Damaged(_)), Ordering::Relaxed);
        error.report(&self.path)
    }
}

impl Store {
    pub async fn open(path: PathBuf, max_bytes: u64) -> Result<Self, StoreError> {
        let health = Arc::new(Health { path, is_damaged: AtomicBool::new(false) });
        let (jobs, queue) = mpsc::channel(QUEUE_LENGTH);
        let (opened, is_open) = oneshot::channel();
        let shared = Arc::clone(&health);
        std::thread::Builder::new().name("rwx-writer".into()).spawn(move || {
            let writer = Writer::create(&shared.path);
            match writer.and_then(|writer| writer.limit_size(max_bytes).map(|()| writer)) {
                Ok(writer) => {
                    let _ = opened.send(Ok(()));
                    write_until_closed(writer, queue, &shared);
                }
                Err(error) => drop(opened.send(Err(error))),
            }
        })?;
        is_open.await.unwrap_or(Err(StoreError::Closed))?;
        Ok(Self { jobs, readers: Arc::new(Semaphore::new(MAX_READERS)), health })
    }

    /// Returns once the facts are on the disk, or have failed to get there.
    pub async fn commit(&self, append: Append) -> Result<(), StorageFault> {
        let (done, outcome) = oneshot::channel();
        let _ = self.jobs.send(Job::Append(append, done)).await;
        outcome.await.unwrap_or(Err(StorageFault::Other))
    }

    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Reader) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StorageFault> {
        let permit = Arc::clone(&self.readers).acquire_owned().await;
        let health = Arc::clone(&self.health);
        let task = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            let result = Reader::open_known(&health.path).and_then(|reader| read(&reader));
            result.map_err(|error| health.report(&error))
        });
        task.await.unwrap_or(Err(StorageFault::Other))
    }

    /// Commits what is waiting, and lets go of the file.
    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        let _ = self.jobs.send(Job::Close(done)).await;
        let _ = closed.await;
    }
}

/// Whatever arrives during one commit shares the next, so the wait for the disk is shared too.
fn write_until_closed(mut writer: Writer, mut queue: mpsc::Receiver<Job>, health: &Health) {
    let mut jobs = Vec::new();
    let mut closer = None;
    let is_sound = || !health.is_damaged.load(Ordering::Relaxed);
    loop {
        writer.vouch(is_sound());
        if queue.blocking_recv_many(&mut jobs, QUEUE_LENGTH) == 0 {
            break;
        }
        let appends = jobs.iter().filter_map(|job| match job {
            Job::Append(append, _) => Some(append),
            Job::Close(_) => None,
        });
        let outcome = writer.commit(appends).map_err(|error| health.report(&error));
        for job in jobs.drain(..) {
            match job {
                Job::Append(_, done) => drop(done.send(outcome)),
                Job::Close(done) => {
                    closer = Some(done);
                    queue.close();
                }
            }
        }
    }
    if let Err(error) = writer.close(is_sound()) {
        health.report(&error);
    }
    drop(closer);
}
