//! What a host can ask.

use std::sync::Arc;

use crate::classroom::room::fact::Concern;
use crate::classroom::room::refusals::{NO_ROUND, NO_SUCH_ROUND, TOO_MANY_EDITS};
use crate::classroom::room::{
    Batch, ConnectionId, Dismissal, Effect, Event, Fact, HostRequest, Response, Round,
};
use crate::game::protocol::Refusal;

impl Batch<'_> {
    pub(super) fn handle_host(
        &mut self,
        from: ConnectionId,
        request: HostRequest,
    ) -> Result<Response, Refusal> {
        match request {
            HostRequest::Start(start) => self.start_round(&start),
            HostRequest::Assign(start, opens_at) => self.assign(&start, opens_at),
            HostRequest::End => {
                let round = self.room.running().ok_or(NO_ROUND)?;
                self.end_race();
                self.catch_up_at_once();
                Ok(Response::ok(format!("END {round}")))
            }
            HostRequest::Pause(is_paused) => self.pause(is_paused),
            HostRequest::Secrets => {
                let race = self.room.running_round().ok_or(NO_ROUND)?;
                let secrets = Some(race.plan.shared.clone()).filter(|secrets| !secrets.is_empty());
                secrets
                    .map(Response::Secrets)
                    .ok_or(Refusal::BadArgs("In this round each seat has its own secrets."))
            }
            HostRequest::Due { round, when, name: None } => self.set_due(round, when),
            HostRequest::Due { round, when, name: Some(name) } => {
                self.set_own_due(self.find(&name)?, round, when)
            }
            HostRequest::TakeDueBack { round, name } => {
                self.take_due_back(self.find(&name)?, round)
            }
            HostRequest::Excuse { name, round, is_excused } => {
                self.excuse(self.find(&name)?, round, is_excused)
            }
            HostRequest::Set(round, setting) => self.set(round, setting),
            HostRequest::Change(round, correction) => self.correct(round, correction),
            HostRequest::Title(title) => {
                self.edit(Fact::Titled(title))?;
                Ok(Response::ok("TITLE"))
            }
            HostRequest::Extend(time) => self.extend(time),
            HostRequest::ExtendFor { name, round, span } => {
                self.extend_for(self.find(&name)?, round.unwrap_or(self.round_to_extend()), span)
            }
            HostRequest::Who => Ok(Response::Who(self.attendance(false))),
            HostRequest::Seats { kicked } => Ok(Response::Seats(self.attendance(kicked))),
            HostRequest::Rounds => {
                Ok(Response::Rounds((1..).map_while(|n| self.room.summary(n)).collect()))
            }
            HostRequest::History(name) => {
                Ok(Response::History(self.latest_game(self.find(&name)?)))
            }
            HostRequest::Say(text) => {
                self.presence.remember(Some(Arc::clone(&text)), self.now);
                self.tell_everyone(&Event::Say(text));
                self.tell_of_change(Concern::Hosts);
                Ok(Response::ok("SAY"))
            }
            HostRequest::Unsay => {
                self.presence.remember(None, self.now);
                self.tell_of_change(Concern::Everyone);
                Ok(Response::ok("UNSAY"))
            }
            HostRequest::Kick(name) => self.kick(self.find(&name)?),
            HostRequest::Unkick(name) => self.unkick(&name),
            HostRequest::Link(name, student) => self.link(self.find(&name)?, student),
            HostRequest::Rename(old, name) => self.rename(self.find(&old)?, name),
            HostRequest::Lock(locked) => {
                self.edit(Fact::Locked(locked))?;
                Ok(Response::ok(if locked { "LOCK" } else { "UNLOCK" }))
            }
            HostRequest::Private(private) => {
                self.edit(Fact::Private(private))?;
                Ok(Response::ok("PRIVATE"))
            }
            HostRequest::NewToken(name) => self.replace_token(&name),
            HostRequest::NewHostKey => self.replace_host_key(from),
            HostRequest::Seat(student) => self.seat_student(student),
            HostRequest::Delete(code) if code == Some(self.room.code) => {
                self.effect = Effect::Deletes;
                Ok(Response::ok("DELETE"))
            }
            HostRequest::Delete(_) => {
                Err(Refusal::BadArgs("That is not this room's code, so nothing was deleted."))
            }
            HostRequest::Words(round) => self.list_words(round),
            HostRequest::AddWords(words) => self.add_words(words),
            HostRequest::ClearWords => self.clear_words(),
            HostRequest::Letters(alphabet) => {
                self.edit(Fact::Letters(alphabet))?;
                Ok(Response::ok("LETTERS"))
            }
            HostRequest::Prune { is_preview } => Ok(self.prune(is_preview)),
            HostRequest::PruneAll { keep, is_preview } => Ok(self.prune_all(keep, is_preview)),
        }
    }

    fn replace_host_key(&mut self, from: ConnectionId) -> Result<Response, Refusal> {
        let key = self.randomness.key();
        self.edit(Fact::HostKey(key.hash()))?;
        for host in self.presence.hosts().to_vec() {
            self.dismiss(Some(host).filter(|&host| host != from), Dismissal::Replaced);
        }
        Ok(Response::NewKey { name: None, key })
    }

    pub(super) fn round(&self, number: usize) -> Result<&Round, Refusal> {
        self.room.round(number).ok_or(NO_SUCH_ROUND)
    }

    /// Records a fact that no other limit bounds.
    pub(super) fn edit(&mut self, fact: Fact) -> Result<(), Refusal> {
        self.check_edits_left()?;
        self.record(fact);
        Ok(())
    }

    pub(super) fn check_edits_left(&self) -> Result<(), Refusal> {
        if self.room.edits >= self.limits.edits {
            return Err(TOO_MANY_EDITS);
        }
        self.check_space()
    }
}
