//! The wire: bytes become an [`Input`], and an [`Output`] becomes bytes.
//!
//! Every word that a client sends or reads is in this module, and no game's state is kept here.
//!
//! - In: `codec` strips `telnet`, and `line` applies editing keys. `verbs` makes a [`Command`].
//! - Out: a [`Reply`] shows itself with `Display`. A [`Refusal`] is the reply that begins with `ERR`.
//!
//! The files whose names begin with `room_` and `coach_` can wait for a second reading.

mod arguments;
mod bye;
mod client;
mod coach_replies;
mod codec;
mod command;
mod explained;
mod frame;
mod game_texts;
mod help;
mod layout;
mod line;
mod prompt;
mod ready_made;
mod refusal;
mod reply;
mod room_arguments;
mod room_events;
mod room_lists;
mod room_refusals;
mod room_replies;
mod status;
mod synonyms;
mod telnet;
mod verbs;

pub(crate) use arguments::yes_or_no_in_full;
pub(crate) use bye::Bye;
pub(crate) use client::{Client, fields};
pub(crate) use codec::Codec;
pub(crate) use command::{Casual, Command, Entry, GameCommand};
pub(crate) use frame::{Input, Output};
pub(crate) use game_texts::GameResult;
pub(crate) use line::interpret;
pub(crate) use prompt::Prompt;
pub(crate) use refusal::Refusal;
pub(crate) use reply::Reply;
pub(crate) use room_lists::stage_word;
pub(crate) use verbs::{Audience, near_miss};
