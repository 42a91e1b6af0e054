//! The coach's reviews and suggestions, in words.

use std::fmt::{self, Display, Formatter};

use super::layout::Align::{Left, Right};
use super::layout::{Field, table, write_rows};
use crate::coach::{Review, Suggestion};
use crate::rules::Kind;
use crate::text::counted;

/// Of the guesses that were ruled out, those that fit on a line.
const MAX_POINTED_OUT: usize = 8;
const UNLISTED: &str = "The secret is not in my word list, so this is no guide to it.";

impl Display for Review {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "LIST REVIEW {} - ", self.rows.len())?;
        verdict(f, self)?;
        let moves = || self.game.history().zip(&self.rows);
        let ruled_out = (1..).zip(moves()).filter(|(_, (_, row))| row.was_ruled_out);
        let ruled_out: Vec<_> =
            ruled_out.map(|(n, ((guess, _), _))| format!("guess {n} ({guess})")).collect();
        if !ruled_out.is_empty() {
            let shown = &ruled_out[..ruled_out.len().min(MAX_POINTED_OUT)];
            let more = if shown.len() < ruled_out.len() { " and more" } else { "" };
            write!(f, " Earlier hints had already ruled out {}{more}.", shown.join(", "))?;
        }
        f.write_str(" Columns: guess, hint, secrets left, a best guess, cost.")?;
        let cells = moves().map(|((guess, hint), row)| {
            let (best, cost) = (Field(row.best).to_string(), Field(row.cost).to_string());
            [guess.into(), hint, row.secrets_left.to_string(), best, cost]
        });
        let rows = table(&cells.collect::<Vec<_>>(), [Left, Left, Right, Left, Right]);
        write_rows(f, &rows)
    }
}

fn verdict(f: &mut Formatter, review: &Review) -> fmt::Result {
    let guesses = counted(review.rows.len(), "guess", "guesses");
    let decimal =
        |hundredths: i64| format!("{}.{:02}", hundredths.abs() / 100, hundredths.abs() % 100);
    match (review.game.mode().kind, review.split()) {
        (Kind::Rwx, Some([par, cost, luck])) => {
            let (sign, kind) = if luck < 0 { ("-", "lucky") } else { ("", "unlucky") };
            let [par, cost, luck] = [par, cost, luck].map(decimal);
            write!(
                f,
                "{guesses} = {par} for perfect play + cost {cost} + luck {sign}{luck} ({kind})."
            )
        }
        (Kind::Rwx, None) => write!(f, "Not won. {guesses} cost {} in all.", review.cost()),
        (Kind::Durdle, _) => {
            f.write_str("In Durdle the best guess comes from a heuristic, and there is no cost.")?;
            if review.secret_is_listed { Ok(()) } else { write!(f, " {UNLISTED}") }
        }
    }
}

impl Display for Suggestion {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let left = self.secrets_left;
        write!(f, "SUGGEST {} {left} - ", Field(self.guess))?;
        match self.kind {
            Kind::Rwx => {
                write!(f, "A best guess, with {} left.", counted(left, "secret", "secrets"))
            }
            Kind::Durdle if self.secret_is_listed => {
                write!(
                    f,
                    "A good guess by a heuristic, with {} left.",
                    counted(left, "word", "words")
                )
            }
            Kind::Durdle => write!(f, "This comes from a heuristic. {UNLISTED}"),
        }
    }
}
