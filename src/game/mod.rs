//! The game server: both games over TCP, with the coach and `PRETTY`.

pub(crate) mod app;
pub(crate) mod coach;
pub(crate) mod offline;
pub(crate) mod protocol;
pub mod rules;
pub(crate) mod server;
pub(crate) mod session;
pub(crate) mod style;
pub(crate) mod text;
