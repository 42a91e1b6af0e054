//! Accepting connections, and running a session for each in a task of its own.
//!
//! Start at `accept.rs`, and go on to `connection.rs`. Nothing here knows what a command means. What
//! must hold: no client can hold up another, every limit is answered with a goodbye, and a panic ends
//! only the task that it happens in.
//!
//! A first reader can skip `socket`, `listener` and `addresses`, which deal with the corners of real
//! networks.

mod accept;
pub(crate) mod addresses;
pub(crate) mod connection;
mod idle;
pub(crate) mod listener;
mod slots;
mod socket;
mod state;
pub(crate) mod tcp;
mod transport;

pub(crate) use accept::{Admission, admit_player, spawn_acceptor};
pub(crate) use slots::{DescriptorBudget, Slots};
pub(crate) use state::ServerState;
pub(crate) use transport::Transport;

#[cfg(test)]
mod tests;
