//! Perfect play for RWX: an exact branch and bound over all 1000 guesses.
//!
//! The *total* of a set of secrets is the number of guesses that perfect play takes, summed over
//! those secrets. It is a whole number, so nothing here rounds.

use std::num::NonZeroUsize;

use lru::LruCache;

use super::position::{Number, Position, distinct_guesses, number};
use crate::rules::{Secret, get_hint};

/// The most sets of secrets in the cache. Each takes about 200 bytes.
const MAX_POSITIONS: NonZeroUsize = NonZeroUsize::new(200_000).unwrap();
/// Every hint but the winning one, which has the index after these.
pub(super) const MISSES: [&str; 8] = ["W", "X", "R", "XX", "RX", "RR", "XXX", "RXX"];
const NO_LIMIT: u32 = u32::MAX / 2;

pub(super) struct Solver {
    /// `hints[guess][secret]` is the index of that hint in `MISSES`.
    hints: Vec<[u8; 1000]>,
    known: LruCache<Position, Bound>,
}

/// What is known about a set's total: either its exact value, or a lower bound.
#[derive(Clone, Copy)]
struct Bound {
    total: u32,
    is_exact: bool,
}

/// A lower bound on the total for this many secrets. It assumes that each guess wins for one secret, and
/// splits the rest evenly over all the other hints.
fn ideal(secrets: usize) -> u32 {
    let mut left = secrets;
    let mut found_per_turn = 1;
    let mut total = 0;
    while left > 0 {
        total += left as u32;
        left = left.saturating_sub(found_per_turn);
        found_per_turn *= MISSES.len();
    }
    total
}

impl Solver {
    pub fn new() -> Self {
        let row = |guess: usize| {
            let guess = format!("{guess:03}");
            let mut row = [0; 1000];
            for secret in Secret::all_rwx().iter().map(Secret::as_str) {
                let hint = get_hint(&guess, secret);
                let index = MISSES.iter().position(|&miss| miss == hint).unwrap_or(MISSES.len());
                row[usize::from(number(secret))] = index as u8;
            }
            row
        };
        Self { hints: (0..1000).map(row).collect(), known: LruCache::sparse(MAX_POSITIONS) }
    }

    pub fn total(&mut self, secrets: &[Number]) -> u32 {
        self.search(secrets, Position::standard(secrets), NO_LIMIT)
    }

    /// The total when `guess` comes first, and perfect play follows.
    pub fn total_after(&mut self, secrets: &[Number], guess: Number) -> u32 {
        self.search_after(secrets, guess, NO_LIMIT)
    }

    /// A best guess. Among equally good ones it prefers one that could be the secret, and then the lowest
    /// number. What the cache holds never changes the answer.
    pub fn best_guess(&mut self, secrets: &[Number]) -> Number {
        let total = self.total(secrets);
        let mut guesses = distinct_guesses(secrets);
        guesses.sort_by_key(|guess| !secrets.contains(guess));
        let is_best = |&guess: &Number| self.search_after(secrets, guess, total + 1) == total;
        guesses.into_iter().find(is_best).expect("some guess achieves the total")
    }

    /// For each of the secrets, the guesses with which `best_guess` finds it. The last is the secret.
    pub fn best_games(&mut self, secrets: &[Number]) -> Vec<Vec<Number>> {
        let mut games = Vec::new();
        let mut open = vec![(Vec::new(), secrets.to_vec())];
        while let Some((mut guesses, secrets)) = open.pop() {
            let guess = self.best_guess(&secrets);
            guesses.push(guess);
            open.extend(
                self.parts(&secrets, guess).into_iter().map(|part| (guesses.clone(), part)),
            );
            games.extend(secrets.contains(&guess).then_some(guesses));
        }
        games
    }

    /// The secrets that this guess misses, grouped by the hint that they give.
    pub(super) fn parts(&self, secrets: &[Number], guess: Number) -> Vec<Vec<Number>> {
        let hints = &self.hints[usize::from(guess)];
        let mut parts = vec![Vec::new(); MISSES.len() + 1];
        secrets.iter().for_each(|&it| parts[usize::from(hints[usize::from(it)])].push(it));
        parts.truncate(MISSES.len());
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// The total if it is below `limit`. Otherwise a lower bound that is at least `limit`.
    fn search(&mut self, secrets: &[Number], position: Position, limit: u32) -> u32 {
        let known = self.bound(secrets, &position);
        if known.is_exact || known.total >= limit {
            return known.total;
        }
        let mut best = limit;
        // The smallest lower bound of any guess so far. It is returned if no guess gets below `limit`.
        let mut floor = NO_LIMIT;
        for (at_best, _, guess) in self.promising_guesses(secrets) {
            if at_best >= best || best == known.total {
                floor = floor.min(at_best);
                break;
            }
            let total = self.search_after(secrets, guess, best);
            best = best.min(total);
            floor = floor.min(total);
        }
        let total = if best < limit { best } else { floor };
        self.known.put(position, Bound { total, is_exact: best < limit });
        total
    }

    /// As `search`, for one first guess.
    fn search_after(&mut self, secrets: &[Number], guess: Number, limit: u32) -> u32 {
        let hints = &self.hints[usize::from(guess)];
        let hint = |secret: &Number| usize::from(hints[usize::from(*secret)]);
        let mut missed: Vec<_> =
            secrets.iter().copied().filter(|s| hint(s) < MISSES.len()).collect();
        missed.sort_unstable_by_key(hint);
        let mut parts: Vec<_> = missed.chunk_by(|a, b| hint(a) == hint(b)).collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));

        // Begin with the `ideal` bound for each part. Improve it first from the cache, which is cheap, and
        // then by searching. Stop as soon as the total reaches the limit.
        let mut total = secrets.len() as u32 + parts.iter().map(|p| ideal(p.len())).sum::<u32>();
        let mut open = Vec::new();
        for part in parts.into_iter().filter(|part| part.len() > 2) {
            if total >= limit {
                return total;
            }
            let position = Position::standard(part);
            let bound = self.bound(part, &position).total;
            total += bound - ideal(part.len());
            open.push((part, position, bound));
        }
        for (part, position, bound) in open {
            if total >= limit {
                break;
            }
            let others = total - bound;
            total = others + self.search(part, position, limit - others);
        }
        total
    }

    fn bound(&mut self, secrets: &[Number], position: &Position) -> Bound {
        let unknown = Bound { total: ideal(secrets.len()), is_exact: secrets.len() <= 2 };
        self.known.get(position).copied().unwrap_or(unknown)
    }

    /// Each guess that can rule out a secret, as (a lower bound on its total, how unevenly it splits the
    /// secrets, the guess). The most promising comes first.
    pub(super) fn promising_guesses(&self, secrets: &[Number]) -> Vec<(u32, u32, Number)> {
        let rate = |guess: Number| {
            let hints = &self.hints[usize::from(guess)];
            let mut sizes = [0_usize; MISSES.len() + 1];
            secrets.iter().for_each(|&secret| sizes[usize::from(hints[usize::from(secret)])] += 1);
            let sizes = &sizes[..MISSES.len()];
            let at_best = secrets.len() as u32 + sizes.iter().map(|&size| ideal(size)).sum::<u32>();
            let unevenness = sizes.iter().map(|size| size * size).sum::<usize>() as u32;
            (!sizes.contains(&secrets.len())).then_some((at_best, unevenness, guess))
        };
        let mut guesses: Vec<_> = distinct_guesses(secrets).into_iter().filter_map(rate).collect();
        guesses.sort_unstable();
        guesses
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashMap};

    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

    use super::*;
    use crate::game::coach::position::numbers;

    #[test]
    fn the_whole_game_has_the_known_totals() {
        let mut solver = Solver::new();
        let all = numbers(Secret::all_rwx());
        assert_eq!(solver.total(&all), 3575);
        assert_eq!(solver.total_after(&all, 112), 3708);
        assert_eq!(solver.total_after(&all, 111), 4015);
        let games = solver.best_games(&all);
        assert_eq!(games.len(), 720);
        assert_eq!(games.iter().map(Vec::len).sum::<usize>(), 3575);
    }

    /// Every guess at every turn, with no bound and no symmetry.
    fn exhaustive(secrets: &[Secret], seen: &mut HashMap<Vec<Secret>, u32>) -> u32 {
        if let Some(&total) = seen.get(secrets) {
            return total;
        }
        let totals = (0..1000).filter_map(|guess| {
            let mut parts = BTreeMap::<_, Vec<_>>::new();
            for &secret in secrets {
                parts
                    .entry(get_hint(&format!("{guess:03}"), secret.as_str()))
                    .or_default()
                    .push(secret);
            }
            parts.remove("RRR");
            let learns = parts.values().all(|part| part.len() < secrets.len());
            learns.then(|| parts.values().map(|part| exhaustive(part, seen)).sum::<u32>())
        });
        let total = secrets.len() as u32 + totals.min().unwrap();
        seen.insert(secrets.to_vec(), total);
        total
    }

    #[test]
    fn small_positions_agree_with_an_exhaustive_search() {
        let rng = &mut ChaCha8Rng::seed_from_u64(5);
        let mut solver = Solver::new();
        let mut seen = HashMap::new();
        // So small that the search must also survive losing what it has learnt.
        solver.known.resize(NonZeroUsize::new(8).unwrap());
        let mut above_ideal = 0;
        for _ in 0..25 {
            let mut secrets = Secret::all_rwx().to_vec();
            let secret = *secrets.choose(rng).unwrap();
            while secrets.len() > 10 {
                let guess = format!("{:03}", rng.random_range(0..1000));
                let hint = get_hint(&guess, secret.as_str());
                secrets.retain(|other| get_hint(&guess, other.as_str()) == hint);
            }
            let total = exhaustive(&secrets, &mut seen);
            let position = numbers(&secrets);
            assert_eq!(solver.total(&position), total, "{secrets:?}");
            let best = solver.best_guess(&position);
            assert_eq!(solver.total_after(&position, best), total);
            above_ideal += usize::from(total > ideal(secrets.len()));
        }
        assert!(above_ideal >= 10, "too few of these positions needed a search");
    }
}
