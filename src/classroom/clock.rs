//! The wall clock, as a value that is passed in, so that tests can decide what time it is.
//!
//! Deadlines go by the wall clock because tokio's timers stand still while a laptop sleeps, and know
//! nothing of the time during which a server was down.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use jiff::{Timestamp, ToSpan, tz::TimeZone};

/// A moment, in milliseconds since 1970.
pub(crate) type Millis = i64;

#[derive(Clone)]
pub(crate) struct Clock(Arc<dyn Fn() -> Millis + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> Millis + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn system() -> Self {
        Self::new(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as Millis))
    }

    /// Starts at 0 and follows tokio's time, which a test can pause and advance.
    #[cfg(test)]
    pub fn virtual_time() -> Self {
        let start = tokio::time::Instant::now();
        Self::new(move || start.elapsed().as_millis() as Millis)
    }

    pub fn now(&self) -> Millis {
        (self.0)()
    }
}

/// A length of time whose days are those of a calendar. Three days after Friday 23:59 is Monday 23:59,
/// even if the clocks in `zone` change in between.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CalendarSpan {
    pub length: Duration,
    pub zone: TimeZone,
}

impl CalendarSpan {
    pub fn after(&self, start: Millis) -> Millis {
        const DAY: Millis = 86_400_000;
        let length = self.length.as_millis() as Millis;
        let days_later = Timestamp::from_millisecond(start).and_then(|start| {
            start.to_zoned_datetime(self.zone.clone()).checked_add((length / DAY).days())
        });
        // Only a date beyond the year 9999 fails, and that is as good as never.
        days_later.map_or(Millis::MAX, |time| time.timestamp().as_millisecond() + length % DAY)
    }
}

/// As in `2026-03-09T14:05:00.250Z`.
pub(crate) fn timestamp(at: Millis) -> String {
    format!("{:.3}", moment(at))
}

/// As in `2026-03-09T14:05:00Z`.
pub(crate) fn timestamp_in_seconds(at: Millis) -> String {
    format!("{:.0}", moment(at))
}

/// A time before 1970 or after 9999 is shown as the nearest one within those years.
fn moment(at: Millis) -> Timestamp {
    Timestamp::from_millisecond(at.max(0)).unwrap_or(Timestamp::MAX)
}

#[test]
fn timestamps_are_in_utc_and_cut_off_what_they_do_not_show() {
    let at = 1_773_065_100_750;
    assert_eq!(timestamp(at), "2026-03-09T14:05:00.750Z");
    assert_eq!(timestamp(at - 750), "2026-03-09T14:05:00.000Z");
    assert_eq!(timestamp_in_seconds(at), "2026-03-09T14:05:00Z");
    assert_eq!(timestamp_in_seconds(Millis::MIN), "1970-01-01T00:00:00Z");
    assert!(timestamp_in_seconds(Millis::MAX).starts_with("9999-12-"));
}
