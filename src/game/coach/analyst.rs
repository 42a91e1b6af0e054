//! Going over a game in small steps, to review it or to suggest a guess.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use super::cost::cost_of_guess;
use super::position::{number, numbers};
use super::review::Row;
use super::tries::Planner;
use super::{Cost, Review, Suggestion, entropy, solver::Solver};
use crate::rules::{Clue, Game, GameOptions, Hint, Mode, Rule, Secret, Word, WordList};

/// The coach's work is measured in hints that it has to compute. These are the most for choosing one Durdle
/// guess. The first guess of a game may take more, because it is worked out once and remembered.
const HINTS_FOR_AN_OPENING: usize = 7_000_000;
const HINTS_FOR_A_GUESS: usize = 500_000;
const SECRETS_FOR_AN_AVERAGE: usize = 2500;
/// How many of the secrets that still fit a review rates, to find one that it can name as a better guess.
const FITTING_GUESSES_TRIED: usize = 4;
/// A step of `skip_ahead` ends with the guess that takes it past this many hints.
const HINTS_FOR_A_STEP: usize = 50_000;

/// What the coach knows, and what it has worked out so far.
pub(super) struct Analyst {
    solver: Solver,
    planner: Planner,
    words: WordList,
    /// The best first guess for each length of word and each rule, so there are 96 at most.
    openings: HashMap<(u8, Rule), Option<Secret>>,
}

/// How far the analyst has come in going through a game's guesses.
pub(super) struct Cursor {
    game: Game,
    guesses_done: usize,
    /// Which of the game's possible secrets fit the hints so far. With a bit for each, even a huge
    /// word list takes little memory for each asker.
    fitting: FixedBitSet,
}

impl Analyst {
    pub fn new(words: WordList) -> Self {
        Self { solver: Solver::new(), planner: Planner::new(), words, openings: HashMap::new() }
    }

    pub fn perfect_games(&mut self) -> Vec<Game> {
        let played = |guesses: Vec<_>| {
            let digits = |guess| format!("{guess:03}");
            let mut game = Game::new(Secret::rwx(&digits(guesses.last()?)).ok()?, false);
            guesses.iter().try_for_each(|guess| game.play(&digits(guess)).ok().map(drop))?;
            Some(game)
        };
        self.solver.best_games(&numbers(Secret::all_rwx())).into_iter().filter_map(played).collect()
    }

    pub fn begin(&self, game: Game) -> Cursor {
        let mut fitting = FixedBitSet::with_capacity(self.possible(game.mode()).len());
        fitting.insert_range(..);
        Cursor { game, guesses_done: 0, fitting }
    }

    /// Applies the next few hints to the cursor. Returns true once it has reached the end of the game.
    pub fn skip_ahead(&mut self, cursor: &mut Cursor) -> bool {
        let mut hints = 0;
        while let Some((guess, hint)) = cursor.next_turn().filter(|_| hints < HINTS_FOR_A_STEP) {
            hints += self.pass(cursor, &guess, hint);
        }
        cursor.next_turn().is_none()
    }

    pub fn suggest(&mut self, cursor: &Cursor) -> Suggestion {
        let mode = cursor.game.mode();
        let secrets = self.fitting(cursor);
        Suggestion {
            kind: mode.kind,
            guess: self.advise(cursor, &secrets),
            secrets_left: secrets.len(),
            secret_is_listed: secrets.contains(&cursor.game.secret()),
        }
    }

    pub fn begin_review(&mut self, game: Game) -> (Cursor, Review) {
        let secret_is_listed = self.possible(game.mode()).contains(&game.secret());
        (
            self.begin(game.clone()),
            Review { game, rows: Vec::new(), judgements: Vec::new(), secret_is_listed },
        )
    }

    /// Adds one row. Once every guess has one, it judges them and returns true.
    pub fn continue_review(&mut self, (cursor, review): &mut (Cursor, Review)) -> bool {
        let Some((guess, hint)) = cursor.next_turn() else {
            review.judge();
            return true;
        };
        let mode = cursor.game.mode();
        let secrets_before = cursor.fitting.count_ones(..);
        let traits = mode.kind.traits();
        let cost = traits.is_solved.then(|| {
            let secrets = numbers(&self.fitting(cursor));
            cost_of_guess(&mut self.solver, &secrets, &guess)
        });
        let best = match review.rows.last() {
            _ if cost == Some(Cost(0)) && self.is_as_safe_as_any(cursor, &guess) => Some(guess),
            // The guess before told nothing new, so the advice for it holds unless a house rule is against it.
            Some(&Row { secrets_before: earlier, best: Some(best), .. })
                if earlier == secrets_before && cursor.still_suits(&best) =>
            {
                Some(best)
            }
            _ => self.advise(cursor, &self.fitting(cursor)),
        };
        let usually_left = self.usually_left(cursor, &guess);
        let best_usually_left = best.map(|best| self.usually_left(cursor, &best));
        let fitting = self.fitting_guess(cursor, best, usually_left);
        self.pass(cursor, &guess, hint);
        let secrets_left = cursor.fitting.count_ones(..);
        review.rows.push(Row {
            secrets_before,
            secrets_left,
            best,
            fitting,
            usually_left,
            best_usually_left,
            cost,
        });
        false
    }

    /// A guess that fits all the hints so far, for a review to name. That is the coach's `best` guess if it fits.
    /// Otherwise it is a secret that fits, and that as a guess leaves `at_most` this many secrets on average.
    fn fitting_guess(&self, cursor: &Cursor, best: Option<Word>, at_most: f64) -> Option<Word> {
        let possible = self.possible(cursor.game.mode());
        let secrets = || cursor.fitting.ones().map(|index| possible[index].as_str());
        if secrets().any(|secret| best.as_deref() == Some(secret)) {
            return best;
        }
        let mut few = secrets().step_by(cursor.fitting.count_ones(..) / FITTING_GUESSES_TRIED + 1);
        Word::from(few.find(|guess| self.usually_left(cursor, guess) <= at_most)?).ok()
    }

    /// How many secrets this guess leaves on average. If very many still fit, that is estimated from an
    /// evenly spaced sample of them.
    fn usually_left(&self, cursor: &Cursor, guess: &str) -> f64 {
        let mode = cursor.game.mode();
        let possible = self.possible(mode);
        let count = cursor.fitting.count_ones(..);
        let mut groups = HashMap::<_, f64>::new();
        for index in cursor.fitting.ones().step_by(count / SECRETS_FOR_AN_AVERAGE + 1) {
            *groups.entry(mode.hint(guess, possible[index].as_str())).or_default() += 1.0;
        }
        let sampled = groups.values().sum::<f64>().max(1.0);
        count as f64 * groups.values().map(|size| (size / sampled).powi(2)).sum::<f64>()
    }

    /// Keeps the secrets that would have given this hint. Returns how many it had to try.
    fn pass(&self, cursor: &mut Cursor, guess: &str, hint: Hint) -> usize {
        let mode = cursor.game.mode();
        let before = cursor.fitting.clone();
        let possible = self.possible(mode);
        for index in before.ones() {
            cursor.fitting.set(index, mode.hint(guess, possible[index].as_str()) == hint);
        }
        cursor.guesses_done += 1;
        before.count_ones(..)
    }

    fn possible(&self, mode: Mode) -> &[Secret] {
        GameOptions::from(mode).secrets(&self.words)
    }

    fn fitting(&self, cursor: &Cursor) -> Vec<Secret> {
        let possible = self.possible(cursor.game.mode());
        cursor.fitting.ones().map(|index| possible[index]).collect()
    }

    /// Whether no other RWX guess gives a better chance of winning within the game's `TRIES`.
    fn is_as_safe_as_any(&mut self, cursor: &Cursor, guess: &str) -> bool {
        let Some(tries) = cursor.tries_left() else { return true };
        let secrets = numbers(&self.fitting(cursor));
        let safest = self.planner.safest_guess(&mut self.solver, &secrets, tries);
        let [own, most] = [number(guess), safest]
            .map(|guess| self.planner.sure_wins(&self.solver, &secrets, guess, tries));
        own == most
    }

    /// A guess for the `secrets` that still fit, which the game's house rules allow. `REAL` needs no
    /// check here, because every word of the list counts as a real one.
    fn advise(&mut self, cursor: &Cursor, secrets: &[Secret]) -> Option<Word> {
        let mode = cursor.game.mode();
        let first_that_fits = *secrets.first()?;
        if mode.kind.traits().is_solved {
            let guess = match cursor.tries_left() {
                Some(tries) => {
                    self.planner.safest_guess(&mut self.solver, &numbers(secrets), tries)
                }
                None => self.solver.best_guess(&numbers(secrets)),
            };
            return Word::from(&format!("{guess:03}")).ok();
        }
        let words = self.words.of_length(mode.length.into());
        let heuristic = |words, effort| entropy::most_telling(secrets, words, mode, effort);
        let guess = if cursor.tries_left() == Some(1) {
            // On the last try there is no use in learning more, and only a word that fits can win.
            Some(first_that_fits)
        } else if secrets.len() == words.len() {
            let opening = self.openings.entry((mode.length, mode.rule));
            *opening.or_insert_with(|| heuristic(words, HINTS_FOR_AN_OPENING))
        } else if mode.hard {
            let required = cursor.required();
            let is_allowed =
                |word: &Secret| required.iter().all(|clue| clue.allows(word.as_str(), mode));
            heuristic(&Vec::from_iter(words.iter().copied().filter(is_allowed)), HINTS_FOR_A_GUESS)
        } else {
            heuristic(words, HINTS_FOR_A_GUESS)
        };
        Word::from(guess?.as_str()).ok()
    }
}

impl Cursor {
    fn next_turn(&self) -> Option<(Word, Hint)> {
        let (guess, hint) = self.game.turn(self.guesses_done)?;
        Some((Word::from(guess).ok()?, hint))
    }

    /// The guesses that are left at this point, if the game has `TRIES`.
    fn tries_left(&self) -> Option<usize> {
        let mode = self.game.mode();
        mode.tries.map(|_| mode.max_guesses() - self.guesses_done)
    }

    /// The clues that hard mode makes the next guess follow.
    fn required(&self) -> Vec<Clue<'_>> {
        let last = self.guesses_done.checked_sub(1).and_then(|index| self.game.turn(index));
        last.map(|(guess, hint)| self.game.mode().required_after(guess, hint)).unwrap_or_default()
    }

    /// Whether the advice for the guess before can be given again. Hard mode must still allow it, and so many
    /// tries must be left that their limit does not affect the choice.
    fn still_suits(&self, advice: &str) -> bool {
        const MOST_GUESSES_OF_PERFECT_PLAY: usize = 7;
        self.tries_left().is_none_or(|tries| tries > MOST_GUESSES_OF_PERFECT_PLAY)
            && self.required().iter().all(|clue| clue.allows(advice, self.game.mode()))
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use super::*;
    use crate::game::coach::Grader;
    use crate::rules::{Kind, Outcome};

    /// Plays all 720 secrets, and returns the guesses and the costs in total.
    fn totals(mut strategy: impl FnMut(&mut Analyst, &Cursor) -> String) -> (usize, Cost) {
        let mut analyst = Analyst::new(WordList::built_in());
        let mut grader = Grader::new();
        let mut guesses = 0;
        let mut cost = Cost(0);
        for &secret in Secret::all_rwx() {
            let mut cursor = analyst.begin(Game::new(secret, false));
            while cursor.game.outcome().is_none() {
                let guess = strategy(&mut analyst, &cursor);
                cursor.game.play(&guess).unwrap();
                assert!(analyst.skip_ahead(&mut cursor));
            }
            let mut work = analyst.begin_review(cursor.game);
            while !analyst.continue_review(&mut work) {}
            let (_, review) = work;
            let in_review = Cost(review.rows.iter().map(|row| row.cost.unwrap().0).sum());
            assert_eq!(grader.cost(&review.game), in_review);
            guesses += review.rows.len();
            cost += in_review;
        }
        (guesses, cost)
    }

    #[test]
    fn the_lowest_fitting_strategy_costs_217_in_all() {
        let (guesses, cost) = totals(|analyst, cursor| analyst.fitting(cursor)[0].to_string());
        assert_eq!((guesses, cost.to_string()), (3792, "217.0000".into()));
    }

    #[test]
    fn following_the_advice_is_perfect_and_costs_exactly_nothing() {
        let advice = |analyst: &mut Analyst, cursor: &Cursor| analyst.suggest(cursor).guess;
        assert_eq!(totals(|a, cursor| advice(a, cursor).unwrap().to_string()), (3575, Cost(0)));
    }

    /// Plays a game by the coach's advice, which the game has to accept.
    fn advised(analyst: &mut Analyst, secret: Secret, options: GameOptions) -> Game {
        let mut cursor = analyst.begin(Game::with_options(secret, options));
        while cursor.game.outcome().is_none() {
            let advice = analyst.suggest(&cursor).guess.unwrap();
            let could_win = cursor.game.mode().is_among(&advice, &analyst.fitting(&cursor));
            assert!(could_win || cursor.game.tries_left() > 1, "{advice} in {:?}", cursor.game);
            cursor.game.guess(&advice).unwrap();
            assert!(analyst.skip_ahead(&mut cursor));
        }
        cursor.game
    }

    #[test]
    fn with_six_tries_the_advice_finds_every_rwx_secret() {
        let mut analyst = Analyst::new(WordList::built_in());
        let options = GameOptions { tries: NonZero::new(6), ..GameOptions::plain(Kind::Rwx) };
        let games = Secret::all_rwx().iter().map(|&secret| advised(&mut analyst, secret, options));
        let wins = games.filter(|game| game.outcome() == Some(Outcome::Won));
        // No strategy that always wins within six takes fewer guesses in all.
        assert_eq!(
            wins.fold((0, 0), |(n, all), game| (n + 1, all + game.guess_count())),
            (720, 3576)
        );
    }

    #[test]
    fn advice_follows_hard_mode_and_can_win_on_the_last_try() {
        let words = WordList::of(WordList::built_in().of_length(3).into()).unwrap();
        let mut analyst = Analyst::new(words.clone());
        let options =
            GameOptions { rule: Rule::Yellow, real: true, ..GameOptions::plain(Kind::Durdle) };
        for (&word, &digits) in words.words().iter().zip(Secret::all_rwx()).step_by(15) {
            advised(&mut analyst, word, GameOptions { hard: true, ..options });
            for secret in [word, digits] {
                advised(&mut analyst, secret, GameOptions { tries: NonZero::new(3), ..options });
            }
        }
    }

    #[test]
    fn a_long_game_is_gone_over_in_bounded_steps() {
        let mut analyst = Analyst::new(WordList::built_in());
        let mut game = Game::new(Secret::durdle("trick").unwrap(), false);
        assert!((0..999).all(|_| game.play("qqqqq").is_ok()));
        let mut cursor = analyst.begin(game);
        assert!(!analyst.skip_ahead(&mut cursor));
        assert!((cursor.guesses_done - 1) * cursor.fitting.count_ones(..) < HINTS_FOR_A_STEP);
    }
}
