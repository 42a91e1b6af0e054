//! The games of one round, for a teacher who looks closer.

use std::collections::{BTreeMap, HashMap};

use super::ExportError;
use super::replay::{ReadsFacts, replay};
use crate::classroom::room::{Name, Room, SeatId};
use crate::rules::{Game, Outcome, Secret};

/// How a class has fared with one word.
pub(crate) struct WordResult {
    pub word: Secret,
    pub games: usize,
    pub wins: usize,
    /// In the games that were won.
    pub guesses: usize,
}

/// One seat's games in a round, in order. In a team round they are those of its team.
pub(crate) fn games_of(
    room: &Room,
    pages: impl ReadsFacts,
    seat: SeatId,
    round: usize,
) -> Result<Vec<Game>, ExportError> {
    let mut games = BTreeMap::new();
    let team = room.round(round).and_then(|round| round.team_name(seat)).map(Name::team_key);
    replay(room, pages, |played| {
        let is_own = || played.team.map_or(played.seat == seat, |it| Some(it.team_key()) == team);
        if played.round == round && is_own() {
            games.insert(played.number, played.game.clone());
        }
        Ok(())
    })?;
    Ok(games.into_values().collect())
}

/// The words of a round's finished games. Those that were lost most often come first, and then those
/// that took the most guesses.
pub(crate) fn hardest_words(
    room: &Room,
    pages: impl ReadsFacts,
    round: usize,
) -> Result<Vec<WordResult>, ExportError> {
    let mut words = HashMap::new();
    replay(room, pages, |played| {
        let counts = played.round == round && !room.seats()[played.seat].kicked;
        let Some(outcome) = played.game.outcome().filter(|_| counts) else { return Ok(()) };
        let word = played.game.secret();
        let result =
            words.entry(word).or_insert(WordResult { word, games: 0, wins: 0, guesses: 0 });
        result.games += 1;
        if outcome == Outcome::Won {
            result.wins += 1;
            result.guesses += played.game.guess_count();
        }
        Ok(())
    })?;
    let mut words: Vec<_> = words.into_values().collect();
    words.sort_by_cached_key(|result| {
        let won = 1000 * result.wins / result.games;
        let guesses = 1000 * result.guesses / result.wins.max(1);
        (won, std::cmp::Reverse(guesses), result.word.to_string())
    });
    Ok(words)
}
