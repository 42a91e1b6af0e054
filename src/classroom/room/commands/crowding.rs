//! Freeing seats in a crowded room. Anyone with the code can join as a guest, so a script can take every
//! seat. The host must be able to undo that with `PRUNE`, and students from the class list must still get
//! in. Nothing here removes a seat that has won a game in a graded round.

use std::cmp::Reverse;

use super::HostRequest;
use crate::classroom::room::refusals::ROOM_FULL;
use crate::classroom::room::{Batch, Fact, Limits, Response, Seat, SeatId, Usage};
use crate::game::protocol::Audience::Host;
use crate::game::protocol::arguments::{Arguments, number};
use crate::game::protocol::{Refusal, Verb};
use crate::game::text::counted;

pub(super) const PRUNE: Verb = Verb {
    usage: "PRUNE [ALL] [PREVIEW]",
    example: "PRUNE",
    summary: "remove the seats that nobody has used",
    details: &[
        "It removes each guest who is not connected and never made a guess.",
        "PRUNE ALL kicks the guests who are not connected, and locks the room.",
        "PRUNE ALL KEEP 30 also kicks connected guests, but not the first 30 to join.",
        "A seat from a class list always stays, and so does one with a graded win.",
        "With PREVIEW at the end, it only says how many seats would go.",
    ],
    listed_for: &[Host],
    parse: |args| Ok(pruning(args)?.into()),
};

/// What follows `PRUNE`.
fn pruning(args: &Arguments) -> Result<HostRequest, Refusal> {
    let text = args.text.to_ascii_uppercase();
    let mut words: Vec<_> = text.split_ascii_whitespace().collect();
    let is_preview = words.pop_if(|last| *last == "PREVIEW").is_some();
    match words[..] {
        [] => Ok(HostRequest::Prune { is_preview }),
        ["ALL"] => Ok(HostRequest::PruneAll { keep: None, is_preview }),
        ["ALL", "KEEP", count] => {
            let keep = Some(number(count).ok_or(args.wrong())?);
            Ok(HostRequest::PruneAll { keep, is_preview })
        }
        _ => Err(args.wrong()),
    }
}

impl Batch<'_> {
    /// A guest needs the whole room to be under the limit. For a student from the class list, only the class
    /// list is counted. So guests cannot keep such a student out, and no guest is removed to let them in.
    pub(super) fn has_free_seat(&self, is_guest: bool) -> bool {
        let most = if self.room.is_group() { Limits::GROUP_SEATS } else { self.limits.seats };
        let seats = &self.room.seats;
        most > if is_guest { seats.live_count() } else { seats.class_list_count() }
    }

    /// Checks that one more seat can be added, and forgets a kicked one if there are too many of those.
    pub(super) fn make_way(&mut self, is_guest: bool) -> Result<(), Refusal> {
        self.check_space_for(is_guest)?;
        if !self.has_free_seat(is_guest) {
            return Err(ROOM_FULL);
        }
        if self.room.seats.count() >= self.limits.seats_with_kicked {
            self.forget(self.least_missed_kicked_seat().ok_or(ROOM_FULL)?);
        }
        Ok(())
    }

    /// The kicked seat to delete when the table of seats is full. It is never one with a win in graded work.
    /// Among seats that have played equally little it is the newest, since the real class arrives before a
    /// script's flood does.
    fn least_missed_kicked_seat(&self) -> Option<SeatId> {
        let mut seats: Vec<_> = self.room.seats.kicked().collect();
        seats.sort_by_key(|&(id, seat)| {
            (!seat.is_guest(), seat.has_guessed, seat.rounds_attended.len(), Reverse(id))
        });
        seats.into_iter().map(|(id, _)| id).find(|&id| !self.room.has_graded_win(id))
    }

    /// Deletes the guests who are not connected and never made a guess, even kicked ones. The count in the
    /// reply leaves out the kicked ones, which the host no longer sees.
    pub(super) fn prune(&mut self, is_preview: bool) -> Response {
        let is_unused = |&(id, seat): &(SeatId, &Seat)| {
            self.presence.player(id).is_none() && seat.is_guest() && !seat.has_guessed
        };
        let unused: Vec<_> = self.room.seats.all().filter(is_unused).map(|(id, _)| id).collect();
        let count = unused.iter().filter(|&&seat| !self.room.seats[seat].kicked).count();
        if is_preview {
            return preview(count);
        }
        unused.into_iter().for_each(|seat| self.forget(seat));
        let seats = counted(count, "seat", "seats");
        pruned(count, format!("Removed {seats} with no guess. PRUNE ALL takes more."))
    }

    /// Kicks the guests who have no win in graded work, and locks the room. Connected guests are
    /// most likely the real class, so the earliest of them stay: as many as `keep` says, or else 1,000.
    pub(super) fn prune_all(&mut self, keep: Option<usize>, is_preview: bool) -> Response {
        let may_go = |&(id, seat): &(SeatId, &Seat)| {
            seat.is_guest() && self.room.founder != Some(id) && !self.room.has_graded_win(id)
        };
        let guests = self.room.seats.live().filter(may_go).map(|(id, _)| id);
        let (connected, mut leaving): (Vec<_>, Vec<_>) =
            guests.partition(|&seat| self.presence.player(seat).is_some());
        leaving.extend(connected.into_iter().skip(keep.unwrap_or(self.limits.seats / 2)));
        if is_preview {
            return preview(leaving.len());
        }
        leaving.iter().for_each(|&seat| self.remove(seat));
        // Locking also gives the remaining guests a fresh share of the room's space: see `space.rs`. So a
        // room that is locked already may need locking again.
        if !self.room.locked || self.room.usage_since_lock.guests != Usage::default() {
            self.record(Fact::Locked(true));
        }
        self.end_round_if_group_is_done();
        let guests = counted(leaving.len(), "guest", "guests");
        pruned(leaving.len(), format!("Kicked {guests}, and locked the room."))
    }

    fn forget(&mut self, seat: SeatId) {
        self.record(Fact::Pruned { seat });
        self.presence.forget(seat);
    }
}

fn preview(count: usize) -> Response {
    let seats = counted(count, "seat", "seats");
    pruned(count, format!("That would remove {seats}. Nothing has changed."))
}

fn pruned(count: usize, text: String) -> Response {
    Response::ok_saying(format!("PRUNE {count}"), text)
}
