//! Who is ahead: in one round, and in the totals over all races.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::attendance::Side;
use super::round::Round;
use super::tally::Tally;
use super::teams::{Team, TeamPlay};
use super::{Name, Room, SeatId};
use crate::game::coach::Cost;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standing {
    /// `None` in a player's own row for homework, where a rank would tell them how their classmates have
    /// done.
    pub rank: Option<usize>,
    /// In a team's row, the seat of one of its members.
    pub seat: SeatId,
    pub name: Name,
    pub tally: Tally,
    pub mean_cost: Option<Cost>,
}

impl Standing {
    /// Whether this row has the same points as one below it, and is ahead only because it got them earlier.
    pub fn is_ahead_on_time(&self, below: &Self) -> bool {
        self.tally.points == below.tally.points
            && self.rank != below.rank
            && self.mean_cost.is_none()
            && below.tally.wins > 0
    }
}

impl Room {
    /// Every seat, the best first: in one round, counting from 1, or else over all races. A team round has a
    /// row for each team instead.
    pub fn standings(&self, round: Option<usize>) -> Option<Vec<Standing>> {
        let round = match round {
            Some(number) => Some(self.round(number)?),
            None => None,
        };
        let by_skill = round.is_some_and(Round::is_by_skill);
        let sides: Vec<_> = match round.filter(|round| round.plan.in_teams) {
            Some(round) => self.sides(round).collect(),
            None => self.seats.live().map(|(seat, it)| Side { name: &it.name, seat }).collect(),
        };
        let unranked = sides.into_iter().map(|Side { name, seat }| {
            let tally =
                round.map_or_else(|| self.totals.of(seat, &self.rounds), |round| round.tally(seat));
            let mean_cost = tally.mean_cost(by_skill);
            Standing { rank: Some(1), seat, name: name.clone(), tally, mean_cost }
        });
        let mut rows: Vec<_> = unranked.collect();
        rows.sort_by_cached_key(|row| (row.tally.merit(by_skill), !row.tally.played));
        for index in 1..rows.len() {
            let is_tie = rows[index].tally.merit(by_skill) == rows[index - 1].tally.merit(by_skill);
            rows[index].rank = if is_tie { rows[index - 1].rank } else { Some(index + 1) };
        }
        Some(rows)
    }

    /// One seat's row of a round's standings. Outside a team round the rank comes from a binary search in
    /// `winners`, so this is cheap even when every student asks at once.
    pub fn standing(&self, seat: SeatId, round: &Round) -> Standing {
        let by_skill = round.is_by_skill();
        let tally = round.tally(seat);
        let merit_of = |seat| round.tally(seat).merit(by_skill);
        let merit = tally.merit(by_skill);
        let ahead = if round.plan.in_teams {
            let is_ahead = |team: &&Team<TeamPlay>| {
                team.play.progress.as_ref().is_some_and(|it| it.tally.merit(by_skill) < merit)
            };
            round.teams.iter().filter(is_ahead).filter_map(|team| self.members(team).next()).count()
        } else {
            let kicked_ahead = self.seats.kicked().filter(|&(id, _)| merit_of(id) < merit).count();
            round.winners.partition_point(|&(other, _)| other < merit) - kicked_ahead
        };
        let name = self.side(seat, round).name.clone();
        Standing { rank: Some(1 + ahead), seat, name, tally, mean_cost: tally.mean_cost(by_skill) }
    }

    /// A seat's row as its own player may see it. A rank in an assignment is withheld, because it
    /// says how the others have done.
    pub(super) fn own_standing(&self, seat: SeatId, round: &Round) -> Standing {
        let row = self.standing(seat, round);
        Standing { rank: row.rank.filter(|_| !round.is_assignment()), ..row }
    }

    /// The players or teams that share the first place, unless nobody has won a game.
    pub(super) fn leaders<'a>(&'a self, round: &'a Round) -> Vec<Side<'a>> {
        if round.plan.in_teams {
            // Teams rank by points and then by time, so no two of them tie.
            let winners = self.sides(round).filter(|team| round.tally(team.seat).wins > 0);
            return Vec::from_iter(winners.min_by_key(|team| round.tally(team.seat).merit(false)));
        }
        let live = round.winners.iter().filter(|&&(_, seat)| self.seats.is_live(seat));
        let best = live.clone().next().map(|&(merit, _)| merit);
        let leaders = live.take_while(|&&(merit, _)| Some(merit) == best);
        leaders.map(|&(_, seat)| self.side(seat, round)).collect()
    }

    /// Changes the total of a seat that has moved in this round, and those of its teammates there.
    pub(super) fn update_totals(
        &mut self,
        seat: SeatId,
        round: usize,
        change: impl Fn(&mut Tally),
    ) {
        let round = &self.rounds[round - 1];
        if let Some(totals) = self.totals.0.get_mut().filter(|_| round.is_in_totals()) {
            round.side_of(seat).for_each(|seat| change(totals.entry(seat).or_default()));
        }
    }
}

/// Each seat's results, added up over the races that are not void. Everyone with the room's code can see
/// the totals, so homework is left out of them.
///
/// They are added up when someone first asks, and then kept up to date until a round is voided or counts
/// again, or a team round gains a player. Nobody asks while the facts are being replayed from the disk, so
/// replay never adds them up.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals(OnceLock<HashMap<SeatId, Tally>>);

impl Totals {
    pub fn of(&self, seat: SeatId, rounds: &[Arc<Round>]) -> Tally {
        self.0.get_or_init(|| add_up(rounds)).get(&seat).copied().unwrap_or_default()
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
    for round in rounds.iter().filter(|round| round.is_in_totals()) {
        for &seat in &round.present {
            let total = totals.entry(seat).or_default();
            *total = total.plus(round.tally(seat));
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
