//! The protocol lab: running scripted tests, and judging other people's programs from outside.
//!
//! A [`Check`] judges one student's [`StudentWork`], and hands a [`Verdict`] for each of its stages to a
//! [`Report`]. The four kinds are in `hints`, `game`, `client` and `server`, and `class` runs any of
//! them on a folder of submissions. Whatever a judged program does, a check takes bounded time and
//! memory, and the program's bytes are only ever shown as text.

mod class;
mod client;
mod game;
mod hints;
mod mistake;
mod plan;
mod program;
mod reading;
mod server;
mod stage;
mod suspects;
mod work;

use super::{Checked, Failure, Report, Verdict};
pub(crate) use class::Class;
pub(crate) use game::PromptReply;
pub(crate) use plan::{Check, HomeworkSheet, What};
pub(crate) use work::StudentWork;
