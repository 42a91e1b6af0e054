//! The game server: both games over TCP, with the coach and `PRETTY`.
//!
//! It builds without the rest of the crate. All that it needs from the classroom comes through `rooms`, and
//! `rooms.rs` lists what that is.

pub(crate) mod app;
pub(crate) mod coach;
pub(crate) mod config;
pub(crate) mod offline;
pub(crate) mod protocol;
pub mod rules;
pub(crate) mod server;
pub(crate) mod session;
pub(crate) mod style;
pub(crate) mod text;

#[cfg(not(feature = "full"))]
pub(crate) mod rooms;
#[cfg(feature = "full")]
pub(crate) use crate::classroom::seam as rooms;
