//! What a projector shows of the games in a running race: their hints, and never a guess.

use serde::Serialize;

use super::rows::stage_word;
use super::{Name, Room, Round, Standing};

/// The most players or teams whose games a projector gets. In a larger race they are the leading ones.
const MAX_ROWS: usize = 120;
/// Up to this many rows fit on a projector at once, and are sorted by name. More are sorted by rank, and take turns.
const ROWS_ON_A_SCREEN: usize = 30;
const MAX_HINTS: usize = 12;

/// One player's or team's latest game.
#[derive(Debug, Serialize)]
pub(crate) struct LiveRow {
    /// A private room has no names and no places.
    pub name: Option<Name>,
    /// Only someone who has won a game has a place.
    pub rank: Option<usize>,
    /// The game's latest hints, the oldest first.
    pub hints: Vec<String>,
    pub guesses: usize,
    pub wins: u32,
    pub stage: &'static str,
}

impl Room {
    pub(super) fn live_rows(&self, race: &Round, standings: &[Standing]) -> Vec<LiveRow> {
        let came = standings.iter().filter(|row| race.present.contains(&row.seat));
        let mut shown = Vec::from_iter(came.take(MAX_ROWS));
        if self.private {
            // A token's hash is random and unknown to the class, so a row's place says nothing about whose it is.
            shown.sort_by_key(|row| self.seats[row.seat].token.0);
        } else if shown.len() <= ROWS_ON_A_SCREEN {
            // Each row then keeps its place, and its player can keep an eye on it.
            shown.sort_by_cached_key(|row| row.name.as_str().to_lowercase());
        }
        let live_row = |row: &Standing| {
            let game = race.progress(row.seat).map(|progress| &progress.game);
            let guesses = game.map_or(0, |game| game.guess_count());
            let turns = game.into_iter().flat_map(|game| game.turns());
            let hints = turns.skip(guesses.saturating_sub(MAX_HINTS)).map(|it| it.1.to_string());
            LiveRow {
                name: (!self.private).then(|| row.name.clone()),
                rank: row.rank.filter(|_| !self.private && row.tally.wins > 0),
                hints: hints.collect(),
                guesses,
                wins: row.tally.wins,
                stage: stage_word(race.stage(row.seat)),
            }
        };
        shown.into_iter().map(live_row).collect()
    }
}
