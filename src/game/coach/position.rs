//! Sets of RWX secrets, and their symmetries.

use crate::rules::Secret;

/// A guess or a secret as a number: 12 is `012`.
pub(super) type Number = u16;

const PLACE_ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

pub(super) fn number(digits: &str) -> Number {
    digits.bytes().fold(0, |number, digit| number * 10 + Number::from(digit - b'0'))
}

pub(super) fn numbers(secrets: &[Secret]) -> Vec<Number> {
    secrets.iter().map(|secret| number(secret.as_str())).collect()
}

fn digits(number: Number) -> [usize; 3] {
    [number / 100, number / 10 % 10, number % 10].map(usize::from)
}

fn join([a, b, c]: [usize; 3]) -> usize {
    a * 100 + b * 10 + c
}

/// A set of secrets: one bit for each number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Position([u64; 16]);

impl Position {
    fn of(numbers: impl Iterator<Item = usize>) -> Self {
        let mut set = Self::default();
        numbers.for_each(|number| set.0[number / 64] |= 1 << (number % 64));
        set
    }

    fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    /// The secrets with their digits and places relabelled in a standard way.
    ///
    /// Swapping two digits or two places throughout a set does not change how many guesses it takes. So the
    /// result is always safe as a key for the solver's cache. Sets that differ only by such swaps nearly
    /// always get the same key, and if they do not, the solver just works one out again.
    pub fn standard(secrets: &[Number]) -> Self {
        let secrets: Vec<_> = secrets.iter().map(|&secret| digits(secret)).collect();
        let (places, traits) = traits(&secrets);
        let orders = PLACE_ORDERS.iter().filter(|order| order.map(|p| places[p]).is_sorted());
        let relabelled = orders.map(|order| {
            let mut ranking: [usize; 10] = std::array::from_fn(|digit| digit);
            ranking.sort_by_key(|&digit| order.map(|place| traits[place][digit]));
            let mut label = [0; 10];
            ranking.iter().enumerate().for_each(|(rank, &digit)| label[digit] = rank);
            Self::of(secrets.iter().map(|secret| join(order.map(|place| label[secret[place]]))))
        });
        relabelled.min().unwrap_or_default()
    }
}

/// A hash for each place, and for each digit in each place, that stays the same when digits or places are
/// swapped. Sorting by these hashes gives the standard order.
fn traits(secrets: &[[usize; 3]]) -> ([u64; 3], [[u64; 10]; 3]) {
    let mix =
        |value: u64| (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31);
    let sum = |a: u64, b: u64| a.wrapping_add(mix(b));
    let mut traits = [[1; 10]; 3];
    // After one pass, a digit's hash says how often it stands in that place. Later passes mix in the hashes
    // of the digits that it shares secrets with.
    for _ in 0..3 {
        let anywhere: [u64; 10] = std::array::from_fn(|d| traits.iter().map(|t| t[d]).fold(0, sum));
        let mut next = [[0_u64; 10]; 3];
        for secret in secrets {
            let parts = [0, 1, 2].map(|p| traits[p][secret[p]].wrapping_add(anywhere[secret[p]]));
            let company = parts.into_iter().fold(0, sum);
            for (place, &digit) in secret.iter().enumerate() {
                next[place][digit] = sum(next[place][digit], company);
            }
        }
        traits = next;
    }
    (traits.map(|place| place.into_iter().fold(0, sum)), traits)
}

/// The guesses that are worth trying, in ascending order. A guess is left out if a lower one is bound to do
/// exactly as well. Before the first guess, for example, 012 stands for every guess of three different
/// digits.
///
/// Two digits are twins if swapping them leaves the set as it is. Twins are tried in ascending order only:
/// if 4, 5 and 6 are twins, a guess may use 5 only after it has used 4.
pub(super) fn distinct_guesses(secrets: &[Number]) -> Vec<Number> {
    let set = Position::of(secrets.iter().map(|&secret| secret.into()));
    let are_twins = |a: usize, b: usize| {
        let swap = |digit| {
            if digit == a {
                b
            } else if digit == b {
                a
            } else {
                digit
            }
        };
        secrets.iter().all(|&secret| set.contains(join(digits(secret).map(swap))))
    };
    let lower_twin: [_; 10] = std::array::from_fn(|a| (0..a).rfind(|&b| are_twins(a, b)));
    let after = |used: [usize; 2]| {
        (0..10).filter(move |&digit| lower_twin[digit].is_none_or(|twin| used.contains(&twin)))
    };
    let mut guesses = Vec::new();
    for a in after([10, 10]) {
        for b in after([a, a]) {
            guesses.extend(after([a, b]).map(|c| join([a, b, c]) as Number));
        }
    }
    guesses
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::get_hint;

    #[test]
    fn the_opening_has_five_distinct_guesses() {
        assert_eq!(distinct_guesses(&numbers(Secret::all_rwx())), [0, 1, 10, 11, 12]);
    }

    #[test]
    fn relabelled_games_share_a_position() {
        let after = |hints: [(&str, &str); 2]| {
            let mut secrets = Secret::all_rwx().to_vec();
            secrets
                .retain(|s| hints.iter().all(|&(guess, hint)| get_hint(guess, s.as_str()) == hint));
            Position::standard(&numbers(&secrets))
        };
        let position = after([("012", "X"), ("134", "R")]);
        assert_eq!(position, after([("975", "X"), ("027", "R")]));
        assert_ne!(position, after([("012", "X"), ("134", "X")]));
    }
}
