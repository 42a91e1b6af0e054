//! Going over a game, guess by guess.

use std::collections::HashMap;

use super::position::{number, numbers};
use super::{Cost, entropy, solver::Solver};
use crate::rules::{Game, GameOptions, Kind, Mode, Outcome, Secret, Word, WordList};

/// The Durdle heuristic's effort, in hints. An opening is worked out once, so it may take more.
const HINTS_FOR_AN_OPENING: usize = 7_000_000;
const HINTS_FOR_A_GUESS: usize = 500_000;

#[derive(Debug)]
pub(crate) struct Review {
    pub game: Game,
    pub rows: Vec<Row>,
    /// What perfect play takes on average. `None` for Durdle.
    pub par: Option<Cost>,
    pub secret_is_listed: bool,
    /// The secrets that fit the rows so far.
    secrets: Vec<Secret>,
    /// The advice for those secrets, kept while guesses tell nothing new.
    advice: Option<Word>,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub secrets_left: usize,
    pub best: Option<Word>,
    /// `None` for Durdle.
    pub cost: Option<Cost>,
    /// Earlier hints had shown that this guess could not be the secret.
    pub was_ruled_out: bool,
}

#[derive(Debug)]
pub(crate) struct Suggestion {
    pub kind: Kind,
    /// `None` when no word in the list fits.
    pub guess: Option<Word>,
    pub secrets_left: usize,
    pub secret_is_listed: bool,
}

/// Keeps the secrets that would have given this hint.
pub(super) fn narrow(secrets: &mut Vec<Secret>, mode: Mode, guess: &str, hint: &str) {
    secrets.retain(|secret| mode.hint(guess, secret.as_str()).as_str() == hint);
}

impl Review {
    pub fn is_complete(&self) -> bool {
        self.rows.len() == self.game.guess_count()
    }

    pub fn cost(&self) -> Cost {
        Cost(self.rows.iter().filter_map(|row| row.cost).map(|cost| cost.0).sum())
    }

    /// For a won game of RWX: par, cost and luck, in hundredths that add up to its guesses.
    pub fn split(&self) -> Option<[i64; 3]> {
        let par = self.par.filter(|_| self.game.outcome() == Some(Outcome::Won))?.hundredths();
        let cost = self.cost().hundredths();
        Some([par, cost, self.game.guess_count() as i64 * 100 - par - cost])
    }
}

/// What the coach knows, and has worked out so far.
pub(super) struct Analyst {
    solver: Solver,
    words: WordList,
    /// By length and `YELLOW`, so twelve at most.
    openings: HashMap<(u8, bool), Option<Word>>,
}

impl Analyst {
    pub fn new(words: WordList) -> Self {
        Self { solver: Solver::new(), words, openings: HashMap::new() }
    }

    pub fn perfect_wins_by_guesses(&mut self) -> Vec<u32> {
        self.solver.wins_by_guesses(&numbers(Secret::all_rwx()))
    }

    pub fn suggest(&mut self, game: &Game) -> Suggestion {
        let mode = game.mode();
        let mut secrets = self.deck(mode).to_vec();
        game.turns().for_each(|(guess, hint)| narrow(&mut secrets, mode, guess, hint.as_str()));
        Suggestion {
            kind: mode.kind,
            guess: self.advise(mode, &secrets),
            secrets_left: secrets.len(),
            secret_is_listed: secrets.contains(&game.secret()),
        }
    }

    pub fn begin_review(&mut self, game: Game) -> Review {
        let secrets = self.deck(game.mode()).to_vec();
        let par = game
            .mode()
            .kind
            .traits()
            .is_solved
            .then(|| Cost::per_secret(self.solver.total(&numbers(&secrets)), secrets.len()));
        let secret_is_listed = secrets.contains(&game.secret());
        Review { game, rows: Vec::new(), par, secret_is_listed, secrets, advice: None }
    }

    /// Adds one row.
    pub fn continue_review(&mut self, review: &mut Review) {
        let mode = review.game.mode();
        let Some((guess, hint)) = review.game.turns().nth(review.rows.len()) else { return };
        let mut earlier = review.game.turns().take(review.rows.len());
        let was_ruled_out = earlier.any(|(tried, hint)| mode.hint(tried, guess) != hint)
            || (mode.kind.traits().secret)(guess).is_err() && !review.rows.is_empty();
        let cost = mode.kind.traits().is_solved.then(|| {
            let secrets = numbers(&review.secrets);
            let wasted =
                self.solver.total_after(&secrets, number(guess)) - self.solver.total(&secrets);
            Cost::per_secret(wasted, secrets.len())
        });
        let best = if cost == Some(Cost(0)) {
            Word::from(guess).ok()
        } else {
            review.advice.or_else(|| self.advise(mode, &review.secrets))
        };
        let before = review.secrets.len();
        narrow(&mut review.secrets, mode, guess, hint.as_str());
        review.advice = best.filter(|_| review.secrets.len() == before);
        review.rows.push(Row { secrets_left: review.secrets.len(), best, cost, was_ruled_out });
    }

    fn deck(&self, mode: Mode) -> &[Secret] {
        GameOptions::from(mode).secrets(&self.words)
    }

    pub fn advise(&mut self, mode: Mode, secrets: &[Secret]) -> Option<Word> {
        let words = self.words.of_length(mode.length.into());
        let heuristic = |effort| {
            Word::from(entropy::most_telling(secrets, words, mode.yellow, effort)?.as_str()).ok()
        };
        match mode.kind {
            _ if secrets.is_empty() => None,
            Kind::Rwx => {
                Word::from(&format!("{:03}", self.solver.best_guess(&numbers(secrets)))).ok()
            }
            Kind::Durdle if secrets.len() < words.len() => heuristic(HINTS_FOR_A_GUESS),
            Kind::Durdle => {
                let opening = self.openings.entry((mode.length, mode.yellow));
                *opening.or_insert_with(|| heuristic(HINTS_FOR_AN_OPENING))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays all 720 secrets, and returns the guesses and the costs in total.
    fn totals(mut strategy: impl FnMut(&mut Analyst, &[Secret]) -> String) -> (usize, Cost) {
        let mut analyst = Analyst::new(WordList::built_in());
        let (mut guesses, mut cost) = (0, Cost(0));
        for &secret in Secret::all_rwx() {
            let (mut game, mut secrets) = (Game::new(secret, false), Secret::all_rwx().to_vec());
            while game.outcome().is_none() {
                let guess = strategy(&mut analyst, &secrets);
                game.guess(&guess).unwrap();
                narrow(
                    &mut secrets,
                    Mode::RWX,
                    &guess,
                    Mode::RWX.hint(&guess, secret.as_str()).as_str(),
                );
            }
            let mut review = analyst.begin_review(game);
            while !review.is_complete() {
                analyst.continue_review(&mut review);
            }
            guesses += review.rows.len();
            cost += review.cost();
        }
        (guesses, cost)
    }

    #[test]
    fn the_lowest_fitting_strategy_costs_217_in_all() {
        let (guesses, cost) = totals(|_, secrets| secrets[0].to_string());
        assert_eq!((guesses, cost.to_string()), (3792, "217.0000".into()));
    }

    #[test]
    fn following_the_advice_is_perfect_and_costs_exactly_nothing() {
        let advice = |analyst: &mut Analyst, secrets: &[Secret]| analyst.advise(Mode::RWX, secrets);
        assert_eq!(totals(|a, secrets| advice(a, secrets).unwrap().to_string()), (3575, Cost(0)));
    }
}
