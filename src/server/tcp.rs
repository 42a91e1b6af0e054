//! A TCP socket behind the framed codec.

use std::io::{self, Read, Write};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::BytesMut;
use futures_util::{SinkExt, StreamExt};
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio_util::codec::Framed;

use super::connection::Link;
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
        Self(Framed::with_capacity(Socket(stream), Codec::default(), BUFFER_BYTES))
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
        let _ = SockRef::from(&self.0.get_ref().0).set_send_buffer_size(4 * KERNEL_SEND_BYTES);
        self.0.close().await?;
        // Closing with unread input resets the connection, which can destroy the last lines.
        Box::pin(tokio::io::copy(self.0.get_mut(), &mut tokio::io::sink())).await.map(drop)
    }
}

/// Says goodbye without waiting for anything, when no descriptor can be spared to do it properly.
pub(super) fn dismiss(stream: TcpStream, goodbye: &str) {
    if let Ok(mut stream) = stream.into_std() {
        let _ = stream.write_all(goodbye.as_bytes());
        let _ = stream.read(&mut [0; 4096]);
    }
}

/// A `TcpStream` that reads until the kernel says there is no more.
///
/// Tokio takes a short read to mean that. But a read also stops short at Telnet's urgent mark, and
/// what follows the mark would then wait for the next packet.
struct Socket(TcpStream);

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        loop {
            ready!(self.0.poll_read_ready(cx))?;
            match self.0.try_read_buf(buf) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                result => return Poll::Ready(result.map(drop)),
            }
        }
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(cx, buf)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(cx)
    }
}
