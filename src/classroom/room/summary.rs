//! How a round went for the class as a whole: the reply to `SUMMARY`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::{Room, Round};
use crate::game::protocol::layout::list;

const MAX_OPENERS: usize = 20;
pub(super) const HISTOGRAM_BARS: usize = 12;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Summary {
    /// For each number of guesses, how many games were won with it.
    pub won: BTreeMap<usize, usize>,
    /// The games that were lost or given up, or that the end of the round cut short after a guess.
    pub lost: usize,
    /// The commonest first guesses, each with its number of games.
    pub openers: Vec<(String, usize)>,
}

impl Summary {
    /// How many games were won with one guess, with two, and so on. The last bar also holds every longer win.
    pub fn histogram(&self) -> [usize; HISTOGRAM_BARS] {
        let mut bars = [0; HISTOGRAM_BARS];
        for (&guesses, games) in &self.won {
            bars[guesses.min(HISTOGRAM_BARS) - 1] += games;
        }
        bars
    }
}

impl Room {
    /// A team's game counts once.
    pub(super) fn sum_up(&self, round: &Round) -> Summary {
        let (mut won, mut lost, mut openers) = (BTreeMap::new(), 0, BTreeMap::new());
        for seat in self.sides(round).map(|side| side.seat) {
            let Some(progress) = round.progress(seat) else { continue };
            progress.wins.iter().for_each(|win| *won.entry(win.guesses).or_default() += 1);
            let is_begun = progress.game.outcome().is_none() && progress.game.guess_count() > 0;
            let is_cut_short = is_begun && !round.is_open_to(seat);
            lost += round.games_lost(seat) + progress.games_given_up + usize::from(is_cut_short);
            for opener in progress.openers.split_terminator(' ') {
                *openers.entry(opener).or_default() += 1;
            }
        }
        let mut openers = Vec::from_iter(openers);
        openers.sort_by_key(|&(_, games)| Reverse(games));
        let openers = openers.into_iter().take(MAX_OPENERS).map(|(it, games)| (it.into(), games));
        Summary { won, lost, openers: openers.collect() }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let won = self.won.iter().map(|(guesses, games)| format!("WON {guesses} {games}"));
        let openers = self.openers.iter().map(|(guess, games)| format!("OPENER {guess} {games}"));
        list(
            f,
            "SUMMARY",
            &Vec::from_iter(won.chain([format!("LOST {}", self.lost)]).chain(openers)),
        )
    }
}
