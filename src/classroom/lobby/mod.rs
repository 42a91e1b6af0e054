//! The live rooms. Each is a task of its own, which connections reach through channels.
//!
//! [`Lobby`] finds a room, and starts its task if need be. A connection that enters gets a
//! [`Membership`]. The room's task decides requests in batches, and commits each batch before it
//! answers, so whatever a client has been told is on the disk.

mod costing;
mod durable;
mod handle;
mod hosting;
mod live;
mod mailbox;
mod rate_limit;
mod registry;
mod room_task;
mod storage;
mod watchers;

pub(crate) use handle::RoomHandle;
pub(crate) use hosting::{Caller, Hosting};
pub(crate) use mailbox::Membership;
pub(crate) use rate_limit::{EntriesMade, FailedAttempts};
pub(crate) use registry::Lobby;

#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;
