//! What a host can do to a round.

use std::{collections::HashSet, time::Duration};

use crate::clock::Millis;
use crate::room::{
    Act, Batch, Event, Fact, Limits, Plan, Ranking, Response, RoomError, Start, TimeLimit,
};
use crate::rules::{Mode, Secret};

impl Batch<'_> {
    pub(super) fn start_round(&mut self, start: &Start) -> Result<Response, RoomError> {
        if self.room.running {
            return Err(RoomError::InRound);
        }
        if self.room.rounds.len() >= self.limits.rounds {
            return Err(RoomError::TooManyRounds);
        }
        self.check_space()?;
        let deadline = start.time.map(|limit| self.deadline(limit)).transpose()?;
        let mut draw = || start.secret.or_else(|| self.randomness.secret(start.options));
        let mode = Mode::of(&draw().ok_or(RoomError::NoWords)?, start.options.yellow);
        let shared_count = if start.own || start.skill { 0 } else { start.games };
        let shared = varied(shared_count, draw);
        self.record(Fact::Started(Box::new(Plan {
            mode,
            games: start.games,
            ranking: if start.skill { Ranking::Skill } else { Ranking::Points },
            deadline,
            shared,
        })));
        for (seat, player) in self.presence.players() {
            let game = self.state(seat).open_game();
            self.events.extend(game.map(|game| (player, Event::Round(game))));
        }
        Ok(Response::Started { round: self.room.rounds.len(), seats: self.room.seats.live_count() })
    }

    fn deadline(&self, limit: TimeLimit) -> Result<Millis, RoomError> {
        match limit {
            TimeLimit::For(time) => Ok(self.now + millis(time)),
            TimeLimit::Until(at) if at > self.now && at - self.now <= millis(Limits::TIME) => {
                Ok(at)
            }
            TimeLimit::Until(_) => Err(RoomError::BadDeadline),
        }
    }

    pub(super) fn extend(&mut self, time: Duration) -> Result<Response, RoomError> {
        let deadline = self.room.running_round().ok_or(RoomError::NoRound)?.plan.deadline;
        let deadline = deadline.ok_or(RoomError::NoDeadline)?.saturating_add(millis(time));
        let seconds_left = self.seconds_until(deadline);
        if u64::from(seconds_left) > Limits::TIME.as_secs() {
            return Err(RoomError::TooMuchTime);
        }
        self.edit(Fact::Extended { deadline })?;
        let event = Event::Time { round: self.room.rounds.len(), seconds_left };
        let players = self.presence.players().map(|(_, player)| player);
        self.events.extend(players.map(|to| (to, event.clone())));
        Ok(Response::Done(Act::Extend))
    }

    pub(super) fn void(&mut self, round: usize, is_void: bool) -> Result<Response, RoomError> {
        if self.room.summary(round).ok_or(RoomError::NoSuchRound)?.is_running {
            return Err(RoomError::InRound);
        }
        self.edit(Fact::Voided { round, is_void })?;
        Ok(Response::Done(if is_void { Act::Void } else { Act::Unvoid }))
    }
}

fn millis(time: Duration) -> Millis {
    time.as_millis() as Millis
}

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
