//! Who has come to a race. The projector, the console and the phones all count a race's players from this.

use super::{Batch, Fact, Room, Round, SeatId};

impl Room {
    /// How many players a round has had.
    pub(super) fn turnout(&self, round: &Round) -> usize {
        let kicked = self.seats.kicked().filter(|(seat, _)| round.present.contains(seat));
        round.present.len() - kicked.count()
    }

    /// How many of those have played all their games.
    pub(super) fn finishers(&self, round: &Round) -> usize {
        let has_finished =
            |&&seat: &&SeatId| self.seats.is_live(seat) && round.games_left(seat) == 0;
        round.present.iter().filter(has_finished).count()
    }

    pub(super) fn add_to_round(&mut self, number: usize, seat: SeatId) -> Option<()> {
        self.seats.get_mut(seat)?.rounds_attended.insert(number);
        self.round_mut(number)?.present.insert(seat);
        Some(())
    }
}

impl Batch<'_> {
    /// Records that these connected seats have come to the running race, for those that are in it and are new to it.
    pub(super) fn attend(&mut self, seats: &[SeatId]) {
        let Some(round) = self.room.running() else { return };
        let race = &self.room.rounds[round - 1];
        let is_new = |&seat: &SeatId| {
            !race.present.contains(&seat) && self.room.open_round(seat) == Some(round)
        };
        let seats: Box<[_]> = seats.iter().copied().filter(is_new).collect();
        if !seats.is_empty() {
            self.record(Fact::Attended { round, seats });
        }
    }
}
