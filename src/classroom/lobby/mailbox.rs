//! The channels between a room's task and its connections, and what travels on them.
//!
//! All connections share one mailbox into the room. Its channel is unbounded, so that posting never
//! waits and can be done in `Drop`. It is still bounded in practice: a connection waits for each
//! response before it posts its next request.
//!
//! Each connection has a queue of its own out of the room. Responses and events share that queue,
//! so they arrive in the order in which the room made them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::RoomHandle;
use crate::classroom::room::{Code, ConnectionId, Departure, Message, Presence, Request, Room};
use crate::game::protocol::Refusal;

/// Messages that may wait for a player.
const PLAYER_QUEUE: usize = 1024;
/// A host hears when each seat joins and when it finishes, and all of that can be in one batch.
const HOST_QUEUE: usize = 8192;

/// Something for a room's task.
pub(super) enum Envelope {
    Connect(ConnectionId, Outbox),
    Request(ConnectionId, Request),
    /// Asks for `EVENT CHANGED`. It has no response, and a connection posts it once at most.
    Watch(ConnectionId),
    Disconnect(ConnectionId, Departure),
    Look(Look),
}

/// The room's task calls this between batches, so it sees only what has been acknowledged.
pub(super) type Look = Box<dyn FnOnce(&Room, &Presence) + Send>;

impl Envelope {
    /// Answers for a room that is gone or cannot be loaded. A new connection always has one request to make,
    /// so it gets the refusal at once.
    pub fn refuse(self, error: Refusal) {
        if let Self::Connect(_, outbox) = self {
            outbox.send(Message::Response(Err(error)), false);
        }
    }
}

/// The room's end of a connection's queue.
pub(super) struct Outbox {
    queue: mpsc::Sender<Message>,
    hang_up: CancellationToken,
}

impl Outbox {
    /// Also returns the connection's end. `hang_up` is cancelled if the queue overflows.
    pub fn new(hang_up: CancellationToken) -> (Self, mpsc::Receiver<Message>) {
        let (queue, inbox) = mpsc::channel(HOST_QUEUE);
        (Self { queue, hang_up }, inbox)
    }

    /// Never waits. Backpressure from one slow client would hold up the whole class, so the room
    /// hangs up on that client instead. It can come back with `RESUME`.
    pub fn send(&self, message: Message, is_host: bool) {
        let waiting = HOST_QUEUE - self.queue.capacity();
        if waiting >= if is_host { HOST_QUEUE } else { PLAYER_QUEUE } {
            self.hang_up.cancel();
        } else {
            // This fails only if the connection has gone already.
            let _ = self.queue.try_send(message);
        }
    }
}

/// One connection's stay in a room.
/// Dropping this leaves the room, so a connection is never left behind, however its task ends.
pub(crate) struct Membership {
    room: Arc<RoomHandle>,
    id: ConnectionId,
    inbox: mpsc::Receiver<Message>,
    departure: Departure,
}

impl Membership {
    /// The room cancels `hang_up` if the connection falls too far behind in reading.
    pub fn new(room: Arc<RoomHandle>, hang_up: CancellationToken) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = ConnectionId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let (outbox, inbox) = Outbox::new(hang_up);
        room.post(Envelope::Connect(id, outbox));
        Self { room, id, inbox, departure: Departure::Lost }
    }

    pub fn code(&self) -> Code {
        self.room.code
    }

    /// Wait for the response before sending another request. That is what bounds the room's mailbox.
    pub fn send(&self, request: Request) {
        self.room.post(Envelope::Request(self.id, request));
    }

    /// Says that when this is dropped, it is because the client chose to go.
    pub fn say_goodbye(&mut self) {
        self.departure = Departure::OnPurpose;
    }

    pub fn watch(&self) {
        self.room.post(Envelope::Watch(self.id));
    }

    /// The next response or event, or `None` if the room's task has failed. Cancel safe.
    pub async fn receive(&mut self) -> Option<Message> {
        self.inbox.recv().await
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.room.post(Envelope::Disconnect(self.id, self.departure));
    }
}
