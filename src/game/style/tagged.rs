//! `TAGGED`: for a client that prints replies to a person and must also keep that person's seat.
//!
//! A reply can contain what another person wrote, such as a host's message. If the client looked for
//! instructions in it, whoever writes such a message could give them. So every line of a reply begins
//! with `TEXT - `, and what the client has to act on comes in lines of its own: `WAYBACK` and `BYE`.

use super::Reply;
use crate::game::session::Session;

const TEXT: &str = "TEXT - ";

/// How the client gets back to where it now is, if its connection is lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WayBack<'a> {
    With(&'a str),
    /// With the token that it has just sent in `RESUME`. The server keeps only a hash of that.
    Resumed,
    /// It is in no room.
    None,
}

/// The lines to send for a reply that has been worded as `text`, without the last line end.
pub(super) fn write(text: &str, reply: &Reply, session: &Session) -> String {
    let way_back = match reply {
        Reply::Game(_) => Some(WayBack::None),
        Reply::Room(reply) => reply.way_back(session),
        _ => None,
    };
    let first = way_back.map(|way| match way {
        WayBack::With(token) => format!("WAYBACK {token}"),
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
    /// Such as the greeting, which comes before the server has read `TAGGED`.
    Untagged(&'a str),
    WayBack(WayBack<'a>),
    Bye {
        reason: &'a str,
        text: &'a str,
    },
}

impl<'a> Tagged<'a> {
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
            _ => Self::Untagged(line),
        }
    }
}
