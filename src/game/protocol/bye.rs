//! The last line of a connection.

use super::ReplyLine;

/// Why the server closes a connection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bye {
    Quit,
    Idle {
        mid_line: bool,
    },
    Full,
    AddressFull,
    Shutdown,
    /// The room's task has panicked. The client gets `BYE SHUTDOWN`, since the right thing to do is the
    /// same: connect again, and `RESUME`.
    RoomFailed,
    Slow,
    Protocol,
    /// Another connection has taken this one's seat, or the key that it came in with has been replaced.
    Replaced,
    Kicked,
    Deleted,
    Denied,
}

impl Bye {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Quit => "QUIT",
            Self::Idle { .. } => "IDLE",
            Self::Full | Self::AddressFull => "FULL",
            Self::Shutdown | Self::RoomFailed => "SHUTDOWN",
            Self::Slow => "SLOW",
            Self::Protocol => "PROTOCOL",
            Self::Replaced => "REPLACED",
            Self::Kicked => "KICKED",
            Self::Deleted => "DELETED",
            Self::Denied => "DENIED",
        }
    }

    pub fn line(self) -> ReplyLine {
        ReplyLine::new(format!("BYE {}", self.reason())).saying(self.text())
    }

    /// nc shows no sign that a connection has closed, so the words have to say it.
    fn text(self) -> &'static str {
        match self {
            Self::Quit => "Thanks for playing.",
            Self::Idle { mid_line: false } => "Goodbye: you were quiet too long. Connect again.",
            Self::Idle { mid_line: true } => {
                "Goodbye: your last line was left unfinished. Send a newline."
            }
            Self::Full => "Goodbye: the server has all the connections it can take. Try later.",
            Self::AddressFull => "Goodbye: your address has too many connections. Close some.",
            Self::Shutdown => "Goodbye: the server is stopping.",
            Self::RoomFailed => "Goodbye: your room had an error. Connect again, and RESUME.",
            Self::Slow => "Goodbye: you stopped reading what the server sends. Connect again.",
            Self::Protocol => "Goodbye: this port speaks rwx's own protocol. Use nc or telnet.",
            Self::Replaced => "Goodbye: another connection has your place, or a new token has.",
            Self::Kicked => "Goodbye: the host removed you. You may JOIN under a better name.",
            Self::Deleted => "Goodbye: the host has deleted this room.",
            Self::Denied => "Goodbye: too many wrong codes, tokens or passwords. Check yours.",
        }
    }
}
