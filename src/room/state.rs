//! What a room's facts add up to.

use std::collections::HashMap;

use super::tally::{HISTOGRAM_BARS, Tally};
use super::{Code, Fact, KeyHash, Name, Plan, SeatId, Student, fold};
use crate::clock::Millis;
use crate::rules::{Game, Mode, Outcome, Rejected};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    pub(super) code: Code,
    /// How many facts have been applied.
    pub(super) facts: u64,
    pub(super) host_key: KeyHash,
    pub(super) locked: bool,
    /// Kicked seats too, so that a seat's number never changes.
    pub(super) seats: Vec<Seat>,
    /// By folded name. This and the next two hold only seats that were not kicked.
    pub(super) by_name: HashMap<String, SeatId>,
    pub(super) by_token: HashMap<KeyHash, SeatId>,
    pub(super) by_student_id: HashMap<String, SeatId>,
    pub(super) rounds: Vec<Round>,
    pub(super) running: bool,
    /// New keys, renames, locks and extensions so far.
    pub(super) edits: usize,
    /// Moves that seats have made beyond their reserved shares.
    pub(super) pooled_moves: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seat {
    pub name: Name,
    pub student: Option<Box<Student>>,
    pub kicked: bool,
    /// The current or most recent game. Earlier ones are only in the facts.
    pub play: Option<Play>,
    pub(super) token: KeyHash,
    /// Guesses and give-ups.
    pub(super) moves: usize,
    pub(super) total: Tally,
    /// In the latest round.
    pub(super) wins_by_guesses: [u16; HISTOGRAM_BARS],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Play {
    /// Counting from 1, as does `number` within the round.
    pub round: usize,
    pub number: usize,
    pub game: Game,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Round {
    pub plan: Plan,
    pub(super) tallies: HashMap<SeatId, Tally>,
}

/// A fact that cannot follow the ones before it, which means a damaged record.
#[derive(Debug, thiserror::Error)]
#[error("a room's record contradicts itself")]
pub(crate) struct Contradiction;

impl Room {
    /// The moves that a seat can always make, whatever the others do.
    pub(super) const RESERVED_MOVES: usize = 2000;

    pub fn new(code: Code) -> Self {
        Self {
            code,
            facts: 0,
            host_key: KeyHash::default(),
            locked: false,
            seats: Vec::new(),
            by_name: HashMap::new(),
            by_token: HashMap::new(),
            by_student_id: HashMap::new(),
            rounds: Vec::new(),
            running: false,
            edits: 0,
            pooled_moves: 0,
        }
    }

    /// The only way in which a room changes. It enforces no limit and no deadline: a fact is
    /// something that was allowed when it happened.
    pub fn apply(&mut self, fact: &Fact) -> Result<(), Contradiction> {
        self.try_apply(fact).ok_or(Contradiction)?;
        self.facts += 1;
        self.edits += usize::from(matches!(
            fact,
            Fact::HostKey(_)
                | Fact::Token { .. }
                | Fact::Renamed { .. }
                | Fact::Locked(_)
                | Fact::Extended { .. }
        ));
        Ok(())
    }

    fn try_apply(&mut self, fact: &Fact) -> Option<()> {
        match *fact {
            Fact::HostKey(key) => self.host_key = key,
            Fact::Seated { ref name, token, ref student } => self.add_seat(name, token, student),
            Fact::Token { seat, token } => {
                self.by_token
                    .remove(&std::mem::replace(&mut self.seats.get_mut(seat)?.token, token));
                self.by_token.insert(token, seat);
            }
            Fact::Renamed { seat, ref name } => {
                let old = std::mem::replace(&mut self.seats.get_mut(seat)?.name, name.clone());
                self.by_name.remove(&fold(old.as_str()));
                self.by_name.insert(fold(name.as_str()), seat);
            }
            Fact::Kicked { seat } => {
                let seat = self.seats.get_mut(seat)?;
                seat.kicked = true;
                self.by_name.remove(&fold(seat.name.as_str()));
                self.by_token.remove(&seat.token);
                if let Some(student) = &seat.student {
                    self.by_student_id.remove(&student.id);
                }
            }
            Fact::Locked(locked) => self.locked = locked,
            Fact::Started(ref plan) => {
                // Only the latest round's secrets are ever dealt or shown.
                if let Some(last) = self.rounds.last_mut() {
                    last.plan.shared = Vec::new();
                }
                self.rounds.push(Round { plan: (**plan).clone(), tallies: HashMap::new() });
                self.running = true;
                self.seats.iter_mut().for_each(|seat| seat.wins_by_guesses.fill(0));
            }
            Fact::Extended { deadline } => self.rounds.last_mut()?.plan.deadline = Some(deadline),
            Fact::Ended => self.running = false,
            Fact::Dealt { seat, secret } => {
                let plan = self.plan()?;
                (Mode::of(&secret, plan.mode.yellow) == plan.mode).then_some(())?;
                let game = Game::new(secret, plan.mode.yellow);
                let number = self.current_play(seat).map_or(1, |play| play.number + 1);
                (number <= plan.games).then_some(())?;
                self.seats.get_mut(seat)?.play =
                    Some(Play { round: self.rounds.len(), number, game });
            }
            Fact::Guessed { seat, guess } => {
                self.make_move(seat, |game| game.play(&guess).map(drop))?
            }
            Fact::GaveUp { seat } => self.make_move(seat, Game::give_up)?,
            Fact::Costed { seat, cost } => {
                self.rounds.last_mut()?.tallies.get_mut(&seat)?.cost += cost
            }
        }
        Some(())
    }

    fn add_seat(&mut self, name: &Name, token: KeyHash, student: &Option<Box<Student>>) {
        let id = self.seats.len();
        self.by_name.insert(fold(name.as_str()), id);
        self.by_token.insert(token, id);
        if let Some(student) = student {
            self.by_student_id.insert(student.id.clone(), id);
        }
        self.seats.push(Seat {
            name: name.clone(),
            student: student.clone(),
            kicked: false,
            play: None,
            token,
            moves: 0,
            total: Tally::default(),
            wins_by_guesses: Default::default(),
        });
    }

    fn make_move(
        &mut self,
        id: SeatId,
        make: impl FnOnce(&mut Game) -> Result<(), Rejected>,
    ) -> Option<()> {
        self.current_play(id)?;
        let seat = self.seats.get_mut(id)?;
        let game = &mut seat.play.as_mut()?.game;
        let before = game.guess_count();
        make(game).ok()?;
        for tally in [&mut seat.total, self.rounds.last_mut()?.tallies.entry(id).or_default()] {
            tally.played = true;
            tally.guesses += (game.guess_count() - before) as u32;
            if game.outcome() == Some(Outcome::Won) {
                tally.wins += 1;
                tally.points += game.points();
                tally.last_win = self.facts;
            }
        }
        if game.outcome() == Some(Outcome::Won) {
            seat.wins_by_guesses[game.guess_count().min(HISTOGRAM_BARS) - 1] += 1;
        }
        seat.moves += 1;
        self.pooled_moves += usize::from(seat.moves > Self::RESERVED_MOVES);
        Some(())
    }

    pub fn code(&self) -> Code {
        self.code
    }

    pub fn fact_count(&self) -> u64 {
        self.facts
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The plan of the round that is running.
    pub fn plan(&self) -> Option<&Plan> {
        self.rounds.last().filter(|_| self.running).map(|round| &round.plan)
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.plan()?.deadline
    }

    pub fn is_time_up(&self, now: Millis) -> bool {
        self.deadline().is_some_and(|deadline| now >= deadline)
    }

    /// The seats that were not kicked.
    pub fn live_seats(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        self.seats.iter().enumerate().filter(|(_, seat)| !seat.kicked)
    }

    /// A seat's game in the round that is running.
    pub(super) fn current_play(&self, seat: SeatId) -> Option<&Play> {
        let play = self.seats.get(seat)?.play.as_ref();
        play.filter(|play| self.running && play.round == self.rounds.len())
    }
}
