//! Being in a room. The room decides everything; a member passes requests on and keeps up with
//! what the room says.

use std::time::Duration;

use tokio::sync::mpsc;

use super::RoomWork;
use super::help::SET_A_SECRET;
use super::screen::Frame;
use crate::classroom::lobby::Membership;
use crate::classroom::room::{
    Code, Entered, Event, HostRequest, Message, Name, Request, Response, RoomCommand, SeatState,
    Start,
};
use crate::game::protocol::{Audience, Bye, Command, GameCommand, Prompt, Refusal, Reply};
use crate::game::session::{Decision, Step, log_result};
use crate::rules::{GameOptions, Kind};

/// The idle timeout for a host, and for a player who is waiting for a round.
const WAITING_TIMEOUT: Duration = Duration::from_secs(12 * 60 * 60);

const ONLY_A_SCREEN: Refusal =
    Refusal::new("IN_ROOM", "This terminal is a screen. Type LEAVE or QUIT to end that.");

pub(crate) struct Member {
    membership: Membership,
    role: Role,
    /// A group's founder is a player who has a host's commands too.
    pub is_founder: bool,
    pub is_in_group: bool,
    /// The player's name, as this connection was last told it. A host and a screen have none.
    pub name: Option<Name>,
    /// The round that a rematch repeats.
    last_start: Option<Start>,
    /// What the rematch will be if the room accepts the request that is on its way.
    asked_start: Option<Start>,
    /// After `SCREEN`, what the terminal is to show.
    frames: Option<mpsc::Receiver<Frame>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Host,
    Screen,
    /// The seat's state is what this client was last told, which can lag behind the room.
    Player(SeatState),
}

impl Member {
    pub fn new(membership: Membership, entered: &Entered) -> Self {
        let role = if entered.name.is_some() { Role::Player(entered.state) } else { Role::Host };
        Self {
            membership,
            role,
            is_founder: entered.is_founder,
            name: entered.name.clone(),
            is_in_group: entered.is_group,
            last_start: None,
            asked_start: None,
            frames: None,
        }
    }

    /// A screen asks the room nothing. It is a member so that it is told if the room is deleted.
    pub fn screen(membership: Membership, frames: mpsc::Receiver<Frame>) -> Self {
        Self {
            membership,
            role: Role::Screen,
            is_founder: false,
            is_in_group: false,
            name: None,
            last_start: None,
            asked_start: None,
            frames: Some(frames),
        }
    }

    /// Passes a command on to the room, if it is one that a member may use.
    pub fn handle(&mut self, command: Command) -> Decision {
        match command {
            Command::Help(topic) => self.help(&topic).map(Step::Reply),
            Command::Quit => {
                self.say_goodbye();
                Ok(Step::Reply(Reply::Bye(Bye::Quit)))
            }
            Command::Game(GameCommand::Review(form)) => {
                self.ask(Request::GameToReview, RoomWork::Review(form))
            }
            command => self.ask(command.try_into()?, RoomWork::Response),
        }
    }

    /// For a group's founder between rounds: the command that starts the last round again.
    pub fn rematch(&self) -> Option<Command> {
        let is_between_rounds = self.is_founder && self.role == Role::Player(SeatState::NoRound);
        let start = self.last_start.clone().unwrap_or(Start::of(GameOptions::plain(Kind::Rwx)));
        let command = RoomCommand::Ask(Request::Host(HostRequest::Start(start)));
        is_between_rounds.then(|| Command::Room(Box::new(command)))
    }

    /// Sends a request. `then` says what is to be done with its response.
    pub fn ask(&mut self, request: Request, then: RoomWork) -> Decision {
        if self.role == Role::Screen {
            return Err(ONLY_A_SCREEN);
        }
        if let Request::Host(HostRequest::Start(start)) = &request {
            // Everyone knows a chosen secret once its round is over, so the rematch draws one.
            self.asked_start = Some(Start { secret: None, ..start.clone() });
        }
        self.membership.send(request);
        Ok(then.into())
    }

    /// The response to the request that was sent last, or the goodbye that came in its place. Any
    /// events that come before it are added to `events`.
    pub async fn response(
        &mut self,
        events: &mut Vec<Reply>,
    ) -> Result<Result<Response, Refusal>, Bye> {
        loop {
            match self.receive().await {
                Some(Message::Response(response)) => {
                    if let Some(start) = self.asked_start.take().filter(|_| response.is_ok()) {
                        self.last_start = Some(start);
                    }
                    return Ok(response);
                }
                other => match unasked(other) {
                    Reply::Bye(bye) => return Err(bye),
                    event => events.push(event),
                },
            }
        }
    }

    /// Cancel safe.
    pub async fn next_event(&mut self) -> Reply {
        let Some(frames) = &mut self.frames else { return unasked(self.receive().await) };
        tokio::select! {
            message = self.membership.receive() => unasked(message),
            Some(frame) = frames.recv() => Reply::Room(Box::new(frame)),
        }
    }

    /// The room's next message, or `None` if its task has failed. Cancel safe.
    async fn receive(&mut self) -> Option<Message> {
        let message = self.membership.receive().await?;
        if let Message::Response(Ok(Response::GameOver { game, .. })) = &message {
            log_result(game);
        }
        if let Message::Event(Event::Renamed(name)) = &message {
            self.name = Some(name.clone());
        }
        if let Role::Player(state) = &mut self.role {
            match message {
                Message::Event(Event::Round(game))
                | Message::Response(Ok(Response::NextGame(game))) => {
                    *state = SeatState::Playing(game);
                }
                Message::Event(Event::Move(ref shared)) => *state = shared.state,
                Message::Event(Event::Team { state: after, .. }) => *state = after,
                Message::Event(Event::Setter { is_own: true, .. }) => *state = SeatState::Done,
                Message::Event(Event::End(_)) => *state = SeatState::NoRound,
                Message::Response(Ok(
                    Response::GameOver { state: after, .. } | Response::Opened(after),
                )) => *state = after,
                _ => {}
            }
        }
        Some(message)
    }

    /// Someone who has nothing to play has good reason to say nothing for hours.
    pub fn idle_timeout(&self, usual: Duration) -> Duration {
        match self.role {
            Role::Host | Role::Screen | Role::Player(SeatState::Done | SeatState::NoRound) => {
                usual.max(WAITING_TIMEOUT)
            }
            Role::Player(_) => usual,
        }
    }

    pub fn prompt(&self) -> Prompt {
        match self.role {
            Role::Host => Prompt::Host,
            Role::Screen => Prompt::NextRound,
            Role::Player(SeatState::NoRound) if self.is_founder => Prompt::Host,
            Role::Player(state) => state.into(),
        }
    }

    pub fn say_goodbye(&mut self) {
        self.membership.say_goodbye();
    }

    pub fn watch(&self) {
        self.membership.watch();
    }

    pub fn hosts(&self, code: Code) -> bool {
        self.role == Role::Host && self.membership.code() == code
    }

    fn help(&self, topic: &str) -> Result<Reply, Refusal> {
        let audiences: &[_] = match self.role {
            Role::Screen => return Err(ONLY_A_SCREEN),
            Role::Host => &[Audience::Host],
            Role::Player(_) if self.is_founder => &[Audience::Player, Audience::Host],
            Role::Player(_) => &[Audience::Player],
        };
        let code = self.membership.code();
        let last_row = match audiences {
            [Audience::Player] if self.is_in_group => {
                format!("You are in group {code}. {SET_A_SECRET}")
            }
            [Audience::Player] => format!("You are in room {code}."),
            _ => format!(
                "To come in, others type JOIN {code} and their name. START RWX begins a race."
            ),
        };
        Reply::help(topic, audiences, &last_row)
    }
}

/// What to tell the client about a message that it did not ask for.
fn unasked(message: Option<Message>) -> Reply {
    match message {
        Some(Message::Event(Event::Dismissed(why))) => Reply::Bye(why),
        Some(Message::Event(event)) => Reply::Room(Box::new(event)),
        // The room's task has failed. `RESUME` on a new connection loads the room afresh.
        Some(Message::Response(_)) | None => Reply::Bye(Bye::RoomFailed),
    }
}
