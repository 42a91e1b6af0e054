//! Deciding requests. Each handler checks first and records facts last, so a refusal changes nothing.

pub(super) mod assigning;
pub(super) mod correcting;
mod crowding;
pub(super) mod deadlines;
pub(super) mod entering;
pub(super) mod founding;
mod hosting;
pub(super) mod playing;
mod reporting;
pub(super) mod rounds;
mod seating;
pub(super) mod space;
pub(super) mod vocabulary;

use super::presence::Role;
use super::refusals::{DEAD_KEY, NOT_IN_ROOM};
use super::{Batch, ConnectionId, Request, Response};
use crate::game::protocol::Refusal;

impl Batch<'_> {
    pub(super) fn handle(
        &mut self,
        from: ConnectionId,
        request: Request,
    ) -> Result<Response, Refusal> {
        let role = self.presence.role(from).ok_or(NOT_IN_ROOM);
        let seat = role.clone().and_then(|role| {
            role.seat().ok_or(Refusal::new(
                "NOT_PLAYER",
                "A host does not play. To host and play, LEAVE and use GROUP.",
            ))
        });
        match request {
            Request::Join(name, ticket) => self.join(from, name, ticket),
            Request::Resume(key) => self.resume(from, key),
            Request::Board(round) => self.board_for(role?, round).map(Response::Board),
            Request::Status => Ok(Response::Status(Box::new(self.status(role?)))),
            Request::Guess(guess) => self.make_move(seat?, Some(guess)),
            Request::GiveUp => self.make_move(seat?, None),
            Request::Again(answer) => self.again(seat?, answer),
            Request::History => Ok(Response::History(self.latest_game(seat?))),
            Request::GameToReview => self.game_to_review(seat?),
            Request::MyRounds => Ok(Response::MyRounds(self.own_rounds(seat?))),
            Request::Open(round) => self.open(seat?, round),
            Request::Together(key, _) if key != self.room.host_key => Err(DEAD_KEY),
            Request::Together(_, requests) => self.all_or_nothing(|batch| {
                let responses = requests.into_iter().map(|each| batch.handle_host(from, each));
                responses.collect::<Result<_, _>>().map(Response::Together)
            }),
            Request::Host(request) => match role? {
                Role::Host => self.handle_host(from, request),
                role if self.is_founder(role) => self.handle_founder(from, seat?, request),
                Role::Player(seat) => self.handle_friend(from, seat, request),
            },
        }
    }
}
