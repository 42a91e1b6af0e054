//! One connection's state: a `Command` goes in, and a `Reply` comes out.
//!
//! Start at `state.rs`. A session knows nothing of sockets or bytes. It belongs to its connection's
//! task alone, so a game played alone takes no lock and touches no disk. A first reader can skip
//! `rooms`, `reverse` and `easy`.

mod context;
mod dealer;
mod easy;
mod pretty;
mod reverse;
mod rooms;
mod solo;
mod state;
mod step;

pub(crate) use crate::classroom::lobby::Caller;
pub(crate) use context::SessionContext;
pub(crate) use state::Session;
pub(crate) use step::{Step, Work};

#[cfg(test)]
mod tests;
