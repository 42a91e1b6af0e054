//! The thread that does the coach's thinking, so that it never holds up play.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{cell::LazyCell, io};

use tokio::sync::{mpsc, oneshot};

use super::review::{Analyst, Review, Suggestion};
use crate::rules::{Game, WordList};

/// Further askers wait for a place, first come, first served.
const QUEUE_LENGTH: usize = 256;

type Job = Box<dyn FnOnce(&mut Analyst) + Send>;

/// A connection has one job at a time, and a job is one position. So connections take turns, and a
/// long review delays a short one by no more than one position for each of its own.
pub(crate) struct Coach(mpsc::Sender<Job>);

impl Coach {
    /// Starts the thread. It does no work until it is asked, and ends when this is dropped.
    pub fn start(words: WordList) -> io::Result<Self> {
        let (jobs, mut queue) = mpsc::channel::<Job>(QUEUE_LENGTH);
        std::thread::Builder::new().name("rwx-coach".into()).spawn(move || {
            let mut analyst = LazyCell::new(|| Analyst::new(words));
            while let Some(job) = queue.blocking_recv() {
                // A panic must end only the connection that asked.
                let _ = catch_unwind(AssertUnwindSafe(|| job(&mut analyst)));
            }
        })?;
        Ok(Self(jobs))
    }

    /// How many of RWX's secrets perfect play finds with one guess, with two, and so on.
    pub async fn perfect_wins_by_guesses(&self) -> Vec<u32> {
        self.run(Analyst::perfect_wins_by_guesses).await
    }

    pub async fn suggest(&self, game: Game) -> Suggestion {
        self.run(move |analyst| analyst.suggest(&game)).await
    }

    pub async fn review(&self, game: Game) -> Review {
        let mut review = self.run(|analyst| analyst.begin_review(game)).await;
        while !review.is_complete() {
            let step = |analyst: &mut Analyst| {
                analyst.continue_review(&mut review);
                review
            };
            review = self.run(step).await;
        }
        review
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Analyst) -> T + Send + 'static,
    ) -> T {
        let (done, result) = oneshot::channel();
        let _ = self.0.send(Box::new(|analyst| drop(done.send(job(analyst))))).await;
        result.await.expect("the coach's job panicked")
    }
}
