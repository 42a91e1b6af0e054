//! One connection's two ends of a room: the handle that it sends through, and its own queue.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll};

use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::handle::{Envelope, RoomHandle};
use crate::room::{ConnectionId, Message, Request};

/// Messages that may wait for a player.
const PLAYER_QUEUE: usize = 1024;
/// A host hears of every seat twice, and that can all happen in one batch.
const HOST_QUEUE: usize = 8192;

/// A connection's stay in a room, which ends on drop.
pub(crate) struct Membership {
    handle: Arc<RoomHandle>,
    connection: ConnectionId,
    inbox: mpsc::Receiver<Message>,
}

/// The room's end of a connection's queue.
pub(super) struct Outbox {
    queue: mpsc::Sender<Message>,
    hang_up: CancellationToken,
}

impl Membership {
    /// The room cancels `hang_up` if this connection's queue overflows.
    pub fn begin(handle: Arc<RoomHandle>, hang_up: CancellationToken) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let connection = ConnectionId(NEXT.fetch_add(1, Ordering::Relaxed));
        let (queue, inbox) = mpsc::channel(HOST_QUEUE);
        handle.post(Envelope::Connect(connection, Outbox { queue, hang_up }));
        Self { handle, connection, inbox }
    }

    /// Wait for the answer before sending another: that is what bounds the room's queue.
    pub fn send(&self, request: Request) {
        self.handle.post(Envelope::Request(self.connection, request));
    }

    /// Answers and events, in the order in which the room made them. `None` if the room is gone.
    pub async fn receive(&mut self) -> Option<Message> {
        self.inbox.recv().await
    }

    pub fn poll_receive(&mut self, cx: &mut Context) -> Poll<Option<Message>> {
        self.inbox.poll_recv(cx)
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.handle.post(Envelope::Disconnect(self.connection));
    }
}

impl Outbox {
    /// Never waits: a connection that cannot keep up is hung up on, and delays nobody.
    pub fn send(&self, message: Message, is_host: bool) {
        let waiting = HOST_QUEUE - self.queue.capacity();
        if waiting >= if is_host { HOST_QUEUE } else { PLAYER_QUEUE } {
            self.hang_up.cancel();
        } else {
            // The connection may have gone already.
            let _ = self.queue.try_send(message);
        }
    }
}
