//! What a round is worth to a seat's grade.

use super::round::{Period, Round};
use super::{Room, SeatId};

/// The guesses that perfect play takes on average. The solver's tests find the same figure.
const PERFECT_PLAY: f64 = 3575.0 / 720.0;

/// Whether a round is in a seat's grade for the term, and if not, why not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Counting {
    Counts,
    NotYet,
    Excused,
    Ungraded,
    Void,
    /// It was over before the seat came.
    NeverOpen,
}

impl Round {
    pub fn counting(&self, seat: SeatId) -> Counting {
        // A race counts for nobody until it has ended for the class.
        let is_due = self.period_for(seat) == Period::Over
            && (self.is_assignment() || self.period == Period::Over);
        if !self.has_part(seat) && self.period != Period::Later {
            Counting::NeverOpen
        } else if self.settings.is_void {
            Counting::Void
        } else if self.is_excused(seat) {
            Counting::Excused
        } else if !self.settings.is_graded {
            Counting::Ungraded
        } else if is_due {
            Counting::Counts
        } else {
            Counting::NotYet
        }
    }

    pub fn is_excused(&self, seat: SeatId) -> bool {
        self.parts.get(&seat).is_some_and(|part| part.is_excused)
    }

    /// From 0 to 1: the share of the games that were won, and in a skill round how near to perfectly.
    pub fn share(&self, seat: SeatId) -> f64 {
        let tally = self.tally(seat);
        let cost = tally.mean_cost(self.is_by_skill()).map_or(0.0, |cost| cost.in_guesses());
        f64::from(tally.wins) / self.plan.games as f64 * PERFECT_PLAY / (PERFECT_PLAY + cost)
    }
}

impl Room {
    /// The mean share over the rounds that count for a seat, if any does.
    pub fn term_share(&self, seat: SeatId) -> Option<f64> {
        let counted = self.rounds.iter().filter(|round| round.counting(seat) == Counting::Counts);
        let shares: Vec<_> = counted.map(|round| round.share(seat)).collect();
        (!shares.is_empty()).then(|| shares.iter().sum::<f64>() / shares.len() as f64)
    }
}
