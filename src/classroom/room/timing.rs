//! A round's clock, and the deadlines of single seats.

use super::SeatId;
use super::round::Round;
use crate::classroom::clock::{CalendarSpan, Millis};

/// A deadline for one seat, as the host gave it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OwnTime {
    Until(Millis),
    /// Extra time after the class's deadline, which follows that deadline if it moves. `since` is when the
    /// host gave it. If the class's deadline had passed by then, the extra time counts from `since`.
    Extra {
        span: CalendarSpan,
        since: Millis,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct OwnDeadline {
    time: OwnTime,
    /// The round's `time_added` when this deadline was given. If a pause or `EXTEND` adds time for everyone
    /// later, an `Until` date moves by as much.
    added_before: Millis,
    /// True if this was no earlier than the class's deadline when it was given. It was then meant as
    /// more time, so it never comes before the class's deadline, wherever that moves.
    is_extension: bool,
    /// True once the room has recorded that this deadline has passed.
    pub has_passed: bool,
}

impl Round {
    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    /// The time by the round's own clock, which stands still in a pause.
    pub(super) fn clock(&self, now: Millis) -> Millis {
        self.paused_at.unwrap_or(now)
    }

    pub(super) fn set_paused(&mut self, is_paused: bool, at: Millis) {
        self.add_time(self.paused_at.map_or(0, |since| at.saturating_sub(since)));
        self.paused_at = is_paused.then_some(at);
    }

    /// Moves the class's deadline and those of single seats, all by the same amount.
    pub(super) fn add_time(&mut self, time: Millis) {
        self.time_added = self.time_added.saturating_add(time);
        self.settings.deadline = self.deadline().map(|deadline| deadline.saturating_add(time));
    }

    /// When the round ends for the class.
    pub fn deadline(&self) -> Option<Millis> {
        self.settings.deadline
    }

    /// The seat's own deadline, even if that has passed.
    pub fn own_deadline(&self, seat: SeatId) -> Option<Millis> {
        let own = self.parts.get(&seat)?.own_deadline.as_ref()?;
        let of_class = self.deadline().filter(|_| own.is_extension).unwrap_or(Millis::MIN);
        Some(match own.time {
            OwnTime::Until(time) => {
                time.saturating_add(self.time_added - own.added_before).max(of_class)
            }
            OwnTime::Extra { ref span, since } => span.after(since.max(of_class)),
        })
    }

    /// The seat's own deadline if it has one, and otherwise the class's.
    pub fn deadline_for(&self, seat: Option<SeatId>) -> Option<Millis> {
        seat.and_then(|seat| self.own_deadline(seat)).or(self.deadline())
    }

    pub(super) fn seconds_left(&self, seat: Option<SeatId>, now: Millis) -> Option<u32> {
        let millis = self.deadline_for(seat)?.abs_diff(self.clock(now));
        Some(millis.div_ceil(1000).try_into().unwrap_or(u32::MAX))
    }

    pub(super) fn set_own_deadline(&mut self, seat: SeatId, time: OwnTime) {
        let is_extension = match time {
            OwnTime::Until(time) => self.deadline().is_some_and(|of_class| time >= of_class),
            OwnTime::Extra { .. } => true,
        };
        self.part_mut(seat).own_deadline = Some(Box::new(OwnDeadline {
            time,
            added_before: self.time_added,
            is_extension,
            has_passed: false,
        }));
    }
}
