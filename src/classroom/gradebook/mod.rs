//! A room's results for the teacher, and matching its seats with the rows of her own files.
//!
//! - `matching` finds which seat a row of a file means. `seating` uses that to seat a class list, and
//!   `filling` to put grades into her gradebook, where `target` chooses the column and writes it.
//! - `submissions` reads the marks that `rwx check --each` wrote, so that they can fill a gradebook too.
//!   `uploads` knows how each school system names a student's files.
//! - `export` and `grades` write CSV. `games` and the export of guesses `replay` the room's stored facts.
//! - `explanation` says how a mark was worked out, and `copying` whether the games look like the coach's.

mod copying;
mod explanation;
mod export;
mod filling;
mod games;
mod grades;
mod matching;
mod replay;
mod seating;
mod submissions;
mod target;
mod uploads;

pub(crate) use copying::{CoachGames, Likeness};
pub(crate) use explanation::explain_mark;
pub(crate) use export::{ExportError, export_guesses, export_results, identity};
pub(crate) use filling::{Cell, Filled, Gradebook, Mark, Wish};
pub(crate) use games::{games_of, hardest_words};
pub(crate) use grades::Grades;
pub(crate) use replay::bring_up_to_date;
pub(crate) use seating::{KnownSeat, Place, Step, plan_seating};
pub(crate) use submissions::read_marks;
pub(crate) use uploads::{Upload, is_source_code};

#[cfg(test)]
mod tests;
