//! What a connection needs from TCP or from a WebSocket.

use std::io;

use crate::game::protocol::{Input, Output};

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
