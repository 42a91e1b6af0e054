//! Spotting a student who copies the coach's guesses, from `PLAY REVERSE` or `SUGGEST` on a second
//! connection.
//!
//! The coach plays each RWX secret in one fixed way, though there are usually many equally good ways.
//! So a student who thinks for herself seldom makes all of the coach's guesses in a game, however well
//! she plays. The likeliest to do so always guesses the lowest secret that fits the hints, and that gives
//! the coach's game for one secret in ten.

use std::collections::HashSet;

use serde::Serialize;

use crate::classroom::room::{Room, Round, SeatId};
use crate::rules::Game;

/// The fingerprints of the coach's games.
#[derive(Default)]
pub(crate) struct CoachGames(HashSet<u64>);

/// How many of a student's wins were, guess for guess, the coach's own games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Likeness {
    pub same: usize,
    pub wins: usize,
}

impl Likeness {
    fn is_suspect(self) -> bool {
        self.same >= 3 && 4 * self.same >= 3 * self.wins
    }
}

impl CoachGames {
    pub fn new(games: &[Game]) -> Self {
        Self(games.iter().map(Game::fingerprint).collect())
    }

    /// For each round, the likeness that makes a seat's play in it suspect, if it is. One or two games
    /// prove nothing, so the seat's graded rounds are also looked at together.
    pub fn suspicions(&self, room: &Room, seat: SeatId) -> Vec<Option<Likeness>> {
        let rounds = room.rounds().iter().map(|round| (&**round, self.likeness(round, seat)));
        let rounds: Vec<_> = rounds.collect();
        let mut term = Likeness { same: 0, wins: 0 };
        for (_, own) in rounds.iter().filter(|(round, _)| round.settings.is_graded) {
            term.same += own.same;
            term.wins += own.wins;
        }
        let suspicion = |(round, own): (&Round, Likeness)| {
            let adds_to_term = round.settings.is_graded && own.same > 0;
            [own].into_iter().chain(adds_to_term.then_some(term)).find(|found| found.is_suspect())
        };
        rounds.into_iter().map(suspicion).collect()
    }

    fn likeness(&self, round: &Round, seat: SeatId) -> Likeness {
        let wins = if round.plan.options.kind.traits().is_solved { round.wins(seat) } else { &[] };
        let same = wins.iter().filter(|win| self.0.contains(&win.fingerprint)).count();
        Likeness { same, wins: wins.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classroom::room::{Code, Fact, KeyHash, Name, Plan, Ranking};
    use crate::rules::{Mode, Secret, Word};

    /// Each round is given as its games, in which `true` is the coach's game and `false` another win.
    fn flags(rounds: &[&[bool]]) -> Vec<bool> {
        let secret = Secret::rwx("123").unwrap();
        let mut room = Room::new(Code::parse("HK7MP2").unwrap());
        let mut facts = vec![Fact::Seated {
            name: Name::stored("Ann"),
            token: KeyHash::of("a"),
            student: None,
        }];
        for (round, games) in (1..).zip(rounds) {
            let (options, ranking) = (Mode::RWX.into(), Ranking::Points);
            let plan = Plan {
                options,
                games: games.len(),
                ranking,
                deadline: None,
                shared: vec![],
                in_teams: false,
                setter: None,
            };
            facts.push(Fact::Started { round, plan: Box::new(plan) });
            for &is_copied in *games {
                facts.push(Fact::Dealt { seat: 0, round, secret });
                let guesses = [if is_copied { "012" } else { "456" }, "123"];
                let guessed = |guess| Fact::Guessed { seat: 0, round, guess };
                facts.extend(guesses.map(|guess| guessed(Word::from(guess).unwrap())));
            }
            facts.push(Fact::Ended { round, at: None });
        }
        facts.iter().for_each(|fact| room.apply(fact).unwrap());
        let mut coach = Game::new(secret, false);
        ["012", "123"].into_iter().for_each(|guess| drop(coach.guess(guess)));
        CoachGames::new(&[coach]).suspicions(&room, 0).iter().map(Option::is_some).collect()
    }

    #[test]
    fn only_a_consistent_likeness_is_flagged() {
        assert_eq!(flags(&[&[true, true]]), [false]);
        assert_eq!(flags(&[&[true, true, true, false, false]]), [false]);
        assert_eq!(flags(&[&[false; 5], &[true, true, true, false]]), [false, true]);
        assert_eq!(flags(&[&[true], &[true], &[false], &[true]]), [true, true, false, true]);
    }
}
