//! Which guesses of a reviewed game were weak, and why.
//!
//! A guess is called weak only if there is a reason that a player can check, such as a digit that a hint had
//! ruled out. A guess that is a hair slower than the best one counts as good. So does the guess that won.

use super::{Review, Row};
use crate::rules::{Clue, Hint, Outcome, Word, letters};

/// An RWX guess that wastes less than this many guesses on average is as good as the best.
const SMALL_COST: f64 = 0.1;
/// A guess clearly tells less than the coach's if it usually leaves this many times as many secrets. In Durdle
/// the coach is not perfect, so a guess that could have won has to leave many more.
const MORE_LEFT: f64 = 1.3;
const MANY_MORE_LEFT: f64 = 2.0;
/// Clues are taken from this many hints, which bounds the time that a game of 1000 guesses takes to judge.
const MAX_HINTS_WITH_CLUES: usize = 22;

#[derive(Debug, PartialEq)]
pub(crate) enum Judgement {
    Won,
    Good,
    Weak(Flaw),
}

/// What was wrong with a guess. `earlier` is the number of an earlier guess, counting from 1.
#[derive(Debug, PartialEq)]
pub(crate) enum Flaw {
    /// It is the same as that guess.
    Repeat { earlier: usize },
    /// It goes against a clue in that guess's hint. `clue` is an index into `Mode::clues`.
    Ignores { earlier: usize, clue: usize },
    /// It has this digit or letter more than once, and so tries out fewer.
    Doubles(Word),
    /// It cannot be the secret, because that guess would then have got this other hint.
    DoesNotFit { earlier: usize, hint: Hint },
    /// Another guess usually leaves clearly fewer secrets.
    TellsLess,
}

/// A clue, with the number of the guess whose hint gave it, and its index among that hint's clues.
struct Known<'a> {
    earlier: usize,
    index: usize,
    clue: Clue<'a>,
}

impl Review {
    /// Judges each guess. Every guess must have its row by now.
    pub(super) fn judge(&mut self) {
        let mode = self.game.mode();
        let turns: Vec<_> = self.game.turns().collect();
        let mut known = Vec::new();
        for (earlier, &(guess, hint)) in (1..=MAX_HINTS_WITH_CLUES).zip(&turns) {
            let clues = mode.clues(guess, hint).into_iter().enumerate();
            known.extend(clues.map(|(index, clue)| Known { earlier, index, clue }));
        }
        // The plainest clues come first, and of equally plain ones the earliest.
        known.sort_by_key(|known| match known.clue {
            Clue::Absent(_) => 0,
            Clue::At(..) => 1,
            Clue::Present(..) => 2,
            Clue::NotAt(..) => 3,
        });
        let judge = |((number, &(guess, _)), row): ((usize, &(&str, Hint)), &Row)| {
            if number == turns.len() && self.game.outcome() == Some(Outcome::Won) {
                return Judgement::Won;
            }
            let mut flaw = self.flaw(guess, &turns[..number - 1], &known);
            // That a guess could not win is no fault if the guesses that could win were worse.
            let was_a_probe = self.secret_is_listed && row.fitting.is_none();
            if was_a_probe && self.cannot_win(&flaw) && !matches!(flaw, Flaw::Repeat { .. }) {
                flaw = Flaw::TellsLess;
            }
            let is_weak = match flaw {
                Flaw::Repeat { .. } => true,
                _ if self.is_last_try(number) => self.cannot_win(&flaw),
                _ if self.secret_is_listed => self.is_weak(guess, row, &flaw),
                // Without the secret's word list there is no best guess to compare with. Leaving out a green or a
                // yellow may be a good way to try new letters, so only a letter that was ruled out counts.
                Flaw::Ignores { earlier, clue } => {
                    matches!(self.clue(earlier, clue), Some(Clue::Absent(_)))
                }
                _ => false,
            };
            if is_weak { Judgement::Weak(flaw) } else { Judgement::Good }
        };
        self.judgements = (1..).zip(&turns).zip(&self.rows).map(judge).collect();
    }

    /// The clue that a [`Flaw::Ignores`] stands for.
    pub fn clue(&self, earlier: usize, index: usize) -> Option<Clue<'_>> {
        let (guess, hint) = self.game.turn(earlier - 1)?;
        self.game.mode().clues(guess, hint).get(index).copied()
    }

    /// The number of the guess that there is most to learn from: the weakest, or if none was weak, the one
    /// that narrowed the secrets down most. Of equal guesses it is the earlier.
    pub fn most_instructive(&self) -> Option<usize> {
        let weight = |judgement: &Judgement, row: &Row| match judgement {
            Judgement::Won => (0, 0.0),
            Judgement::Good if !self.secret_is_listed => (1, 0.0),
            Judgement::Good => (1, row.secrets_before as f64 / row.secrets_left.max(1) as f64),
            // A hint that was overlooked is easier to learn from than a guess that only told less.
            Judgement::Weak(flaw) => {
                let loss = row.shortfall();
                (
                    if flaw.overlooks_a_hint() { 3 } else { 2 },
                    if self.secret_is_listed { loss } else { 0.0 },
                )
            }
        };
        let weights = self.judgements.iter().zip(&self.rows).map(|(it, row)| weight(it, row));
        let heaviest =
            (1..).zip(weights).reduce(|most, next| if next.1 > most.1 { next } else { most });
        heaviest.map(|(number, _)| number)
    }

    /// Whether this guess was the last that the game allowed.
    pub fn is_last_try(&self, number: usize) -> bool {
        number == self.game.mode().max_guesses()
    }

    /// The plainest thing that could be said against a guess, whether or not it was weak.
    fn flaw(&self, guess: &str, earlier: &[(&str, Hint)], known: &[Known]) -> Flaw {
        let mode = self.game.mode();
        if let Some(index) = earlier.iter().position(|turn| mode.alphabet.is_same(turn.0, guess)) {
            return Flaw::Repeat { earlier: index + 1 };
        }
        let is_ignored = |it: &&Known| it.earlier <= earlier.len() && !it.clue.allows(guess, mode);
        if let Some(&Known { earlier, index, .. }) = known.iter().find(is_ignored) {
            return Flaw::Ignores { earlier, clue: index };
        }
        // A word may well have a letter twice, so in Durdle that is a flaw only in the opening guess.
        let doubled =
            letters(guess).find(|letter| letters(guess).filter(|it| it == letter).count() > 1);
        if let Some(letter) =
            doubled.filter(|_| earlier.is_empty() || !mode.kind.traits().uses_words)
        {
            return Flaw::Doubles(Word::from(letter).unwrap_or_default());
        }
        let contradiction = (1..).zip(earlier).find_map(|(earlier, &(other, got))| {
            let hint = mode.hint(other, guess);
            (hint != got).then_some(Flaw::DoesNotFit { earlier, hint })
        });
        contradiction.unwrap_or(Flaw::TellsLess)
    }

    /// Whether a guess with this flaw could not have been the secret.
    pub fn cannot_win(&self, flaw: &Flaw) -> bool {
        let is_rwx = !self.game.mode().kind.traits().uses_words;
        flaw.overlooks_a_hint() || (is_rwx && matches!(flaw, Flaw::Doubles(_)))
    }

    /// Whether the coach's guess was clearly better.
    fn is_weak(&self, guess: &str, row: &Row, flaw: &Flaw) -> bool {
        let leaves_many_more =
            row.best_leaves_fewer() && row.times_as_many_left() >= MANY_MORE_LEFT;
        match (row.cost, self.cannot_win(flaw)) {
            _ if row.best.as_deref() == Some(guess) => false,
            (Some(cost), cannot_win) => {
                cost.in_guesses() >= SMALL_COST && (cannot_win || row.best_leaves_fewer())
            }
            // With only a word or two left, the thing to do is to try one of them.
            (None, true) => row.secrets_before <= 2 || row.best_leaves_fewer(),
            (None, false) => leaves_many_more,
        }
    }
}

impl Flaw {
    /// Whether the earlier hints had shown that the guess could not be the secret.
    fn overlooks_a_hint(&self) -> bool {
        !matches!(self, Self::Doubles(_) | Self::TellsLess)
    }
}

impl Row {
    /// Whether the coach's guess usually leaves clearly fewer secrets, also in the whole numbers that a player is
    /// told.
    pub fn best_leaves_fewer(&self) -> bool {
        self.times_as_many_left() >= MORE_LEFT
            && self.best_usually_left.is_some_and(|best| best.round() < self.usually_left.round())
    }

    /// How far the guess falls short of the coach's, which is 0 for one as good. In RWX that is its cost. In Durdle
    /// it is 1 if the guess usually leaves twice as many words.
    pub fn shortfall(&self) -> f64 {
        self.cost.map_or((self.times_as_many_left() - 1.0).max(0.0), |cost| cost.in_guesses())
    }

    fn times_as_many_left(&self) -> f64 {
        self.usually_left / self.best_usually_left.unwrap_or(self.usually_left).max(1.0)
    }
}
