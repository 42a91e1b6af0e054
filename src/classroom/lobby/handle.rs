//! How the rest of the server reaches a room's task.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::Instant;

use super::mailbox::Envelope;
use crate::classroom::clock::Millis;
use crate::classroom::room::{Board, Code, Presence, Room, ShownGame};
use crate::classroom::store::StorageFault;
use crate::game::coach::{Coach, Review};
use crate::rules::WordList;

/// However busy a room is, and however many watch it, it makes a board no more often than this.
const BOARD_INTERVAL: Duration = Duration::from_millis(200);

/// The room's task ends once its handle has been dropped and its mailbox is empty.
pub(crate) struct RoomHandle {
    pub code: Code,
    mailbox: mpsc::UnboundedSender<Envelope>,
    /// The version of what the room has acknowledged. Its task keeps this up to date.
    version: Arc<AtomicU64>,
    coach: Coach,
    /// The server's own list, which has the meanings for rounds that draw from it.
    words: WordList,
    /// An async mutex, because the first watcher holds it while the room makes a board. The others
    /// queue behind it, and then share that board.
    snapshot: Mutex<Option<Arc<Snapshot>>>,
}

pub(crate) struct Snapshot {
    pub board: Board,
    /// The board as JSON. The first watcher fills this in for all the others.
    pub rendered: OnceLock<Bytes>,
    /// The review of the game that the board shows. The next snapshot takes it over, if it shows that game too.
    review: Option<Arc<Review>>,
    taken: Instant,
}

impl RoomHandle {
    pub(super) fn new(
        code: Code,
        mailbox: mpsc::UnboundedSender<Envelope>,
        version: Arc<AtomicU64>,
        coach: Coach,
        words: WordList,
    ) -> Self {
        Self { code, mailbox, version, coach, words, snapshot: Mutex::default() }
    }

    /// If the task has failed, the envelope is dropped, and its sender sees a closed channel.
    pub(super) fn post(&self, envelope: Envelope) {
        let _ = self.mailbox.send(envelope);
    }

    /// False once the room has been deleted, or its task has panicked.
    pub(super) fn is_running(&self) -> bool {
        !self.mailbox.is_closed()
    }

    /// The room's board, with everything that was acknowledged before this call.
    pub async fn snapshot(&self, now: Millis) -> Result<Arc<Snapshot>, StorageFault> {
        let asked = Instant::now();
        let mut latest = self.snapshot.lock().await;
        if let Some(snapshot) = &*latest {
            let deadline = snapshot.board.round.as_ref().and_then(|race| race.ends_at);
            let is_current = snapshot.board.version == self.version.load(Ordering::Acquire)
                && deadline.is_none_or(|deadline| now < deadline);
            if is_current || snapshot.taken > asked {
                return Ok(Arc::clone(snapshot));
            }
            tokio::time::sleep_until(snapshot.taken + BOARD_INTERVAL).await;
        }
        let taken = Instant::now();
        let words = self.words.clone();
        let mut board =
            self.look(move |room, presence| room.board(presence, Some(words.meanings()))).await?;
        let earlier = latest.as_ref().and_then(|snapshot| snapshot.review.clone());
        let review = match &mut board.shown {
            Some(shown) => Some(self.add_review(shown, earlier).await),
            None => None,
        };
        Ok(Arc::clone(latest.insert(Arc::new(Snapshot {
            board,
            rendered: OnceLock::new(),
            review,
            taken,
        }))))
    }

    async fn add_review(&self, shown: &mut ShownGame, earlier: Option<Arc<Review>>) -> Arc<Review> {
        let review = match earlier.filter(|review| review.game == shown.game) {
            Some(review) => review,
            None => Arc::new(self.coach.review(shown.game.clone()).await),
        };
        shown.add_review(&review);
        review
    }

    /// The whole room, for work that would hold up its task. A copy shares the rounds, so it is cheap.
    pub async fn copy(&self) -> Result<Room, StorageFault> {
        self.look(|room, _| room.clone()).await
    }

    async fn look<T: Send + 'static>(
        &self,
        take: impl FnOnce(&Room, &Presence) -> T + Send + 'static,
    ) -> Result<T, StorageFault> {
        let (sender, taken) = oneshot::channel();
        self.post(Envelope::Look(Box::new(move |room, presence| {
            drop(sender.send(take(room, presence)))
        })));
        taken.await.map_err(|_| StorageFault::Other)
    }
}
