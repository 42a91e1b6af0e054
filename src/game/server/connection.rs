//! One connection's task: read a request, answer it, write the reply, and in the end say goodbye.

use std::{convert::Infallible, io, pin::pin, sync::Arc, task::Poll, time::Duration};

use futures_util::poll;
use tokio::task::coop::cooperative;
use tokio::time::{sleep, timeout};

use super::idle::IdleTimer;
use super::slots::Slot;
use super::{ServerState, Transport};
use crate::game::protocol::{Bye, Input, Output, Reply};
use crate::game::rooms::Visitor;
use crate::game::session::{Session, Step, Work};
use crate::game::style::Dialogue;

/// When a client sends many requests at once, the server stops reading them and writes, as soon as this many
/// bytes of replies are queued.
const FLUSH_AT_BYTES: usize = 8 * 1024;
/// A client that takes this long to accept one write is not reading.
const MAX_WRITE_WAIT: Duration = Duration::from_secs(60);
/// The longest that the server waits for its last line to be sent and for the client to close.
const LINGER: Duration = Duration::from_secs(1);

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

/// Runs a session for one client, from its greeting until the transport is closed. `is_own_machine` is true
/// if the client is at the server's computer, from where it may open a class without a password.
///
/// A task takes as much memory as its largest state, even while it is idle. So the rare and large
/// futures in this file are boxed, and only a connection that needs one pays for it.
#[expect(clippy::manual_async_fn, reason = "an async fn would keep two copies of the transport")]
pub(crate) fn serve(
    mut transport: impl Transport,
    server: Arc<ServerState>,
    slot: Slot,
    is_own_machine: bool,
) -> impl Future<Output = ()> {
    async move {
        tracing::info!("connected");
        let ending = {
            // This is cancelled when the server stops, or by a room whose events pile up unread.
            let hang_up = server.stopping.child_token();
            let visitor = Visitor::new(&slot, is_own_machine, hang_up.clone());
            let (session, greeting) = Session::begin(Arc::clone(&server.context), visitor);
            let mut dialogue = Dialogue::new(session);
            let _ = transport.queue(Output::Reply(greeting));
            // If `hang_up` wins, `converse` is dropped at whichever `await` it has reached. Nothing is lost
            // by that: queued replies stay in the transport, and a room stores a move in a task of its own.
            tokio::select! {
                biased;
                () = hang_up.cancelled() => {
                    Ending::Bye(if server.stopping.is_cancelled() { Bye::Shutdown } else { Bye::Slow })
                }
                Err(ending) = converse(&mut transport, &mut dialogue) => ending,
            }
        };
        Box::pin(finish(transport, &server, slot, ending)).await;
    }
}

/// The loop at the heart of the server. It never returns `Ok`, hence `Infallible`. Even `QUIT` comes back as
/// an `Ending`, so `?` leaves the loop for every reason.
async fn converse(
    transport: &mut impl Transport,
    dialogue: &mut Dialogue,
) -> Result<Infallible, Ending> {
    let timer = pin!(sleep(Duration::ZERO));
    let mut idle = IdleTimer::new(timer, dialogue.idle_timeout());
    loop {
        // Backpressure: no further request is read until every queued reply has been written.
        flush(transport, dialogue.idle_timeout()).await?;
        // `biased` tries the branches in order. The ones that lose are dropped, so each must be cancel safe.
        let first = tokio::select! {
            biased;
            // The timer comes first. Otherwise a client that sends bytes without end, and never a line end,
            // would keep the input branch ready, and the timer would never be looked at.
            () = idle.expired() => {
                return Err(Ending::Bye(Bye::Idle { mid_line: transport.is_mid_line() }));
            }
            // Events come before requests. So if a round has just ended, the client reads `EVENT END` before
            // the reply that refuses its late guess.
            event = dialogue.next_event() => {
                send(transport, event)?;
                idle.set_timeout(dialogue.idle_timeout());
                continue;
            }
            // A client that floods the server always has input ready, so this loop would never yield.
            // `cooperative` makes it give other tasks their turn.
            input = cooperative(transport.receive()) => answer(input?, transport, dialogue)?,
        };
        if answer_burst(first, transport, dialogue).await? {
            // For speed, the timer is moved once for a whole burst, and not for each request.
            idle.restart(dialogue.idle_timeout());
        }
    }
}

/// What has become of one input.
enum Answer {
    /// The reply is in the transport's queue.
    Queued,
    /// The reply needs the coach or a room first.
    Needs(Work),
    /// The input was Telnet's own talk, which does not keep a connection from being idle.
    NoRequest,
}

fn answer(
    input: Input,
    transport: &mut impl Transport,
    dialogue: &mut Dialogue,
) -> Result<Answer, Ending> {
    match input {
        Input::Request(request) => match dialogue.handle(request) {
            Step::Reply(reply) => send(transport, reply).map(|()| Answer::Queued),
            Step::Wait(work) => Ok(Answer::Needs(work)),
        },
        Input::Negotiation(bytes) => {
            transport.queue(Output::Negotiation(bytes))?;
            Ok(Answer::NoRequest)
        }
        Input::Foreign => Err(Ending::Bye(Bye::Protocol)),
        Input::End => Err(Ending::EndOfInput),
    }
}

/// Goes on to answer whatever has arrived together with the first input, so that all those replies share
/// one write. Returns whether any of the input was a request.
async fn answer_burst(
    mut latest: Answer,
    transport: &mut impl Transport,
    dialogue: &mut Dialogue,
) -> Result<bool, Ending> {
    let mut had_request = false;
    loop {
        match latest {
            Answer::Queued => had_request = true,
            Answer::Needs(work) => {
                Box::pin(wait_for(work, transport, dialogue)).await?;
                return Ok(true);
            }
            Answer::NoRequest => {}
        }
        if transport.queued_bytes() >= FLUSH_AT_BYTES {
            return Ok(had_request);
        }
        // `poll!` takes what is there already, and never waits.
        let Poll::Ready(input) = poll!(pin!(transport.receive())) else { return Ok(had_request) };
        latest = answer(input?, transport, dialogue)?;
    }
}

/// No further request is read while this waits, and that is what keeps replies in order.
async fn wait_for(
    work: Work,
    transport: &mut impl Transport,
    dialogue: &mut Dialogue,
) -> Result<(), Ending> {
    flush(transport, dialogue.idle_timeout()).await?;
    dialogue.wait_for(work).await.into_iter().try_for_each(|reply| send(transport, reply))
}

fn send(transport: &mut impl Transport, reply: Reply) -> Result<(), Ending> {
    match reply {
        Reply::Bye(bye) => Err(Ending::Bye(bye)),
        reply => Ok(transport.queue(Output::Reply(reply))?),
    }
}

/// Writes the queued replies. No request is read meanwhile, so a client that never reads can fill one write
/// buffer and no more.
async fn flush(transport: &mut impl Transport, idle_timeout: Duration) -> Result<(), Ending> {
    // Nearly every write finishes at once, and needs no timer.
    if let Poll::Ready(written) = poll!(pin!(transport.flush())) {
        return Ok(written?);
    }
    let written = Box::pin(timeout(idle_timeout.min(MAX_WRITE_WAIT), transport.flush())).await;
    Ok(written.map_err(|_| Ending::Bye(Bye::Slow))??)
}

async fn finish(mut transport: impl Transport, server: &ServerState, slot: Slot, ending: Ending) {
    // A client that has sent `QUIT` or closed its side may still have many replies to read. It gets the
    // usual time for a write, and not only `LINGER`.
    if matches!(ending, Ending::EndOfInput | Ending::Bye(Bye::Quit)) {
        let flushed = flush(&mut transport, server.context.config.idle_timeout);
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
    // The slot is given back before this is logged. So a test that has read the log line can connect again
    // at once.
    drop((transport, slot));
    tracing::info!(reason, error, "disconnected");
}

/// Tells a client that the server is full. The slot is held until that is done.
pub(crate) async fn turn_away(mut transport: impl Transport, _slot: Slot, bye: Bye) {
    say_goodbye(&mut transport, Some(bye)).await;
}

/// Sends the `BYE` line, if there is one, and closes. This takes `LINGER` at most, whatever the client does.
async fn say_goodbye(transport: &mut impl Transport, bye: Option<Bye>) {
    if let Some(bye) = bye {
        let _ = transport.queue(Output::Reply(Reply::Bye(bye)));
    }
    let _ = timeout(LINGER, transport.close()).await;
}
