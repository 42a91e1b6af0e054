//! Getting into a room, and what a connection remembers from one room to the next.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::{Member, screen};
use crate::classroom::lobby::{Caller, EntriesMade, FailedAttempts, Membership};
use crate::classroom::room::refusals::NO_SUCH_ROOM;
use crate::classroom::room::{Code, Event, Message, Request, Response, WayIn};
use crate::classroom::seam::Classroom;
use crate::classroom::store::StorageFault;
use crate::classroom::web::Directions;
use crate::game::protocol::Refusal;
use crate::game::server::Slot;

pub(crate) struct Visitor {
    caller: Caller,
    /// A room cancels this if the client falls too far behind.
    hang_up: CancellationToken,
    failed_attempts: FailedAttempts,
    entries_made: EntriesMade,
    pub is_watching: bool,
}

impl Visitor {
    pub fn new(slot: &Slot, is_own_machine: bool, hang_up: CancellationToken) -> Self {
        Self {
            caller: Caller { address: slot.address, is_own_machine },
            hang_up,
            failed_attempts: FailedAttempts::default(),
            entries_made: EntriesMade::default(),
            is_watching: false,
        }
    }

    pub fn has_failed_too_often(&self) -> bool {
        self.failed_attempts.are_too_many()
    }

    /// Gets into a room, and returns the reply that says so. Loops and guessing are slowed down.
    pub async fn enter(
        &mut self,
        way_in: WayIn,
        classroom: &Classroom,
    ) -> Result<(Member, Response), Refusal> {
        let makes_something = !matches!(way_in, WayIn::Resume(_));
        let has_ticket = matches!(way_in, WayIn::Join(_, _, Some(_)));
        if makes_something && !self.entries_made.delay().is_zero() {
            tokio::time::sleep(self.entries_made.delay()).await;
        }
        let outcome = self.knock(way_in, classroom).await;
        match &outcome {
            Ok(_) if makes_something => self.entries_made.add(),
            Err(error) if is_wrong_guess(error, has_ticket) => {
                self.pay_for_wrong_guess(classroom).await
            }
            _ => {}
        }
        outcome
    }

    /// Like the projector page, a screen needs only the room's code, and the room gives it no role.
    pub async fn become_screen(
        &mut self,
        code: Option<Code>,
        classroom: &Classroom,
    ) -> Result<(Member, Response), Refusal> {
        let room = classroom.lobby.find(code).await;
        if room.as_ref().is_err_and(|error| is_wrong_guess(error, false)) {
            self.pay_for_wrong_guess(classroom).await;
        }
        let room = room?;
        let directions = Directions::choose(&classroom.addresses, None, true);
        let frames = screen::start(Arc::clone(&room), classroom.lobby.clock.clone(), directions);
        let member = Member::screen(Membership::new(room, self.hang_up.clone()), frames);
        Ok((member, Response::ok("SCREEN")))
    }

    async fn pay_for_wrong_guess(&mut self, classroom: &Classroom) {
        classroom.lobby.delay_wrong_guess(self.caller.address).await;
        self.failed_attempts.add();
    }

    async fn knock(
        &self,
        way_in: WayIn,
        classroom: &Classroom,
    ) -> Result<(Member, Response), Refusal> {
        let lobby = &classroom.lobby;
        let mut new_key = None;
        let (room, request) = match way_in {
            WayIn::Host { password, founder, title } => {
                let (room, key) = lobby.create(self.caller, &password, founder, title).await?;
                new_key = Some(key);
                (room, Request::Resume(key.hash()))
            }
            WayIn::Join(code, name, ticket) => {
                (lobby.find(code).await?, Request::Join(name, ticket))
            }
            WayIn::Resume(key) => (lobby.find_by_key(key).await?, Request::Resume(key)),
        };
        let mut membership = Membership::new(room, self.hang_up.clone());
        if self.is_watching {
            membership.watch();
        }
        membership.send(request);
        let entered = match membership.receive().await {
            Some(Message::Response(Ok(Response::Entered(entered)))) => entered,
            Some(Message::Response(Err(error))) => return Err(error),
            Some(Message::Event(Event::Dismissed(_))) => return Err(NO_SUCH_ROOM),
            // A room says nothing else to a stranger, so its task has failed.
            _ => return Err(StorageFault::Other.into()),
        };
        let code = entered.code;
        tracing::info!(room = %code, host = entered.name.is_none(), "entered room");
        let member = Member::new(membership, &entered);
        let reply = match (new_key, entered.name.clone()) {
            (Some(token), Some(name)) => Response::Founded { code, name, token },
            (Some(key), None) => Response::Hosted { code, key, site: classroom.addresses.site() },
            (None, _) => Response::Entered(entered),
        };
        Ok((member, reply))
    }
}

/// Whether this is a refusal that someone would get by guessing at codes, keys, passwords or tickets.
/// `REJOIN` with a wrong ticket gets the refusal that a plain `JOIN` would, so those count too.
fn is_wrong_guess(refusal: &Refusal, had_ticket: bool) -> bool {
    match refusal.code() {
        "NO_ROOM" | "BAD_TOKEN" | "BAD_PASSWORD" => true,
        "LOCKED" | "NAME_TAKEN" => had_ticket,
        _ => false,
    }
}
