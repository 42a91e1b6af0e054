//! One connection's task: requests in, replies out, and a proper goodbye.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, ready};
use std::{convert::Infallible, future::poll_fn, io, net::SocketAddr, time::Duration};

use futures_util::poll;
use tokio::task::coop;
use tokio::time::{sleep, timeout};

use super::{ServerState, idle::Idle, slots::Slot};
use crate::protocol::{Bye, Input, Output, Reply};
use crate::session::{Session, Step, Work};

/// Output is written when input runs dry, or else once this much has gathered.
const FLUSH_AT_BYTES: usize = 8 * 1024;
/// A client that takes this long to accept one write is not reading.
const MAX_WRITE_WAIT: Duration = Duration::from_secs(60);
/// The time that closing may take.
const LINGER: Duration = Duration::from_secs(1);

/// A way to talk to one client.
pub(super) trait Transport {
    fn poll_receive(&mut self, cx: &mut Context) -> Poll<io::Result<Input>>;
    /// Adds to what the next flush writes.
    fn queue(&mut self, output: Output) -> io::Result<()>;
    fn queued_bytes(&self) -> usize;
    fn poll_flush(&mut self, cx: &mut Context) -> Poll<io::Result<()>>;
    /// Whether the client has begun a line and not ended it.
    fn is_mid_line(&self) -> bool;
    /// Flushes, and closes in such a way that the client gets it all.
    async fn close(&mut self) -> io::Result<()>;
}

/// Why a conversation stopped.
enum Ending {
    Bye(Bye),
    EndOfInput,
    Broken(io::Error),
}

impl From<io::Error> for Ending {
    fn from(error: io::Error) -> Self {
        Self::Broken(error)
    }
}

pub(super) fn span(peer: SocketAddr) -> tracing::Span {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    tracing::info_span!("connection", id = NEXT_ID.fetch_add(1, Ordering::Relaxed), %peer)
}

pub(super) fn log_turned_away(bye: Bye) {
    let limit = if bye == Bye::Full { "max-connections" } else { "max-per-address" };
    tracing::warn!(reason = bye.reason(), limit, "connection refused");
}

/// Runs a session for a client, from its greeting until the transport is closed.
#[expect(clippy::manual_async_fn, reason = "an async fn would keep two copies of the transport")]
pub(super) fn serve(
    mut transport: impl Transport,
    server: Arc<ServerState>,
    slot: Slot,
) -> impl Future<Output = ()> {
    async move {
        tracing::info!("connected");
        let ending = {
            // A token of its own, so that polling it contends with nobody.
            let hang_up = server.stopping.child_token();
            let (mut session, greeting) =
                Session::begin(Arc::clone(&server.context), slot.address, hang_up.clone());
            tokio::select! {
                biased;
                () = hang_up.cancelled() => {
                    Ending::Bye(if server.stopping.is_cancelled() { Bye::Shutdown } else { Bye::Slow })
                }
                Err(ending) = converse(&mut transport, &mut session, greeting) => ending,
            }
        };
        Box::pin(finish(transport, &server, slot, ending)).await;
    }
}

async fn finish(mut transport: impl Transport, server: &ServerState, slot: Slot, ending: Ending) {
    // A client that asked to finish gets the usual time to take its replies.
    if matches!(ending, Ending::EndOfInput | Ending::Bye(Bye::Quit)) {
        let flushed = flush(&mut transport, server.context.idle_timeout);
        let _ = server.stopping.run_until_cancelled(flushed).await;
    }
    let (reason, error) = match ending {
        Ending::Bye(bye) => {
            say_goodbye(&mut transport, Some(bye)).await;
            (bye.reason(), None)
        }
        Ending::EndOfInput => {
            say_goodbye(&mut transport, None).await;
            ("EOF", None)
        }
        Ending::Broken(error) => ("ERROR", Some(tracing::field::display(error.kind()))),
    };
    drop((transport, slot));
    tracing::info!(reason, error, "disconnected");
}

/// Says goodbye and closes, in bounded time whatever the client does.
pub(super) async fn say_goodbye(transport: &mut impl Transport, bye: Option<Bye>) {
    if let Some(bye) = bye {
        let _ = transport.queue(Output::Reply(Reply::Bye(bye)));
    }
    let _ = timeout(LINGER, transport.close()).await;
}

async fn converse(
    transport: &mut impl Transport,
    session: &mut Session,
    greeting: Reply,
) -> Result<Infallible, Ending> {
    let timer = pin!(sleep(session.idle_timeout()));
    let mut idle = Idle::new(timer, session.idle_timeout());
    send(transport, greeting)?;
    loop {
        match poll_fn(|cx| answer_at_once(cx, transport, session, &mut idle)).await? {
            // Boxed, so that its large future is no part of every idle connection.
            Wait::ForAnswer(command) => {
                Box::pin(answer_slowly(transport, session, command)).await?
            }
            // Nothing is read meanwhile, which bounds what a client that never reads can cost.
            Wait::ToWrite => flush(transport, session.idle_timeout()).await?,
        }
    }
}

/// What holds up the next request.
enum Wait {
    ForAnswer(Work),
    ToWrite,
}

/// Relays events and answers requests for as long as none of that has to wait.
fn answer_at_once(
    cx: &mut Context,
    transport: &mut impl Transport,
    session: &mut Session,
    idle: &mut Idle,
) -> Poll<Result<Wait, Ending>> {
    // Before reading, since an endless line may never let input run dry.
    if idle.has_run_out(cx, session.idle_timeout()) {
        return Poll::Ready(Err(Ending::Bye(Bye::Idle { mid_line: transport.is_mid_line() })));
    }
    while transport.queued_bytes() < FLUSH_AT_BYTES {
        // Events go first: no answer may assume what the client has not been told.
        let event = pin!(session.next_event()).poll(cx);
        if let Poll::Ready(event) = event {
            send(transport, event)?;
            continue;
        }
        // A flood is always ready, and would otherwise keep its thread from everyone else. This
        // follows the events, because with no budget left their queue only looks empty.
        ready!(coop::poll_proceed(cx)).made_progress();
        match transport.poll_receive(cx)? {
            Poll::Ready(Input::Request(request)) => {
                idle.note_request();
                match session.handle(request) {
                    Step::Reply(reply) => send(transport, reply)?,
                    Step::Wait(command) => return Poll::Ready(Ok(Wait::ForAnswer(command))),
                }
            }
            Poll::Ready(Input::Negotiation(bytes)) => {
                transport.queue(Output::Negotiation(bytes))?
            }
            Poll::Ready(Input::Foreign) => return Poll::Ready(Err(Ending::Bye(Bye::Protocol))),
            Poll::Ready(Input::End) => return Poll::Ready(Err(Ending::EndOfInput)),
            // Writing only now costs one system call for a whole burst of replies.
            Poll::Pending if transport.poll_flush(cx)?.is_pending() => break,
            Poll::Pending => {
                idle.update(session.idle_timeout());
                return Poll::Pending;
            }
        }
    }
    Poll::Ready(Ok(Wait::ToWrite))
}

/// No further request is read meanwhile, which keeps replies in order.
async fn answer_slowly(
    transport: &mut impl Transport,
    session: &mut Session,
    command: Work,
) -> Result<(), Ending> {
    flush(transport, session.idle_timeout()).await?;
    session.wait_for(command).await.into_iter().try_for_each(|reply| send(transport, reply))
}

fn send(transport: &mut impl Transport, reply: Reply) -> Result<(), Ending> {
    match reply {
        Reply::Bye(bye) => Err(Ending::Bye(bye)),
        reply => Ok(transport.queue(Output::Reply(reply))?),
    }
}

async fn flush(transport: &mut impl Transport, idle_timeout: Duration) -> Result<(), Ending> {
    let mut writing = poll_fn(|cx| transport.poll_flush(cx));
    if let Poll::Ready(written) = poll!(&mut writing) {
        return Ok(written?);
    }
    // Boxed, so that only the rare connection that has to wait pays for a second timer.
    match Box::pin(timeout(idle_timeout.min(MAX_WRITE_WAIT), writing)).await {
        Ok(written) => Ok(written?),
        Err(_) => Err(Ending::Bye(Bye::Slow)),
    }
}
