//! One round, and how far each seat has come in it.

use std::{collections::HashMap, ops::Range};

use super::tally::{Merit, Tally};
use super::{Plan, Ranking, SeatId};
use crate::rules::{Game, GameOptions, Outcome};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Round {
    pub plan: Plan,
    /// A void round counts for neither the totals nor the grades.
    pub is_void: bool,
    /// Which of the room's words it draws from. If none, it uses the server's.
    pub(super) words: Range<usize>,
    /// A seat gets its entry, and its first secret, only with its first move. So a seat that is
    /// absent costs neither memory nor disk.
    pub(super) progress: HashMap<SeatId, Progress>,
    /// The seats that have won a game, the best first, kicked ones too.
    pub(super) winners: Vec<(Merit, SeatId)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    /// The seat's current or last game. Its earlier ones are only in the facts.
    pub game: Game,
    /// Which game of the round that is, counting from 1.
    pub number: usize,
    pub tally: Tally,
    /// Guesses and give-ups.
    pub(super) moves: usize,
}

/// What a round is, without its secrets or its results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RoundSummary {
    pub number: usize,
    pub options: GameOptions,
    pub games: usize,
    pub is_by_skill: bool,
    pub is_shared: bool,
    pub is_running: bool,
    pub is_void: bool,
}

/// How far a seat has come in a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    NotStarted,
    Playing,
    Between,
    /// It has played all its games, and won at least one.
    Done,
    /// It has won none, and gave the last one up.
    GaveUp,
    /// It has won none, and ran out of guesses in the last.
    Lost,
}

impl Round {
    pub(super) fn new(plan: Plan, words: Range<usize>) -> Self {
        Self { plan, is_void: false, words, progress: HashMap::new(), winners: Vec::new() }
    }

    pub fn is_by_skill(&self) -> bool {
        self.plan.ranking != Ranking::Points
    }

    pub fn progress(&self, seat: SeatId) -> Option<&Progress> {
        self.progress.get(&seat)
    }

    pub fn tally(&self, seat: SeatId) -> Tally {
        self.progress(seat).map(|progress| progress.tally).unwrap_or_default()
    }

    /// Changes a seat's tally, and keeps `winners` in order.
    pub(super) fn score(&mut self, seat: SeatId, change: impl FnOnce(&mut Tally)) -> Option<()> {
        let by_skill = self.is_by_skill();
        let tally = &mut self.progress.get_mut(&seat)?.tally;
        if let Ok(index) = self.winners.binary_search(&(tally.merit(by_skill), seat)) {
            self.winners.remove(index);
        }
        change(tally);
        if tally.wins > 0 {
            let entry = (tally.merit(by_skill), seat);
            self.winners.insert(self.winners.partition_point(|&other| other < entry), entry);
        }
        Some(())
    }

    pub(super) fn stage(&self, seat: SeatId) -> Stage {
        let Some(Progress { game, tally, .. }) = self.progress(seat) else {
            return Stage::NotStarted;
        };
        match game.outcome() {
            None => Stage::Playing,
            Some(_) if self.games_left(seat) > 0 => Stage::Between,
            Some(outcome) if outcome == Outcome::Won || tally.wins > 0 => Stage::Done,
            Some(_) if game.guess_count() < game.mode().kind.traits().max_guesses => Stage::GaveUp,
            Some(_) => Stage::Lost,
        }
    }

    /// The games that a seat has not finished, the open one included.
    pub(super) fn games_left(&self, seat: SeatId) -> usize {
        let finished =
            |progress: &Progress| progress.number - usize::from(progress.game.outcome().is_none());
        self.plan.games - self.progress(seat).map_or(0, finished)
    }
}
