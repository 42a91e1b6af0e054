//! The accept loop, and the decision whether there is space for one more player.

use std::sync::atomic::{AtomicU64, Ordering};
use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use tokio::net::{TcpListener, TcpStream};
use tracing::{Instrument, Span};

use super::slots::Slot;
use super::tcp::{self, TcpTransport};
use super::{ServerState, connection};
use crate::game::protocol::Bye;

const ACCEPT_RETRY: Duration = Duration::from_millis(50);

/// Hands each new connection to `admit`, until the server stops.
pub(crate) fn spawn_acceptor(
    server: &Arc<ServerState>,
    listener: TcpListener,
    admit: impl Fn(&Arc<ServerState>, TcpStream, SocketAddr) + Send + 'static,
) {
    let tasks = &server.tasks;
    let server = Arc::clone(server);
    tasks.spawn(server.stopping.clone().run_until_cancelled_owned(async move {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => admit(&server, stream, peer),
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                // When the process has run out of file descriptors, `accept` fails at once. Without a pause,
                // this loop would then use a whole core.
                Err(error) => {
                    tracing::warn!(%error, "cannot accept");
                    tokio::time::sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }));
}

/// Gives a TCP connection its own task. The task owns the slot, so even a panic gives it back.
pub(crate) fn admit_player(server: &Arc<ServerState>, stream: TcpStream, peer: SocketAddr) {
    let is_own_machine = server.context.classroom.note_player(&stream, peer);
    match Admission::of(server, peer) {
        Admission::Play(slot, span) => {
            let task = connection::serve(
                TcpTransport::new(stream),
                Arc::clone(server),
                slot,
                is_own_machine,
            );
            server.tasks.spawn(task.instrument(span));
        }
        Admission::TurnAway(slot, bye) => {
            server.tasks.spawn(connection::turn_away(TcpTransport::new(stream), slot, bye));
        }
        Admission::Dismiss(bye) => tcp::dismiss(stream, &format!("{}\r\n", bye.line())),
    }
}

/// What becomes of a new connection, over TCP or a WebSocket.
pub(crate) enum Admission {
    /// The server has space for the player. The span puts the connection's id and address on each of its log
    /// lines.
    Play(Slot, Span),
    /// The server is full. It keeps the connection for up to a second, to be sure that `BYE FULL` arrives.
    TurnAway(Slot, Bye),
    /// The server is full, and is turning away as many as it can already. It writes the goodbye and closes
    /// at once.
    Dismiss(Bye),
}

impl Admission {
    pub fn of(server: &ServerState, peer: SocketAddr) -> Self {
        let span = Self::span(peer);
        let bye = match server.players.take(peer.ip()) {
            Ok(slot) => return Self::Play(slot, span),
            Err(bye) => bye,
        };
        let limit = if bye == Bye::Full { "max-connections" } else { "max-per-address" };
        span.in_scope(|| tracing::warn!(reason = bye.reason(), limit, "connection refused"));
        match server.turned_away.take(peer.ip()) {
            Ok(slot) => Self::TurnAway(slot, bye),
            Err(_) => Self::Dismiss(bye),
        }
    }

    pub fn span(peer: SocketAddr) -> Span {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        tracing::info_span!("connection", id = NEXT_ID.fetch_add(1, Ordering::Relaxed), %peer)
    }
}
