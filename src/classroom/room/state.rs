//! What a room's facts add up to.

use std::collections::VecDeque;
use std::sync::Arc;

use super::round::Round;
use super::schedule::Open;
use super::seats::Seats;
use super::standings::Totals;
use super::teams::Teams;
use super::usage::UsageOfSeats;
use super::words::Words;
use super::{Code, Fact, KeyHash, RoundSummary, SeatId, Showing, Usage};
use crate::classroom::clock::Millis;
use crate::game::coach::Cost;
use crate::rules::{Alphabet, Game, Meaning, Meanings, Mode, Secret};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Room {
    pub(super) code: Code,
    pub(super) host_key: KeyHash,
    pub(super) title: Option<Arc<str>>,
    pub(super) locked: bool,
    pub(super) private: bool,
    pub(super) has_friendly_names: bool,
    /// In a group, the seat that also has a host's commands.
    pub(super) founder: Option<SeatId>,
    pub(super) seats: Seats,
    pub(super) teams: Teams,
    pub(super) words: Words,
    /// The letters that the room's words may have. `None` means the server's setting, until the host sends
    /// `LETTERS`.
    pub(super) alphabet: Option<Alphabet>,
    /// Each is copied on write, so that a clone of the room shares all the old rounds.
    pub(super) rounds: Vec<Arc<Round>>,
    pub(super) open: Open,
    pub(super) totals: Totals,
    /// When the latest race ended. The projector shows its result for a while after that.
    pub(super) news_since: Option<Millis>,
    pub(super) showing: Option<Showing>,
    /// The games of skill rounds whose cost the coach has yet to work out, the oldest first. A game enters
    /// the standings only together with its cost.
    pub(super) uncosted: VecDeque<Played>,

    pub(super) facts: u64,
    /// How many of the facts are steps of games in assignments.
    pub(super) homework_facts: u64,
    pub(super) costs_recorded: u64,
    pub(super) usage_of_facts: Usage,
    pub(super) usage_since_lock: UsageOfSeats,
    /// How many facts count towards the limit on edits: see `Fact::nature`.
    pub(super) edits: usize,
    /// How often an assignment has gone back to being open, or to waiting for its opening.
    pub(super) reopenings: usize,
}

/// A game that is over, or that the end of its round has cut short.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Played {
    pub seat: SeatId,
    pub round: usize,
    pub game: Game,
    pub(super) fact_number: u64,
}

impl Room {
    pub fn new(code: Code) -> Self {
        Self { code, ..Self::default() }
    }

    pub fn code(&self) -> Code {
        self.code
    }

    pub fn fact_count(&self) -> u64 {
        self.facts
    }

    pub fn guess_count(&self) -> usize {
        let all = self.rounds.iter().flat_map(|round| round.every_progress());
        all.map(|progress| progress.tally.guesses as usize).sum()
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    pub fn rounds(&self) -> &[Arc<Round>] {
        &self.rounds
    }

    /// Rounds count from 1.
    pub fn round(&self, number: usize) -> Option<&Round> {
        self.rounds.get(number.checked_sub(1)?).map(|round| &**round)
    }

    pub fn running_round(&self) -> Option<&Round> {
        self.round(self.running()?)
    }

    pub fn summary(&self, number: usize) -> Option<RoundSummary> {
        let round = self.round(number)?;
        Some(RoundSummary {
            number,
            options: round.plan.options,
            games: round.plan.games,
            is_by_skill: round.is_by_skill(),
            is_shared: !round.plan.shared.is_empty(),
            period: round.period,
            settings: round.settings.clone(),
        })
    }

    /// The kind and length of a seat's first game in a round. The player is told these when the round
    /// begins, although the secret is dealt only with their first move.
    pub(super) fn first_mode(&self, seat: SeatId, number: usize) -> Mode {
        let round = &self.rounds[number - 1];
        let shared = round.plan.shared.first().map(|secret| secret.length());
        let length = round
            .plan
            .options
            .length
            .or(shared)
            .or_else(|| self.words.first_length(seat, number, round.settings.words.clone()));
        round.plan.options.at_length(length.unwrap_or(1))
    }

    pub fn is_running(&self, round: usize) -> bool {
        self.round(round).is_some_and(Round::is_running)
    }

    /// What a word means in a round's own list, or in the server's if the round has none.
    pub(super) fn meaning(
        &self,
        round: usize,
        word: Secret,
        servers: Option<&Meanings>,
    ) -> Option<Meaning> {
        match &self.round(round)?.settings.words {
            list if list.is_empty() => servers?.get(&word).cloned(),
            list => self.words.meaning(list, word).cloned(),
        }
    }

    /// The meanings of a race's shared secrets, each once. There are none while the race runs.
    pub(super) fn shared_meanings(
        &self,
        number: usize,
        servers: Option<&Meanings>,
    ) -> Vec<Meaning> {
        const MAX_SHOWN: usize = 12;
        let ended = self.round(number).filter(|round| !round.is_running());
        let secrets = ended.iter().flat_map(|round| &round.plan.shared).take(MAX_SHOWN);
        let mut seen = std::collections::HashSet::new();
        let different = secrets.filter(|&&secret| seen.insert(secret));
        different.filter_map(|&secret| self.meaning(number, secret, servers)).collect()
    }

    /// Whether a round draws from words that one of its players chose, which the others must be told.
    pub(super) fn has_founders_words(&self, round: usize) -> bool {
        let draws_from_them =
            |it: &Round| !it.settings.words.is_empty() && it.plan.setter.is_none();
        self.is_group() && self.round(round).is_some_and(draws_from_them)
    }

    pub fn is_group(&self) -> bool {
        self.founder.is_some()
    }

    /// The games that wait for a [`Fact::Costed`], in the order in which they must get it.
    pub fn uncosted(&self) -> impl ExactSizeIterator<Item = &Played> {
        self.uncosted.iter()
    }

    pub(super) fn uncosted_in(&self, seat: SeatId, round: usize) -> impl Iterator<Item = &Game> {
        let own =
            self.uncosted.iter().filter(move |played| (played.seat, played.round) == (seat, round));
        own.map(|played| &played.game)
    }

    pub fn costs_recorded(&self) -> u64 {
        self.costs_recorded
    }
}

impl Played {
    pub fn costed(&self, cost: Cost) -> Fact {
        Fact::Costed { seat: self.seat, round: self.round, cost }
    }
}
