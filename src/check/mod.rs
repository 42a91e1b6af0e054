//! The protocol lab: running scripted tests, and judging other people's programs from outside.
//!
//! Every check hands a [`Verdict`] for each of its stages to a [`Report`]. Whatever a judged program
//! does, a check takes bounded time and memory, and the program's bytes are only ever shown as text.

pub(crate) mod client;
mod exchange;
pub(crate) mod hints;
mod mistake;
mod probe;
mod program;
mod report;
pub(crate) mod server;
pub(crate) mod transcript;
mod verdict;

pub(crate) use report::Report;
use verdict::{Failure, Verdict};
