//! Deleting rooms while the server goes on serving.
//!
//! A room is marked as deleted at once. The writing thread then takes one step of the [`Wipe`] after each
//! commit, so other rooms' guesses never wait for more than one step. The host hears when it is done.

use tokio::sync::oneshot;

use super::wiping::Wipe;
use super::{StorageFault, StoreError, Writer};
use crate::room::Code;

/// What has become of a deleted room's data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wiped {
    Wholly,
    /// Something stands in the way, such as a backup that is reading the file. The server keeps trying.
    NotYet,
}

pub(super) type Erased = oneshot::Sender<Result<Wiped, StorageFault>>;

pub(super) struct Erasing {
    /// The wipe that is under way, and those who wait for it.
    wipe: Option<Wipe>,
    waiting: Vec<Erased>,
    /// Whether a room may be marked that this wipe does not cover, and those who wait for the next one.
    is_another_due: bool,
    waiting_for_next: Vec<Erased>,
}

impl Erasing {
    /// It begins by looking for a wipe that a crash has interrupted.
    pub fn new() -> Self {
        Self { wipe: None, waiting: Vec::new(), is_another_due: true, waiting_for_next: Vec::new() }
    }

    /// Deletes these rooms in one commit. From then on they are gone, whatever else fails.
    pub fn begin(
        &mut self,
        writer: &mut Writer,
        rooms: Vec<(Code, Erased)>,
        report: impl Fn(&StoreError) -> StorageFault,
    ) {
        let (codes, hosts): (Vec<_>, Vec<_>) = rooms.into_iter().unzip();
        match writer.mark_deleted(&codes) {
            Ok(()) => {
                self.is_another_due = true;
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
        let is_stuck = self.wipe.as_ref().is_some_and(Wipe::is_stuck);
        let outcome = if is_stuck && !is_tick { Ok(()) } else { self.try_step(writer) };
        match &self.wipe {
            Some(wipe) if !wipe.is_stuck() => true,
            None if outcome.is_ok() => self.is_another_due,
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

    fn try_step(&mut self, writer: &mut Writer) -> Result<(), StoreError> {
        if self.wipe.is_none() && self.is_another_due {
            self.wipe = Wipe::begin(writer)?;
            self.is_another_due = false;
            self.waiting.append(&mut self.waiting_for_next);
        }
        if let Some(wipe) = &mut self.wipe {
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
