//! Deleting rooms while the server goes on serving.
//!
//! A room is marked as deleted at once. The writing thread then takes one step of the [`Wipe`] after each
//! commit, so other rooms' guesses never wait for more than one step. The host hears when it is done.
//!
//! A wipe reads the whole file, and anyone can make and delete groups in a loop. So wipes for groups are
//! rationed, and take about a tenth of the thread's time at most. A class's wipe begins at once.

use tokio::sync::oneshot;

use super::wiping::Wipe;
use super::{StorageFault, StoreError, Writer};
use crate::classroom::room::Code;

/// What has become of a deleted room's data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wiped {
    Wholly,
    /// Something stands in the way, such as a backup that is reading the file. The server keeps trying.
    NotYet,
}

type Erased = oneshot::Sender<Result<Wiped, StorageFault>>;

/// A room that its host has asked to delete.
pub(super) struct Deletion {
    pub code: Code,
    pub is_group: bool,
    pub done: Erased,
}

/// The ration of wipes for groups. There is a tick every second, and a step takes a few milliseconds.
const STEPS_IN_A_TICK: u32 = 16;

/// When the next wipe has to begin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Next {
    NotNeeded,
    WithinRation,
    AtOnce,
}

pub(super) struct Erasing {
    /// The wipe that is under way, and those who wait for it.
    wipe: Option<Wipe>,
    waiting: Vec<Erased>,
    /// The wipe for rooms that were marked after this one began, and those who wait for it.
    next: Next,
    waiting_for_next: Vec<Erased>,
    /// Each step adds one, and each tick takes off the ration.
    recent_steps: u32,
}

impl Erasing {
    /// It begins by looking for a wipe that a crash has interrupted.
    pub fn new() -> Self {
        Self {
            wipe: None,
            waiting: Vec::new(),
            next: Next::AtOnce,
            waiting_for_next: Vec::new(),
            recent_steps: 0,
        }
    }

    /// Deletes these rooms in one commit. From then on they are gone, whatever else fails.
    pub fn begin(
        &mut self,
        writer: &mut Writer,
        rooms: Vec<Deletion>,
        report: impl Fn(&StoreError) -> StorageFault,
    ) {
        let has_class = rooms.iter().any(|room| !room.is_group);
        let (codes, hosts): (Vec<_>, Vec<_>) =
            rooms.into_iter().map(|room| (room.code, room.done)).unzip();
        match writer.mark_deleted(&codes) {
            Ok(()) => {
                self.next =
                    self.next.max(if has_class { Next::AtOnce } else { Next::WithinRation });
                self.waiting_for_next.extend(hosts);
            }
            Err(error) => tell(hosts, Err(report(&error))),
        }
    }

    pub fn note_commit(&mut self, writer: &Writer) {
        self.wipe.iter_mut().for_each(|wipe| wipe.note_commit(writer));
    }

    pub fn is_idle(&self) -> bool {
        self.wipe.is_none()
    }

    /// Takes one step. Returns whether to call again without waiting for a job. A wipe that is stuck is
    /// tried only at a tick, and nobody is kept waiting for it.
    pub fn step(&mut self, writer: &mut Writer, is_tick: bool) -> bool {
        if is_tick {
            self.recent_steps = self.recent_steps.saturating_sub(STEPS_IN_A_TICK);
        }
        let is_stuck = self.wipe.as_ref().is_some_and(Wipe::is_stuck);
        let outcome = if is_stuck && !is_tick { Ok(()) } else { self.try_step(writer) };
        match &self.wipe {
            Some(wipe) if !wipe.is_stuck() => true,
            None if outcome.is_ok() => self.is_next_due(),
            _ => {
                if let (Err(error), false) = (outcome, is_stuck) {
                    tracing::warn!(%error, "deleted room not wiped yet");
                }
                tell(
                    self.waiting.drain(..).chain(self.waiting_for_next.drain(..)),
                    Ok(Wiped::NotYet),
                );
                false
            }
        }
    }

    fn is_next_due(&self) -> bool {
        match self.next {
            Next::NotNeeded => false,
            Next::WithinRation => self.recent_steps < STEPS_IN_A_TICK,
            Next::AtOnce => true,
        }
    }

    fn try_step(&mut self, writer: &mut Writer) -> Result<(), StoreError> {
        if self.wipe.is_none() && self.is_next_due() {
            self.wipe = Wipe::begin(writer)?;
            self.next = Next::NotNeeded;
            self.waiting.append(&mut self.waiting_for_next);
        }
        if let Some(wipe) = &mut self.wipe {
            self.recent_steps = self.recent_steps.saturating_add(1);
            wipe.step(writer)?;
        }
        if self.wipe.take_if(|wipe| wipe.is_done()).is_some() {
            tracing::info!("deleted rooms wiped");
        }
        if self.wipe.is_none() {
            tell(self.waiting.drain(..), Ok(Wiped::Wholly));
        }
        Ok(())
    }
}

fn tell(hosts: impl IntoIterator<Item = Erased>, outcome: Result<Wiped, StorageFault>) {
    for host in hosts {
        let _ = host.send(outcome);
    }
}
