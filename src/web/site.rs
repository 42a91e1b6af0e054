//! What the handlers share.

use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tokio::{net::TcpStream, sync::OnceCell};
use tokio_util::sync::CancellationToken;

use super::budget::{BUDGET_BYTES, Budget};
use super::turns::Turns;
use crate::lobby::FailedAttempts;
use crate::rules::Game;
use crate::server::{ServerState, Slots, addresses::Addresses};

pub(crate) struct Site {
    pub(super) server: Arc<ServerState>,
    pub addresses: Arc<Addresses>,
    /// For connections that fetch pages. One that becomes a WebSocket is a player from then on.
    pub(super) slots: Arc<Slots>,
    pub(super) bodies: Arc<Budget>,
    pub(super) turns: Turns,
    perfect_games: OnceCell<Vec<Game>>,
    /// Whether another machine has connected since the server started.
    pub(super) was_reached: AtomicBool,
}

impl Site {
    pub fn new(server: Arc<ServerState>, addresses: Arc<Addresses>, slots: Arc<Slots>) -> Self {
        Self {
            server,
            addresses,
            slots,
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
