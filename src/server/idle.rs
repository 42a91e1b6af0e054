//! How long a client has gone without a request.

use std::{pin::Pin, task::Context, time::Duration};

use tokio::time::{Instant, Sleep, sleep};

pub(super) struct Idle<'a> {
    /// May be set too early, since moving it for every request costs more than waking in vain.
    timer: Pin<&'a mut Sleep>,
    since: Instant,
    idle_timeout: Duration,
    has_had_request: bool,
}

impl<'a> Idle<'a> {
    /// `timer` is set to `idle_timeout` from now.
    pub fn new(timer: Pin<&'a mut Sleep>, idle_timeout: Duration) -> Self {
        Self { timer, since: Instant::now(), idle_timeout, has_had_request: false }
    }

    /// Reads no clock, so that a burst of requests costs one look at it.
    pub fn note_request(&mut self) {
        self.has_had_request = true;
    }

    /// Counts afresh after a request, and also when the idle_timeout changes: a player who has waited
    /// long for a round gets the full time to play it.
    pub fn update(&mut self, idle_timeout: Duration) {
        let has_changed = std::mem::replace(&mut self.idle_timeout, idle_timeout) != idle_timeout;
        if std::mem::take(&mut self.has_had_request) || has_changed {
            self.since = Instant::now();
        }
        if has_changed {
            self.set_timer();
        }
    }

    /// If it has not, the task is woken when it may have.
    pub fn has_run_out(&mut self, cx: &mut Context, idle_timeout: Duration) -> bool {
        self.update(idle_timeout);
        while self.timer.as_mut().poll(cx).is_ready() {
            if self.since.elapsed() >= idle_timeout {
                return true;
            }
            self.set_timer();
        }
        false
    }

    fn set_timer(&mut self) {
        // Unlike adding to an `Instant`, this cannot overflow.
        let deadline = sleep(self.idle_timeout.saturating_sub(self.since.elapsed())).deadline();
        self.timer.as_mut().reset(deadline);
    }
}

#[cfg(test)]
mod tests {
    use std::{future::poll_fn, pin::pin, task::Poll};

    use tokio::time::timeout;

    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    async fn run_out(idle: &mut Idle<'_>, idle_timeout: Duration) {
        poll_fn(
            |cx| if idle.has_run_out(cx, idle_timeout) { Poll::Ready(()) } else { Poll::Pending },
        )
        .await;
    }

    #[tokio::test(start_paused = true)]
    async fn time_counts_from_the_last_request() {
        let (start, timer) = (Instant::now(), pin!(sleep(10 * MINUTE)));
        let mut idle = Idle::new(timer, 10 * MINUTE);
        for _ in 0..3 {
            timeout(7 * MINUTE, run_out(&mut idle, 10 * MINUTE)).await.unwrap_err();
            idle.note_request();
        }
        run_out(&mut idle, 10 * MINUTE).await;
        assert_eq!(start.elapsed(), 31 * MINUTE);
    }

    #[tokio::test(start_paused = true)]
    async fn a_shorter_patience_counts_from_the_change() {
        let (start, timer) = (Instant::now(), pin!(sleep(Duration::MAX)));
        let mut idle = Idle::new(timer, Duration::MAX);
        timeout(20 * MINUTE, run_out(&mut idle, Duration::MAX)).await.unwrap_err();
        idle.note_request();
        run_out(&mut idle, 10 * MINUTE).await;
        assert_eq!(start.elapsed(), 30 * MINUTE);
    }
}
