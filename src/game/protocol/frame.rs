//! The items that cross a transport, in each direction.

use super::{Command, Refusal, Reply};

/// Something that a client did.
#[derive(Debug, PartialEq)]
pub(crate) enum Input {
    /// A line that is owed one reply. A bad line is an item and not a decoder error, because
    /// `Framed` ends its stream after an error.
    Request(Result<Command, Refusal>),
    /// The client proposed a Telnet option, and these bytes decline it.
    Negotiation([u8; 3]),
    /// The client speaks HTTP, TLS or SSH.
    Foreign,
    /// The client has no more to say.
    End,
}

/// Something for a client.
#[derive(Debug)]
pub(crate) enum Output {
    Reply(Reply),
    Negotiation([u8; 3]),
}
