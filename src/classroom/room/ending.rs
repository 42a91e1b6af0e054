//! Ending a round, and telling everyone how it went.

use std::sync::Arc;

use super::presence::Role;
use super::{Batch, Event, Fact, RoundEnd, SeatId};
use crate::rules::Secret;

impl Batch<'_> {
    /// Opens and closes whatever the dates and the clock call for, for everyone or for one seat.
    pub(super) fn close_overdue(&mut self) {
        let mut facts = self.room.overdue(self.now);
        let race_end = self.room.running().map(|round| Fact::Ended { round, at: None });
        if let Some(place) = facts.iter().position(|fact| Some(fact) == race_end.as_ref()) {
            facts.remove(place);
            self.end_race();
        }
        self.reschedule(facts);
    }

    pub(super) fn end_race(&mut self) {
        let Some(round) = self.room.running() else { return };
        self.end_pause(round);
        // If nobody was in the room when its time ran out, the room may notice that days later.
        let at = self.room.rounds[round - 1].deadline().map_or(self.now, |due| due.min(self.now));
        self.record(Fact::Ended { round, at: Some(at) });
        // The host's message was probably about this round, such as "One minute left".
        self.presence.said = None;
        self.presence.is_end_unannounced = true;
        self.announce_end();
    }

    pub(super) fn end_pause(&mut self, round: usize) {
        if self.room.rounds[round - 1].is_paused() {
            self.record(Fact::Paused { round, is_paused: false, at: self.now });
        }
    }

    /// Records facts that may open or close rounds. If that takes a connected player out of a round, they
    /// get `EVENT END`.
    pub(super) fn reschedule(&mut self, facts: Vec<Fact>) {
        if facts.is_empty() {
            return;
        }
        let seats = self.presence.players().map(|(seat, _)| (seat, self.room.open_round(seat)));
        let mut seats: Vec<_> = seats.collect();
        facts.into_iter().for_each(|fact| self.record(fact));
        seats.retain(|&(seat, before)| self.room.open_round(seat) != before);
        for (seat, before) in seats {
            if let Some(left) = before.filter(|&left| !self.room.rounds[left - 1].is_open_to(seat))
            {
                self.announce_own_end(seat, left);
            }
            // `announce_moves` tells the player of their next round. That can deal a secret, so it must
            // happen in a batch that is undone if it cannot be stored, and `catch_up` is not such a batch.
            self.presence.moved.insert(seat);
        }
    }

    /// Tells each seat that has been moved which round it is in now.
    pub(super) fn announce_moves(&mut self) {
        for seat in std::mem::take(&mut self.presence.moved) {
            self.announce_round(seat);
        }
    }

    /// Tells one seat that its time in a round is over. This names no winner: a race's winner was announced
    /// when it ended for the class, and an assignment has none.
    pub(super) fn announce_own_end(&mut self, seat: SeatId, round: usize) {
        let own_secret = self.known_secret(seat, round);
        let end = RoundEnd {
            round,
            shared_secrets: [].into(),
            winners: None,
            was_won_on_time: false,
            place: None,
            in_teams: false,
            standings: None,
            score: [].into(),
            victorious_setter: None,
            own_secret,
            meanings: [].into(),
        };
        self.tell(seat, Event::End(Box::new(end)));
    }

    /// Announces that the latest race has ended, unless that is done already. It waits until all
    /// games have their costs, because the standings are not final before then.
    pub(super) fn announce_end(&mut self) {
        if !self.presence.is_end_unannounced || self.room.uncosted().len() > 0 {
            return;
        }
        self.presence.is_end_unannounced = false;
        let number = self.room.open.last_race;
        let round = Arc::clone(&self.room.rounds[number - 1]);
        let winners: Arc<[_]> =
            self.room.leaders(&round).iter().map(|side| side.name.clone()).collect();
        // Where nobody has won, there are no places to speak of.
        let has_places = !winners.is_empty();
        let standings = self.board(Some(number)).ok();
        let was_won_on_time = matches!(standings.as_deref(), Some([first, second, ..]) if first.is_ahead_on_time(second));
        let shows_standings = self.room.is_group() && !self.room.private;
        let setter = self.room.victorious_setter(&round).and_then(|it| self.room.seats.get(it));
        let victorious_setter = setter.map(|setter| setter.name.clone());
        let for_hosts = RoundEnd {
            round: number,
            shared_secrets: round.plan.shared.as_slice().into(),
            winners: Some(winners),
            was_won_on_time,
            place: None,
            in_teams: round.plan.in_teams,
            standings: standings.filter(|_| shows_standings),
            score: if shows_standings { self.room.rounds_won().into() } else { [].into() },
            victorious_setter,
            own_secret: None,
            meanings: self.room.shared_meanings(number, self.randomness.meanings()).into(),
        };
        let turnout = self.room.turnout(&round);
        // Players who are still in a round, with extra time or with homework, are skipped. They get an
        // `EVENT END` for that round when it closes to them.
        for (seat, player) in
            self.presence.players().filter(|&(seat, _)| self.room.open_round(seat).is_none())
        {
            let rank = self.room.standing(seat, &round).rank;
            let place =
                rank.filter(|_| has_places && round.present.contains(&seat)).zip(Some(turnout));
            let winners =
                for_hosts.winners.clone().filter(|_| self.sees_every_seat(Role::Player(seat)));
            let own_secret = self.known_secret(seat, number);
            let end = RoundEnd { winners, place, own_secret, ..for_hosts.clone() };
            self.events.push((player, Event::End(Box::new(end))));
        }
        let end = Event::End(Box::new(for_hosts));
        self.events.extend(self.presence.hosts().iter().map(|&host| (host, end.clone())));
    }

    /// The secret of a seat's latest game in a round, if its player may be told it. A shared secret is
    /// withheld until the round ends, because others are still guessing it.
    pub(super) fn known_secret(&self, seat: SeatId, number: usize) -> Option<Secret> {
        let round = self.room.round(number)?;
        let game = round.progress(seat).map(|progress| &progress.game);
        let is_open = round.is_open_to(seat);
        match round.plan.shared.first() {
            Some(_) if self.room.is_running(number) => None,
            Some(&first) => Some(game.map_or(first, |game| game.secret())),
            // In a class, the secret of an unfinished game is withheld, since the host may give the student
            // time to finish it. A group's rounds never reopen.
            None => {
                let is_closed_for_good = self.room.is_group() && !is_open;
                game.filter(|game| game.outcome().is_some() || is_closed_for_good)
                    .map(|game| game.secret())
            }
        }
    }
}
