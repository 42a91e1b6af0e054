//! What each kind of fact does to a room.
//!
//! Loading a room replays every fact. So a fact that can be repeated often, such as a guess, must not get
//! slower to apply as the room grows.

use std::sync::Arc;

use super::fact::Nature;
use super::round::{Progress, Round, Win};
use super::seats::Visit;
use super::state::Played;
use super::teams::Teams;
use super::{Fact, Room, Seat, SeatId, Tally};
use crate::game::coach::Cost;
use crate::rules::{Outcome, Secret};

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
        let Nature { is_edit, play, .. } = fact.nature();
        let played_in = play.and_then(|play| self.round(play.round));
        self.homework_facts += u64::from(played_in.is_some_and(Round::is_assignment));
        self.count_usage(fact);
        self.edits += usize::from(is_edit);
        Ok(())
    }

    fn try_apply(&mut self, fact: &Fact) -> Option<()> {
        let fact_number = self.facts;
        match *fact {
            Fact::HostKey(key) => self.host_key = key,
            Fact::Founded => self.founder = Some(self.seats.live().next()?.0),
            Fact::Private(private) => self.private = private,
            Fact::FriendlyNames(is_on) => self.has_friendly_names = is_on,
            Fact::Locked(locked) => self.locked = locked,

            Fact::Seated { ref name, token, ref student } => {
                let student = student.as_deref().cloned();
                self.seats.add(Seat::new(name.clone(), student, token, fact_number));
            }
            Fact::Enrolled { seat, ref student } => {
                self.seats.update(seat, |seat| seat.student = Some((**student).clone()))?
            }
            Fact::Token { seat, token } => self.seats.update(seat, |seat| seat.token = token)?,
            Fact::Renamed { seat, ref name } => {
                self.seats.update(seat, |seat| seat.name = name.clone())?;
            }
            Fact::Kicked { seat } => {
                self.seats.update(seat, |seat| seat.set_kicked(true, fact_number))?
            }
            Fact::Unkicked { seat, token } => {
                self.seats.update(seat, |seat| {
                    seat.set_kicked(false, fact_number);
                    seat.token = token;
                })?;
            }
            Fact::Pruned { seat } => self.prune(seat)?,
            Fact::Teamed { seat, ref team } => self.place_in_team(seat, team)?,
            Fact::TeamsCleared => {
                self.teams = Teams::default();
                // The projector goes on from the last round, to show the new teams.
                (self.news_since, self.showing) = (None, None);
            }

            Fact::WordsAdded(ref words) => self.words.add(words),
            Fact::Letters(alphabet) => self.alphabet = Some(alphabet),
            Fact::Defined(ref meaning) => self.words.define(meaning),
            Fact::WordsCleared => self.words.clear(),

            Fact::Started { round, ref plan } => self.start_race(round, plan)?,
            Fact::Assigned { round, ref plan, opens_at } => {
                self.add_round(round, plan, Some(opens_at))?
            }
            Fact::Changed { round, ref setting } => self.change_setting(round, setting)?,
            Fact::Reworded { round, ref rewording } => self.reword(round, rewording)?,
            Fact::Opened { round } => self.begin_round(round)?,
            Fact::Postponed { round } => self.postpone(round)?,
            Fact::Ended { round, at } => {
                if at.is_some() {
                    (self.news_since, self.showing) = (at, None);
                }
                self.end_round(round)?
            }
            Fact::Extended { round, deadline } => {
                let round = self.round_mut(round)?;
                round.add_time(deadline.saturating_sub(round.deadline()?));
            }
            Fact::Paused { round, is_paused, at } => {
                self.round_mut(round)?.set_paused(is_paused, at)
            }

            Fact::GivenTime { seat, round, ref time, moves_seat } => {
                self.give_time(seat, round, time, moves_seat)?
            }
            Fact::Lapsed { seat, round } => self.set_lapsed(seat, round, true)?,
            Fact::Revived { seat, round } => self.set_lapsed(seat, round, false)?,
            Fact::DueTakenBack { seat, round } => self.take_time_back(seat, round)?,
            Fact::Excused { seat, round, is_excused } => {
                self.seats.get(seat)?;
                self.round_mut(round)?.part_mut(seat).is_excused = is_excused;
            }
            Fact::Shown(showing) => self.showing = showing,
            Fact::Titled(ref title) => self.title = Some(Arc::clone(title)),

            Fact::Arrived { seat, at } => self.seats.get_mut(seat)?.arrived_at = Some(at),
            Fact::Attended { round, ref seats } => {
                seats.iter().try_for_each(|&seat| self.add_to_round(round, seat))?
            }
            Fact::Chose { seat, round } => self.choose(seat, round)?,
            Fact::Dealt { seat, round, secret } => self.deal(seat, round, secret)?,
            Fact::Guessed { seat, round, guess } => self.make_move(seat, round, Some(&guess))?,
            Fact::GuessedForTeam { seat, round, guess, at } => {
                let team = self.round_mut(round)?.teams.play_mut(seat)?;
                team.guessers.push(seat);
                team.last_guess = Some((seat, at));
                self.make_move(seat, round, Some(&guess))?
            }
            Fact::GaveUp { seat, round } => self.make_move(seat, round, None)?,
            Fact::Costed { seat, round, cost } => self.add_cost(seat, round, cost)?,
        }
        Some(())
    }

    fn prune(&mut self, seat: SeatId) -> Option<()> {
        let mut rounds = self.seats.remove(seat)?.rounds_attended;
        rounds.extend(self.open.own_rounds(seat));
        rounds.extend(&self.open.rounds);
        for round in rounds {
            self.open.parts.remove(&(seat, round));
            self.round_mut(round)?.forget(seat);
        }
        self.teams.remove(seat);
        self.totals.forget(seat);
        self.words.forget(seat);
        Some(())
    }

    fn deal(&mut self, seat: SeatId, round_number: usize, secret: Secret) -> Option<()> {
        self.add_to_round(round_number, seat)?;
        let round = self.round_mut(round_number)?;
        let game = round.new_game(secret);
        let number = round.progress(seat).map_or(1, |before| before.number + 1);
        if !round.plan.options.allow(&secret) || number > round.plan.games {
            return None;
        }
        let progress = if round.plan.in_teams {
            let team = round.teams.play_mut(seat)?;
            team.guessers.clear();
            &mut team.progress
        } else {
            &mut round.part_mut(seat).progress
        };
        *progress = Some(Box::new(match progress.take() {
            Some(before) => Progress { game, number, ..*before },
            None => {
                let tally = Tally::default();
                let (wins, openers) = (Vec::new(), String::new());
                Progress { game, number, tally, wins, openers, games_given_up: 0, moves: 0 }
            }
        }));
        if !round.settings.words.is_empty() && round.plan.shared.is_empty() {
            self.words.meet(Some(seat), secret);
        }
        Some(())
    }

    /// Plays a guess, or with `None` gives up.
    fn make_move(&mut self, seat: SeatId, round: usize, guess: Option<&str>) -> Option<()> {
        let Progress { game, tally, wins, openers, games_given_up, moves, .. } =
            self.round_mut(round)?.progress_mut(seat)?;
        match guess {
            Some(guess) => drop(game.play(guess).ok()?),
            None => game.give_up().ok()?,
        }
        *moves += 1;
        openers
            .extend(guess.filter(|_| game.guess_count() == 1).into_iter().flat_map(|it| [it, " "]));
        *games_given_up += usize::from(guess.is_none());
        if game.outcome() == Some(Outcome::Won) {
            wins.push(Win { guesses: game.guess_count(), fingerprint: game.fingerprint() });
        }
        tally.count_move(guess.is_some());
        let finished = game.outcome().map(|_| game.clone());

        let mover = self.seats.get_mut(seat)?;
        mover.last_visit = Some(Visit { round, fact_number: self.facts });
        mover.has_guessed |= guess.is_some();
        self.update_totals(seat, round, |total| total.count_move(guess.is_some()));
        let Some(game) = finished else { return Some(()) };

        // The last game of a make-up takes the seat out of that round.
        if !self.round(round)?.is_open_to(seat) {
            self.seats.get_mut(seat)?.choice.take_if(|choice| choice.round == round);
        }
        let played = Played { seat, round, game, fact_number: self.facts };
        if self.round(round)?.is_by_skill() {
            self.uncosted.push_back(played);
            return Some(());
        }
        self.score(&played, Cost(0))
    }

    fn add_cost(&mut self, seat: SeatId, round: usize, cost: Cost) -> Option<()> {
        let oldest = self
            .uncosted
            .pop_front()
            .filter(|oldest| oldest.seat == seat && oldest.round == round)?;
        self.costs_recorded += 1;
        // The seat may have been pruned while the coach was working out this cost.
        if self.seats.get(seat).is_some() {
            self.score(&oldest, cost)?;
            self.refund_if_open(seat, round)?;
        }
        Some(())
    }

    /// Enters a game in its round's standings and in the totals.
    fn score(&mut self, played: &Played, cost: Cost) -> Option<()> {
        let &Played { seat, round, ref game, fact_number } = played;
        self.update_totals(seat, round, |total| total.count_result(game, fact_number));
        self.round_mut(round)?.score(seat, |tally| {
            tally.count_result(game, fact_number);
            // If the round's end once cut this game short, it was given a cost then. That is taken back, so
            // the game is not charged twice.
            tally.refund_unfinished();
            tally.cost += cost;
            tally.unfinished_cost = if game.outcome().is_none() { cost } else { Cost(0) };
        })
    }

    pub(super) fn round_mut(&mut self, number: usize) -> Option<&mut Round> {
        self.rounds.get_mut(number.checked_sub(1)?).map(Arc::make_mut)
    }
}
