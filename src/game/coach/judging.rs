//! Which guesses of a reviewed game were weak, and why.
//!
//! A guess is called weak only if there is a reason that a player can check, such as a digit that a hint had
//! ruled out. A guess that is a hair slower than the best one counts as good. So does the guess that won.

use super::{Review, Row};
use crate::rules::{Clue, Hint, Outcome, letters};

/// An RWX guess that wastes less than this many guesses on average is as good as the best.
const SMALL_COST: f64 = 0.1;
/// A Durdle guess is weak if it usually leaves this many times as many words as the coach's guess does. Less
/// is enough if it also ignores a hint.
const MANY_MORE_LEFT: f64 = 2.0;
const MORE_LEFT: f64 = 1.3;

#[derive(Debug, PartialEq)]
pub(crate) enum Judgement<'a> {
    Won,
    Good,
    Weak(Flaw<'a>),
}

/// What was wrong with a guess. `earlier` is the number of an earlier guess, counting from 1.
#[derive(Debug, PartialEq)]
pub(crate) enum Flaw<'a> {
    /// It is the same as that guess.
    Repeat { earlier: usize },
    /// It goes against a clue in that guess's hint.
    Ignores { earlier: usize, clue: Clue<'a> },
    /// It has this digit or letter more than once, and so tries out fewer.
    Doubles(&'a str),
    /// It cannot be the secret, because that guess would then have got this other hint.
    DoesNotFit { earlier: usize, hint: Hint },
    /// Another guess usually leaves clearly fewer secrets.
    TellsLess,
}

impl Review {
    /// A judgement for each guess, in order.
    pub fn judgements(&self) -> Vec<Judgement<'_>> {
        let mode = self.game.mode();
        let turns: Vec<_> = self.game.turns().collect();
        // Each clue is kept once, with the first hint that gave it, so a long game has few.
        let mut known: Vec<(usize, Clue)> = Vec::new();
        let mut judgements = Vec::new();
        for ((number, &(guess, hint)), row) in (1..).zip(&turns).zip(&self.rows) {
            let is_win = number == turns.len() && self.game.outcome() == Some(Outcome::Won);
            let flaw = self.flaw(guess, &turns[..number - 1], &known);
            judgements.push(match flaw {
                _ if is_win => Judgement::Won,
                flaw if self.is_weak(number, guess, row, &flaw) => Judgement::Weak(flaw),
                _ => Judgement::Good,
            });
            for clue in mode.clues(guess, hint) {
                if known.iter().all(|&(_, other)| other != clue) {
                    known.push((number, clue));
                }
            }
        }
        judgements
    }

    /// The number of the guess that there is most to learn from: the weakest, or if none was weak, the one
    /// that narrowed the secrets down most. Of equal guesses it is the earlier.
    pub fn most_instructive(&self, judgements: &[Judgement]) -> Option<usize> {
        let weight = |judgement: &Judgement, row: &Row| match judgement {
            Judgement::Won => (0, 0.0),
            Judgement::Good if !self.secret_is_listed => (1, 0.0),
            Judgement::Good => (1, row.secrets_before as f64 / row.secrets_left.max(1) as f64),
            // A hint that was overlooked is easier to learn from than a guess that only told less.
            Judgement::Weak(flaw) => {
                let loss = row.cost.map_or(row.times_as_many_left(), |cost| cost.in_guesses());
                (
                    if flaw.overlooks_a_hint() { 3 } else { 2 },
                    if self.secret_is_listed { loss } else { 0.0 },
                )
            }
        };
        let weights = judgements.iter().zip(&self.rows).map(|(it, row)| weight(it, row));
        let heaviest =
            (1..).zip(weights).reduce(|most, next| if next.1 > most.1 { next } else { most });
        heaviest.map(|(number, _)| number)
    }

    /// Whether this guess was the last that the game allowed.
    pub fn is_last_try(&self, number: usize) -> bool {
        number == self.game.mode().max_guesses()
    }

    /// The plainest thing that could be said against a guess, whether or not it was weak.
    fn flaw<'a>(
        &self,
        guess: &'a str,
        earlier: &[(&str, Hint)],
        known: &[(usize, Clue<'a>)],
    ) -> Flaw<'a> {
        let mode = self.game.mode();
        if let Some(index) = earlier.iter().position(|turn| mode.alphabet.is_same(turn.0, guess)) {
            return Flaw::Repeat { earlier: index + 1 };
        }
        let ignored = known.iter().filter(|(_, clue)| !clue.allows(guess, mode));
        let plainness = |clue| match clue {
            Clue::Absent(_) => 0,
            Clue::At(..) => 1,
            Clue::Present(..) => 2,
            Clue::NotAt(..) => 3,
        };
        if let Some(&(earlier, clue)) = ignored.min_by_key(|&&(_, clue)| plainness(clue)) {
            return Flaw::Ignores { earlier, clue };
        }
        // A word may well have a letter twice, so in Durdle that is a flaw only in the opening guess.
        let doubled =
            letters(guess).find(|letter| letters(guess).filter(|it| it == letter).count() > 1);
        if let Some(letter) =
            doubled.filter(|_| earlier.is_empty() || !mode.kind.traits().uses_words)
        {
            return Flaw::Doubles(letter);
        }
        let contradiction = (1..).zip(earlier).find_map(|(earlier, &(other, got))| {
            let hint = mode.hint(other, guess);
            (hint != got).then_some(Flaw::DoesNotFit { earlier, hint })
        });
        contradiction.unwrap_or(Flaw::TellsLess)
    }

    fn is_weak(&self, number: usize, guess: &str, row: &Row, flaw: &Flaw) -> bool {
        let is_rwx = !self.game.mode().kind.traits().uses_words;
        let cannot_win = flaw.overlooks_a_hint() || (is_rwx && matches!(flaw, Flaw::Doubles(_)));
        match (flaw, row.cost) {
            (Flaw::Repeat { .. }, _) => true,
            _ if self.is_last_try(number) => cannot_win,
            // Without the secret's word list there is nothing to compare with. A guess that ignores a green or
            // a yellow may be a good way to try new letters, so only a wasted letter counts against it.
            _ if !self.secret_is_listed => {
                matches!(flaw, Flaw::Ignores { clue: Clue::Absent(_), .. })
            }
            _ if row.best.as_deref() == Some(guess) => false,
            (_, Some(cost)) => {
                cost.in_guesses() >= SMALL_COST && (cannot_win || row.best_leaves_fewer())
            }
            // With so few words left, the thing to do is to try one of them.
            (_, None) if cannot_win && row.secrets_before <= 2 => true,
            (_, None) => {
                let enough = if cannot_win { MORE_LEFT } else { MANY_MORE_LEFT };
                row.best_leaves_fewer() && row.times_as_many_left() >= enough
            }
        }
    }
}

impl Flaw<'_> {
    /// Whether the earlier hints had shown that the guess could not be the secret.
    pub fn overlooks_a_hint(&self) -> bool {
        !matches!(self, Self::Doubles(_) | Self::TellsLess)
    }
}

impl Row {
    /// Whether the coach's guess usually leaves fewer secrets, in the whole numbers that a player is told.
    pub fn best_leaves_fewer(&self) -> bool {
        self.best_usually_left.is_some_and(|best| best.round() < self.usually_left.round())
    }

    fn times_as_many_left(&self) -> f64 {
        self.usually_left / self.best_usually_left.unwrap_or(self.usually_left).max(1.0)
    }
}
