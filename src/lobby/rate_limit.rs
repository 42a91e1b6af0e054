//! Slowing down what can be abused: making rooms, and trying codes, tokens and passwords.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::{net::IpAddr, time::Duration};

use tokio::time::Instant;

/// When this many addresses are in debt, any others share one account.
const MAX_ADDRESSES: usize = 4096;
const MAX_FAILED_ATTEMPTS: u8 = 10;
const WRONG_TRY_INTERVAL: Duration = Duration::from_millis(50);
const MIN_WAIT: Duration = Duration::from_millis(250);
const MAX_WAIT: Duration = Duration::from_secs(3);

/// Each act puts its address `interval` further in debt, and time pays the debt off.
pub(super) struct RateLimiter {
    interval: Duration,
    max_debt: Duration,
    paid_off_at: Mutex<HashMap<Option<IpAddr>, Instant>>,
}

impl RateLimiter {
    /// A whole minute's allowance may be used at once.
    pub fn per_minute(count: u32) -> Self {
        let minute = Duration::from_secs(60);
        Self { interval: minute / count.max(1), max_debt: minute, paid_off_at: Mutex::default() }
    }

    pub fn for_wrong_tries() -> Self {
        Self { interval: WRONG_TRY_INTERVAL, max_debt: MAX_WAIT, paid_off_at: Mutex::default() }
    }

    pub fn allows(&self, address: IpAddr) -> bool {
        self.charge(address).is_some()
    }

    /// Only wrong tries wait, and never for long, so classmates at that address still get in.
    pub fn wait(&self, address: IpAddr) -> Duration {
        self.charge(address).unwrap_or(self.max_debt).max(MIN_WAIT)
    }

    /// The address's new debt, or `None` if that would be more than it may have.
    fn charge(&self, address: IpAddr) -> Option<Duration> {
        let now = Instant::now();
        let mut table = self.paid_off_at.lock().unwrap_or_else(PoisonError::into_inner);
        if table.len() >= MAX_ADDRESSES {
            table.retain(|_, paid_off_at| *paid_off_at > now);
        }
        let has_own = table.len() < MAX_ADDRESSES || table.contains_key(&Some(address));
        let paid_off_at = table.entry(has_own.then_some(address)).or_insert(now);
        let debt = paid_off_at.saturating_duration_since(now) + self.interval;
        (debt <= self.max_debt).then(|| {
            *paid_off_at = now + debt;
            debt
        })
    }
}

/// One connection's wrong tries. A right one does not clear them, or a guesser would mix some in.
#[derive(Default)]
pub(crate) struct FailedAttempts(u8);

impl FailedAttempts {
    /// Counts one, and says whether it was the last.
    pub fn add(&mut self) -> bool {
        self.0 = self.0.saturating_add(1);
        self.0 >= MAX_FAILED_ATTEMPTS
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
        let limiter = RateLimiter::for_wrong_tries();
        let waits: Vec<_> = (0..100).map(|_| limiter.wait(address(0))).collect();
        assert!(waits.is_sorted() && waits[0] == MIN_WAIT && waits[99] == MAX_WAIT);
        assert!((1..4200).all(|n| limiter.wait(address(n)) >= MIN_WAIT));
        assert_eq!(limiter.paid_off_at.lock().unwrap().len(), MAX_ADDRESSES + 1);
    }
}
