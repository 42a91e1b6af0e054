//! Everything that a session has to do with rooms. A game played alone never comes here.
//!
//! `visitor` gets a connection into a room, and `member` is its state once it is there.

pub(super) mod help;
mod highlights;
mod member;
mod pretty;
mod screen;
mod tables;
mod visitor;

use crate::classroom::room::refusals::{NOT_FOR_ROOMS, NOT_IN_ROOM};
use crate::classroom::room::{Code, Request, Response, RoomCommand, WayIn};
use crate::game::protocol::{Bye, Refusal, Reply, ReplyLine, ReviewForm};
use crate::game::session::{Decision, Session, State, Step, Work};
use crate::rules::GameOptions;

use highlights::Highlights;
pub(crate) use member::Member;
pub(crate) use visitor::Visitor;

pub(crate) enum RoomWork {
    /// The lobby finds or makes a room, and the room lets the connection in.
    Enter(Box<WayIn>),
    /// The lobby finds the room whose projector this connection is to be.
    Screen(Option<Code>),
    /// The room responds to the request that has just been sent to it.
    Response,
    /// As `Response`, and then the coach reviews the game that the room hands over.
    Review(ReviewForm),
}

impl From<RoomWork> for Step {
    fn from(work: RoomWork) -> Self {
        Self::Wait(Work::Room(work))
    }
}

/// Takes a command that only rooms have, such as `JOIN` or `KICK`.
pub(crate) fn handle(session: &mut Session, command: RoomCommand) -> Decision {
    let member = if let State::InRoom(member) = &mut session.state { Some(member) } else { None };
    match (command, member) {
        (RoomCommand::Enter(way_in), None) => Ok(RoomWork::Enter(Box::new(way_in)).into()),
        (RoomCommand::Enter(WayIn::Join(Some(code), ..)), Some(member)) if member.hosts(code) => {
            let text = "You host this room. To host and play: LEAVE, then GROUP <name>";
            Err(Refusal::new("IN_ROOM", text))
        }
        (RoomCommand::Enter(_), Some(_)) => Err(NOT_FOR_ROOMS),
        (RoomCommand::Screen(code), None) => Ok(RoomWork::Screen(code).into()),
        (RoomCommand::Screen(_), Some(_)) => {
            Err(Refusal::new("IN_ROOM", "A screen needs a terminal of its own. Open a second one."))
        }
        (RoomCommand::Ask(request), Some(member)) => {
            let review = if let Request::GameOf { review, .. } = request { review } else { None };
            member.ask(request, review.map_or(RoomWork::Response, RoomWork::Review))
        }
        (RoomCommand::Leave, Some(member)) => {
            member.say_goodbye();
            // The new state drops the membership, and that is what tells the room.
            session
                .play_alone(GameOptions::plain(session.context.config.game), None)
                .map(Step::Reply)
        }
        (RoomCommand::Ask(_) | RoomCommand::Leave, None) => Err(NOT_IN_ROOM),
        (RoomCommand::Watch, member) => {
            if let Some(member) = member.filter(|_| !session.visitor.is_watching) {
                member.watch();
            }
            session.visitor.is_watching = true;
            Ok(Step::Reply(Reply::Line(ReplyLine::ok("WATCH"))))
        }
    }
}

/// Returns any events that come while the session waits, and then the reply.
pub(crate) async fn wait_for(session: &mut Session, work: RoomWork) -> Vec<Reply> {
    let mut replies = Vec::new();
    let reply = match work {
        RoomWork::Enter(way_in) => {
            let outcome = session.visitor.enter(*way_in, &session.context.classroom).await;
            settle_in(session, outcome)
        }
        RoomWork::Screen(code) => {
            let outcome = session.visitor.become_screen(code, &session.context.classroom).await;
            settle_in(session, outcome)
        }
        work => hear_response(session, work, &mut replies).await,
    };
    replies.push(reply);
    replies
}

async fn hear_response(session: &mut Session, work: RoomWork, events: &mut Vec<Reply>) -> Reply {
    let State::InRoom(member) = &mut session.state else { return Reply::Bye(Bye::RoomFailed) };
    let response = match member.response(events).await {
        Ok(Ok(response)) => response,
        Ok(Err(refusal)) => return session.refuse(refusal),
        Err(bye) => return Reply::Bye(bye),
    };
    match (work, response) {
        (RoomWork::Review(form), Response::History(Some(game))) => {
            Reply::Review(Box::new(session.context.coach.review(game).await), form)
        }
        (_, Response::Games(games)) => {
            Reply::Room(Box::new(Highlights::find(games, &session.context.coach).await))
        }
        (_, Response::Status(status)) => Reply::Status(status),
        (_, response) => Reply::Room(Box::new(response)),
    }
}

fn settle_in(session: &mut Session, outcome: Result<(Member, Response), Refusal>) -> Reply {
    match outcome {
        Ok((member, response)) => {
            session.state = State::InRoom(Box::new(member));
            Reply::Room(Box::new(response))
        }
        Err(_) if session.visitor.has_failed_too_often() => Reply::Bye(Bye::Denied),
        Err(refusal) => session.refuse(refusal),
    }
}

#[cfg(test)]
mod tests;
