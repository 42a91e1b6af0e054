//! What a host can do to a seat.

use crate::room::{Batch, Dismissal, Fact, Name, Response, RoomError, Seat, SeatId, Student};

impl Batch<'_> {
    /// Gives a student from a class list a seat, once.
    pub(super) fn seat_student(&mut self, student: Student) -> Result<Response, RoomError> {
        if let Some(seat) = self.room.seats.with_student_id(&student.id) {
            return Ok(Response::Seated { name: self.room.seats[seat].name.clone(), token: None });
        }
        let is_first = self.room.seats.all().all(|(_, seat)| seat.student.is_none());
        let name =
            Name::for_student(&student.full_name, |name| self.room.seats.is_taken(name, None));
        let name = name.ok_or(RoomError::Full)?;
        let (_, token) = self.add_seat(name.clone(), Some(student))?;
        if is_first {
            self.record(Fact::Locked(true));
        }
        Ok(Response::Seated { name, token: Some(token) })
    }

    pub(super) fn kick(&mut self, seat: SeatId) -> Result<Response, RoomError> {
        self.record(Fact::Kicked { seat });
        self.dismiss(self.presence.player(seat), Dismissal::Kicked);
        self.end_round_if_group_is_done();
        Ok(Response::Kicked)
    }

    pub(super) fn rename(&mut self, seat: SeatId, name: Name) -> Result<Response, RoomError> {
        if self.room.seats.is_taken(&name, Some(seat)) {
            return Err(RoomError::NameTaken);
        }
        self.edit(Fact::Renamed { seat, name })?;
        Ok(Response::Renamed)
    }

    /// Removes the seats that nobody has used, even kicked ones. It counts only those on the board.
    pub(super) fn prune(&mut self) -> Response {
        let is_unused = |&(id, seat): &(SeatId, &Seat)| {
            self.presence.player(id).is_none() && seat.student.is_none() && !seat.total.played
        };
        let unused: Vec<_> = self.room.seats.all().filter(is_unused).map(|(id, _)| id).collect();
        let before = self.room.seats.live_count();
        for seat in unused {
            self.record(Fact::Pruned { seat });
            self.presence.forget(seat);
        }
        Response::Pruned(before - self.room.seats.live_count())
    }

    pub(super) fn replace_token(&mut self, name: &str) -> Result<Response, RoomError> {
        let (seat, key) = (self.find(name)?, self.randomness.key());
        self.edit(Fact::Token { seat, token: key.hash() })?;
        self.dismiss(self.presence.player(seat), Dismissal::Replaced);
        Ok(Response::NewKey { name: Some(self.room.seats[seat].name.clone()), key })
    }
}
