//! A request that is about a room.

use std::sync::Arc;

use crate::classroom::room::{Code, HostRequest, KeyHash, Name, Request};
use crate::game::protocol::{Command, ParsedLine, Refusal};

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

impl From<RoomCommand> for ParsedLine {
    fn from(command: RoomCommand) -> Self {
        Command::Room(Box::new(command)).into()
    }
}

impl From<Entry> for ParsedLine {
    fn from(entry: Entry) -> Self {
        RoomCommand::Enter(entry).into()
    }
}

impl From<Request> for ParsedLine {
    fn from(request: Request) -> Self {
        RoomCommand::Ask(request).into()
    }
}

impl From<HostRequest> for ParsedLine {
    fn from(request: HostRequest) -> Self {
        Request::Host(request).into()
    }
}

/// `HISTORY` with a name after it.
pub(crate) fn history_of(name: &str) -> Result<ParsedLine, Refusal> {
    Ok(HostRequest::History(name.into()).into())
}
