//! What a host can do to a seat.

use super::HostRequest;
use super::arguments::player_name;
use crate::classroom::room::refusals::{NAME_TAKEN, ROOM_FULL};
use crate::classroom::room::{
    Batch, ConnectionId, Event, Fact, Name, Response, Seat, SeatId, Student, fold, friendly,
};
use crate::game::protocol::Audience::Host;
use crate::game::protocol::arguments::Arguments;
use crate::game::protocol::{Bye, Refusal, ReplyLine, Verb};
use crate::game::text::counted;

const ID_TAKEN: Refusal =
    Refusal::new("NAME_TAKEN", "Another seat has that student's id. KICK that one first.");

pub(super) const KICK: Verb = Verb {
    usage: "KICK <name>",
    example: "KICK Ann",
    summary: "remove a seat, with all its results",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Kick(args.one_word()?.into()).into()),
};

pub(super) const UNKICK: Verb = Verb {
    usage: "UNKICK <name>",
    example: "UNKICK Ann",
    summary: "bring it back, with a new token",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Unkick(args.one_word()?.into()).into()),
};

pub(super) const RENAME: Verb = Verb {
    usage: "RENAME <old> <new>",
    example: "RENAME Ann Anna",
    summary: "change a player's name",
    details: &[],
    listed_for: &[Host],
    parse: |args| {
        let (old, new) = args.word_and_rest()?;
        Ok(HostRequest::Rename(old.into(), player_name(new)?).into())
    },
};

pub(super) const NAMES: Verb = Verb {
    usage: "NAMES <FRIENDLY or OWN>",
    example: "NAMES FRIENDLY",
    summary: "give out names such as BraveOtter",
    details: &[
        "Whoever joins gets such a name, and so do the guests who have not guessed yet.",
        "Students from a class list keep theirs. NAMES OWN lets newcomers choose.",
    ],
    listed_for: &[Host],
    parse: |args| match &*args.text.to_ascii_uppercase() {
        "FRIENDLY" => Ok(HostRequest::FriendlyNames(true).into()),
        "OWN" => Ok(HostRequest::FriendlyNames(false).into()),
        _ => Err(args.wrong()),
    },
};

pub(super) const TOKEN: Verb = Verb {
    usage: "TOKEN <name or HOST>",
    example: "TOKEN Ann",
    summary: "replace a lost token, or your own key",
    details: &[],
    listed_for: &[Host],
    parse: |args| match args.one_word()? {
        name if name.eq_ignore_ascii_case("HOST") => Ok(HostRequest::NewHostKey.into()),
        name => Ok(HostRequest::NewToken(name.into()).into()),
    },
};

pub(super) const SEAT: Verb = Verb {
    usage: "SEAT <id> <full name>",
    example: "SEAT 1042 Ann Lee",
    summary: "make a seat for a student; the first locks the room",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(HostRequest::Seat(student(args)?).into()),
};

pub(super) const LINK: Verb = Verb {
    usage: "LINK <name> <id> <full>",
    example: "LINK Ann 1042 Ann Lee",
    summary: "give a seat a student's id and full name",
    details: &[],
    listed_for: &[Host],
    parse: |args| {
        let (name, text) = args.word_and_rest()?;
        Ok(HostRequest::Link(name.into(), student(&Arguments { text, ..*args })?).into())
    },
};

fn student(args: &Arguments) -> Result<Student, Refusal> {
    let (id, full_name) = args.word_and_rest()?;
    Student::new(id, full_name)
        .ok_or(Refusal::BadArgs("An id has up to 250 bytes of plain text, and a name up to 200."))
}

impl Batch<'_> {
    /// Gives a student from a class list a seat, once. After that it can only correct their full name.
    pub(super) fn seat_student(&mut self, student: Student) -> Result<Response, Refusal> {
        if let Some(seat) = self.room.seats.with_student_id(&student.id) {
            self.link(seat, student)?;
            let line = ReplyLine::new(format!("SEAT {} ?", self.room.seats[seat].name));
            return Ok(Response::Done(
                line.saying("That id has a seat. TOKEN replaces its token."),
            ));
        }
        let is_first = self.room.seats.all().all(|(_, seat)| seat.student.is_none());
        let name =
            Name::for_student(&student.full_name, |name| self.room.seats.is_taken(name, None));
        let name = name.ok_or(ROOM_FULL)?;
        let (_, token) = self.add_seat(name.clone(), Some(student))?;
        if is_first {
            self.record(Fact::Locked(true));
        }
        Ok(Response::Seated { name, token })
    }

    pub(super) fn kick(&mut self, seat: SeatId) -> Result<Response, Refusal> {
        self.remove(seat);
        self.end_round_if_group_is_done();
        let mut text = "Earlier results are gone too.".to_owned();
        if !self.room.is_group() {
            text += &format!(" To undo: UNKICK {}", self.room.seats[seat].name);
        }
        Ok(Response::ok_saying("KICK", text))
    }

    pub(super) fn remove(&mut self, seat: SeatId) {
        self.record(Fact::Kicked { seat });
        self.dismiss(self.presence.player(seat), Bye::Kicked);
    }

    /// Brings back a kicked seat. If several had this name, it is the newest one that has played, or else
    /// the newest.
    pub(super) fn unkick(&mut self, name: &str) -> Result<Response, Refusal> {
        let seats = &self.room.seats;
        let folded = fold(name);
        let namesakes = seats.kicked().filter(|(_, seat)| fold(seat.name.as_str()) == folded);
        let (seat, Seat { name, student, .. }) = namesakes
            .max_by_key(|(_, seat)| seat.last_visit.is_some())
            .ok_or(Refusal::BadArgs("No kicked seat has that name. SEATS KICKED lists them."))?;
        if seats.is_taken(name, None) {
            return Err(Refusal::new(
                "NAME_TAKEN",
                "Someone else has that name now. RENAME them first.",
            ));
        }
        if student.as_ref().is_some_and(|student| seats.with_student_id(&student.id).is_some()) {
            return Err(ID_TAKEN);
        }
        if !self.has_free_seat(student.is_none()) {
            return Err(ROOM_FULL);
        }
        let name = name.clone();
        let key = self.randomness.key();
        self.edit(Fact::Unkicked { seat, token: key.hash() })?;
        self.note_late_arrival(seat);
        Ok(Response::Unkicked { name, key })
    }

    /// Says which student of the class list a seat belongs to.
    pub(super) fn link(&mut self, seat: SeatId, student: Student) -> Result<Response, Refusal> {
        if self.room.seats.with_student_id(&student.id).is_some_and(|holder| holder != seat) {
            return Err(ID_TAKEN);
        }
        if self.room.seats[seat].student.as_ref() != Some(&student) {
            self.edit(Fact::Enrolled { seat, student: Box::new(student) })?;
        }
        Ok(Response::ok("LINK"))
    }

    pub(super) fn rename(&mut self, seat: SeatId, name: Name) -> Result<Response, Refusal> {
        if self.room.seats.is_taken(&name, Some(seat)) {
            return Err(NAME_TAKEN);
        }
        self.edit(Fact::Renamed { seat, name })?;
        Ok(Response::ok("RENAME"))
    }

    /// A host often turns this on because a rude name is on the projector already, so it renames guests too. It leaves
    /// those who have guessed, because the host knows their results by their names.
    pub(super) fn set_friendly_names(&mut self, is_on: bool) -> Result<Response, Refusal> {
        self.edit(Fact::FriendlyNames(is_on))?;
        if !is_on {
            return Ok(Response::ok_saying("NAMES", "Whoever joins now chooses their own name."));
        }
        let needs_one = |(id, seat): &(SeatId, &Seat)| {
            seat.is_guest()
                && !seat.has_guessed
                && self.room.founder != Some(*id)
                && !friendly::is_player_name(&seat.name)
        };
        let guests = Vec::from_iter(self.room.seats.live().filter(needs_one).map(|(id, _)| id));
        for &seat in &guests {
            let name = self.friendly_name();
            self.record(Fact::Renamed { seat, name: name.clone() });
            self.tell(seat, Event::Renamed(name));
        }
        self.give_teams_friendly_names();
        let guests = counted(guests.len(), "guest", "guests");
        Ok(Response::ok_saying(
            "NAMES",
            format!("Renamed {guests}. Those who have guessed keep their names."),
        ))
    }

    pub(super) fn friendly_name(&mut self) -> Name {
        friendly::player_name(
            || self.randomness.number(),
            |name| self.room.seats.is_taken(name, None),
        )
    }

    pub(super) fn replace_host_key(&mut self, from: ConnectionId) -> Result<Response, Refusal> {
        let key = self.randomness.key();
        self.edit(Fact::HostKey(key.hash()))?;
        for host in self.presence.hosts().to_vec() {
            self.dismiss(Some(host).filter(|&host| host != from), Bye::Replaced);
        }
        Ok(Response::NewKey { name: None, key })
    }

    pub(super) fn give_new_token(
        &mut self,
        seat: SeatId,
        by_name: bool,
    ) -> Result<Response, Refusal> {
        let key = self.randomness.key();
        self.edit(Fact::Token { seat, token: key.hash() })?;
        Ok(Response::NewKey { name: by_name.then(|| self.room.seats[seat].name.clone()), key })
    }

    pub(super) fn replace_token(&mut self, name: &str) -> Result<Response, Refusal> {
        let seat = self.find(name)?;
        let response = self.give_new_token(seat, true)?;
        self.dismiss(self.presence.player(seat), Bye::Replaced);
        Ok(response)
    }
}
