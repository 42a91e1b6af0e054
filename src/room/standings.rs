//! Who is ahead.

use std::cmp::Reverse;

use super::tally::Tally;
use super::{Name, Ranking, Room, SeatId};
use crate::{coach::Cost, rules::Points};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standing {
    pub rank: usize,
    pub seat: SeatId,
    pub name: Name,
    pub tally: Tally,
    pub mean_cost: Option<Cost>,
}

/// Less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Skill { wins: Reverse<u32>, mean_cost: Cost },
    Points { points: Reverse<Points>, last_win: u64 },
    NoWin,
}

impl Standing {
    fn merit(&self) -> Merit {
        let Tally { points, wins, last_win, .. } = self.tally;
        match self.mean_cost {
            _ if wins == 0 => Merit::NoWin,
            Some(mean_cost) => Merit::Skill { wins: Reverse(wins), mean_cost },
            None => Merit::Points { points: Reverse(points), last_win },
        }
    }
}

impl Room {
    /// Every seat, the best first: in one round, counting from 1, or else in total.
    pub fn standings(&self, round: Option<usize>) -> Option<Vec<Standing>> {
        let round = match round {
            Some(number) => Some(self.round(number)?),
            None => None,
        };
        let by_skill = round.is_some_and(|round| round.plan.ranking != Ranking::Points);
        let unranked = self.seats.live().map(|(id, seat)| {
            let tally = round.map_or(seat.total, |round| round.tally(id));
            let mean_cost = tally.cost.mean_over(tally.wins).filter(|_| by_skill);
            Standing { rank: 1, seat: id, name: seat.name.clone(), tally, mean_cost }
        });
        let mut rows: Vec<_> = unranked.collect();
        rows.sort_by_cached_key(|row| (row.merit(), !row.tally.played));
        for index in 1..rows.len() {
            let is_tie = rows[index].merit() == rows[index - 1].merit();
            rows[index].rank = if is_tie { rows[index - 1].rank } else { index + 1 };
        }
        Some(rows)
    }
}
