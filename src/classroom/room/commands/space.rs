//! Keeping a room within its share of the data file and of memory, whatever its players do.
//!
//! Anyone with the room's code can be a guest, and a stored fact can never be taken back. So the guests
//! together may use only half of the space that was free when the room was opened or last locked. Say a
//! room has 100 MiB, and a script fills 50 with made-up guests. The class list still has the other 50.
//! `PRUNE ALL` locks the room, after which the real guests may use 25 of them.

use crate::classroom::room::limits::Allowance;
use crate::classroom::room::refusals::TOO_MANY_EDITS;
use crate::classroom::room::{Batch, Fact, Usage};
use crate::game::protocol::Refusal;

pub(crate) const TOO_MUCH_DATA: Refusal =
    Refusal::new("LIMIT", "This room has filled its share of the server. Open a new one.");
pub(crate) const TOO_MUCH_FROM_GUESTS: Refusal =
    Refusal::new("LIMIT", "Guests have filled their part of this room. Ask for PRUNE ALL.");

impl Batch<'_> {
    /// Records a change that a host could repeat without end, such as a rename, unless the room has had too
    /// many.
    pub(super) fn edit(&mut self, fact: Fact) -> Result<(), Refusal> {
        self.check_edits_left()?;
        self.record(fact);
        Ok(())
    }

    pub(super) fn check_edits_left(&self) -> Result<(), Refusal> {
        if self.room.edits >= self.limits.edits {
            return Err(TOO_MANY_EDITS);
        }
        self.check_space()
    }

    pub(super) fn check_space(&self) -> Result<(), Refusal> {
        let fits = self.room.usage().is_below(self.limits.share);
        if fits { Ok(()) } else { Err(TOO_MUCH_DATA) }
    }

    /// Checks that there is space for a move or a new seat. A class's guests are held to their half. A
    /// group's players are not, since a group has no class list to keep space for.
    pub(super) fn check_space_for(&self, is_guest: bool) -> Result<(), Refusal> {
        self.check_space()?;
        let is_limited = is_guest && !self.room.is_group();
        // The guests have reached their half when what they have used is as much as what is still free.
        match is_limited && !self.room.usage_since_lock.guests.is_below(self.free_space()) {
            true => Err(TOO_MUCH_FROM_GUESTS),
            false => Ok(()),
        }
    }

    /// How often a seat may do something. Once all seats together have used a third of the space that was
    /// free at the last lock, the lower number holds.
    pub(super) fn allowed(&self, allowance: Allowance) -> usize {
        let used = self.room.usage_since_lock.guests + self.room.usage_since_lock.class_list;
        if (used + used).is_below(self.free_space()) { allowance.usual } else { allowance.when_low }
    }

    fn free_space(&self) -> Usage {
        self.limits.share - self.room.usage()
    }
}
