//! The seam between the game server and the classroom, as it is in a build that has no classroom.
//!
//! With the `full` feature, `classroom/seam.rs` takes this file's place, and has the same names. Here the
//! types for being in a room are enums with no variants. No value of such a type can exist, so the compiler
//! knows that the code which handles one never runs, and `match *self {}` is a whole function.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;

use super::app::StartError;
use super::coach::Coach;
use super::config::Config;
use super::protocol::{Command, ParsedLine, Prompt, Refusal, Reply, ReviewForm, Verb};
use super::server::{ServerState, Slot};
use super::session::{Decision, Session};

/// What all connections share: the rooms, and the addresses of the web pages.
pub(crate) struct Classroom;

/// The web pages' listeners, until the server runs.
pub(crate) struct Pages;

impl Classroom {
    pub async fn open(
        _: &Config,
        _: &[SocketAddr],
        _: &Coach,
    ) -> Result<(Self, Pages), StartError> {
        Ok((Self, Pages))
    }

    pub fn web_addresses(&self) -> &[SocketAddr] {
        &[]
    }

    pub fn made_password(&self) -> Option<&str> {
        None
    }

    pub fn note_player(&self, _: &TcpStream, _: SocketAddr) -> bool {
        false
    }

    pub async fn maintain(&self) {
        std::future::pending().await
    }

    pub async fn close(&self) {}
}

impl Pages {
    pub fn serve(self, _: &Arc<ServerState>, _max_connections: usize) {}
}

/// What one connection needs in order to enter a room.
pub(crate) struct Visitor;

impl Visitor {
    pub fn new(_: &Slot, _is_own_machine: bool, _hang_up: CancellationToken) -> Self {
        Self
    }
}

/// A command that only rooms have, such as `JOIN`.
#[derive(Debug, PartialEq)]
pub(crate) enum RoomCommand {}

/// What a session waits for after such a command.
pub(crate) enum RoomWork {}

/// A session's state while it is in a room.
pub(crate) enum Member {}

pub(crate) fn handle(_: &mut Session, command: RoomCommand) -> Decision {
    match command {}
}

pub(crate) async fn wait_for(_: &mut Session, work: RoomWork) -> Vec<Reply> {
    match work {}
}

impl Member {
    pub fn handle(&mut self, _: Command) -> Decision {
        match *self {}
    }

    pub async fn next_event(&mut self) -> Reply {
        match *self {}
    }

    pub fn idle_timeout(&self, _usual: Duration) -> Duration {
        match *self {}
    }

    pub fn prompt(&self) -> Prompt {
        match *self {}
    }

    pub fn rematch(&self) -> Option<Command> {
        match *self {}
    }
}

/// The last row of `HELP`, for someone who plays alone.
pub(crate) const IN_HELP: &str = "This server was built without rooms, so everyone plays alone.";

/// The last row of the reply to `PRETTY`.
pub(crate) const IN_INVITATION: &str = "HELP has the rest.";

/// The rows of `HELP <topic>`, if the topic is about rooms and is not a verb.
pub(crate) fn help(topic: &str) -> Option<&'static [&'static str]> {
    (topic == "ROOMS").then_some(&[IN_HELP])
}

pub(crate) fn verbs() -> impl Iterator<Item = &'static Verb> + Clone {
    std::iter::empty()
}

/// Parses `HISTORY` or `REVIEW` with a player's name after it, such as `REVIEW Ann 3 WHY`.
pub(crate) fn game_of(
    _name: &str,
    _round: Option<usize>,
    _: Option<ReviewForm>,
) -> Result<ParsedLine, Refusal> {
    Err(Refusal::new("NO_ROOM", IN_HELP))
}
