//! One connection's state: a [`Command`] goes in, and a [`Reply`] comes out.

mod member;
mod reverse;
mod solo;

use std::task::{Context, Poll};
use std::{net::IpAddr, sync::Arc, time::Duration};

use tokio_util::sync::CancellationToken;

use crate::coach::Coach;
use crate::lobby::{FailedAttempts, Lobby, Membership};
use crate::protocol::{Audience, Bye, Command, Prompt, Refusal, Reply};
use crate::room::{Denial, Request};
use crate::rules::{Game, Kind, Outcome, Secret, WordList};
use member::Member;
use solo::Solo;

/// The idle_timeout for a host, or for a player who is waiting for a round.
const WAITING_IDLE_TIMEOUT: Duration = Duration::from_secs(12 * 60 * 60);

/// What all sessions share.
pub(crate) struct SessionContext {
    pub first_game: Kind,
    pub secret: Option<Secret>,
    pub word: Option<Secret>,
    pub seed: Option<u64>,
    pub words: WordList,
    pub idle_timeout: Duration,
    pub advice: bool,
    pub lobby: Lobby,
    pub coach: Coach,
    /// Where the web pages are. A function, because a laptop can change networks.
    pub site: Box<dyn Fn() -> Option<String> + Send + Sync>,
}

pub(crate) struct Session {
    context: Arc<SessionContext>,
    solo: Solo,
    member: Option<Box<Member>>,
    /// Only ever used to slow down abuse. Nobody is identified by it.
    address: IpAddr,
    failed_attempts: FailedAttempts,
    hang_up: CancellationToken,
}

type Response = Result<Reply, Refusal>;

impl Session {
    /// A room cancels `hang_up` if the client falls too far behind.
    pub fn new(context: Arc<SessionContext>, address: IpAddr, hang_up: CancellationToken) -> Self {
        let (solo, failed_attempts) = (Solo::new(&context), FailedAttempts::default());
        Self { context, solo, member: None, address, failed_attempts, hang_up }
    }

    pub fn greeting(&self) -> Reply {
        Reply::Game(self.solo.game().mode())
    }

    /// How long the client may stay quiet.
    pub fn idle_timeout(&self) -> Duration {
        match self.prompt() {
            Prompt::Host | Prompt::NextRound => self.context.idle_timeout.max(WAITING_IDLE_TIMEOUT),
            _ => self.context.idle_timeout,
        }
    }

    /// The one reply to a request, if it can be had without waiting. Otherwise the command comes
    /// back, for [`answer_slowly`](Self::answer_slowly).
    #[inline]
    pub fn answer(&mut self, request: Result<Command, Refusal>) -> Result<Reply, Command> {
        let response = match request {
            Err(refusal) => Err(refusal),
            Ok(Command::Ping) => Ok(Reply::Pong),
            Ok(Command::Quit) => Ok(Reply::Bye(Bye::Quit)),
            Ok(Command::Unknown) => Err(Refusal::Unknown(self.prompt())),
            Ok(Command::Help(Some(topic))) => Ok(Reply::HelpOn(topic)),
            Ok(Command::Help(None)) => Ok(Reply::Help(self.audience())),
            Ok(command) if self.member.is_some() => return Err(command),
            Ok(command) => self.solo.answer(&self.context, command)?,
        };
        Ok(or_refusal(response))
    }

    /// The reply that takes a room or the coach, after any events that the room sent before it.
    pub async fn answer_slowly(&mut self, command: Command) -> Vec<Reply> {
        let mut replies = Vec::new();
        let response = match (&mut self.member, command) {
            (Some(member), command) => {
                match member.answer(&self.context, command, &mut replies).await {
                    Some(response) => response,
                    None => {
                        self.member = None;
                        self.solo.start_over(&self.context)
                    }
                }
            }
            (None, command @ (Command::Host(_) | Command::Join(..) | Command::Resume(_))) => {
                self.enter(command).await
            }
            (None, command) => self.solo.consult(&self.context, command).await,
        };
        replies.push(or_refusal(response));
        replies
    }

    /// The next thing that the room says unasked.
    pub fn poll_event(&mut self, cx: &mut Context) -> Poll<Reply> {
        self.member.as_mut().map_or(Poll::Pending, |member| member.poll_event(cx))
    }

    async fn enter(&mut self, command: Command) -> Response {
        match self.try_to_enter(command).await {
            Err(wrong @ (Denial::NoSuchRoom | Denial::BadToken | Denial::BadPassword)) => {
                self.context.lobby.slow_down(self.address).await;
                if self.failed_attempts.add() {
                    Ok(Reply::Bye(Bye::Denied))
                } else {
                    Err(Refusal::Room(wrong))
                }
            }
            result => result.map_err(Refusal::Room),
        }
    }

    async fn try_to_enter(&mut self, command: Command) -> Result<Reply, Denial> {
        let lobby = &self.context.lobby;
        let (handle, request, new_key) = match command {
            Command::Host(password) => {
                let (handle, key) = lobby.create(self.address, &password).await?;
                (handle, Request::Resume(key.hash()), Some(key))
            }
            Command::Join(code, name) => (lobby.find(code).await?, Request::Join(name), None),
            Command::Resume(key) => (lobby.find_by_key(key).await?, Request::Resume(key), None),
            _ => return Err(Denial::NotInRoom),
        };
        let code = handle.code;
        let (member, reply) =
            Member::enter(Membership::begin(handle, self.hang_up.clone()), request).await?;
        self.member = Some(Box::new(member));
        tracing::info!(room = %code, host = self.audience() == Audience::Host, "entered room");
        Ok(new_key.map_or(reply, |key| Reply::Hosted {
            code,
            key,
            site: (self.context.site)().map(Box::from),
        }))
    }

    fn prompt(&self) -> Prompt {
        self.member.as_ref().map_or_else(|| self.solo.prompt(), |member| member.prompt)
    }

    fn audience(&self) -> Audience {
        match &self.member {
            None => Audience::Alone,
            Some(member) if member.prompt == Prompt::Host => Audience::Host,
            Some(_) => Audience::Player,
        }
    }
}

#[inline]
fn or_refusal(response: Response) -> Reply {
    response.unwrap_or_else(|refusal| {
        tracing::info!(code = refusal.code(), "request refused");
        Reply::Refused(refusal)
    })
}

/// The secret stays out of the log: someone else may still be playing on it.
fn log_result(game: &Game) {
    tracing::info!(
        game = %game.mode().kind,
        won = game.outcome() == Some(Outcome::Won),
        guesses = game.guess_count(),
        points = %game.points(),
        "game over"
    );
}
