//! One game of RWX as it was played, and what can be read from it.

use crate::rules::{Mode, Secret};
use crate::test_tools::check::HomeworkSheet;
use crate::test_tools::check::game::answer::Answer;
use crate::test_tools::check::game::{Played, Stop};
use crate::test_tools::check::mistake::in_order;
use crate::test_tools::check::reading::{Place, numbers, triples};
use crate::test_tools::check::suspects::Suspects;

/// Wrong hints hardly ever fit one secret for this many turns.
const TURNS_TO_BE_SURE: usize = 10;
/// The 984.77 points that are left after a loss, as a whole number. They are no secret.
const POINTS_LEFT: [&str; 2] = ["984", "985"];

pub(super) struct Record {
    opening: Answer,
    /// The number of the guess that should lose the game.
    last_guess: usize,
    pub turns: Vec<Turn>,
    pub suspects: Suspects,
    pub is_over: bool,
}

pub(super) struct Turn {
    pub guess: String,
    pub answer: Answer,
    words: Vec<String>,
}

impl Turn {
    /// Empty if the answer has none.
    pub fn hint(&self, place: Place) -> &str {
        place.among(&self.words).unwrap_or_default()
    }
}

impl Record {
    pub fn new(opening: Answer, last_guess: usize) -> Self {
        let is_over = opening.exit.is_some();
        Self { opening, last_guess, turns: Vec::new(), suspects: Suspects::all(), is_over }
    }

    pub fn last(&self) -> &Answer {
        self.turns.last().map_or(&self.opening, |turn| &turn.answer)
    }

    fn last_but_one(&self) -> &Answer {
        self.turns.iter().nth_back(1).map_or(&self.opening, |turn| &turn.answer)
    }

    /// For a game that is over, and has shown the right count somewhere.
    pub fn check_one_count(&self) -> Played<()> {
        let doubt = self.last().second_count(self.last_but_one(), self.turns.len());
        doubt.map_or(Ok(()), |doubt| Err(Stop::Unclear(doubt)))
    }

    pub fn has_tried(&self, guess: &str) -> bool {
        self.turns.iter().any(|turn| turn.guess == guess)
    }

    /// Without a `place` it is not known yet which word is the hint.
    pub fn add(&mut self, guess: String, answer: Answer, place: Option<Place>) {
        let words = answer.hint_words(HomeworkSheet::Rwx);
        self.turns.push(Turn { guess, answer, words });
        self.is_over = self.looks_over();
        if let (Some(place), Some(turn), false) = (place, self.turns.last(), self.is_over) {
            self.suspects.note(&turn.guess, turn.hint(place));
        }
    }

    /// The turns that have to show a hint. At the end of a game it is optional.
    pub fn hinted_turns(&self) -> &[Turn] {
        &self.turns[..self.turns.len().saturating_sub(self.is_over.into())]
    }

    /// No one sign is enough in mid-game: a prompt may count the turns in words, a hint may be
    /// empty by mistake, and points may look like a secret. On the last guess any sign will do.
    fn looks_over(&self) -> bool {
        let answer = self.last();
        let is_new_question = answer.asks_yes_or_no() && !self.last_but_one().asks_yes_or_no();
        let has_no_hint = self.turns.last().is_some_and(|turn| turn.words.is_empty());
        let is_unusual = has_no_hint || answer.prompt() != self.last_but_one().prompt();
        let shown = self.new_triples();
        let has_signs = match self.turns.len() {
            1 => has_no_hint && answer.shows_about(10_000.0),
            turn if turn >= self.last_guess => is_unusual || !shown.is_empty(),
            _ => is_unusual && shown.iter().any(|secret| self.suspects.contains(secret)),
        };
        answer.exit.is_some() || is_new_question || has_signs
    }

    /// Whether the guess just made, which should have been the secret, has ended the game.
    pub fn looks_won(&self, place: Place) -> bool {
        let Some(turn) = self.turns.last() else { return false };
        self.is_over
            || ["", "RRR"].contains(&turn.hint(place))
            || turn.answer.prompt() != self.last_but_one().prompt()
            || self.shows_points_of_a_win()
    }

    fn shows_points_of_a_win(&self) -> bool {
        self.last().shows_about(10_000.0 * 0.9_f64.powi(self.turns.len() as i32 - 1))
    }

    /// Whether it is over for certain, and has not merely asked "Another guess (y/n)?".
    pub fn has_plainly_ended(&self) -> bool {
        self.is_over
            && (self.last().exit.is_some()
                || self.shows_points_of_a_win()
                || !self.new_triples().is_empty())
    }

    /// Whether the last answer has this secret. As a number it may have lost its leading 0.
    pub fn tells(&self, secret: &str) -> bool {
        self.last().shows_secret(secret)
            || secret.parse().is_ok_and(|number| self.last().shows(number))
    }

    /// What the last answer may be giving away as the secret.
    pub fn new_triples(&self) -> Vec<String> {
        let earlier = triples(&self.last_but_one().text);
        let is_new = |triple: &String| !earlier.contains(triple) && !self.has_tried(triple);
        let is_points =
            |triple: &String| POINTS_LEFT.contains(&&**triple) && !self.suspects.contains(triple);
        triples(&self.last().text).into_iter().filter(is_new).filter(|t| !is_points(t)).collect()
    }

    /// The answer that shows this secret while the game is still on, if one does.
    pub fn giving_away(&self, secret: &str) -> Option<&Answer> {
        let mut answers =
            [&self.opening].into_iter().chain(self.hinted_turns().iter().map(|turn| &turn.answer));
        answers.find(|answer| answer.shows_secret(secret))
    }

    /// The secret of a game that was not won. It need not be a valid one.
    pub fn secret(&self, place: Place) -> Option<String> {
        let is_sure = self.turns.len() >= TURNS_TO_BE_SURE.min(self.last_guess);
        if let Some(secret) = self.suspects.only().filter(|_| is_sure) {
            return Some(secret.to_string());
        }
        let shown = if self.is_over { self.new_triples() } else { Vec::new() };
        shown.into_iter().max_by_key(|secret| self.fit(place, secret)).or_else(|| {
            let (fit, secret) = self.best_fit(place)?;
            // A few wrong hints still leave no doubt.
            (fit >= TURNS_TO_BE_SURE && fit * 5 >= self.hinted_turns().len() * 4)
                .then(|| secret.into())
        })
    }

    /// Which word of an answer is the hint: the one that changes, and fits some secret best.
    pub fn likeliest_place(&self) -> Option<Place> {
        let turns = self.hinted_turns();
        let could_be = |&place: &Place| {
            // With counts, as in "1 R, 2 X", no word has two letters.
            turns.iter().any(|turn| turn.hint(place).len() > 1)
                && turns.iter().any(|turn| turn.hint(place) != turns[0].hint(place))
        };
        let misfits = |&place: &Place| turns.len() - self.best_fit(place).map_or(0, |(fit, _)| fit);
        Place::all().filter(could_be).min_by_key(misfits)
    }

    fn best_fit(&self, place: Place) -> Option<(usize, &'static str)> {
        let secrets = Secret::all_rwx().iter().map(Secret::as_str);
        secrets.map(|secret| (self.fit(place, secret), secret)).max()
    }

    /// How many hints have the `R`s and `X`s that this secret would give.
    fn fit(&self, place: Place, secret: &str) -> usize {
        let fits = |turn: &&Turn| {
            in_order(turn.hint(place)) == Mode::RWX.hint(&turn.guess, secret).as_str()
        };
        self.hinted_turns().iter().filter(fits).count()
    }
}

impl Answer {
    fn shows_secret(&self, secret: &str) -> bool {
        triples(&self.text).iter().any(|shown| shown == secret)
    }

    /// Whether it has these points, to whatever number of decimals.
    pub(super) fn shows_about(&self, points: f64) -> bool {
        numbers(&self.text).any(|number| (number.value() - points).abs() < 1.0)
    }
}
