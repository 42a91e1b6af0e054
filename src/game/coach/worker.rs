//! The threads that do the coach's thinking, so that it never holds up an async thread.
//!
//! One thread answers `SUGGEST` and `REVIEW`. Another works out the costs for `SKILL` rounds. Each has its
//! own queue, so a cost never waits behind advice.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{cell::LazyCell, io, sync::Arc};

use tokio::sync::{mpsc, oneshot};

use super::analyst::Analyst;
use super::{Cost, Grader, Review, Suggestion};
use crate::rules::{Game, WordList};

/// Further askers wait for a place in the queue, in the order in which they came.
const QUEUE_LENGTH: usize = 256;

/// The threads do no work until they are asked, and end when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct Coach {
    adviser: Arc<Worker<Analyst>>,
    grader: Arc<Worker<Grader>>,
}

impl Coach {
    pub fn start(words: WordList) -> io::Result<Self> {
        Ok(Self {
            adviser: Arc::new(Worker::start("rwx-coach", || Analyst::new(words))?),
            grader: Arc::new(Worker::start("rwx-grader", Grader::new)?),
        })
    }

    pub async fn cost(&self, game: Game) -> Cost {
        self.grader.run(move |grader| grader.cost(&game)).await
    }

    /// The game that the coach plays for each of RWX's secrets.
    pub async fn perfect_games(&self) -> Vec<Game> {
        self.adviser.run(Analyst::perfect_games).await
    }

    pub async fn suggest(&self, game: Game) -> Suggestion {
        let start = self.adviser.run(|analyst| analyst.begin(game)).await;
        let end = self.in_steps(start, Analyst::skip_ahead).await;
        self.adviser.run(move |analyst| analyst.suggest(&end)).await
    }

    pub async fn review(&self, game: Game) -> Review {
        let start = self.adviser.run(|analyst| analyst.begin_review(game)).await;
        self.in_steps(start, Analyst::continue_review).await.1
    }

    /// Repeats `step` until it says that it is done. Each step is a small job that joins the back of
    /// the queue, so connections take turns, and a long game does not keep a short one waiting.
    async fn in_steps<T: Send + 'static>(
        &self,
        mut work: T,
        step: fn(&mut Analyst, &mut T) -> bool,
    ) -> T {
        loop {
            let is_done;
            (is_done, work) =
                self.adviser.run(move |analyst| (step(analyst, &mut work), work)).await;
            if is_done {
                return work;
            }
        }
    }

    /// Keeps both threads busy until the result is dropped.
    #[cfg(test)]
    pub async fn stall(&self) -> impl Sized + use<> {
        (self.adviser.stall().await, self.grader.stall().await)
    }

    /// Keeps only the adviser's thread busy until the result is dropped.
    #[cfg(test)]
    pub async fn stall_advice(&self) -> impl Sized + use<> {
        self.adviser.stall().await
    }
}

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;

/// A thread that owns a `State`, and runs jobs on it one at a time.
struct Worker<State>(mpsc::Sender<Job<State>>);

impl<State: 'static> Worker<State> {
    fn start(name: &str, new_state: impl FnOnce() -> State + Send + 'static) -> io::Result<Self> {
        let (jobs, mut queue) = mpsc::channel::<Job<State>>(QUEUE_LENGTH);
        std::thread::Builder::new().name(name.into()).spawn(move || {
            let mut state = LazyCell::new(new_state);
            while let Some(job) = queue.blocking_recv() {
                // A panic must end only the task that asked.
                let _ = catch_unwind(AssertUnwindSafe(|| job(&mut state)));
            }
        })?;
        Ok(Self(jobs))
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> T {
        let (done, result) = oneshot::channel();
        let _ = self.0.send(Box::new(|state| drop(done.send(job(state))))).await;
        result.await.expect("the coach's job panicked")
    }

    #[cfg(test)]
    async fn stall(&self) -> oneshot::Sender<()> {
        let (release, released) = oneshot::channel();
        self.0.send(Box::new(|_| drop(released.blocking_recv()))).await.unwrap();
        release
    }
}
