//! A TCP socket behind the framed codec.

use std::io::{self, Read, Write};
use std::time::Duration;

use bytes::BytesMut;
use futures_util::{SinkExt, StreamExt};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio_util::codec::Framed;

use super::{Transport, socket::Socket};
use crate::game::protocol::{Codec, Input, Output};

/// `Framed`'s default of 8 KiB each way would be most of the memory that an idle player takes. So the read
/// buffer begins at this size, and the write buffer grows only as far as the replies need.
const READ_BUFFER_BYTES: usize = 256;
/// A write buffer that has grown past this size, as for `HELP`, is freed once it has been written.
const KEEP_BUFFER_BYTES: usize = 1024;
/// The size of the kernel's send buffer. By default it can grow to megabytes for a client that never reads.
const KERNEL_SEND_BYTES: usize = 64 * 1024;

pub(super) struct TcpTransport {
    framed: Framed<Socket, Codec>,
    /// True if the write buffer has held more than `KEEP_BUFFER_BYTES` since it was last empty.
    has_grown: bool,
}

impl TcpTransport {
    pub fn new(stream: TcpStream) -> Self {
        if let Err(error) = tune(&stream) {
            tracing::debug!(%error, "cannot set socket options");
        }
        let mut framed = Framed::with_capacity(Socket::new(stream), Codec::default(), 0);
        framed.read_buffer_mut().reserve(READ_BUFFER_BYTES);
        Self { framed, has_grown: false }
    }
}

pub(crate) fn tune(stream: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(stream);
    // Without this, a small reply can wait 40 ms for the one before it to be acknowledged.
    socket.set_tcp_nodelay(true)?;
    socket.set_send_buffer_size(KERNEL_SEND_BYTES)?;
    // With TCP keepalive, the kernel notices within a few minutes that a client has vanished, as when a
    // laptop is shut.
    let probes = TcpKeepalive::new()
        .with_time(Duration::from_secs(60))
        .with_interval(Duration::from_secs(10));
    socket.set_tcp_keepalive(&probes)
}

impl Transport for TcpTransport {
    /// `Framed` keeps unread bytes in its own buffer, which makes this cancel safe.
    async fn receive(&mut self) -> io::Result<Input> {
        self.framed.next().await.unwrap_or(Ok(Input::End))
    }

    fn queue(&mut self, output: Output) -> io::Result<()> {
        self.framed.start_send_unpin(output)
    }

    fn queued_bytes(&self) -> usize {
        self.framed.write_buffer().len()
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.has_grown |= self.queued_bytes() > KEEP_BUFFER_BYTES;
        self.framed.flush().await?;
        if std::mem::take(&mut self.has_grown) {
            *self.framed.write_buffer_mut() = BytesMut::new();
        }
        Ok(())
    }

    fn is_mid_line(&self) -> bool {
        self.framed.codec().is_mid_line()
    }

    async fn close(&mut self) -> io::Result<()> {
        // If the client has stopped reading, the send buffer is full. Making it larger lets the `BYE` line
        // in, for the client to find when it reads again.
        let _ = SockRef::from(&self.framed.get_ref().stream)
            .set_send_buffer_size(4 * KERNEL_SEND_BYTES);
        self.framed.close().await?;
        // Reads and drops whatever the client still sends. Closing a socket with unread input resets the
        // connection, and the client can then lose our last lines.
        tokio::io::copy(self.framed.get_mut(), &mut tokio::io::sink()).await.map(drop)
    }
}

/// Writes a goodbye and closes without waiting for anything. This is for when the server cannot spare a file
/// descriptor even for a second.
pub(crate) fn dismiss(stream: TcpStream, goodbye: &str) {
    if let Ok(mut stream) = stream.into_std() {
        let _ = stream.write_all(goodbye.as_bytes());
        let _ = stream.read(&mut [0; 4096]);
    }
}
