//! A request that is about a room.

use std::sync::Arc;

use crate::classroom::room::{Code, HostRequest, KeyHash, Name, Request};
use crate::game::protocol::{Command, Refusal};

#[derive(Debug, PartialEq)]
pub(crate) enum RoomCommand {
    Enter(Entry),
    Leave,
    Watch,
    /// Something that only the room can answer.
    Ask(Request),
}

/// A way into a room.
#[derive(Debug, PartialEq)]
pub(crate) enum Entry {
    /// Opens a class, or with a founder a group.
    Host {
        password: String,
        founder: Option<Name>,
        title: Option<Arc<str>>,
    },
    /// The code is `None` if the text cannot be one. That is answered like any other wrong code.
    /// Last comes the ticket of `REJOIN`.
    Join(Option<Code>, Name, Option<KeyHash>),
    Resume(KeyHash),
}

impl From<RoomCommand> for Command {
    fn from(command: RoomCommand) -> Self {
        Self::Room(Box::new(command))
    }
}

pub(super) fn enter(entry: Entry) -> Result<Command, Refusal> {
    Ok(RoomCommand::Enter(entry).into())
}

pub(super) fn ask_room(request: Request) -> Result<Command, Refusal> {
    Ok(RoomCommand::Ask(request).into())
}

pub(super) fn as_host(request: HostRequest) -> Result<Command, Refusal> {
    ask_room(Request::Host(request))
}

/// `HISTORY` with a name after it.
pub(in crate::game::protocol) fn history_of(name: &str) -> Result<Command, Refusal> {
    as_host(HostRequest::History(name.into()))
}
