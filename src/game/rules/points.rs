//! Scores, in whole hundredths.

use std::{fmt, ops};

/// A score. It shows with two decimals, and adds up exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(u64);

/// What a win pays on each guess, in hundredths. Later wins round to nothing.
const PAYOUTS: [u32; 140] = {
    // The sums are done with 30 extra decimals, so that the only rounding that shows is the one to
    // hundredths.
    const HUNDREDTH: u128 = 10_u128.pow(30);
    let mut payouts = [0; 140];
    let mut exact = 1_000_000 * HUNDREDTH;
    let mut index = 0;
    while index < payouts.len() {
        payouts[index] = ((exact + HUNDREDTH / 2) / HUNDREDTH) as u32;
        exact = exact * 9 / 10;
        index += 1;
    }
    payouts
};

impl Points {
    /// What a win on guess `n` pays, counting from 1: 10000 × 0.9^(n−1).
    pub fn for_win_on(n: usize) -> Self {
        let payout = n.checked_sub(1).and_then(|index| PAYOUTS.get(index));
        Self(payout.copied().unwrap_or(0).into())
    }

    /// The score times 100.
    pub fn hundredths(self) -> u64 {
        self.0
    }
}

impl ops::AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn worked_examples() {
        let shown = [1, 2, 3, 7, 8, 13, 19, 22, 23].map(|n| Points::for_win_on(n).to_string());
        let expected = "10000.00 9000.00 8100.00 5314.41 4782.97 2824.30 1500.95 1094.19 984.77";
        assert_eq!(shown.join(" "), expected);
    }

    #[test]
    fn every_payout_agrees_with_long_multiplication() {
        // The decimal digits of 10^7 × 9^(n−1), lowest first.
        let mut digits = vec![0, 0, 0, 0, 0, 0, 0, 1];
        for n in 1..=1000 {
            let thousandths = digits[n - 1..].iter().rev().fold(0, |sum, digit| sum * 10 + digit);
            assert_eq!(Points::for_win_on(n).hundredths(), (thousandths + 5) / 10, "guess {n}");
            digits.push(0);
            let mut carry = 0;
            for digit in &mut digits {
                let product = *digit * 9 + carry;
                *digit = product % 10;
                carry = product / 10;
            }
        }
    }
}
