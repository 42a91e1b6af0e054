//! One connection's stay in a room.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::RoomHandle;
use super::mailbox::{Envelope, Outbox};
use crate::classroom::room::{Code, ConnectionId, Departure, Message, Request};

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
