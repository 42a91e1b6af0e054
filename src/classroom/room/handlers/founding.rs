//! What a group's founder can ask: whatever a host can, unless it would help them to win.

use crate::classroom::room::presence::Role;
use crate::classroom::room::{Batch, ConnectionId, Fact, HostRequest, Response, SeatId, Setting};
use crate::game::protocol::Refusal;

pub(crate) const NOT_HOST: Refusal =
    Refusal::new("NOT_HOST", "Only the host can do that. HELP lists what you can do.");
pub(crate) const UNFAIR_IN_GROUP: Refusal =
    Refusal::BadArgs("A group's founder plays too, so that would not be fair.");
const NOT_FOR_GROUPS: Refusal =
    Refusal::BadArgs("A group has no assignments or grades. HOST opens a class.");

impl Batch<'_> {
    pub(in crate::classroom::room) fn is_founder(&self, role: Role) -> bool {
        self.room.founder.is_some_and(|founder| role == Role::Player(founder))
    }

    /// Every request is named here, so a new one does not compile until somebody decides about it.
    pub(super) fn handle_founder(
        &mut self,
        from: ConnectionId,
        own: SeatId,
        request: HostRequest,
    ) -> Result<Response, Refusal> {
        let is_fair = match &request {
            // The founder has one token for both parts, and stays connected when it is replaced.
            HostRequest::NewHostKey => return self.replace_own_token(own, false),
            HostRequest::NewToken(name) if self.find(name)? == own => {
                return self.replace_own_token(own, true);
            }
            HostRequest::Kick(name) if self.find(name)? == own => {
                return Err(Refusal::BadArgs("That is your own seat. To go, type LEAVE."));
            }

            // A group has no term, and no grades.
            HostRequest::Assign(..)
            | HostRequest::Due { name: Some(_), .. }
            | HostRequest::TakeDueBack { .. }
            | HostRequest::Excuse { .. }
            | HostRequest::Change(..)
            | HostRequest::Set(_, Setting::Graded(_)) => return Err(NOT_FOR_GROUPS),
            HostRequest::Start(start) if start.is_graded => return Err(NOT_FOR_GROUPS),

            HostRequest::Secrets => false,
            HostRequest::Start(start) => start.secret.is_none(),
            HostRequest::History(name) => self.find(name)? == own,
            // When a group's round ends, each player is shown their secret. So it can never reopen.
            HostRequest::ExtendFor { name, round, .. } => {
                let round = round.unwrap_or(self.round_to_extend());
                self.find(name)? != own && self.room.is_running(round)
            }
            // Each of these would show the founder the token of another seat, or make a second one.
            HostRequest::NewToken(_)
            | HostRequest::Seat(_)
            | HostRequest::Link(..)
            | HostRequest::Unkick(_) => false,

            // The founder knows these words, and each round on them says so to everyone.
            HostRequest::Words(_) | HostRequest::AddWords(_) | HostRequest::ClearWords => true,
            // These show no secret, and everyone can see what they do.
            HostRequest::End
            | HostRequest::Extend(_)
            | HostRequest::Set(..)
            | HostRequest::Who
            | HostRequest::Seats { .. }
            | HostRequest::Rounds
            | HostRequest::Due { name: None, .. }
            | HostRequest::Pause(_)
            | HostRequest::Title(..)
            | HostRequest::Unsay
            | HostRequest::Letters(_)
            | HostRequest::Say(_)
            | HostRequest::Kick(_)
            | HostRequest::Rename(..)
            | HostRequest::Lock(_)
            | HostRequest::Private(_)
            | HostRequest::Prune { .. }
            | HostRequest::PruneAll { .. }
            | HostRequest::Delete(_) => true,
        };
        if is_fair { self.handle_host(from, request) } else { Err(UNFAIR_IN_GROUP) }
    }

    /// The few of a host's requests that another player may make, and only in a group.
    pub(super) fn handle_friend(
        &mut self,
        from: ConnectionId,
        own: SeatId,
        request: HostRequest,
    ) -> Result<Response, Refusal> {
        match request {
            HostRequest::Who if self.room.is_group() && !self.room.private => {
                self.handle_host(from, request)
            }
            HostRequest::Start(_) if self.presence.absences.is_founder_away() => {
                self.handle_founder(from, own, request)
            }
            _ => Err(NOT_HOST),
        }
    }

    fn replace_own_token(&mut self, seat: SeatId, by_name: bool) -> Result<Response, Refusal> {
        let key = self.randomness.key();
        self.edit(Fact::Token { seat, token: key.hash() })?;
        Ok(Response::NewKey { name: by_name.then(|| self.room.seats[seat].name.clone()), key })
    }
}
