//! Accepting connections, and running a session for each in a task of its own.
//!
//! Start at `accept.rs`, and go on to `connection.rs`. Nothing here knows what a command means. What
//! must hold: no client can hold up another, every limit is answered with a goodbye, and a panic ends
//! only the task that it happens in.
//!
//! A first reader can skip `socket`, `listener` and `addresses`, which deal with the corners of real
//! networks.

mod accept;
pub(crate) mod addresses;
pub(crate) mod connection;
mod idle;
pub(crate) mod listener;
mod slots;
mod socket;
pub(crate) mod tcp;

use std::{io, sync::Arc};

use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::protocol::{Input, Output};
use super::session::SessionContext;

pub(crate) use accept::{Admission, admit_player, spawn_acceptor};
pub(crate) use slots::{DescriptorBudget, Slot, Slots};

/// What every connection's task can reach.
pub(crate) struct ServerState {
    pub context: Arc<SessionContext>,
    pub players: Arc<Slots>,
    /// For connections that are being told that the server is full.
    pub turned_away: Arc<Slots>,
    /// Shutdown has two halves. This token tells every task to finish...
    pub stopping: CancellationToken,
    /// ...and this tracker says when they all have.
    pub tasks: TaskTracker,
}

/// What a connection needs from TCP or from a WebSocket.
pub(crate) trait Transport {
    /// The next thing that the client did.
    ///
    /// This must be cancel safe, because it races against events and timers: a line that has partly
    /// arrived has to be kept in the transport, and not in the future.
    async fn receive(&mut self) -> io::Result<Input>;

    /// Adds to what the next flush will write.
    fn queue(&mut self, output: Output) -> io::Result<()>;

    fn queued_bytes(&self) -> usize;

    /// Writes all that is queued. If this is cancelled, the rest stays queued.
    async fn flush(&mut self) -> io::Result<()>;

    /// Whether the client has begun a line and not ended it.
    fn is_mid_line(&self) -> bool;

    /// Flushes, and closes in such a way that the client gets it all.
    async fn close(&mut self) -> io::Result<()>;
}

#[cfg(test)]
mod tests;
