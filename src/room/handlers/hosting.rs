//! What a host can ask.

use std::{collections::HashSet, time::Duration};

use crate::clock::Millis;
use crate::room::{
    Attendance, Batch, ConnectionId, Dismissal, Event, Fact, HostRequest, Limits, Plan, Response,
    RoomError, Seat, SeatId, Start,
};
use crate::rules::{Mode, Secret};

/// Draws without a repeat for as long as new secrets can be found, which matters with a short list.
fn varied(count: usize, mut draw: impl FnMut() -> Option<Secret>) -> Vec<Secret> {
    const TRIES: usize = 200;
    let mut seen = HashSet::new();
    let next = || {
        let fresh = std::iter::from_fn(&mut draw).take(TRIES).find(|secret| !seen.contains(secret));
        let secret = fresh.or_else(|| {
            seen.clear();
            draw()
        })?;
        seen.insert(secret);
        Some(secret)
    };
    std::iter::from_fn(next).take(count).collect()
}

impl Batch<'_> {
    pub(super) fn handle_host(
        &mut self,
        from: ConnectionId,
        request: HostRequest,
    ) -> Result<Response, RoomError> {
        match request {
            HostRequest::Start(start) => self.start_round(&start),
            HostRequest::End if self.room.running => {
                Ok(Response::Ended { round: self.end_round() })
            }
            HostRequest::End => Err(RoomError::NoRound),
            HostRequest::Extend(time) => self.extend(time),
            HostRequest::Who => Ok(Response::Who(self.attendance())),
            HostRequest::Say(text) => {
                self.tell_everyone(&Event::Say(text));
                Ok(Response::Said)
            }
            HostRequest::Kick(name) => {
                let seat = self.find(&name)?;
                self.record(Fact::Kicked { seat });
                self.dismiss(self.presence.player(seat), Dismissal::Kicked);
                Ok(Response::Kicked)
            }
            HostRequest::Rename(old, name) => {
                let seat = self.find(&old)?;
                if self.find(name.as_str()).is_ok_and(|holder| holder != seat) {
                    return Err(RoomError::NameTaken);
                }
                self.edit(Fact::Renamed { seat, name })?;
                Ok(Response::Renamed)
            }
            HostRequest::Lock(locked) => {
                self.edit(Fact::Locked(locked))?;
                Ok(Response::Locked(locked))
            }
            HostRequest::NewToken(name) => self.replace_token(&name),
            HostRequest::NewHostKey => self.replace_host_key(from),
            HostRequest::Seat(student) => self.seat_student(student),
        }
    }

    fn start_round(&mut self, start: &Start) -> Result<Response, RoomError> {
        if self.room.running {
            return Err(RoomError::InRound);
        }
        if self.room.rounds.len() >= self.limits.rounds {
            return Err(RoomError::TooManyRounds);
        }
        let mut draw = || start.secret.or_else(|| self.randomness.secret(start.options));
        let mode = Mode::of(&draw().ok_or(RoomError::NoWords)?, start.options.yellow);
        let shared_count = if start.own || start.skill { 0 } else { start.games };
        let shared = varied(shared_count, draw);
        self.record(Fact::Started(Box::new(Plan {
            mode,
            games: start.games,
            skill: start.skill,
            deadline: start.time.map(|time| self.now + time.as_millis() as Millis),
            shared,
        })));
        let seats: Vec<_> = self.room.live_seats().map(|(seat, _)| seat).collect();
        for &seat in &seats {
            if let (Some(game), Some(player)) = (self.deal(seat), self.presence.player(seat)) {
                self.events.push((player, Event::Round(game)));
            }
        }
        Ok(Response::Started { round: self.room.rounds.len(), seats: seats.len() })
    }

    pub(in crate::room) fn end_round(&mut self) -> usize {
        let round = self.room.rounds.len();
        let shared = self.room.plan().map_or(&[][..], |plan| &plan.shared).into();
        self.record(Fact::Ended);
        self.tell_everyone(&Event::End { round, shared_secrets: shared });
        round
    }

    fn extend(&mut self, time: Duration) -> Result<Response, RoomError> {
        let deadline = self.room.plan().ok_or(RoomError::NoRound)?.deadline;
        let deadline =
            deadline.ok_or(RoomError::NoDeadline)?.saturating_add(time.as_millis() as Millis);
        let seconds_left = self.seconds_until(deadline);
        if u64::from(seconds_left) > Limits::TIME.as_secs() {
            return Err(RoomError::TooMuchTime);
        }
        self.edit(Fact::Extended { deadline })?;
        let event = Event::Time { round: self.room.rounds.len(), seconds_left };
        let players = self.room.live_seats().filter_map(|(seat, _)| self.presence.player(seat));
        self.events.extend(players.map(|to| (to, event.clone())));
        Ok(Response::Extended)
    }

    fn attendance(&self) -> Vec<Attendance> {
        let tally = |seat| self.room.rounds.last()?.tallies.get(&seat);
        let row = |(id, seat): (SeatId, &Seat)| Attendance {
            name: seat.name.clone(),
            full_name: seat.student.as_ref().map(|student| student.full_name.clone()),
            connected: self.presence.player(id).is_some(),
            state: self.state(id),
            wins: tally(id).map_or(0, |tally| tally.wins),
        };
        let mut rows: Vec<_> = self.room.live_seats().map(row).collect();
        rows.sort_by_cached_key(|row| row.name.as_str().to_lowercase());
        rows
    }

    fn replace_token(&mut self, name: &str) -> Result<Response, RoomError> {
        let (seat, key) = (self.find(name)?, self.randomness.key());
        self.edit(Fact::Token { seat, token: key.hash() })?;
        self.dismiss(self.presence.player(seat), Dismissal::Replaced);
        Ok(Response::NewKey { name: Some(self.room.seats[seat].name.clone()), key })
    }

    fn replace_host_key(&mut self, from: ConnectionId) -> Result<Response, RoomError> {
        let key = self.randomness.key();
        self.edit(Fact::HostKey(key.hash()))?;
        for host in self.presence.hosts().to_vec() {
            self.dismiss(Some(host).filter(|&host| host != from), Dismissal::Replaced);
        }
        Ok(Response::NewKey { name: None, key })
    }

    /// Records a fact that no other limit bounds.
    fn edit(&mut self, fact: Fact) -> Result<(), RoomError> {
        if self.room.edits >= self.limits.edits {
            return Err(RoomError::TooManyEdits);
        }
        self.record(fact);
        Ok(())
    }
}
