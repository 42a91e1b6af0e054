//! What the handlers share.

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, header};
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use super::budget::{BUDGET_BYTES, Budget};
use super::host::Turns;
use super::websocket::can_only_be_this_machine;
use crate::classroom::lobby::FailedAttempts;
use crate::classroom::seam::Classroom;
use crate::game::server::{ServerState, Slots};
use crate::rules::Game;

pub(crate) struct Site {
    pub(super) server: Arc<ServerState>,
    /// For connections that fetch pages. One that becomes a WebSocket is a player from then on.
    pub(super) slots: Arc<Slots>,
    pub(super) bodies: Arc<Budget>,
    pub(super) turns: Turns,
    perfect_games: OnceCell<Vec<Game>>,
}

impl Site {
    pub fn new(server: Arc<ServerState>, slots: Arc<Slots>) -> Self {
        Self {
            server,
            slots,
            bodies: Budget::new(BUDGET_BYTES),
            turns: Turns::new(),
            perfect_games: OnceCell::new(),
        }
    }

    /// The coach works these out when they are first asked for.
    pub(super) async fn perfect_games(&self) -> &[Game] {
        self.perfect_games.get_or_init(|| self.server.context.coach.perfect_games()).await
    }

    pub(super) fn classroom(&self) -> &Classroom {
        &self.server.context.classroom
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
            && !site.classroom().addresses.has_proxy()
            && host.is_some_and(can_only_be_this_machine)
    }
}
