//! RWX with a limit on tries, where the guess that is quickest on average is not always the safest.
//!
//! For example, perfect play needs a seventh guess for one of the 720 secrets, and a slightly slower strategy
//! never needs more than six.

use std::num::NonZeroUsize;

use lru::LruCache;

use super::position::{Number, Position};
use super::solver::{MISSES, Solver};

/// The most answers in the cache. Each takes about 200 bytes.
const MAX_POSITIONS: NonZeroUsize = NonZeroUsize::new(20_000).unwrap();

/// Remembers, for a set of secrets and a number of tries, whether a win is certain.
pub(super) struct Planner(LruCache<(Position, usize), bool>);

impl Planner {
    pub fn new() -> Self {
        Self(LruCache::sparse(MAX_POSITIONS))
    }

    /// The guess with the most [`sure_wins`](Self::sure_wins). Among equally safe ones it prefers the solver's
    /// best guess.
    pub fn safest_guess(
        &mut self,
        solver: &mut Solver,
        secrets: &[Number],
        tries: usize,
    ) -> Number {
        let mut best = solver.best_guess(secrets);
        let mut most = self.sure_wins(solver, secrets, best, tries);
        for (.., guess) in solver.promising_guesses(secrets) {
            if most == secrets.len() {
                break;
            }
            let wins = self.sure_wins(solver, secrets, guess, tries);
            if wins > most {
                (best, most) = (guess, wins);
            }
        }
        best
    }

    /// How many of the secrets can be found within these tries, starting with this guess. With three tries or
    /// more, an exact count would take too long, so this is 0 unless all of them can.
    pub fn sure_wins(
        &mut self,
        solver: &Solver,
        secrets: &[Number],
        guess: Number,
        tries: usize,
    ) -> usize {
        let wins_at_once = usize::from(secrets.contains(&guess));
        let mut parts = solver.parts(secrets, guess);
        // The largest part is the likeliest to fail, which spares looking at the rest.
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        match tries {
            0 | 1 => wins_at_once,
            2 => wins_at_once + parts.len(),
            _ if parts.iter().all(|part| self.is_certain(solver, part, tries - 1)) => secrets.len(),
            _ => 0,
        }
    }

    /// Whether some strategy finds every one of these secrets within this many tries.
    fn is_certain(&mut self, solver: &Solver, secrets: &[Number], tries: usize) -> bool {
        // At best each guess wins for one secret, and splits the rest over all the other hints.
        let most =
            (0..tries).fold(0_usize, |most, _| most.saturating_mul(MISSES.len()).saturating_add(1));
        if secrets.len() <= tries || secrets.len() > most {
            return secrets.len() <= tries;
        }
        let key = (Position::standard(secrets), tries);
        if let Some(&is_certain) = self.0.get(&key) {
            return is_certain;
        }
        let mut guesses = solver.promising_guesses(secrets).into_iter();
        let is_certain = guesses
            .any(|(.., guess)| self.sure_wins(solver, secrets, guess, tries) == secrets.len());
        self.0.put(key, is_certain);
        is_certain
    }
}
