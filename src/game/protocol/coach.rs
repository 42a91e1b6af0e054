//! The coach's reviews and suggestions, in words.

use std::fmt::{self, Display, Formatter};

use super::ReplyLine;
use super::layout::Align::{Left, Right};
use super::layout::{Field, list, table, write_rows};
use crate::game::coach::{Review, Row, Suggestion};
use crate::game::text::counted;

const UNLISTED: &str = "The secret is not in my word list, so this is no guide.";

impl Review {
    /// What went well, and what to learn.
    pub(crate) fn verdict(&self) -> (String, String) {
        match self.game.mode().kind.traits().is_solved {
            _ if self.rows.is_empty() => ("You made no guess.".into(), String::new()),
            _ if !self.secret_is_listed => (String::new(), UNLISTED.into()),
            true => by_cost(self),
            false => by_progress(self),
        }
    }

    /// Writes the reply to `REVIEW ALL`. If the secret is not in the word list, counts of the words that
    /// still fit would mislead, so they are `?`.
    pub(crate) fn write_in_full(&self, f: &mut Formatter) -> fmt::Result {
        let row = |((guess, hint), row): ((&str, String), &Row)| {
            let counts = [
                Some(row.secrets_before as f64),
                Some(row.secrets_left as f64),
                Some(row.usually_left),
                row.best_usually_left,
            ];
            let counts = counts.map(|count| count.filter(|_| self.secret_is_listed));
            let [before, left, usually, best_usually] =
                counts.map(|count| Field(count.map(|count| (count * 10.0).round() / 10.0)));
            let best = Field(row.best.filter(|_| self.secret_is_listed));
            format!(
                "{guess} {hint} {left} {best} {} {before} {usually} {best_usually}",
                Field(row.cost)
            )
        };
        list(f, "REVIEW", &self.game.history().zip(&self.rows).map(row).collect::<Vec<_>>())
    }
}

impl Display for Review {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (praise, lesson) = self.verdict();
        let both = format!("{praise} {lesson}");
        let first_line = ReplyLine::new(format!("LIST REVIEW {}", self.rows.len()));
        first_line.saying_what_fits(&[both.trim(), &lesson]).fmt(f)?;

        let cells = self.game.history().zip(&self.rows).map(|((guess, hint), row)| {
            let best = Field(row.best).to_string();
            let cost = Field(row.cost).to_string();
            [guess.into(), hint, row.secrets_left.to_string(), best, cost]
        });
        write_rows(f, &table(&cells.collect::<Vec<_>>(), [Left, Left, Right, Left, Right]))
    }
}

/// What went well, and what to learn, in a game whose perfect play is known.
fn by_cost(review: &Review) -> (String, String) {
    let Some((number, guess, better)) = review.costliest() else {
        return ("Perfect play!".into(), "No guess could have been better.".into());
    };
    let praise = match review.perfect_guesses() {
        0 => "Keep going!".into(),
        count => format!("{count} of {} were perfect.", review.rows.len()),
    };
    let lesson = match guess == review.game.secret().as_str() {
        true => format!("Guess {number} ({guess}) won by luck; {better} was safer."),
        false => format!("Guess {number} ({guess}) cost most; {better} was better."),
    };
    (praise, lesson)
}

/// As `by_cost`, going by how far each guess cut the list of words down.
fn by_progress(review: &Review) -> (String, String) {
    let praise = format!("Guess {} helped most.", review.most_helpful());
    match review.least_helpful() {
        Some((number, better)) => {
            (praise, format!("Guess {number} helped least; I'd try {better}."))
        }
        None => ("Well played!".into(), praise),
    }
}

impl Suggestion {
    pub(crate) fn line(&self) -> ReplyLine {
        let left = self.secrets_left;
        let text = if self.kind.traits().is_solved {
            format!("A best guess, with {} left.", counted(left, "secret", "secrets"))
        } else if self.secret_is_listed {
            let words = counted(left, "word", "words");
            format!("A good guess, by a rule of thumb, with {words} left.")
        } else {
            UNLISTED.into()
        };
        ReplyLine::new(format!("SUGGEST {} {left}", Field(self.guess))).saying(text)
    }
}
