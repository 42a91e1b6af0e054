//! What a round is worth to a seat's grade.

use super::round::{Period, Round};
use super::{Room, SeatId};
use crate::rules::Par;

/// The guesses that perfect play takes on average. The solver's tests find the same figure.
pub(crate) const PERFECT_PLAY: f64 = 3575.0 / 720.0;

/// Whether a round is in a seat's grade for the term, and if not, why not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Counting {
    Counts,
    NotYet,
    Excused,
    Ungraded,
    Void,
    /// The round was over before this student joined the room.
    NeverOpen,
}

impl Round {
    pub fn is_excused(&self, seat: SeatId) -> bool {
        self.parts.get(&seat).is_some_and(|part| part.is_excused)
    }

    /// True if the seat has won a game or run out of guesses in one. A game that was given up does not
    /// count.
    pub fn is_handed_in(&self, seat: SeatId) -> bool {
        self.wins(seat).len() + self.games_lost(seat) > 0
    }

    /// What a win in so many guesses earns, in quarters of a game's full mark.
    pub fn quarters(&self, guesses: usize) -> usize {
        self.settings.par.map_or(Par::FULL_MARK, |par| par.quarters(guesses))
    }

    /// The seat's mark, from 0 to 1. Each game is worth the same. A win is marked against par, or in a
    /// skill round by how near to perfectly all the games were played.
    pub fn share(&self, seat: SeatId) -> f64 {
        let games = self.plan.games as f64;
        if self.is_by_skill() {
            let tally = self.tally(seat);
            let cost = tally.mean_cost(true).map_or(0.0, |cost| cost.in_guesses());
            return f64::from(tally.wins) / games * PERFECT_PLAY / (PERFECT_PLAY + cost);
        }
        let quarters: usize = self.wins(seat).iter().map(|win| self.quarters(win.guesses)).sum();
        quarters as f64 / Par::FULL_MARK as f64 / games
    }
}

impl Room {
    pub fn counting(&self, seat: SeatId, round: &Round) -> Counting {
        // A race counts for nobody until it has ended for the class.
        let is_due = round.period_for(seat) == Period::Over && !round.is_running_race();
        if !self.was_ever_open_to(seat, round) && round.period != Period::Later {
            Counting::NeverOpen
        } else if round.settings.is_void {
            Counting::Void
        } else if round.is_excused(seat) {
            Counting::Excused
        } else if !round.settings.is_graded {
            Counting::Ungraded
        } else if is_due {
            Counting::Counts
        } else {
            Counting::NotYet
        }
    }

    /// Whether the seat has won a game in a graded round. A void round counts too, since `UNVOID` brings it back.
    pub(super) fn has_graded_win(&self, seat: SeatId) -> bool {
        let mut rounds =
            self.seats[seat].rounds_attended.iter().map(|&number| &self.rounds[number - 1]);
        rounds.any(|round| round.settings.is_graded && !round.wins(seat).is_empty())
    }

    /// A seat's grade for the term, from 0 to 1: the mean of its marks in the rounds that count. `None` if
    /// none counts.
    pub fn term_share(&self, seat: SeatId) -> Option<f64> {
        let counted =
            self.rounds.iter().filter(|round| self.counting(seat, round) == Counting::Counts);
        let shares: Vec<_> = counted.map(|round| round.share(seat)).collect();
        (!shares.is_empty()).then(|| shares.iter().sum::<f64>() / shares.len() as f64)
    }
}
