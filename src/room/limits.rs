//! What one room may hold. Tests shrink these limits in order to cross them.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub seats: usize,
    /// Counts kicked seats too.
    pub seats_ever: usize,
    pub host_connections: usize,
    pub rounds: usize,
    pub edits: usize,
    pub moves_per_seat: usize,
    /// What seats may draw on together, once their reserved moves are used.
    pub pooled_moves: usize,
}

impl Limits {
    pub const STANDARD: Self = Self {
        seats: 2000,
        seats_ever: 4000,
        host_connections: 16,
        rounds: 1000,
        edits: 100_000,
        moves_per_seat: 100_000,
        pooled_moves: 4_000_000,
    };
    pub const GAMES: usize = 1000;
    pub const TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);
}
