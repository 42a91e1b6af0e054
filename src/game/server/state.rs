//! What every connection's task can reach.

use std::sync::Arc;

use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::Slots;
use crate::game::session::SessionContext;

pub(crate) struct ServerState {
    pub context: Arc<SessionContext>,
    pub players: Arc<Slots>,
    /// For connections that are being told that the server is full.
    pub turned_away: Arc<Slots>,
    /// Shutdown has two halves. This token tells every task to finish...
    pub stopping: CancellationToken,
    /// ...and this tracker says when they all have.
    pub tasks: TaskTracker,
}
