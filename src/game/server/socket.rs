//! A `TcpStream` that does not stall at Telnet's urgent mark.
//!
//! A first reader can skip this file: everywhere else, a `Socket` acts just as a `TcpStream` does.
//!
//! After Ctrl-C, some telnet clients send a byte of TCP urgent data, and the kernel ends a read at that byte
//! even if more has arrived. Tokio takes a short read to mean that the socket is empty, which saves a system
//! call for each request. So the player's next line would go unread until another packet came. To prevent
//! that, this reads once more when a connection has been quiet for a moment.

use std::io::{self, Read};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep_until};

const SECOND_LOOK_AFTER: Duration = Duration::from_millis(200);

pub(super) struct Socket {
    pub stream: TcpStream,
    /// The timer for that extra read. Each read sets it, and it is cleared when the extra read finds
    /// nothing.
    second_look: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, second_look: None }
    }

    fn poll_second_look(&mut self, cx: &mut Context, buf: &mut ReadBuf) -> Poll<io::Result<()>> {
        let Some(timer) = &mut self.second_look else { return Poll::Pending };
        ready!(timer.as_mut().poll(cx));
        match (&*SockRef::from(&self.stream)).read(buf.initialize_unfilled()) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                self.second_look = None;
                Poll::Pending
            }
            // The timer stays expired, so these reads go on until the socket is empty.
            result => Poll::Ready(result.map(|count| buf.advance(count))),
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(cx, buf);
        if read.is_pending() {
            return self.poll_second_look(cx, buf);
        }
        let due = Instant::now() + SECOND_LOOK_AFTER;
        match &mut self.second_look {
            Some(timer) => timer.as_mut().reset(due),
            unset => *unset = Some(Box::pin(sleep_until(due))),
        }
        read
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, buf)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
