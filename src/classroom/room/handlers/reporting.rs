//! Saying where things stand. Nothing here changes the room.

use std::sync::Arc;

use crate::classroom::room::presence::Role;
use crate::classroom::room::{
    Attendance, Batch, Period, PlayerStatus, RoundStatus, Seat, SeatId, SeatInRound, Standing,
    Status,
};
use crate::game::protocol::Refusal;

/// So many names fit in one row of a status.
const MAX_WINNERS: usize = 100;

impl Batch<'_> {
    /// In a private room a player sees no other seat.
    pub(in crate::classroom::room) fn sees_every_seat(&self, viewer: Role) -> bool {
        !self.room.private || viewer == Role::Host || self.is_founder(viewer)
    }

    fn may_see(&self, viewer: Role, seat: SeatId) -> bool {
        viewer == Role::Player(seat) || self.sees_every_seat(viewer)
    }

    pub(super) fn board_for(
        &mut self,
        viewer: Role,
        round: Option<usize>,
    ) -> Result<Arc<[Standing]>, Refusal> {
        let homework = round.and_then(|n| self.room.round(n)).filter(|round| round.is_assignment());
        if let (Some(homework), Some(seat)) = (homework, viewer.seat()) {
            return Ok([self.room.own_standing(seat, homework)].into());
        }
        let rows = self.board(round)?;
        if self.sees_every_seat(viewer) {
            return Ok(rows);
        }
        Ok(rows.iter().filter(|row| self.may_see(viewer, row.seat)).cloned().collect())
    }

    pub(super) fn status(&mut self, role: Role) -> Status {
        let number =
            role.seat().map_or(self.room.open.last_race, |seat| self.room.latest_round(seat));
        let has_news = self.presence.results_until().is_some_and(|until| self.now < until);
        Status {
            code: self.room.code,
            title: self.room.title.clone(),
            is_gathering: self.room.running().is_none() && !has_news,
            is_group: self.room.is_group(),
            is_founder: self.is_founder(role),
            may_start: role == Role::Host
                || self.is_founder(role)
                || self.presence.absences.is_founder_away(),
            is_locked: self.room.locked,
            is_private: self.room.private,
            seats: self.room.seats.live_count(),
            rounds: self.room.rounds.len(),
            words: self.room.words.today().len(),
            alphabet: self.alphabet(),
            said: self.presence.said.clone(),
            round: self.round_status(number, role),
            player: role.seat().map(|seat| self.player_status(seat, number)),
        }
    }

    fn round_status(&self, number: usize, viewer: Role) -> Option<RoundStatus> {
        let seat = viewer.seat();
        let round = self.room.round(number)?;
        let is_running = self.room.is_running(number);
        let is_open = seat.map_or(is_running, |seat| self.room.open_round(seat).is_some());
        let has_winners = !is_running && !round.is_assignment();
        let winners =
            self.room.leaders(round).filter(|&winner| has_winners && self.may_see(viewer, winner));
        Some(RoundStatus {
            summary: self.room.summary(number)?,
            is_open,
            is_paused: round.is_paused(),
            keyboard: round
                .keyboard
                .clone()
                .filter(|_| seat.is_some() && round.period != Period::Later),
            has_founders_words: self.room.has_founders_words(number),
            seconds_left: round.seconds_left(seat, self.now).filter(|_| is_open),
            winners: winners
                .take(MAX_WINNERS)
                .map(|seat| self.room.seats[seat].name.clone())
                .collect(),
        })
    }

    fn player_status(&mut self, seat: SeatId, number: usize) -> PlayerStatus {
        let game = self.latest_game(seat);
        let round = self.room.round(number);
        PlayerStatus {
            name: self.room.seats[seat].name.clone(),
            state: self.state(seat),
            games_left: self.room.open_round(seat).and(round).map(|round| round.games_left(seat)),
            game,
            secret: self.known_secret(seat, number),
            standing: round.map(|round| self.room.own_standing(seat, round)),
            share: round.map(|round| round.share(seat)),
            rounds_waiting: self.room.rounds_waiting(seat),
        }
    }

    /// The live seats or the kicked ones, in the order of their names.
    pub(super) fn attendance(&self, kicked: bool) -> Vec<Attendance> {
        let row = |(id, seat): (SeatId, &Seat)| Attendance {
            name: seat.name.clone(),
            student: seat.student.clone(),
            is_connected: self.presence.player(id).is_some(),
            round: self.seat_in_round(id),
        };
        let mut rows: Vec<_> =
            self.room.seats.all().filter(|(_, seat)| seat.kicked == kicked).map(row).collect();
        rows.sort_by_cached_key(|row| row.name.as_str().to_lowercase());
        rows
    }

    fn seat_in_round(&self, seat: SeatId) -> Option<SeatInRound> {
        let number = self.room.latest_round(seat);
        let round = self.room.round(number)?;
        Some(SeatInRound {
            number,
            is_open: self.room.open_round(seat).is_some(),
            has_come: round.tally(seat).played || self.presence.has_come(seat, number),
            stage: round.stage(seat),
            games_left: round.games_left(seat),
            guesses: round.progress(seat).map_or(0, |progress| progress.game.guess_count()),
            seconds_left: self.seconds_left(seat),
            standing: self.room.standing(seat, round),
        })
    }
}
