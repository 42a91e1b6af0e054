//! `TAGGED`: for a client that prints replies to a person and must also keep that person's seat.
//!
//! A reply can contain what another person wrote, such as a host's message. If the client looked for
//! instructions in it, whoever writes such a message could give them. So every line of a reply begins
//! with `TEXT - `, and what the client has to act on comes in lines of its own: `WAYBACK` and `BYE`.

use super::Reply;
use super::rooms::RoomReply;
use crate::classroom::room::{Key, Response};

const TEXT: &str = "TEXT - ";

/// How the client gets back to where it now is, if its connection is lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WayBack<Token> {
    With(Token),
    /// With the token that it has just sent in `RESUME`. The server keeps only a hash of that.
    Resumed,
    /// It is in no room.
    None,
}

/// The way back, if this reply changes it. A group's founder can replace only their own token,
/// and a class's host also those of the students.
pub(crate) fn way_back(reply: &Reply, is_founder: bool) -> Option<WayBack<Key>> {
    let reply = match reply {
        Reply::Game(_) => return Some(WayBack::None),
        Reply::Room(reply) => reply,
        _ => return None,
    };
    match **reply {
        RoomReply::Hosted { key, .. } | RoomReply::Founded { token: key, .. } => {
            Some(WayBack::With(key))
        }
        RoomReply::Response(Response::Entered(ref entered)) => {
            Some(entered.token.map_or(WayBack::Resumed, WayBack::With))
        }
        RoomReply::Response(Response::NewKey { ref name, key }) => {
            (name.is_none() || is_founder).then_some(WayBack::With(key))
        }
        _ => None,
    }
}

/// The lines to send in place of `text`, without the last line end.
pub(crate) fn write(text: &str, way_back: Option<WayBack<Key>>) -> String {
    let first = way_back.map(|way| match way {
        WayBack::With(key) => format!("WAYBACK {}", key.reveal()),
        WayBack::Resumed => "WAYBACK RESUMED".into(),
        WayBack::None => "WAYBACK NONE".into(),
    });
    let lines = first.into_iter().chain(text.split("\r\n").map(|line| format!("{TEXT}{line}")));
    lines.collect::<Vec<_>>().join("\r\n")
}

/// A line from the server, as the client reads it.
#[derive(Debug, PartialEq)]
pub(crate) enum Tagged<'a> {
    Text(&'a str),
    WayBack(WayBack<&'a str>),
    Bye { reason: &'a str, text: &'a str },
}

impl<'a> Tagged<'a> {
    /// A line with no tag, such as the greeting, is text too.
    pub fn read(line: &'a str) -> Self {
        if let Some(text) = line.strip_prefix(TEXT) {
            return Self::Text(text);
        }
        let (fields, text) = line.split_once(" - ").unwrap_or((line, ""));
        match fields.split(' ').collect::<Vec<_>>()[..] {
            ["BYE", reason, ..] => Self::Bye { reason, text },
            ["WAYBACK", "RESUMED", ..] => Self::WayBack(WayBack::Resumed),
            ["WAYBACK", "NONE", ..] => Self::WayBack(WayBack::None),
            ["WAYBACK", token, ..] => Self::WayBack(WayBack::With(token)),
            _ => Self::Text(line),
        }
    }
}
