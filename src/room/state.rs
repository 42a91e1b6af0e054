//! What a room's facts add up to.

use std::{collections::VecDeque, sync::Arc};

use super::round::{Progress, Round};
use super::seats::{Seat, Seats};
use super::tally::Tally;
use super::{Code, Fact, KeyHash, Plan, Ranking, SeatId};
use crate::clock::Millis;
use crate::coach::Cost;
use crate::rules::{Game, Secret};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    pub(super) code: Code,
    pub(super) host_key: KeyHash,
    pub(super) locked: bool,
    /// In a group, the seat that also has a host's commands.
    pub(super) founder: Option<SeatId>,
    pub(super) seats: Seats,
    /// Each is copied on write, so that a clone of the room shares all the old rounds.
    pub(super) rounds: Vec<Arc<Round>>,
    /// Whether the latest round is still running.
    pub(super) running: bool,
    /// Games of rounds that rank by skill, which wait for the coach, the oldest first. A result enters
    /// the standings only together with its cost, so they never show one without the other.
    uncosted: VecDeque<Played>,

    facts: u64,
    costs_recorded: u64,
    /// About how much of the data file the facts take.
    pub(super) bytes: u64,
    /// New keys, renames, locks and extensions so far.
    pub(super) edits: usize,
}

/// A game that is over, or that the end of its round has cut short.
#[derive(Clone, Debug, PartialEq)]
struct Played {
    seat: SeatId,
    round: usize,
    game: Game,
    fact_number: u64,
}

/// A fact that cannot follow the ones before it, which means a damaged record.
#[derive(Debug, thiserror::Error)]
#[error("a room's record contradicts itself")]
pub(crate) struct Contradiction;

impl Room {
    pub fn new(code: Code) -> Self {
        Self {
            code,
            host_key: KeyHash::default(),
            locked: false,
            founder: None,
            seats: Seats::default(),
            rounds: Vec::new(),
            running: false,
            uncosted: VecDeque::new(),
            facts: 0,
            costs_recorded: 0,
            bytes: 0,
            edits: 0,
        }
    }

    /// The only way in which a room changes. It enforces no limit and no deadline: a fact is
    /// something that was allowed when it happened.
    pub fn apply(&mut self, fact: &Fact) -> Result<(), Contradiction> {
        self.try_apply(fact).ok_or(Contradiction)?;
        self.facts += 1;
        self.bytes += fact.stored_bytes();
        self.edits += usize::from(fact.is_edit());
        Ok(())
    }

    fn try_apply(&mut self, fact: &Fact) -> Option<()> {
        let latest = self.rounds.len();
        match *fact {
            Fact::HostKey(key) => self.host_key = key,
            Fact::Founded => self.founder = Some(self.seats.live().next()?.0),
            Fact::Locked(locked) => self.locked = locked,

            Fact::Seated { ref name, token, ref student } => self.seats.add(Seat {
                name: name.clone(),
                student: student.as_deref().cloned(),
                kicked: false,
                first_round: latest + usize::from(!self.running),
                token,
                total: Tally::default(),
            }),
            Fact::Token { seat, token } => self.seats.update(seat, |seat| seat.token = token)?,
            Fact::Renamed { seat, ref name } => {
                self.seats.update(seat, |seat| seat.name = name.clone())?;
            }
            Fact::Kicked { seat } => self.seats.update(seat, |seat| seat.kicked = true)?,
            Fact::Pruned { seat } => drop(self.seats.remove(seat).filter(|s| !s.total.played)?),

            Fact::Started(ref plan) => self.start_round(plan),
            Fact::Extended { deadline } => self.round_mut(latest)?.plan.deadline = Some(deadline),
            Fact::Ended => self.end_round()?,

            Fact::Dealt { seat, secret } => self.deal(seat, latest, secret)?,
            Fact::Guessed { seat, guess } => self.make_move(seat, latest, Some(&guess))?,
            Fact::GaveUp { seat } => self.make_move(seat, latest, None)?,
            Fact::Costed { seat, cost } => self.add_cost(seat, cost)?,
        }
        Some(())
    }

    fn start_round(&mut self, plan: &Plan) {
        // An old round's secrets are never dealt or shown again. One is kept, to say that it had any.
        if let Some(previous) = self.round_mut(self.rounds.len()) {
            previous.plan.shared.truncate(1);
            previous.plan.shared.shrink_to_fit();
        }
        self.rounds.push(Arc::new(Round::new(plan.clone())));
        self.running = true;
    }

    fn end_round(&mut self) -> Option<()> {
        self.running = false;
        let (number, round) = (self.rounds.len(), self.rounds.last()?);
        // Otherwise a player could hide a bad game's cost by never finishing it.
        if round.plan.ranking == Ranking::Skill {
            for (seat, _) in self.seats.all() {
                let game = round.progress(seat).map(|progress| &progress.game);
                if let Some(game) = game.filter(|g| g.outcome().is_none() && g.guess_count() > 0) {
                    let (game, fact_number) = (game.clone(), self.facts);
                    self.uncosted.push_back(Played { seat, round: number, game, fact_number });
                }
            }
        }
        Some(())
    }

    fn deal(&mut self, seat: SeatId, round: usize, secret: Secret) -> Option<()> {
        let round = self.round_mut(round)?;
        let game = Game::new(secret, round.plan.mode.yellow);
        let (number, tally, moves) = match round.progress(seat) {
            Some(before) => (before.number + 1, before.tally, before.moves),
            None => (1, Tally::default(), 0),
        };
        (game.mode() == round.plan.mode && number <= round.plan.games).then_some(())?;
        round.progress.insert(seat, Progress { game, number, tally, moves });
        Some(())
    }

    /// Plays a guess, or with `None` gives up.
    fn make_move(&mut self, seat: SeatId, round: usize, guess: Option<&str>) -> Option<()> {
        let is_by_skill = self.round(round)?.is_by_skill();
        let Progress { game, tally, moves, .. } = self.round_mut(round)?.progress.get_mut(&seat)?;
        match guess {
            Some(guess) => drop(game.play(guess).ok()?),
            None => game.give_up().ok()?,
        }
        *moves += 1;
        tally.count_move(guess.is_some());
        let finished = game.outcome().map(|_| game.clone());
        self.seats.total_mut(seat)?.count_move(guess.is_some());

        if let Some(game) = finished {
            let result = Played { seat, round, game, fact_number: self.facts };
            if is_by_skill {
                self.uncosted.push_back(result)
            } else {
                self.score(&result, Cost(0))?
            }
        }
        Some(())
    }

    fn add_cost(&mut self, seat: SeatId, cost: Cost) -> Option<()> {
        let oldest = self.uncosted.pop_front().filter(|oldest| oldest.seat == seat)?;
        self.costs_recorded += 1;
        self.score(&oldest, cost)
    }

    /// Enters a game in its round's standings and in the totals.
    fn score(&mut self, played: &Played, cost: Cost) -> Option<()> {
        let &Played { seat, round, ref game, fact_number } = played;
        self.seats.total_mut(seat)?.count_result(game, fact_number);
        self.round_mut(round)?.score(seat, |tally| {
            tally.count_result(game, fact_number);
            tally.cost += cost;
        })
    }

    fn round_mut(&mut self, number: usize) -> Option<&mut Round> {
        self.rounds.get_mut(number.checked_sub(1)?).map(Arc::make_mut)
    }

    pub fn code(&self) -> Code {
        self.code
    }

    pub fn fact_count(&self) -> u64 {
        self.facts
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
        self.round(self.rounds.len()).filter(|_| self.running)
    }

    pub fn is_running(&self, round: usize) -> bool {
        self.running && round == self.rounds.len()
    }

    /// The round in which a seat's moves count now.
    pub fn open_round(&self, _seat: SeatId) -> Option<usize> {
        self.running.then_some(self.rounds.len())
    }

    /// The round that is open to a seat, or else the latest. It is 0 before the first.
    pub fn latest_round(&self, seat: SeatId) -> usize {
        self.open_round(seat).unwrap_or(self.rounds.len())
    }

    /// When the round that is open to a seat closes for it.
    pub fn deadline_for(&self, _seat: SeatId) -> Option<Millis> {
        self.deadline()
    }

    pub fn is_group(&self) -> bool {
        self.founder.is_some()
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.running_round()?.plan.deadline
    }

    pub fn is_time_up(&self, now: Millis) -> bool {
        self.deadline().is_some_and(|deadline| now >= deadline)
    }

    /// The games that wait for a [`Fact::Costed`], in the order in which they must get it.
    pub fn uncosted(&self) -> impl ExactSizeIterator<Item = (SeatId, &Game)> {
        self.uncosted.iter().map(|waiting| (waiting.seat, &waiting.game))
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
