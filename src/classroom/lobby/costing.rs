//! Getting costs from the coach while the room goes on taking moves.

use tokio::task::JoinHandle;

use crate::classroom::room::{Fact, Request, Room};
use crate::game::coach::Coach;

/// The most games in one job.
const MAX_JOB: usize = 1024;
/// With this many games waiting for their costs, no further game begins until some are done.
const MAX_UNCOSTED: u64 = 4096;

/// A room has one job at a time, for its oldest games, so costs come back in order.
#[derive(Default)]
pub(super) struct Costing(Option<JoinHandle<Vec<Fact>>>);

impl Costing {
    /// Starts a job, unless one is running or there is nothing to do. The games come from the room's
    /// facts, so this also finishes what a crash has left undone.
    pub fn start(&mut self, room: &Room, coach: &Coach) {
        if self.0.is_some() || room.uncosted().len() == 0 {
            return;
        }
        let games: Vec<_> = room.uncosted().take(MAX_JOB).cloned().collect();
        let coach = coach.clone();
        self.0 = Some(tokio::spawn(async move {
            let mut costs = Vec::new();
            for played in games {
                costs.push(played.costed(coach.cost(played.game.clone()).await));
            }
            costs
        }));
    }

    /// The job's costs. With no job this never completes. Cancel safe.
    pub async fn finished(&mut self) -> Vec<Fact> {
        let Some(job) = &mut self.0 else { return std::future::pending().await };
        let costs = job.await.expect("the coach's job panicked");
        self.0 = None;
        costs
    }
}

/// How many costs the room will have on record once every game that has ended so far has one.
pub(super) fn costs_so_far(room: &Room) -> u64 {
    room.costs_recorded() + room.uncosted().len() as u64
}

/// How many costs must be on record before a request that arrives now is handled. A move never
/// waits: it counts when it reaches the room.
pub(super) fn costs_needed(request: &Request, room: &Room) -> u64 {
    match request {
        _ if request.shows_results() => costs_so_far(room),
        Request::Again(_) => costs_so_far(room).saturating_sub(MAX_UNCOSTED),
        _ => 0,
    }
}
