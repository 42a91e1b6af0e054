//! Being in a room, as a player or as its host. The room decides; this carries the messages.

use std::task::{Context, Poll};

use super::{Response, SessionContext, log_result};
use crate::lobby::Membership;
use crate::protocol::{Bye, Command, Prompt, Refusal, Reply};
use crate::room::{
    Answer, Denial, Event, Message, Move, PlayerRequest, Report, Request, StorageFault,
};

pub(super) struct Member {
    membership: Membership,
    /// Follows what the room has told this client.
    pub prompt: Prompt,
}

impl Member {
    pub async fn enter(
        mut membership: Membership,
        request: Request,
    ) -> Result<(Self, Reply), Denial> {
        membership.send(request);
        match membership.receive().await {
            Some(Message::Answer(Ok(Answer::Report(Report::Entered(entry))))) => Ok((
                Self { membership, prompt: entry.prompt() },
                Reply::Report(Report::Entered(entry)),
            )),
            Some(Message::Answer(Err(denial))) => Err(denial),
            _ => Err(Denial::Storage(StorageFault::Other)),
        }
    }

    /// The response, or `None` once the member has left. Events that come first go to `events`.
    pub async fn answer(
        &mut self,
        context: &SessionContext,
        command: Command,
        events: &mut Vec<Reply>,
    ) -> Option<Response> {
        let the_move = match command {
            Command::Guess(guess) => Move::Guess(guess),
            _ => Move::GiveUp,
        };
        self.membership.send(match command {
            Command::Guess(_) | Command::GiveUp => {
                Request::Player(PlayerRequest::Move(the_move, None))
            }
            Command::Again(answer) => Request::Player(PlayerRequest::Again(answer)),
            Command::History => Request::Player(PlayerRequest::History),
            Command::Review => Request::Player(PlayerRequest::Review),
            Command::InRoom(request) => *request,
            _ => return Some(Err(Refusal::InRoom)),
        });
        let reply = loop {
            let answer = match self.membership.receive().await {
                Some(Message::Answer(Ok(answer))) => answer,
                Some(Message::Answer(Err(denial))) => return Some(Err(Refusal::Room(denial))),
                unasked => match self.relay(unasked) {
                    bye @ Reply::Bye(_) => break bye,
                    event => {
                        events.push(event);
                        continue;
                    }
                },
            };
            match answer {
                Answer::Left => return None,
                Answer::Hint(hint) => break Reply::Hint(hint),
                Answer::History(game) => break Reply::History(game),
                Answer::Review(game) => {
                    break Reply::Review(Box::new(context.coach.review(*game).await));
                }
                Answer::NeedsCost { round, game } => {
                    let costed = Some((round, context.coach.review(*game).await.cost()));
                    self.membership.send(Request::Player(PlayerRequest::Move(the_move, costed)));
                }
                Answer::Finished { game, secret_is_withheld, games_left } => {
                    log_result(&game);
                    self.prompt = Prompt::with_games_left(games_left);
                    let secret = (!secret_is_withheld).then(|| game.secret());
                    break Reply::result(&game, secret, self.prompt);
                }
                Answer::Report(report) => {
                    if let Report::NextGame(game) = report {
                        self.prompt = Prompt::Guess(game.mode);
                    }
                    break Reply::Report(report);
                }
            }
        };
        Some(Ok(reply))
    }

    pub fn poll_event(&mut self, cx: &mut Context) -> Poll<Reply> {
        self.membership.poll_receive(cx).map(|message| self.relay(message))
    }

    fn relay(&mut self, message: Option<Message>) -> Reply {
        let event = match message {
            Some(Message::Event(event)) => event,
            Some(Message::Kicked) => return Reply::Bye(Bye::Kicked),
            Some(Message::Replaced) => return Reply::Bye(Bye::Replaced),
            // No answer comes unasked, so the room's task has failed. `RESUME` loads it afresh.
            Some(Message::Answer(_)) | None => return Reply::Bye(Bye::Shutdown),
        };
        match event {
            Event::Round(game) => self.prompt = Prompt::Guess(game.mode),
            Event::End { .. } if self.prompt != Prompt::Host => self.prompt = Prompt::NextRound,
            _ => {}
        }
        Reply::Event(event)
    }
}
