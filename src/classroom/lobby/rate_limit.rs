//! Slowing down what can be abused: making rooms, and guessing at codes, keys and passwords.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::{net::IpAddr, time::Duration};

use tokio::time::Instant;

/// The most addresses that are tracked one by one. Any further ones share a single entry.
const MAX_ADDRESSES: usize = 4096;
const MAX_FAILED_ATTEMPTS: u8 = 10;
const WRONG_GUESS_INTERVAL: Duration = Duration::from_millis(50);
const MIN_DELAY: Duration = Duration::from_millis(250);
const MAX_DELAY: Duration = Duration::from_secs(3);

/// The seats and rooms that one connection can make without waiting.
const FREE_ENTRIES: u32 = 5;
const ENTRY_DELAY_STEP: Duration = Duration::from_millis(250);
const MAX_ENTRY_DELAY: Duration = Duration::from_secs(10);

/// A leaky bucket for each address.
///
/// Every action adds `interval` to its address's backlog, and the backlog shrinks as time passes. So
/// a burst is allowed until the backlog is full, and after that one action in each interval.
pub(super) struct RateLimiter {
    interval: Duration,
    max_backlog: Duration,
    /// When each address's backlog will be gone. The key `None` is the shared entry.
    clear_at: Mutex<HashMap<Option<IpAddr>, Instant>>,
}

impl RateLimiter {
    /// A whole minute's allowance may be used at once.
    pub fn per_minute(count: u32) -> Self {
        let minute = Duration::from_secs(60);
        Self { interval: minute / count.max(1), max_backlog: minute, clear_at: Mutex::default() }
    }

    pub fn for_wrong_guesses() -> Self {
        Self { interval: WRONG_GUESS_INTERVAL, max_backlog: MAX_DELAY, clear_at: Mutex::default() }
    }

    /// Counts an action, unless the address is over its limit.
    pub fn allows(&self, address: IpAddr) -> bool {
        self.add(address).is_some()
    }

    /// Counts an action, and says how long to hold back its reply. Nothing is refused, because a
    /// whole school may share the address with the one who is guessing.
    pub fn delay(&self, address: IpAddr) -> Duration {
        self.add(address).unwrap_or(self.max_backlog).max(MIN_DELAY)
    }

    /// The address's backlog with one more action, or `None` if that would not fit.
    fn add(&self, address: IpAddr) -> Option<Duration> {
        let now = Instant::now();
        let mut table = self.clear_at.lock().unwrap_or_else(PoisonError::into_inner);
        if table.len() >= MAX_ADDRESSES {
            table.retain(|_, clear_at| *clear_at > now);
        }
        let has_own_entry = table.len() < MAX_ADDRESSES || table.contains_key(&Some(address));
        let clear_at = table.entry(has_own_entry.then_some(address)).or_insert(now);
        let backlog = clear_at.saturating_duration_since(now) + self.interval;
        (backlog <= self.max_backlog).then(|| {
            *clear_at = now + backlog;
            backlog
        })
    }
}

/// Counts one connection's wrong codes, keys and passwords. A right one does not reset the count,
/// or a guesser could mix in a code that it knows.
#[derive(Default)]
pub(crate) struct FailedAttempts(u8);

impl FailedAttempts {
    pub fn add(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    pub fn are_too_many(&self) -> bool {
        self.0 >= MAX_FAILED_ATTEMPTS
    }
}

/// Counts the seats and rooms that one connection has made. It is the connection that is slowed
/// and not its address, so a student's loop does not hold up the rest of the school.
#[derive(Default)]
pub(crate) struct EntriesMade(u32);

impl EntriesMade {
    pub fn add(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    /// How long the connection must wait before it makes another.
    pub fn delay(&self) -> Duration {
        (ENTRY_DELAY_STEP * self.0.saturating_sub(FREE_ENTRIES - 1)).min(MAX_ENTRY_DELAY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(n: u32) -> IpAddr {
        IpAddr::V4(n.into())
    }

    #[tokio::test(start_paused = true)]
    async fn an_allowance_runs_out_and_comes_back() {
        let limiter = RateLimiter::per_minute(3);
        assert_eq!([(); 4].map(|()| limiter.allows(address(1))), [true, true, true, false]);
        assert!(limiter.allows(address(2)));
        tokio::time::advance(Duration::from_secs(20)).await;
        assert_eq!([(); 2].map(|()| limiter.allows(address(1))), [true, false]);
    }

    #[tokio::test(start_paused = true)]
    async fn waits_grow_to_a_cap_and_the_table_is_bounded() {
        let limiter = RateLimiter::for_wrong_guesses();
        let waits: Vec<_> = (0..100).map(|_| limiter.delay(address(0))).collect();
        assert!(waits.is_sorted() && waits[0] == MIN_DELAY && waits[99] == MAX_DELAY);
        assert!((1..4200).all(|n| limiter.delay(address(n)) >= MIN_DELAY));
        assert_eq!(limiter.clear_at.lock().unwrap().len(), MAX_ADDRESSES + 1);
    }
}
