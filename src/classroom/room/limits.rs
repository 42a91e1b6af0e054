//! What one room may hold. Tests shrink these limits in order to cross them.

use std::time::Duration;

use super::Usage;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// No guest can join a room that has this many seats, and a class list can have this many students.
    pub seats: usize,
    /// The most seats, counting kicked ones. At this limit, a kicked seat is deleted to make way for each
    /// new one.
    pub seats_with_kicked: usize,
    pub host_connections: usize,
    pub rounds: usize,
    /// Assignments that are open at once, or waiting to open.
    pub assignments: usize,
    /// How often one seat may switch rounds with `OPEN`, and how often it may switch teams.
    pub choices: Allowance,
    /// How many changes the host may make in all, such as renames, locks and new deadlines.
    pub edits: usize,
    /// The most words in the room's list at one time. `words_ever` counts those of its earlier lists too.
    pub words: usize,
    pub words_ever: usize,
    /// How often assignments may be reopened or postponed, in all.
    pub reopenings: usize,
    /// How many deadlines of single seats there may be in all rounds together, even ones that have passed.
    pub extensions: usize,
    /// The room's share of the data file and of memory.
    pub share: Usage,
    /// The most moves of one seat in one round.
    pub moves: Allowance,
}

/// How often one seat may do something that takes space. The number is smaller once the room's share is
/// running low, so that a program in a loop cannot use up the space that its classmates need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub usual: usize,
    pub when_low: usize,
}

impl Limits {
    pub const STANDARD: Self = Self {
        seats: 2000,
        seats_with_kicked: 4000,
        host_connections: 16,
        rounds: 1000,
        assignments: 50,
        choices: Allowance { usual: 10_000, when_low: 500 },
        edits: 100_000,
        words: 5000,
        words_ever: 200_000,
        reopenings: 1000,
        extensions: 20_000,
        share: Usage { file: 512 << 20, memory: 256 << 20 },
        moves: Allowance { usual: 100_000, when_low: 2000 },
    };
    pub const GROUP_SEATS: usize = 30;
    pub const TITLE_CHARS: usize = 60;
    pub const GAMES: usize = 1000;
    pub const TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

    /// What all groups together may take, with a data file of this size. Anyone can make a group, so
    /// this is small, and what classes take is counted apart from it.
    pub fn share_of_all_groups(max_bytes: u64) -> Usage {
        Usage { file: (max_bytes / 20).min(128 << 20), memory: 64 << 20 }
    }

    pub fn for_group_in_file_of(max_bytes: u64) -> Self {
        let all = Self::share_of_all_groups(max_bytes);
        Self {
            share: Usage { file: (all.file / 4).min(16 << 20), memory: all.memory / 8 },
            ..Self::STANDARD
        }
    }

    /// A class may fill a tenth of a data file of this size.
    pub fn in_file_of(max_bytes: u64) -> Self {
        let most = Self::STANDARD.share;
        Self {
            share: Usage { file: (max_bytes / 10).clamp(64 << 10, most.file), ..most },
            ..Self::STANDARD
        }
    }
}
