//! What each kind of fact does to a room.

use std::sync::Arc;

use super::round::{Progress, Round};
use super::state::Played;
use super::{Fact, Plan, Ranking, Room, Seat, SeatId, Tally};
use crate::clock::Millis;
use crate::coach::Cost;
use crate::rules::{Game, Secret};

/// A fact that cannot follow the ones before it, which means a damaged record.
#[derive(Debug, thiserror::Error)]
#[error("a room's record contradicts itself")]
pub(crate) struct Contradiction;

impl Room {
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
        let next_open = latest + usize::from(!self.running);
        match *fact {
            Fact::HostKey(key) => self.host_key = key,
            Fact::Founded => self.founder = Some(self.seats.live().next()?.0),
            Fact::Private(private) => self.private = private,
            Fact::Locked(locked) => self.locked = locked,

            Fact::Seated { ref name, token, ref student } => {
                self.seats.add(Seat::new(
                    name.clone(),
                    student.as_deref().cloned(),
                    token,
                    next_open,
                ));
            }
            Fact::Enrolled { seat, ref student } => {
                self.seats.update(seat, |seat| seat.student = Some((**student).clone()))?
            }
            Fact::Token { seat, token } => self.seats.update(seat, |seat| seat.token = token)?,
            Fact::Renamed { seat, ref name } => {
                self.seats.update(seat, |seat| seat.name = name.clone())?;
            }
            Fact::Kicked { seat } => {
                self.seats.update(seat, |seat| (seat.kicked, seat.kicked_after) = (true, latest))?
            }
            Fact::Unkicked { seat, token } => self.seats.update(seat, |seat| {
                (seat.kicked, seat.token) = (false, token);
                seat.exceptions
                    .extend((seat.kicked_after + 1..next_open).map(|missed| (missed, false)));
            })?,
            Fact::Pruned { seat } => {
                self.seats.remove(seat).filter(|seat| !seat.has_moved)?;
                self.extensions.retain(|&(holder, _), _| holder != seat);
                self.made_up.remove(&seat);
            }

            Fact::WordsAdded(ref words) => self.words.add(words),
            Fact::WordsCleared => self.words.clear(),

            Fact::Started(ref plan) => self.start_round(plan),
            Fact::Extended { deadline } => self.extend(deadline)?,
            Fact::Granted { seat, round, deadline } => {
                self.round(round)?;
                self.seats.get_mut(seat)?.exceptions.insert(round, true);
                self.extensions.insert((seat, round), deadline);
            }
            Fact::Lapsed { seat, round } => {
                self.extensions.remove(&(seat, round))?;
                self.cut_short(seat, round)?;
            }
            Fact::Ended => self.end_round()?,
            Fact::Voided { round, is_void } => self.void(round, is_void)?,

            Fact::Dealt { seat, secret } => self.deal(seat, self.latest_round(seat), secret)?,
            Fact::Guessed { seat, guess } => {
                self.make_move(seat, self.latest_round(seat), Some(&guess))?
            }
            Fact::GaveUp { seat } => self.make_move(seat, self.latest_round(seat), None)?,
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
        let words = if plan.options.kind.traits().uses_words { self.words.today() } else { 0..0 };
        if !words.is_empty() {
            plan.shared.iter().for_each(|&word| self.words.meet(None, word));
        }
        self.rounds.push(Arc::new(Round::new(plan.clone(), words)));
        self.running = true;
        self.made_up.clear();
    }

    /// A seat that has more time than the others keeps its lead.
    fn extend(&mut self, deadline: Millis) -> Option<()> {
        let latest = self.rounds.len();
        let added =
            deadline.saturating_sub(self.round_mut(latest)?.plan.deadline.replace(deadline)?);
        for (_, own) in self.extensions.iter_mut().filter(|((_, round), _)| *round == latest) {
            *own = own.saturating_add(added);
        }
        Some(())
    }

    fn end_round(&mut self) -> Option<()> {
        self.running = false;
        self.made_up.clear();
        let latest = self.rounds.len();
        let seats = self.seats.all().map(|(seat, _)| seat);
        let out_of_time: Vec<_> =
            seats.filter(|&seat| !self.extensions.contains_key(&(seat, latest))).collect();
        out_of_time.into_iter().try_for_each(|seat| self.cut_short(seat, latest))?;
        self.round(latest).map(drop)
    }

    /// An unfinished game has a cost too. Otherwise a player could hide a bad one by never finishing it.
    fn cut_short(&mut self, seat: SeatId, number: usize) -> Option<()> {
        let round = self.round(number)?;
        let game = round.progress(seat).map(|progress| &progress.game);
        let unfinished = game.filter(|game| game.outcome().is_none() && game.guess_count() > 0);
        if let (Some(game), Ranking::Skill) = (unfinished, round.plan.ranking) {
            let played =
                Played { seat, round: number, game: game.clone(), fact_number: self.facts };
            self.uncosted.push_back(played);
        }
        Some(())
    }

    fn void(&mut self, round: usize, is_void: bool) -> Option<()> {
        self.round_mut(round)?.is_void = is_void;
        let counted = || self.rounds.iter().filter(|round| !round.is_void);
        self.seats.recount(|seat| {
            counted().fold(Tally::default(), |sum, round| sum.plus(round.tally(seat)))
        });
        Some(())
    }

    fn deal(&mut self, seat: SeatId, round: usize, secret: Secret) -> Option<()> {
        let round = self.round_mut(round)?;
        let game = Game::new(secret, round.plan.options.yellow);
        let (number, tally, moves) = match round.progress(seat) {
            Some(before) => (before.number + 1, before.tally, before.moves),
            None => (1, Tally::default(), 0),
        };
        (round.plan.options.allow(&secret) && number <= round.plan.games).then_some(())?;
        round.progress.insert(seat, Progress { game, number, tally, moves });
        if !round.words.is_empty() && round.plan.shared.is_empty() {
            self.words.meet(Some(seat), secret);
        }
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
        self.seats.get_mut(seat)?.has_moved = true;
        if !self.round(round)?.is_void {
            self.seats.get_mut(seat)?.total.count_move(guess.is_some());
        }

        if !self.is_running(round) {
            self.made_up.insert(seat, round);
        } else {
            self.made_up.remove(&seat);
        }
        if self.round(round)?.games_left(seat) == 0 {
            self.extensions.remove(&(seat, round));
        }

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
        if !self.round(round)?.is_void {
            self.seats.get_mut(seat)?.total.count_result(game, fact_number);
        }
        self.round_mut(round)?.score(seat, |tally| {
            tally.count_result(game, fact_number);
            // A game that was cut short and then taken up again must not be charged twice.
            tally.cost = Cost(tally.cost.0.saturating_sub(tally.unfinished_cost.0));
            tally.cost += cost;
            tally.unfinished_cost = if game.outcome().is_none() { cost } else { Cost(0) };
        })
    }

    fn round_mut(&mut self, number: usize) -> Option<&mut Round> {
        self.rounds.get_mut(number.checked_sub(1)?).map(Arc::make_mut)
    }
}
