//! Keeping a room within its share of the data file and of memory, whatever its players do.
//!
//! Anyone with the room's code can be a guest, and a fact can never be taken back. So the guests together
//! may use only as much as is still free, which at first is half of the share. A guest who is kicked
//! stops counting as one of them. After a flood, `PRUNE ALL` therefore leaves the real guests half of
//! what remains, and the class list always has at least as much as the guests have taken.

use crate::room::limits::Allowance;
use crate::room::{Batch, RoomError, Usage};

impl Batch<'_> {
    pub(super) fn check_space(&self) -> Result<(), RoomError> {
        let fits = self.room.usage().is_below(self.limits.share);
        if fits { Ok(()) } else { Err(RoomError::TooMuchData) }
    }

    /// A group has no class list to keep space for.
    pub(super) fn check_space_for(&self, is_guest: bool) -> Result<(), RoomError> {
        self.check_space()?;
        let is_limited = is_guest && !self.room.is_group();
        match is_limited && !self.room.seats.usage_of_guests.is_below(self.free_space()) {
            true => Err(RoomError::TooMuchFromGuests),
            false => Ok(()),
        }
    }

    /// Space is low once the seats have used half as much as is still free: at first, a third of the share.
    pub(super) fn allowed(&self, allowance: Allowance) -> usize {
        let used = self.room.seats.usage_of_guests + self.room.seats.usage_of_class_list;
        if (used + used).is_below(self.free_space()) { allowance.usual } else { allowance.when_low }
    }

    fn free_space(&self) -> Usage {
        self.limits.share - self.room.usage()
    }
}
