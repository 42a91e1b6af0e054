//! Who has come to a race. The projector, the console and the phones all count a race's players from this.

use super::{Batch, Fact, Name, Room, Round, SeatId};
use crate::game::text::counted;

/// Whoever plays a game in a round: one player, or in a team round a team.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub name: &'a Name,
    /// The player's seat, or that of one of the team's members. Asking the round about it gives the team's games.
    pub seat: SeatId,
}

/// As in `8 teams` or `30 players`.
pub(crate) fn counted_sides(count: usize, in_teams: bool) -> String {
    if in_teams { counted(count, "team", "teams") } else { counted(count, "player", "players") }
}

impl Room {
    /// The players who have come to a round, or else its teams. A team whose members have all gone is left out.
    pub(super) fn sides<'a>(&'a self, round: &'a Round) -> impl Iterator<Item = Side<'a>> {
        let teams = round
            .teams
            .iter()
            .filter_map(|team| Some(Side { name: &team.name, seat: self.members(team).next()? }));
        let players = (!round.plan.in_teams).then_some(&round.present).into_iter().flatten();
        let players = players.filter(|&&seat| self.seats.is_live(seat));
        teams.chain(players.map(|&seat| self.side(seat, round)))
    }

    pub(super) fn side<'a>(&'a self, seat: SeatId, round: &'a Round) -> Side<'a> {
        Side { name: round.team_name(seat).unwrap_or(&self.seats[seat].name), seat }
    }

    /// How many sides a round has had. Every player asks for this, so it does not go through all of them.
    pub(super) fn turnout(&self, round: &Round) -> usize {
        if round.plan.in_teams {
            return self.sides(round).count();
        }
        let kicked = self.seats.kicked().filter(|(seat, _)| round.present.contains(seat));
        round.present.len() - kicked.count()
    }

    /// How many of those have played all their games.
    pub(super) fn finishers(&self, round: &Round) -> usize {
        self.sides(round).filter(|side| round.games_left(side.seat) == 0).count()
    }

    pub(super) fn add_to_round(&mut self, number: usize, seat: SeatId) -> Option<()> {
        self.seats.get_mut(seat)?.rounds_attended.insert(number);
        let round = self.round_mut(number)?;
        match round.present.insert(seat) && round.plan.in_teams {
            true => self.line_up(number, seat),
            false => Some(()),
        }
    }
}

impl Batch<'_> {
    /// Records that these connected seats have come to the running race, for those that are in it and are new to it.
    pub(super) fn attend(&mut self, seats: &[SeatId]) {
        let Some(round) = self.room.running() else { return };
        let race = &self.room.rounds[round - 1];
        let is_new = |&seat: &SeatId| {
            !race.present.contains(&seat)
                && !race.is_set_by(seat)
                && self.room.open_round(seat) == Some(round)
        };
        let seats: Box<[_]> = seats.iter().copied().filter(is_new).collect();
        if race.plan.in_teams {
            self.attend_in_teams(round, &seats);
        } else if !seats.is_empty() {
            self.record(Fact::Attended { round, seats });
        }
    }
}
