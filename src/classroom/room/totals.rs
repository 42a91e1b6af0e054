//! Each seat's results, added up over the races that are not void.
//!
//! Everyone with the room's code can see the totals, so homework is left out of them.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::round::Round;
use super::{SeatId, Tally};

/// They are added up when someone first asks, and then kept up to date until a round is voided or
/// counts again. Nobody asks while a room is loaded, so loading takes one step for each fact.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals(OnceLock<HashMap<SeatId, Tally>>);

impl Totals {
    pub fn of(&self, seat: SeatId, rounds: &[Arc<Round>]) -> Tally {
        self.0.get_or_init(|| add_up(rounds)).get(&seat).copied().unwrap_or_default()
    }

    pub fn update(&mut self, seat: SeatId, change: impl FnOnce(&mut Tally)) {
        if let Some(totals) = self.0.get_mut() {
            change(totals.entry(seat).or_default());
        }
    }

    pub fn forget(&mut self, seat: SeatId) {
        if let Some(totals) = self.0.get_mut() {
            totals.remove(&seat);
        }
    }
}

impl Round {
    pub(super) fn is_in_totals(&self) -> bool {
        !self.settings.is_void && !self.is_assignment()
    }
}

fn add_up(rounds: &[Arc<Round>]) -> HashMap<SeatId, Tally> {
    let mut totals = HashMap::<_, Tally>::new();
    let counted = rounds.iter().filter(|round| round.is_in_totals());
    for (&seat, part) in counted.flat_map(|round| &round.parts) {
        if let Some(progress) = &part.progress {
            let total = totals.entry(seat).or_default();
            *total = total.plus(progress.tally);
        }
    }
    totals
}

/// Totals only repeat what the rounds say, so two rooms never differ in them alone.
impl PartialEq for Totals {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
