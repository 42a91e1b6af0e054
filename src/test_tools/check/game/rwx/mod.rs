//! Judging an RWX game. The program keeps its secret, so the `player` works that out from the
//! hints, and then wins or loses on the guess that a stage needs. A `record` reads one game.

mod player;
mod record;
mod stages;

pub(super) use player::RwxPlayer;
