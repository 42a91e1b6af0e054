//! What the facts about a round's settings, opening and closing do to a room. [`Room::apply`] sends them here.

use std::sync::Arc;

use super::round::{Period, Round};
use super::seats::Visit;
use super::standings::Totals;
use super::state::Played;
use super::{OwnTime, Plan, Ranking, Rewording, Room, SeatId, Setting, Settings, Tally};
use crate::classroom::clock::Millis;
use crate::game::coach::Cost;

impl Room {
    pub(super) fn start_race(&mut self, number: usize, plan: &Plan) -> Option<()> {
        // To save memory, drop the previous race's secrets, which are never dealt or shown again. One is
        // kept, because an empty list would mean that each seat had its own.
        if let Some(previous) =
            self.round_mut(self.open.last_race).filter(|round| !round.is_running())
        {
            // This makes a new list. Shrinking the old one in place would leave a gap in the heap that is
            // just too small for the next round's list.
            previous.plan.shared = Vec::from_iter(previous.plan.shared.first().copied());
        }
        self.showing = None;
        self.open.last_race = number;
        self.open.last_start = self.facts;
        self.add_round(number, plan, None)?;
        self.begin_round(number)
    }

    pub(super) fn add_round(
        &mut self,
        number: usize,
        plan: &Plan,
        opens_at: Option<Millis>,
    ) -> Option<()> {
        if number != self.rounds.len() + 1 {
            return None;
        }
        let words = if plan.options.kind.traits().uses_words { self.words.present() } else { 0..0 };
        if !words.is_empty() {
            plan.shared.iter().for_each(|&word| self.words.meet(None, word));
        }
        let round =
            Round::new(plan.clone(), Settings::new(opens_at, plan.deadline, words), self.facts);
        self.rounds.push(Arc::new(round));
        self.open.rounds.insert(number);
        Some(())
    }

    pub(super) fn change_setting(&mut self, number: usize, setting: &Setting) -> Option<()> {
        let was_void = self.round(number)?.settings.is_void;
        self.round_mut(number)?.settings.change(setting);
        let is_void = self.round(number)?.settings.is_void;
        if is_void == was_void { Some(()) } else { self.set_void(number, is_void) }
    }

    fn set_void(&mut self, number: usize, is_void: bool) -> Option<()> {
        self.totals = Totals::default();
        let fact_number = self.facts;
        let round = self.round_mut(number)?;
        if is_void {
            round.end_intake(fact_number);
            return self.send_players_to_race(number);
        }
        if round.is_running() {
            round.begin_intake(fact_number, round.intakes.last()?.if_due_after);
            self.reopenings += 1;
        }
        Some(())
    }

    /// Called when a round is voided or postponed. If a race is running, this cancels the players' choice of
    /// the round, so they join the race and stay there. With no race their choice is kept, so they are back
    /// in the round when it reopens.
    fn send_players_to_race(&mut self, number: usize) -> Option<()> {
        if self.running().is_some() {
            self.round_mut(number)?.emptied_at_fact = self.facts;
        }
        Some(())
    }

    pub(super) fn reword(&mut self, number: usize, rewording: &Rewording) -> Option<()> {
        let former = self.round(number)?.settings.words.clone();
        let words = self.words.set_aside(&rewording.words, former);
        let round = self.round_mut(number)?;
        round.settings.words = words;
        round.plan.options.length = rewording.length;
        round.plan.options.alphabet = rewording.alphabet;
        Some(())
    }

    pub(super) fn begin_round(&mut self, number: usize) -> Option<()> {
        let fact_number = self.facts;
        let round = self.round_mut(number).filter(|round| !round.is_running())?;
        let is_reopening = !round.intakes.is_empty();
        let if_due_after = round.closed_at.take().filter(|_| is_reopening).unwrap_or(Millis::MIN);
        round.begin_intake(fact_number, if_due_after);
        round.period = Period::Running;
        self.reopenings += usize::from(is_reopening);
        self.undo_closing(number)
    }

    pub(super) fn postpone(&mut self, number: usize) -> Option<()> {
        let fact_number = self.facts;
        let round = self.round_mut(number).filter(|round| round.is_assignment())?;
        round.end_intake(fact_number);
        round.period = Period::Later;
        round.closed_at = None;
        self.reopenings += 1;
        self.send_players_to_race(number)?;
        self.undo_closing(number)
    }

    fn undo_closing(&mut self, number: usize) -> Option<()> {
        self.open.rounds.insert(number);
        let seats: Vec<_> = self.round(number)?.parts.keys().copied().collect();
        seats.into_iter().try_for_each(|seat| self.refund_if_open(seat, number))
    }

    pub(super) fn end_round(&mut self, number: usize) -> Option<()> {
        if !self.open.rounds.remove(&number) {
            let round = self.round_mut(number).filter(|round| round.is_assignment())?;
            round.closed_at = round.deadline();
            return Some(());
        }
        let round = self.round(number)?;
        let involved = self.seats.all().filter(|(id, seat)| {
            round.parts.contains_key(id) || seat.choice.is_some_and(|choice| choice.round == number)
        });
        let seats: Vec<_> =
            involved.map(|(id, _)| (id, self.open_round(id) == Some(number))).collect();
        let visit = Visit { round: number, fact_number: self.facts };
        let round = self.round_mut(number)?;
        round.end_intake(visit.fact_number);
        round.period = Period::Over;
        round.closed_at = round.deadline();
        round.changed_at_fact = visit.fact_number;
        for (seat, was_in) in seats {
            if self.round(number)?.period_by_dates(seat) == Period::Over {
                self.close_for(seat, number)?;
            } else if was_in {
                // This seat has a later deadline of its own, so it stays in the round.
                self.seats.get_mut(seat)?.choice = Some(visit);
            }
        }
        Some(())
    }

    pub(super) fn give_time(
        &mut self,
        seat: SeatId,
        round: usize,
        time: &OwnTime,
        moves_seat: bool,
    ) -> Option<()> {
        let visit = Visit { round, fact_number: self.facts };
        let choice = &mut self.seats.get_mut(seat)?.choice;
        if moves_seat {
            *choice = Some(visit);
        }
        self.round_mut(round)?.set_own_deadline(seat, time.clone());
        self.open.parts.insert((seat, round));
        self.refund_if_open(seat, round)
    }

    pub(super) fn set_lapsed(
        &mut self,
        seat: SeatId,
        round: usize,
        has_passed: bool,
    ) -> Option<()> {
        self.round_mut(round)?.part_mut(seat).own_deadline.as_mut()?.has_passed = has_passed;
        if has_passed { self.close_for(seat, round) } else { self.refund_if_open(seat, round) }
    }

    pub(super) fn take_time_back(&mut self, seat: SeatId, number: usize) -> Option<()> {
        self.seats.get(seat)?;
        self.open.parts.remove(&(seat, number));
        let round = self.round_mut(number)?;
        let before = round.period_by_dates(seat);
        round.part_mut(seat).own_deadline = None;
        match (before, round.period_by_dates(seat)) {
            (Period::Running, Period::Over) => self.close_for(seat, number),
            _ => self.refund_if_open(seat, number),
        }
    }

    pub(super) fn choose(&mut self, seat: SeatId, round: usize) -> Option<()> {
        self.round(round)?;
        let visit = Some(Visit { round, fact_number: self.facts });
        let chooser = self.seats.get_mut(seat)?;
        chooser.choice = visit;
        chooser.last_visit = visit;
        chooser.choices_made += 1;
        Some(())
    }

    /// Takes back what `close_for` charged for an unfinished game, if that game can go on after all.
    pub(super) fn refund_if_open(&mut self, seat: SeatId, number: usize) -> Option<()> {
        let round = self.round(number)?;
        if round.tally(seat).unfinished_cost > Cost(0)
            && round.period_by_dates(seat) != Period::Over
        {
            self.round_mut(number)?.score(seat, Tally::refund_unfinished)?;
        }
        Some(())
    }

    /// Takes a seat out of a round whose time is up. In a skill round its unfinished game goes to the coach
    /// for a cost. Otherwise a player could hide a bad game by never finishing it.
    fn close_for(&mut self, seat: SeatId, number: usize) -> Option<()> {
        // The seat may no longer exist. `prune` does not visit every closed round, so a part that holds only
        // an excuse can outlast its seat.
        let Some(leaver) = self.seats.get_mut(seat) else { return Some(()) };
        leaver.choice.take_if(|choice| choice.round == number);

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
}
