//! Who is ahead: in one round, and in the totals over all races.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::round::Round;
use super::tally::Tally;
use super::{Name, Room, SeatId};
use crate::game::coach::Cost;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standing {
    /// `None` in a player's own row for homework, where a rank would tell them how their classmates have
    /// done.
    pub rank: Option<usize>,
    pub seat: SeatId,
    pub name: Name,
    pub tally: Tally,
    pub mean_cost: Option<Cost>,
}

impl Room {
    /// Every seat, the best first: in one round, counting from 1, or else over all races.
    pub fn standings(&self, round: Option<usize>) -> Option<Vec<Standing>> {
        let round = match round {
            Some(number) => Some(self.round(number)?),
            None => None,
        };
        let by_skill = round.is_some_and(Round::is_by_skill);
        let unranked = self.seats.live().map(|(id, seat)| {
            let tally =
                round.map_or_else(|| self.totals.of(id, &self.rounds), |round| round.tally(id));
            let name = seat.name.clone();
            let mean_cost = tally.mean_cost(by_skill);
            Standing { rank: Some(1), seat: id, name, tally, mean_cost }
        });
        let mut rows: Vec<_> = unranked.collect();
        rows.sort_by_cached_key(|row| (row.tally.merit(by_skill), !row.tally.played));
        for index in 1..rows.len() {
            let is_tie = rows[index].tally.merit(by_skill) == rows[index - 1].tally.merit(by_skill);
            rows[index].rank = if is_tie { rows[index - 1].rank } else { Some(index + 1) };
        }
        Some(rows)
    }

    /// One seat's row of a round's standings. The rank comes from a binary search in `winners`, so this is
    /// cheap even when every student asks at once.
    pub fn standing(&self, seat: SeatId, round: &Round) -> Standing {
        let by_skill = round.is_by_skill();
        let tally = round.tally(seat);
        let merit_of = |seat| round.tally(seat).merit(by_skill);
        let merit = tally.merit(by_skill);
        let ahead = round.winners.partition_point(|&(other, _)| other < merit);
        let kicked_ahead = self.seats.kicked().filter(|&(id, _)| merit_of(id) < merit).count();
        let name = self.seats[seat].name.clone();
        let mean_cost = tally.mean_cost(by_skill);
        Standing { rank: Some(1 + ahead - kicked_ahead), seat, name, tally, mean_cost }
    }

    /// A seat's row as its own player may see it. A rank in an assignment is withheld, because it
    /// says how the others have done.
    pub(super) fn own_standing(&self, seat: SeatId, round: &Round) -> Standing {
        let row = self.standing(seat, round);
        Standing { rank: row.rank.filter(|_| !round.is_assignment()), ..row }
    }

    /// The seats that share the first place, unless nobody has won a game.
    pub(super) fn leaders(&self, round: &Round) -> impl Iterator<Item = SeatId> {
        let live = round.winners.iter().filter(|&&(_, seat)| !self.seats[seat].kicked);
        let best = live.clone().next().map(|&(merit, _)| merit);
        live.take_while(move |&&(merit, _)| Some(merit) == best).map(|&(_, seat)| seat)
    }
}

/// Each seat's results, added up over the races that are not void. Everyone with the room's code can see
/// the totals, so homework is left out of them.
///
/// They are added up when someone first asks, and then kept up to date until a round is voided or counts
/// again. Nobody asks while the facts are being replayed from the disk, so replay never adds them up.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals(OnceLock<HashMap<SeatId, Tally>>);

impl Totals {
    pub fn of(&self, seat: SeatId, rounds: &[Arc<Round>]) -> Tally {
        self.0.get_or_init(|| add_up(rounds)).get(&seat).copied().unwrap_or_default()
    }

    pub fn update(&mut self, seat: SeatId, change: impl FnOnce(&mut Tally)) {
        if let Some(totals) = self.0.get_mut() {
            change(totals.entry(seat).or_default());
        }
    }

    pub fn forget(&mut self, seat: SeatId) {
        if let Some(totals) = self.0.get_mut() {
            totals.remove(&seat);
        }
    }
}

impl Round {
    pub(super) fn is_in_totals(&self) -> bool {
        !self.settings.is_void && !self.is_assignment()
    }
}

fn add_up(rounds: &[Arc<Round>]) -> HashMap<SeatId, Tally> {
    let mut totals = HashMap::<_, Tally>::new();
    let counted = rounds.iter().filter(|round| round.is_in_totals());
    for (&seat, part) in counted.flat_map(|round| &round.parts) {
        if let Some(progress) = &part.progress {
            let total = totals.entry(seat).or_default();
            *total = total.plus(progress.tally);
        }
    }
    totals
}

/// Totals are a cache of what the rounds say. So when tests compare two rooms, it makes no difference
/// whether this has been filled in.
impl PartialEq for Totals {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
