//! A seat's results, in one round or in all.

use std::cmp::Reverse;

use crate::game::coach::Cost;
use crate::rules::{Game, Outcome, Points};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub points: Points,
    pub wins: u32,
    /// Counts the guesses of lost and unfinished games too.
    pub guesses: u32,
    /// Whether the seat has made any move.
    pub played: bool,
    pub(super) cost: Cost,
    /// The part of `cost` that is for a game which the end of the round cut short.
    pub(super) unfinished_cost: Cost,
    /// The fact number of the latest win. Of two players with equal points, the one who got there first
    /// ranks higher, even within one millisecond.
    pub(super) last_win: u64,
}

/// What a seat is ranked by. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Merit {
    Skill { wins: Reverse<u32>, mean_cost: Cost },
    Points { points: Reverse<Points>, last_win: u64 },
    NoWin,
}

impl Tally {
    pub fn mean_cost(&self, by_skill: bool) -> Option<Cost> {
        self.cost.mean_over(self.wins).filter(|_| by_skill)
    }

    pub(super) fn merit(&self, by_skill: bool) -> Merit {
        match self.mean_cost(by_skill) {
            _ if self.wins == 0 => Merit::NoWin,
            Some(mean_cost) => Merit::Skill { wins: Reverse(self.wins), mean_cost },
            None => Merit::Points { points: Reverse(self.points), last_win: self.last_win },
        }
    }

    /// Adds two rounds' results for the totals. Costs are left out, because the totals rank by points.
    pub(super) fn plus(self, other: Self) -> Self {
        let mut points = self.points;
        points += other.points;
        Self {
            points,
            wins: self.wins + other.wins,
            guesses: self.guesses + other.guesses,
            played: self.played || other.played,
            cost: Cost(0),
            unfinished_cost: Cost(0),
            last_win: self.last_win.max(other.last_win),
        }
    }

    pub(super) fn refund_unfinished(&mut self) {
        self.cost = Cost(self.cost.0.saturating_sub(self.unfinished_cost.0));
        self.unfinished_cost = Cost(0);
    }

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
        }
    }
}
