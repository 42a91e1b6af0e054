//! The coach, which suggests guesses and reviews games. It judges a guess by how well it does on average
//! over all the secrets that were still possible, so luck plays no part.
//!
//! Everything here is pure except [`Coach`], which runs the rest off the async threads.

mod analyst;
mod cost;
mod entropy;
mod judging;
mod position;
mod review;
mod solver;
mod tries;
mod worker;

pub(crate) use cost::{Cost, Grader};
pub(crate) use judging::{Flaw, Judgement};
pub(crate) use review::{Review, Row, Suggestion};
pub(crate) use worker::Coach;
