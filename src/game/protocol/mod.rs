//! The wire: bytes become an [`Input`], and an [`Output`] becomes bytes.
//!
//! Every word that a client sends or reads is in this module, and no game's state is kept here. So the
//! rest of the server works with typed values, and can be tested without a socket.
//!
//! - In: `codec` finds a line, and `verbs` makes a [`Command`] of it. `telnet` and `line` deal with
//!   what a terminal mixes in, such as Backspace.
//! - Out: a [`Reply`] shows itself with `Display`. A [`Refusal`] is the reply that begins with `ERR`.
//!
//! A first reader can skip the folders `rooms`, `coach`, `people` and `pretty`, as well as `client` and
//! `tagged`, which serve the other end of the wire, and `ready_made`, which is there only for speed.

mod arguments;
mod bye;
mod coach;
mod codec;
mod command;
mod frame;
mod game_texts;
pub(crate) mod layout;
mod line;
mod people;
pub(crate) mod pretty;
mod prompt;
mod ready_made;
mod refusal;
mod reply;
pub(crate) mod rooms;
mod status;
pub(crate) mod tagged;
mod telnet;
mod verbs;

pub(crate) use arguments::yes_or_no_in_full;
pub(crate) use bye::Bye;
pub(crate) use codec::Codec;
pub(crate) use command::{Casual, Command, GameCommand, Seed};
pub(crate) use frame::{Input, Output};
pub(crate) use game_texts::GameResult;
pub(crate) use layout::ReplyLine;
pub(crate) use line::interpret;
pub(crate) use prompt::Prompt;
pub(crate) use refusal::Refusal;
pub(crate) use reply::Reply;
pub(crate) use status::Status;
pub(crate) use verbs::{Audience, as_verb, near_miss};
