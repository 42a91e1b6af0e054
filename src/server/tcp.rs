//! A TCP socket behind the framed codec.

use std::io::{self, Read, Write};
use std::time::Duration;

use bytes::BytesMut;
use futures_util::{SinkExt, StreamExt};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio_util::codec::Framed;

use super::{connection::Link, socket::Socket};
use crate::protocol::{Codec, Input, Output};

/// `Framed`'s default of 8 KiB each way would be most of what an idle player costs.
const BUFFER_BYTES: usize = 256;
/// A write buffer that grew past this is given back once it is written.
const KEEP_BUFFER_BYTES: usize = 1024;
/// Left alone, the kernel would hold megabytes for a client that never reads.
const KERNEL_SEND_BYTES: usize = 64 * 1024;

pub(super) struct TcpLink(Framed<Socket, Codec>);

impl TcpLink {
    pub fn new(stream: TcpStream) -> Self {
        if let Err(error) = tune(&stream) {
            tracing::debug!(%error, "cannot set socket options");
        }
        Self(Framed::with_capacity(Socket::new(stream), Codec::default(), BUFFER_BYTES))
    }
}

pub(super) fn tune(stream: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(stream);
    socket.set_tcp_nodelay(true)?;
    socket.set_send_buffer_size(KERNEL_SEND_BYTES)?;
    // Finds a peer that vanished without a word, in a few minutes.
    let probes = TcpKeepalive::new()
        .with_time(Duration::from_secs(60))
        .with_interval(Duration::from_secs(10));
    socket.set_tcp_keepalive(&probes)
}

impl Link for TcpLink {
    async fn receive(&mut self) -> io::Result<Input> {
        self.0.next().await.unwrap_or(Ok(Input::End))
    }

    fn queue(&mut self, output: Output) -> io::Result<()> {
        self.0.start_send_unpin(output)
    }

    fn queued_bytes(&self) -> usize {
        self.0.write_buffer().len()
    }

    async fn flush(&mut self) -> io::Result<()> {
        let has_grown = self.queued_bytes() > KEEP_BUFFER_BYTES;
        self.0.flush().await?;
        if has_grown {
            *self.0.write_buffer_mut() = BytesMut::new();
        }
        Ok(())
    }

    fn is_mid_line(&self) -> bool {
        self.0.codec().is_mid_line()
    }

    async fn close(&mut self) -> io::Result<()> {
        // Room for the goodbye, so that a frozen client still finds it when it thaws.
        let _ = SockRef::from(&self.0.get_ref().stream).set_send_buffer_size(4 * KERNEL_SEND_BYTES);
        self.0.close().await?;
        // Closing with unread input resets the connection, which can destroy the last lines.
        tokio::io::copy(self.0.get_mut(), &mut tokio::io::sink()).await.map(drop)
    }
}

/// Says goodbye without waiting for anything, when no descriptor can be spared to do it properly.
pub(super) fn dismiss(stream: TcpStream, goodbye: &str) {
    if let Ok(mut stream) = stream.into_std() {
        let _ = stream.write_all(goodbye.as_bytes());
        let _ = stream.read(&mut [0; 4096]);
    }
}
