//! The wire: bytes become an [`Input`], and an [`Output`] becomes bytes.
//!
//! This module has the words of the protocol, and keeps no game's state. So the rest of the server works
//! with typed values, and can be tested without a socket.
//!
//! - In: `codec` finds a line, and `verbs` parses it into a [`Command`]. `telnet` and `line` deal with
//!   what a terminal mixes in, such as Backspace.
//! - Out: a [`Reply`] writes itself with `Display`. A [`Refusal`] is the reply that begins with `ERR`.
//!
//! A first reader can skip `coach`, `lessons`, `help` and `status`, which each word one kind of reply, and
//! `ready_made`, which is there only for speed.

pub(crate) mod arguments;
mod bye;
mod coach;
mod codec;
mod command;
pub(crate) mod game_texts;
pub(crate) mod help;
pub(crate) mod layout;
mod lessons;
mod line;
mod prompt;
mod ready_made;
mod refusal;
mod reply;
mod status;
mod telnet;
mod verbs;

pub(crate) use bye::Bye;
pub(crate) use codec::{Codec, Input, Output};
pub(crate) use command::{Casual, Command, GameCommand, ParsedLine, ReviewForm, Seed, StyleChange};
pub(crate) use game_texts::GameResult;
pub(crate) use layout::ReplyLine;
pub(crate) use lessons::Lessons;
pub(crate) use line::interpret;
pub(crate) use prompt::Prompt;
pub(crate) use refusal::Refusal;
pub(crate) use reply::Reply;
pub(crate) use status::Status;
pub(crate) use verbs::{Audience, Verb, as_verb, near_miss};
