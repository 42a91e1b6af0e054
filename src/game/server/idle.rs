//! The timer that ends a connection which has gone quiet.

use std::{pin::Pin, time::Duration};

use tokio::time::{Instant, Sleep};

/// A longer timeout is the same as none, and could overflow an `Instant`.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(u32::MAX as u64);

/// One `Sleep` lives as long as the connection, and is moved at each request. That is much cheaper
/// than a new `timeout` for each read, which tokio would have to register and remove again.
pub(super) struct IdleTimer<'a> {
    sleep: Pin<&'a mut Sleep>,
    timeout: Duration,
}

impl<'a> IdleTimer<'a> {
    pub fn new(sleep: Pin<&'a mut Sleep>, timeout: Duration) -> Self {
        let mut timer = Self { sleep, timeout };
        timer.restart(timeout);
        timer
    }

    /// Counts from now, because the client has made a request.
    pub fn restart(&mut self, timeout: Duration) {
        self.timeout = timeout;
        self.sleep.as_mut().reset(Instant::now() + timeout.min(LONGEST_TIMEOUT));
    }

    /// Restarts the timer, but only if the timeout has changed. A player who waits for a round has a timeout
    /// of 12 hours, and gets the usual 30 minutes from when the round starts. Other events, such as a
    /// message, leave the timer running.
    pub fn set_timeout(&mut self, timeout: Duration) {
        if timeout != self.timeout {
            self.restart(timeout);
        }
    }

    /// Completes when the time is up. Cancel safe.
    pub async fn expired(&mut self) {
        self.sleep.as_mut().await;
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use tokio::time::{sleep, timeout};

    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[tokio::test(start_paused = true)]
    async fn time_counts_from_the_last_request() {
        let start = Instant::now();
        let timer = pin!(sleep(Duration::ZERO));
        let mut idle = IdleTimer::new(timer, 10 * MINUTE);
        for _ in 0..3 {
            timeout(7 * MINUTE, idle.expired()).await.unwrap_err();
            idle.restart(10 * MINUTE);
        }
        idle.expired().await;
        assert_eq!(start.elapsed(), 31 * MINUTE);
    }

    #[tokio::test(start_paused = true)]
    async fn a_new_timeout_counts_from_the_change() {
        let start = Instant::now();
        let timer = pin!(sleep(Duration::ZERO));
        let mut idle = IdleTimer::new(timer, Duration::MAX);
        for wait in [20 * MINUTE, 5 * MINUTE] {
            timeout(wait, idle.expired()).await.unwrap_err();
            idle.set_timeout(10 * MINUTE);
        }
        idle.expired().await;
        assert_eq!(start.elapsed(), 30 * MINUTE);
    }
}
