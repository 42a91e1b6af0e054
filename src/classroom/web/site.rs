//! What the handlers share.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, header};
use tokio::{net::TcpStream, sync::OnceCell};
use tokio_util::sync::CancellationToken;

use super::budget::{BUDGET_BYTES, Budget};
use super::turns::Turns;
use super::websocket::can_only_be_this_machine;
use crate::classroom::lobby::FailedAttempts;
use crate::game::server::{ServerState, Slots, addresses::Addresses};
use crate::rules::Game;

pub(crate) struct Site {
    pub(super) server: Arc<ServerState>,
    pub addresses: Arc<Addresses>,
    /// For connections that fetch pages. One that becomes a WebSocket is a player from then on.
    pub(super) slots: Arc<Slots>,
    pub(super) bodies: Arc<Budget>,
    pub(super) turns: Turns,
    /// What unpacks workbooks.
    pub(super) rwx_program: Option<PathBuf>,
    perfect_games: OnceCell<Vec<Game>>,
    /// Whether another machine has connected since the server started.
    pub(super) was_reached: AtomicBool,
}

impl Site {
    /// Whether a visitor from this machine is someone at this machine. Behind a proxy, everyone is from it.
    pub fn trusts_this_machine(&self) -> bool {
        self.addresses.public_url.is_none()
    }

    pub fn new(
        server: Arc<ServerState>,
        addresses: Arc<Addresses>,
        slots: Arc<Slots>,
        rwx_program: Option<PathBuf>,
    ) -> Self {
        Self {
            server,
            addresses,
            slots,
            rwx_program,
            bodies: Budget::new(BUDGET_BYTES),
            turns: Turns::new(),
            perfect_games: OnceCell::new(),
            was_reached: AtomicBool::new(false),
        }
    }

    /// The coach works these out when they are first asked for.
    pub(super) async fn perfect_games(&self) -> &[Game] {
        self.perfect_games.get_or_init(|| self.server.context.coach.perfect_games()).await
    }

    /// Returns whether the visitor is this machine itself.
    pub fn note_visitor(&self, stream: &TcpStream, peer: SocketAddr) -> bool {
        let is_own = || stream.local_addr().is_ok_and(|own| own.ip() == peer.ip());
        let is_this_machine = peer.ip().is_loopback() || is_own();
        self.was_reached.fetch_or(!is_this_machine, Ordering::Relaxed);
        is_this_machine
    }
}

/// The connection that a request came on.
#[derive(Clone)]
pub(super) struct Peer {
    pub address: SocketAddr,
    /// What limits count the address as.
    pub network: IpAddr,
    pub is_this_machine: bool,
    /// Closes the connection.
    pub hang_up: CancellationToken,
    pub failed_attempts: Arc<Mutex<FailedAttempts>>,
}

impl Peer {
    /// Whether the request is from someone at the server's own machine. Another site can point its name
    /// at this machine, and so send requests through the browser here. Those have that name as their `Host`.
    pub fn is_owner(&self, site: &Site, headers: &HeaderMap) -> bool {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
        self.is_this_machine
            && site.trusts_this_machine()
            && host.is_some_and(can_only_be_this_machine)
    }
}
