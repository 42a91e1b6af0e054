//! A seat's results, in one round or in all.

use crate::coach::Cost;
use crate::rules::{Game, Outcome, Points};

/// The histogram of wins has a bar for each number of guesses. The last also holds every longer win.
pub(super) const HISTOGRAM_BARS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub points: Points,
    pub wins: u32,
    /// Counts the guesses of lost and unfinished games too.
    pub guesses: u32,
    /// Whether the seat has made any move.
    pub played: bool,
    pub(super) cost: Cost,
    /// The latest win's place among the room's facts. That orders even wins in one millisecond.
    pub(super) last_win: u64,
    pub(super) wins_by_guesses: [u32; HISTOGRAM_BARS],
}

impl Tally {
    pub(super) fn count_move(&mut self, is_guess: bool) {
        self.played = true;
        self.guesses += u32::from(is_guess);
    }

    /// Adds the game if it was won. `fact_number` is that of its last move.
    pub(super) fn count_result(&mut self, game: &Game, fact_number: u64) {
        if game.outcome() == Some(Outcome::Won) {
            self.wins += 1;
            self.points += game.points();
            self.last_win = fact_number;
            self.wins_by_guesses[game.guess_count().min(HISTOGRAM_BARS) - 1] += 1;
        }
    }
}
