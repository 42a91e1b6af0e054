//! The coach's suggestions, and its reviews as rows of figures. `lessons` has reviews in sentences.

use std::fmt::{self, Display, Formatter};

use super::layout::Align::{Left, Right};
use super::layout::{Field, list, table, write_rows};
use super::{Lessons, ReplyLine};
use crate::game::coach::{Review, Row, Suggestion};
use crate::game::text::counted;

const UNLISTED: &str = "The secret is not in my word list, so this is no guide.";

impl Review {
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
        let verdict =
            if self.secret_is_listed { Lessons::of(self).verdict } else { UNLISTED.into() };
        let texts = [format!("{verdict} Try REVIEW WHY."), verdict];
        let first_line = ReplyLine::new(format!("LIST REVIEW {}", self.rows.len()));
        first_line.saying_what_fits(&texts[usize::from(self.rows.is_empty())..]).fmt(f)?;

        let cells = self.game.history().zip(&self.rows).map(|((guess, hint), row)| {
            let best = Field(row.best).to_string();
            let cost = Field(row.cost).to_string();
            [guess.into(), hint, row.secrets_left.to_string(), best, cost]
        });
        write_rows(f, &table(&cells.collect::<Vec<_>>(), [Left, Left, Right, Left, Right]))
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
