//! Deciding requests. Each handler checks first and records facts last, so a refusal changes nothing.

mod assigning;
mod correcting;
mod crowding;
mod deadlines;
mod entering;
mod founding;
mod hosting;
mod playing;
mod reporting;
mod rounds;
mod seating;
mod space;
mod vocabulary;

use super::presence::Role;
use super::{Batch, ConnectionId, Request, Response, RoomError};

impl Batch<'_> {
    pub(super) fn handle(
        &mut self,
        from: ConnectionId,
        request: Request,
    ) -> Result<Response, RoomError> {
        let role = self.presence.role(from).ok_or(RoomError::NotInRoom);
        let seat = role.and_then(|role| role.seat().ok_or(RoomError::NotPlayer));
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
            Request::Together(key, _) if key != self.room.host_key => Err(RoomError::DeadKey),
            Request::Together(_, requests) => self.all_or_nothing(|batch| {
                let responses = requests.into_iter().map(|each| batch.handle_host(from, each));
                responses.collect::<Result<_, _>>().map(Response::Together)
            }),
            Request::Host(request) if role? == Role::Host => self.handle_host(from, request),
            Request::Host(request) if self.is_founder(role?) => {
                self.handle_founder(from, seat?, request)
            }
            Request::Host(request) => self.handle_friend(from, seat?, request),
        }
    }
}
