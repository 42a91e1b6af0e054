//! The way into a live room, for its members and for those who only watch.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::Instant;

use super::membership::Outbox;
use crate::room::{Code, ConnectionId, Request, StorageFault, View};
use crate::store;

/// However busy a room is, and however many watch, it is looked at no more often than this.
const LOOK_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) struct RoomHandle {
    pub code: Code,
    /// Bounded by its senders: a membership has at most one envelope of each kind waiting.
    envelopes: mpsc::UnboundedSender<(Envelope, Arc<RoomHandle>)>,
    /// The room's version as last committed.
    version: Arc<AtomicU64>,
    snapshot: Mutex<Option<Arc<Snapshot>>>,
}

pub(super) type Mailbox = mpsc::UnboundedReceiver<(Envelope, Arc<RoomHandle>)>;

pub(super) enum Envelope {
    Connect(ConnectionId, Outbox),
    Request(ConnectionId, Request),
    Disconnect(ConnectionId),
    View(oneshot::Sender<View>),
}

pub(crate) struct Snapshot {
    pub view: View,
    /// Filled in by the first watcher, for all the others.
    pub rendered: OnceLock<Bytes>,
    taken: Instant,
}

impl RoomHandle {
    pub(super) fn new(code: Code, version: Arc<AtomicU64>) -> (Arc<Self>, Mailbox) {
        let (envelopes, mailbox) = mpsc::unbounded_channel();
        (Arc::new(Self { code, envelopes, version, snapshot: Mutex::default() }), mailbox)
    }

    /// A envelope holds the handle until it has been dealt with, so its room is not put away before.
    pub(super) fn post(self: &Arc<Self>, envelope: Envelope) {
        let _ = self.envelopes.send((envelope, Arc::clone(self)));
    }

    /// False after a panic in the room's task. The next request then loads the room afresh.
    pub(super) fn is_working(&self) -> bool {
        !self.envelopes.is_closed()
    }

    /// The room, with everything that was acknowledged before this call.
    pub async fn look(self: &Arc<Self>) -> Result<Arc<Snapshot>, StorageFault> {
        let asked = Instant::now();
        let mut latest = self.snapshot.lock().await;
        if let Some(snapshot) = &*latest {
            let is_current = snapshot.view.version == self.version.load(Ordering::Acquire)
                && snapshot.view.deadline().is_none_or(|deadline| store::now() < deadline);
            if is_current || snapshot.taken > asked {
                return Ok(Arc::clone(snapshot));
            }
            tokio::time::sleep_until(snapshot.taken + LOOK_INTERVAL).await;
        }
        let (taken, (sender, view)) = (Instant::now(), oneshot::channel());
        self.post(Envelope::View(sender));
        let view = view.await.map_err(|_| StorageFault::Other)?;
        Ok(Arc::clone(latest.insert(Arc::new(Snapshot { view, rendered: OnceLock::new(), taken }))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::room::{Fact, Room};

    #[tokio::test(start_paused = true)]
    async fn many_watchers_share_one_snapshot_for_each_change() {
        let (code, version) = (Code::parse("HK7MP2").unwrap(), Arc::default());
        let (handle, mut mailbox) = RoomHandle::new(code, Arc::clone(&version));
        let mut room = Room::new(code);
        for _ in 0..3 {
            room.apply(&Fact::Locked(true)).unwrap();
            version.store(room.fact_count(), Ordering::Release);
            let answer_once = async {
                let Some((Envelope::View(asker), _)) = mailbox.recv().await else { panic!() };
                asker.send(room.view()).unwrap();
            };
            let watchers = futures_util::future::try_join_all((0..50).map(|_| handle.look()));
            let (seen, ()) = tokio::join!(watchers, answer_once);
            let later = handle.look().await.unwrap();
            assert!(seen.unwrap().iter().all(|snapshot| Arc::ptr_eq(snapshot, &later)));
            assert_eq!(later.view.version, room.fact_count());
        }
    }
}
