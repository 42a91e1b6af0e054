//! What a group's founder can ask: whatever a host can, unless it would help them to win.

use crate::room::presence::Role;
use crate::room::{Batch, ConnectionId, Fact, HostRequest, Response, RoomError, SeatId};

impl Batch<'_> {
    pub(in crate::room) fn is_founder(&self, role: Role) -> bool {
        self.room.founder.is_some_and(|founder| role == Role::Player(founder))
    }

    pub(super) fn handle_founder(
        &mut self,
        from: ConnectionId,
        own: SeatId,
        request: HostRequest,
    ) -> Result<Response, RoomError> {
        match &request {
            HostRequest::Start(start) if start.secret.is_some() => Err(RoomError::UnfairInGroup),
            // `UNKICK` would show the founder that seat's token.
            HostRequest::Seat(_) | HostRequest::Link(..) | HostRequest::Unkick(_) => {
                Err(RoomError::UnfairInGroup)
            }
            HostRequest::NewToken(name) | HostRequest::History(name) if self.find(name)? != own => {
                Err(RoomError::UnfairInGroup)
            }
            HostRequest::Kick(name) if self.find(name)? == own => Err(RoomError::OwnSeat),
            // The founder has one token for both parts, and stays connected when it is replaced.
            HostRequest::NewToken(_) | HostRequest::NewHostKey => {
                let key = self.randomness.key();
                self.edit(Fact::Token { seat: own, token: key.hash() })?;
                let name = Some(self.room.seats[own].name.clone());
                Ok(Response::NewKey {
                    name: name.filter(|_| request != HostRequest::NewHostKey),
                    key,
                })
            }
            _ => self.handle_host(from, request),
        }
    }
}
