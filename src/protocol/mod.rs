//! The wire: bytes become an [`Input`], and an [`Output`] becomes bytes. Every word that a client
//! reads is written in this module, and no game state is kept here.

mod coach_replies;
mod codec;
mod command;
mod help;
mod line;
mod refusal;
mod reply;
mod room_commands;
mod room_refusals;
mod room_replies;
mod telnet;

pub(crate) use codec::Codec;
pub(crate) use command::Command;
pub(crate) use help::{Audience, Topic};
pub(crate) use line::interpret;
pub(crate) use refusal::{Prompt, Refusal};
pub(crate) use reply::{Bye, Reply};

/// The longest request, in bytes, without its line end.
pub(crate) const MAX_LINE: usize = 512;

/// Something that a client did.
#[derive(Debug, PartialEq)]
pub(crate) enum Input {
    /// A line that is owed one reply. A bad line is an item, not a decoder error, because
    /// `Framed` ends its stream after an error.
    Request(Result<Command, Refusal>),
    /// It proposed a Telnet option, and these bytes decline it.
    Negotiation([u8; 3]),
    /// It speaks HTTP, TLS or SSH.
    Foreign,
    /// It has no more to say.
    End,
}

/// Something for a client.
#[derive(Debug)]
pub(crate) enum Output {
    Reply(Reply),
    Negotiation([u8; 3]),
}
