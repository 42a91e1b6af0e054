//! What one room may hold. Tests shrink these limits in order to cross them.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub seats: usize,
    /// Counts kicked seats too. Beyond it, one of those is forgotten for each new seat.
    pub seats_with_kicked: usize,
    pub host_connections: usize,
    pub rounds: usize,
    /// Assignments that are open at once, or waiting to open.
    pub assignments: usize,
    /// How often one seat may go to another round.
    pub choices: usize,
    pub edits: usize,
    /// In the room's own list, and in all the lists that it has ever had.
    pub words: usize,
    pub words_ever: usize,
    /// How often assignments may be reopened or postponed, in all.
    pub reopenings: usize,
    /// Deadlines of single seats, passed or not.
    pub extensions: usize,
    /// The room's share of the data file.
    pub bytes: u64,
    /// The most moves of one seat in one round.
    pub moves: usize,
    /// A seat gets more moves than this in a round only while half of `bytes` is free. So bots
    /// cannot use up the space that their classmates need.
    pub reserved_moves: usize,
}

impl Limits {
    pub const STANDARD: Self = Self {
        seats: 2000,
        seats_with_kicked: 4000,
        host_connections: 16,
        rounds: 1000,
        assignments: 50,
        choices: 10_000,
        edits: 100_000,
        words: 5000,
        words_ever: 200_000,
        reopenings: 1000,
        extensions: 20_000,
        bytes: 512 << 20,
        moves: 100_000,
        reserved_moves: 2000,
    };
    pub const GROUP_SEATS: usize = 30;
    pub const TITLE_CHARS: usize = 60;
    pub const GAMES: usize = 1000;
    pub const TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

    /// Seats that are not from a class list stop at this much of the room's share.
    pub fn bytes_for_guests(&self) -> u64 {
        self.bytes - self.bytes / 8
    }

    /// A room may fill a tenth of a data file of this size.
    pub fn in_file_of(max_bytes: u64) -> Self {
        Self { bytes: (max_bytes / 10).clamp(64 << 10, Self::STANDARD.bytes), ..Self::STANDARD }
    }
}
