//! A seat's results.

use crate::{coach::Cost, rules::Points};

/// The histogram of wins has a bar for each number of guesses. The last also holds every longer win.
pub(super) const HISTOGRAM_BARS: usize = 12;

/// A seat's results, in one round or in all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub points: Points,
    pub wins: u32,
    /// In lost and unfinished games too.
    pub guesses: u32,
    pub played: bool,
    pub(super) cost: Cost,
    /// Its place among the facts, which orders even wins in the same millisecond.
    pub(super) last_win: u64,
}
