//! A classroom, as a pure state machine. Time and randomness are passed in, and nothing here waits.
//!
//! A room's record is its ordered list of [`Fact`]s, and [`Room::apply`] is the only way in which facts
//! become state. So the live room, the room after a restart and the export cannot disagree. A [`Batch`]
//! turns [`Request`]s into new facts, [`Response`]s and [`Event`]s. `commands/` has the rule of each
//! command.
//!
//! The table of words in `docs/architecture.md` explains seat, guest, race, assignment, part, cost, make-up
//! and founder. A *fact number* is a fact's position in the record. The room uses it like a time, to say
//! which of two things came first.

mod apply;
mod apply_to_schedule;
mod attendance;
mod batch;
mod board;
mod commands;
mod ending;
mod event;
mod fact;
mod friendly;
mod grading;
mod group;
mod keys;
mod limits;
mod live;
mod names;
mod presence;
pub(crate) mod refusals;
mod response;
mod round;
mod rows;
mod schedule;
mod seat_state;
mod seats;
mod settings;
mod shown;
mod standings;
mod state;
mod summary;
mod tally;
mod teams;
mod timing;
mod usage;
mod words;

pub(crate) use apply::Contradiction;
pub(crate) use attendance::counted_sides;
pub(crate) use batch::{Asked, Batch, Decided, Effect, Randomness};
pub(crate) use board::{Board, BoardRow, Race};
pub(crate) use commands::{
    HostRequest, Request, RoomCommand, Start, TimeLimit, WayIn, game_of, verbs,
};
pub(crate) use event::{Event, RoundEnd, SharedMove};
pub(crate) use fact::{Fact, Plan, Play, PlayStep, Ranking, SeatId, Student};
pub(crate) use grading::{Counting, PERFECT_PLAY};
pub(crate) use group::Departure;
pub(crate) use keys::{Code, Key, KeyHash};
pub(crate) use limits::Limits;
pub(crate) use live::LiveRow;
pub(crate) use names::{Name, fold, is_safe_text};
pub(crate) use presence::{ConnectionId, Presence};
pub(crate) use response::{Entered, Message, Response, opened};
pub(crate) use round::{Headway, Period, Round, RoundSummary};
pub(crate) use rows::{Attendance, OwnRound, SeatInRound, counting_word, period_word, progress};
pub(crate) use seat_state::{OpenGame, SeatState};
pub(crate) use seats::Seat;
pub(crate) use settings::{Rewording, Setting, Settings};
pub(crate) use shown::{Showing, ShownGame};
pub(crate) use standings::Standing;
pub(crate) use state::Room;
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;
pub(crate) use teams::Roster;
pub(crate) use timing::OwnTime;
pub(crate) use usage::Usage;

#[cfg(test)]
pub(crate) mod tests;
