//! Getting a seat, and getting back to it.

use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::arguments::{player_name, title_text};
use crate::classroom::room::fact::Concern;
use crate::classroom::room::presence::Role;
use crate::classroom::room::refusals::{DEAD_KEY, NAME_TAKEN};
use crate::classroom::room::{
    Batch, Code, ConnectionId, Entered, Event, Fact, Key, KeyHash, Name, Response, RoomCommand,
    SeatId, SeatState, Student,
};
use crate::game::protocol::Audience::{Host, Player};
use crate::game::protocol::arguments::{Arguments, split_first_word};
use crate::game::protocol::{Bye, Refusal, Verb};

pub(crate) const LOCKED: Refusal =
    Refusal::new("LOCKED", "This room is locked. Type RESUME <token>, or ask for UNLOCK.");

pub(super) const JOIN: Verb = Verb {
    usage: "JOIN <code> <name>",
    example: "JOIN HK7MP2 Ann",
    summary: "take a seat in a room",
    details: &[],
    listed_for: &[],
    parse: |args| {
        let (code, name) = args.word_and_rest()?;
        Ok(WayIn::Join(Code::parse(code), player_name(name)?, None).into())
    },
};

pub(super) const REJOIN: Verb = Verb {
    usage: "REJOIN <ticket> <code> <name>",
    example: "REJOIN k3v9x2m7q4w8 HK7MP2 Ann",
    summary: "JOIN, for a program that may have to try again",
    details: &[],
    listed_for: &[],
    parse: |args| {
        let (ticket, text) = args.word_and_rest()?;
        let (code, name) = Arguments { text, ..*args }.word_and_rest()?;
        if ticket.chars().count() < 8 {
            return Err(Refusal::BadArgs("A ticket is a random word of at least 8 characters."));
        }
        Ok(WayIn::Join(Code::parse(code), player_name(name)?, Some(KeyHash::of(ticket))).into())
    },
};

pub(super) const RESUME: Verb = Verb {
    usage: "RESUME <token>",
    example: "RESUME 9TXC2MPD7HKW6NRF8JXC",
    summary: "go back to your seat, or to a room that you host",
    details: &[],
    listed_for: &[],
    parse: |args| Ok(WayIn::Resume(KeyHash::of(args.one_word()?)).into()),
};

pub(super) const HOST: Verb = Verb {
    usage: "HOST [password]",
    example: "HOST",
    summary: "open a room for a class",
    details: &[],
    listed_for: &[],
    parse: |args| Ok(WayIn::Host { password: args.text.into(), founder: None, title: None }.into()),
};

pub(super) const NEWROOM: Verb = Verb {
    usage: "NEWROOM <title> [password]",
    example: "NEWROOM 7B%20science",
    summary: "HOST, with a percent-encoded title for the room",
    details: &[],
    listed_for: &[],
    parse: |args| {
        let (title, password) = split_first_word(args.some()?);
        let title = title_text(percent_decode_str(title).decode_utf8_lossy().trim())?;
        Ok(WayIn::Host { password: password.into(), founder: None, title: Some(title) }.into())
    },
};

pub(super) const GROUP: Verb = Verb {
    usage: "GROUP <name> [password]",
    example: "GROUP Ann",
    summary: "open a room for friends, and play in it too",
    details: &[
        "Friends type JOIN with the group's code. You have a host's commands too.",
        "A round ends by itself once everyone who is connected has finished.",
        "Keep the long token in the reply: RESUME with it if you are cut off.",
    ],
    listed_for: &[],
    parse: |args| {
        let (name, password) = split_first_word(args.some()?);
        Ok(WayIn::Host {
            password: password.into(),
            founder: Some(player_name(name)?),
            title: None,
        }
        .into())
    },
};

pub(super) const SCREEN: Verb = Verb {
    usage: "SCREEN <code>",
    example: "SCREEN HK7MP2",
    summary: "make this terminal a room's projector",
    details: &[
        "It shows how to join, the clock, everyone's hints, the result, and a game that",
        "the host SHOWs. It needs no key, and 80 columns by 24 rows. QUIT ends it.",
    ],
    listed_for: &[],
    parse: |args| Ok(RoomCommand::Screen(Code::parse(args.one_word()?)).into()),
};

pub(super) const LEAVE: Verb = Verb {
    usage: "LEAVE",
    example: "LEAVE",
    summary: "leave the room; RESUME brings you back",
    details: &[],
    listed_for: &[Player, Host],
    parse: |args| args.none(RoomCommand::Leave),
};

pub(super) const WATCH: Verb = Verb {
    usage: "WATCH",
    example: "WATCH",
    summary: "in a room, get EVENT CHANGED when it is time to ask STATUS again",
    details: &[],
    listed_for: &[],
    parse: |args| args.none(RoomCommand::Watch),
};

/// A way into a room.
#[derive(Debug, PartialEq)]
pub(crate) enum WayIn {
    /// Opens a class, or with a founder a group.
    Host {
        password: String,
        founder: Option<Name>,
        title: Option<Arc<str>>,
    },
    /// A room's code, a name, and for `REJOIN` the hash of its ticket. The code is `None` if the text is not
    /// shaped like one, which gets the same refusal as any other wrong code.
    Join(Option<Code>, Name, Option<KeyHash>),
    Resume(KeyHash),
}

impl Batch<'_> {
    pub(super) fn join(
        &mut self,
        from: ConnectionId,
        name: Name,
        ticket: Option<KeyHash>,
    ) -> Result<Response, Refusal> {
        if let Some((seat, token)) = ticket.and_then(|ticket| self.joined_before(&name, ticket)) {
            self.dismiss(self.presence.player(seat), Bye::Replaced);
            return Ok(self.enter(from, Role::Player(seat), Some(token)));
        }
        if self.room.locked {
            return Err(LOCKED);
        }
        let asked_name = name.clone();
        let name = if self.room.has_friendly_names { self.friendly_name() } else { name };
        if self.room.seats.is_taken(&name, None) {
            return Err(NAME_TAKEN);
        }
        let (seat, token) = self.add_seat(name.clone(), None)?;
        if let Some(ticket) = ticket {
            self.presence.keep_ticket(seat, asked_name, ticket, token);
        }
        self.tell_news(&Event::Join(name));
        Ok(self.enter(from, Role::Player(seat), Some(token)))
    }

    /// The seat that an earlier request with this ticket has made, whose reply may have been lost.
    fn joined_before(&mut self, name: &Name, ticket: KeyHash) -> Option<(SeatId, Key)> {
        // In a room with friendly names the seat does not have the name that was asked for. A wrong ticket gets a new
        // seat there, and the limits on new seats are what slows guessing down.
        let renamed =
            self.room.has_friendly_names.then(|| self.presence.ticket_holder(name, ticket));
        let seat = renamed.flatten().or_else(|| self.room.seats.named(name.as_str()))?;
        self.room.seats.get(seat).filter(|seat| !seat.kicked)?;
        let token = self.presence.try_ticket(seat, ticket)?;
        (self.room.seats[seat].token == token.hash()).then_some((seat, token))
    }

    pub(super) fn resume(&mut self, from: ConnectionId, key: KeyHash) -> Result<Response, Refusal> {
        let (role, older) = if key == self.room.host_key {
            // At the limit on a host's connections, the oldest is closed. Otherwise dead connections that
            // the server has not noticed could lock the host out.
            let hosts = self.presence.hosts();
            (
                Role::Host,
                hosts.first().copied().filter(|_| hosts.len() >= self.limits.host_connections),
            )
        } else {
            let seat = self.room.seats.with_token(key).ok_or(DEAD_KEY)?;
            (Role::Player(seat), self.presence.player(seat))
        };
        self.dismiss(older, Bye::Replaced);
        Ok(self.enter(from, role, None))
    }

    pub(super) fn find(&self, name: &str) -> Result<SeatId, Refusal> {
        self.room
            .seats
            .named(name)
            .ok_or(Refusal::BadArgs("Nobody here has that name. WHO lists them."))
    }

    pub(super) fn add_seat(
        &mut self,
        name: Name,
        student: Option<Student>,
    ) -> Result<(SeatId, Key), Refusal> {
        self.make_way(student.is_none())?;
        let seat = self.room.seats.next_id();
        let token = self.randomness.key();
        self.record(Fact::Seated { name, token: token.hash(), student: student.map(Box::new) });
        self.note_late_arrival(seat);
        Ok((seat, token))
    }

    /// Records when a seat arrived, if an assignment is open. The console uses that to point out students
    /// who had little time for it.
    pub(super) fn note_late_arrival(&mut self, seat: SeatId) {
        if self.room.assignments().any(|round| self.room.is_running(round)) {
            self.record(Fact::Arrived { seat, at: self.now });
        }
    }

    fn enter(&mut self, from: ConnectionId, role: Role, token: Option<Key>) -> Response {
        self.presence.enter(from, role);
        self.tell_of_change(Concern::Hosts);
        if let Role::Player(seat) = role {
            self.presence.note_change(self.now);
            self.note_arrival_in_group(seat);
            self.presence.moved.remove(&seat);
            self.attend(&[seat]);
            self.tell_of_setter(seat);
        }
        let (name, state) = match role {
            Role::Host if self.room.running().is_some() => (None, SeatState::Done),
            Role::Host => (None, SeatState::NoRound),
            Role::Player(seat) => (Some(self.room.seats[seat].name.clone()), self.state(seat)),
        };
        let is_founder = self.is_founder(role);
        let rounds_waiting = role.seat().map_or(0, |seat| self.room.rounds_waiting(seat));
        Response::Entered(Entered {
            code: self.room.code,
            name,
            token,
            state,
            is_founder,
            is_group: self.room.is_group(),
            rounds_waiting,
        })
    }
}
