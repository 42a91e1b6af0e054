//! A stored room, brought up to date.

use std::cell::LazyCell;

use crate::classroom::clock::Millis;
use crate::classroom::room::{Contradiction, Room};
use crate::game::coach::Grader;

/// The room as its task would have it at `now`. The file can lag behind that: nobody may have been
/// there to see a deadline pass, and a crash can come between a game and its cost.
pub(crate) fn bring_up_to_date(mut room: Room, now: Millis) -> Result<Room, Contradiction> {
    room.overdue(now).iter().try_for_each(|fact| room.apply(fact))?;
    let mut grader = LazyCell::new(Grader::new);
    let costs = room.uncosted().map(|played| played.costed(grader.cost(&played.game)));
    for fact in costs.collect::<Vec<_>>() {
        room.apply(&fact)?;
    }
    Ok(room)
}
