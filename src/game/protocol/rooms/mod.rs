//! The wire text of rooms. The rest of `protocol` meets it in one variant each of `Command` and `Reply`.

mod arguments;
mod command;
mod events;
mod host_verbs;
mod lists;
mod reply;
mod round_options;
mod term_verbs;
mod verbs;

pub(super) use command::history_of;
pub(crate) use command::{Entry, RoomCommand};
pub(crate) use events::time_left;
pub(crate) use lists::progress;
pub(crate) use lists::{counting_word, period_word, round_words, stage_word, state_word};
pub(crate) use reply::opened;

use super::verbs::Verb;

pub(super) fn verbs() -> impl Iterator<Item = &'static Verb> + Clone {
    verbs::VERBS.iter().chain(host_verbs::VERBS).chain(term_verbs::VERBS)
}

pub(super) use verbs::WATCH;
