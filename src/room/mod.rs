//! A classroom, as a pure state machine. Time and randomness are passed in.
//!
//! A room's record is its ordered list of [`Fact`]s. A [`Batch`] turns requests into facts and
//! messages, and [`Room::apply`] turns facts into state: live, after a restart and for the export.

mod batch;
mod fact;
mod keys;
mod messages;
mod names;
mod presence;
mod standings;
mod state;
mod view;

pub(crate) use batch::{Batch, Chance, Limits};
pub(crate) use fact::{Fact, Millis, Plan, SeatId, Student};
pub(crate) use keys::{Code, Key, KeyHash};
pub(crate) use messages::*;
pub(crate) use names::{Name, fold, is_safe_text};
pub(crate) use presence::{ConnectionId, Presence};
pub(crate) use standings::Standing;
pub(crate) use state::{Room, Seat};
pub(crate) use view::{HISTOGRAM_BARS, Phase, RoundView, View};

#[cfg(test)]
mod tests;
