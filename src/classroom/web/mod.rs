//! The web pages, and the WebSocket through which they play.
//!
//! Nothing here knows a rule of either game. A WebSocket is one more transport into the connection
//! loop that TCP uses, so a browser meets the same rules and the same limits.

mod access;
mod budget;
mod commands;
mod directions;
mod downloads;
mod grid;
mod host;
mod http;
mod importing;
mod projector;
mod routes;
mod setup;
mod site;
mod slips;
mod uploads;
mod websocket;

pub(crate) use directions::{Addresses, Directions};
pub(crate) use http::{CONNECTIONS_PER_BROWSER, admit};
pub(crate) use routes::router;
pub(crate) use site::Site;
