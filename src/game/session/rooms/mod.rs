//! Everything that a session has to do with rooms. A game played alone never comes here.
//!
//! `visitor` gets a connection into a room, and `member` is its state once it is there.

mod member;
mod visitor;

use super::state::State;
use super::step::Decision;
use super::{Session, Step, Work};
use crate::classroom::room::refusals::{NOT_FOR_ROOMS, NOT_IN_ROOM};
use crate::classroom::room::{HostRequest, Request, Response};
use crate::game::protocol::rooms::{Entry, RoomCommand, RoomReply};
use crate::game::protocol::{Bye, Refusal, Reply, ReplyLine};

pub(super) use member::Member;
pub(super) use visitor::Visitor;

pub(crate) enum RoomWork {
    /// The lobby finds or makes a room, and the room lets the connection in.
    Entry(Box<Entry>),
    /// The room responds to the request that has just been sent to it.
    Response,
    /// As `Response`, and then the coach reviews the game that the room hands over.
    Review { is_full: bool },
}

impl From<RoomWork> for Step {
    fn from(work: RoomWork) -> Self {
        Self::Wait(Work::Room(work))
    }
}

impl Session {
    pub(super) fn decide_about_rooms(&mut self, command: RoomCommand) -> Decision {
        let member = if let State::Member(member) = &mut self.state { Some(member) } else { None };
        match (command, member) {
            (RoomCommand::Enter(entry), None) => Ok(RoomWork::Entry(Box::new(entry)).into()),
            (RoomCommand::Enter(Entry::Join(Some(code), ..)), Some(member))
                if member.hosts(code) =>
            {
                Err(Refusal::new(
                    "IN_ROOM",
                    "You host this room. To host and play: LEAVE, then GROUP <name>",
                ))
            }
            (RoomCommand::Enter(_), Some(_)) => Err(NOT_FOR_ROOMS),
            (RoomCommand::Ask(request), Some(member)) => {
                if let Request::Host(HostRequest::Start(start)) = &request {
                    member.last_start = Some(start.clone());
                }
                Ok(member.ask(request, RoomWork::Response))
            }
            (RoomCommand::Leave, Some(member)) => {
                member.say_goodbye();
                // The new state drops the membership, and that is what tells the room.
                self.play_first_game()
            }
            (RoomCommand::Ask(_) | RoomCommand::Leave, None) => Err(NOT_IN_ROOM),
            (RoomCommand::Watch, member) => {
                if let Some(member) = member.filter(|_| !self.visitor.is_watching) {
                    member.watch();
                }
                self.visitor.is_watching = true;
                Ok(Step::Reply(Reply::Line(ReplyLine::ok("WATCH"))))
            }
        }
    }

    /// Returns the reply. Any events that come before it are added to `events`.
    pub(super) async fn wait_for_room(&mut self, work: RoomWork, events: &mut Vec<Reply>) -> Reply {
        if let RoomWork::Entry(entry) = work {
            return self.enter(*entry).await;
        }
        let State::Member(member) = &mut self.state else { return Reply::Bye(Bye::RoomFailed) };
        let response = match member.response(events).await {
            Ok(Ok(response)) => response,
            Ok(Err(error)) => return self.refuse(error),
            Err(bye) => return Reply::Bye(bye),
        };
        match (work, response) {
            (RoomWork::Review { is_full }, Response::History(Some(game))) => {
                Reply::Review { review: Box::new(self.context.coach.review(game).await), is_full }
            }
            (_, Response::Status(mut status)) => {
                // A round without words of its own has the server's.
                if status.round.is_some() {
                    status.keyboard = status.keyboard.or(self.context.keyboard.clone());
                }
                RoomReply::Response(Response::Status(status)).into()
            }
            (_, Response::Hint(feedback)) if self.is_easy => {
                Reply::ExplainedHint(Box::new(feedback))
            }
            (_, response) => RoomReply::Response(response).into(),
        }
    }

    async fn enter(&mut self, entry: Entry) -> Reply {
        match self.visitor.enter(entry, &self.context.lobby).await {
            Ok((member, reply)) => {
                self.state = State::Member(Box::new(member));
                reply.into()
            }
            Err(_) if self.visitor.has_failed_too_often() => Reply::Bye(Bye::Denied),
            Err(error) => self.refuse(error),
        }
    }
}
