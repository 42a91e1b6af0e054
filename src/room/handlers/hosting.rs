//! What a host can ask.

use std::{collections::HashSet, sync::Arc, time::Duration};

use crate::clock::Millis;
use crate::room::fact::Concern;
use crate::room::{
    Batch, ConnectionId, Dismissal, Event, Fact, HostRequest, Limits, Plan, Ranking, Response,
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
                self.end_round();
                Ok(Response::Ended { round: self.room.rounds.len() })
            }
            HostRequest::End => Err(RoomError::NoRound),
            HostRequest::Extend(time) => self.extend(time),
            HostRequest::Who => Ok(Response::Who(self.attendance())),
            HostRequest::Seats => Ok(Response::Seats(self.attendance())),
            HostRequest::History(name) => {
                Ok(Response::History(self.latest_game(self.find(&name)?)))
            }
            HostRequest::Say(text) => {
                self.presence.remember(Arc::clone(&text), self.now);
                self.tell_everyone(&Event::Say(text));
                self.tell_of_change(Concern::Hosts);
                Ok(Response::Said)
            }
            HostRequest::Kick(name) => {
                let seat = self.find(&name)?;
                self.record(Fact::Kicked { seat });
                self.dismiss(self.presence.player(seat), Dismissal::Kicked);
                self.end_round_if_group_is_done();
                Ok(Response::Kicked)
            }
            HostRequest::Rename(old, name) => {
                let seat = self.find(&old)?;
                if self.room.seats.is_taken(&name, Some(seat)) {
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
            HostRequest::Prune => Ok(self.prune()),
        }
    }

    fn start_round(&mut self, start: &Start) -> Result<Response, RoomError> {
        if self.room.running {
            return Err(RoomError::InRound);
        }
        if self.room.rounds.len() >= self.limits.rounds {
            return Err(RoomError::TooManyRounds);
        }
        self.check_space()?;
        let mut draw = || start.secret.or_else(|| self.randomness.secret(start.options));
        let mode = Mode::of(&draw().ok_or(RoomError::NoWords)?, start.options.yellow);
        let shared_count = if start.own || start.skill { 0 } else { start.games };
        let shared = varied(shared_count, draw);
        self.record(Fact::Started(Box::new(Plan {
            mode,
            games: start.games,
            ranking: if start.skill { Ranking::Skill } else { Ranking::Points },
            deadline: start.time.map(|time| self.now + time.as_millis() as Millis),
            shared,
        })));
        for (seat, player) in self.presence.players() {
            let game = self.state(seat).open_game();
            self.events.extend(game.map(|game| (player, Event::Round(game))));
        }
        Ok(Response::Started { round: self.room.rounds.len(), seats: self.room.seats.live_count() })
    }

    /// Removes the seats that nobody has used, even kicked ones. It counts only those on the board.
    fn prune(&mut self) -> Response {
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

    fn extend(&mut self, time: Duration) -> Result<Response, RoomError> {
        let deadline = self.room.running_round().ok_or(RoomError::NoRound)?.plan.deadline;
        let deadline =
            deadline.ok_or(RoomError::NoDeadline)?.saturating_add(time.as_millis() as Millis);
        let seconds_left = self.seconds_until(deadline);
        if u64::from(seconds_left) > Limits::TIME.as_secs() {
            return Err(RoomError::TooMuchTime);
        }
        self.edit(Fact::Extended { deadline })?;
        let event = Event::Time { round: self.room.rounds.len(), seconds_left };
        let players = self.presence.players().map(|(_, player)| player);
        self.events.extend(players.map(|to| (to, event.clone())));
        Ok(Response::Extended)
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
    pub(super) fn edit(&mut self, fact: Fact) -> Result<(), RoomError> {
        if self.room.edits >= self.limits.edits {
            return Err(RoomError::TooManyEdits);
        }
        self.check_space()?;
        self.record(fact);
        Ok(())
    }
}
