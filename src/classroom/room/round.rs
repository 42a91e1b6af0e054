//! One round, and each seat's part in it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::tally::{Merit, Tally};
use super::teams::{TeamPlay, Teams};
use super::timing::OwnDeadline;
use super::{Plan, Ranking, Room, SeatId, Settings};
use crate::classroom::clock::Millis;
use crate::rules::{Game, GameOptions, Outcome, Secret};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Round {
    /// What the round consists of. `plan.deadline` is the first deadline, and `settings.deadline` is the one
    /// that holds now.
    pub plan: Plan,
    pub settings: Settings,
    /// Whether the round is yet to open, is running or is over. It changes only through facts, which
    /// `Room::overdue` makes from the dates and the clock.
    pub period: Period,
    pub(super) paused_at: Option<Millis>,
    /// What pauses, and `EXTEND` for everyone, have added to all of the round's deadlines.
    pub(super) time_added: Millis,
    /// The number of the fact that started the round, or later of the one that ended it.
    pub(super) changed_at_fact: u64,
    /// The fact number at which the round was last voided or postponed while a race was running. Players who
    /// chose this round before then have been sent to that race, and stay there even if the round comes
    /// back.
    pub(super) emptied_at_fact: u64,
    /// While the round is over, the deadline that it had when it closed.
    pub(super) closed_at: Option<Millis>,
    /// The stretches of time for which the round has been open. A new one begins when it opens or reopens,
    /// or after `UNVOID`.
    pub(super) intakes: Vec<Intake>,
    /// Each seat's games, own deadline and excuse in this round. A seat gets an entry only when it first has
    /// one of these, so an absent student costs neither memory nor disk.
    pub(super) parts: BTreeMap<SeatId, Part>,
    /// The seats that have been connected during the race or have played in the round, kicked ones too.
    pub(super) present: BTreeSet<SeatId>,
    /// In a team round the games are here, and not in `parts`.
    pub(super) teams: Teams<TeamPlay>,
    /// The seats that have won a game, the best first, kicked ones too. A team round leaves this empty.
    pub(super) winners: Vec<(Merit, SeatId)>,
}

/// One stretch of time for which a round was open. The round counts towards the grade of every seat that was
/// in the room at any moment of it. So a round needs no list of its students.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Intake {
    /// The stretch, as fact numbers. It ends at `u64::MAX` until the round closes or is voided.
    pub facts: Range<u64>,
    /// This stretch counts only while the round's deadline is later than this time. For a first opening that
    /// is always so. For a reopening, this is the old deadline. Say homework closed on Friday, Bo joined on
    /// Monday, and the host reopened it by mistake. When she puts the deadline back to Friday, the reopening
    /// no longer counts, and Bo gets no zero.
    pub if_due_after: Millis,
}

/// Where a round stands for the room as a whole. Single seats can have deadlines of their own.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Period {
    Later,
    Running,
    Over,
}

/// The one record of a seat in a round.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Part {
    /// A deadline for this seat alone. It is kept after it has passed, until the host takes it back with
    /// `DUE <round> NONE <name>`.
    pub(super) own_deadline: Option<Box<OwnDeadline>>,
    pub(super) is_excused: bool,
    pub(super) progress: Option<Box<Progress>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    /// The seat's current or last game. Its earlier ones are only in the facts.
    pub game: Game,
    /// Which game of the round that is, counting from 1.
    pub number: usize,
    pub tally: Tally,
    /// The games that it has won, in order.
    pub wins: Vec<Win>,
    /// The first guess of each of its games, each with a space after it.
    pub(super) openers: String,
    pub games_given_up: usize,
    /// How many guesses the seat has made in the round, plus how many games it has given up.
    pub(super) moves: usize,
}

/// What marking needs to know of a game that was won.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Win {
    pub guesses: usize,
    /// A hash of the game's guesses, by which the console spots games that were copied from the coach.
    pub fingerprint: u64,
}

/// What a round is, without its secrets or its results.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RoundSummary {
    pub number: usize,
    pub options: GameOptions,
    pub games: usize,
    pub is_by_skill: bool,
    pub is_shared: bool,
    pub period: Period,
    pub settings: Settings,
}

/// How far a seat has come in a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Headway {
    /// It has set the round's secret, and does not play.
    Setter,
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

impl Room {
    /// Whether this round was ever open to the seat, even if the seat never played. Only then can the round
    /// count towards its grade.
    pub fn was_ever_open_to(&self, seat: SeatId, round: &Round) -> bool {
        let was_there = |intake: &Intake| {
            round.deadline().is_none_or(|deadline| deadline > intake.if_due_after)
                && self.seats[seat].was_in_room_during(&intake.facts)
        };
        round.is_running()
            || round.intakes.iter().any(was_there)
            || round.own_deadline(seat).is_some()
            || round.tally(seat).played
    }
}

impl Round {
    /// A round that has yet to open.
    pub(super) fn new(plan: Plan, settings: Settings, fact: u64) -> Self {
        Self {
            plan,
            settings,
            period: Period::Later,
            paused_at: None,
            time_added: 0,
            changed_at_fact: fact,
            emptied_at_fact: 0,
            closed_at: None,
            intakes: Vec::new(),
            parts: BTreeMap::new(),
            present: BTreeSet::new(),
            teams: Teams::default(),
            winners: Vec::new(),
        }
    }

    pub fn is_by_skill(&self) -> bool {
        self.plan.ranking != Ranking::Points
    }

    pub fn new_game(&self, secret: Secret) -> Game {
        Game::with_options(secret, self.plan.options)
    }

    pub fn is_running(&self) -> bool {
        self.period == Period::Running
    }

    pub fn is_running_race(&self) -> bool {
        self.is_running() && !self.is_assignment()
    }

    pub fn is_set_by(&self, seat: SeatId) -> bool {
        self.plan.setter == Some(seat)
    }

    pub fn is_assignment(&self) -> bool {
        self.settings.opens_at.is_some()
    }

    /// Begins an [`Intake`]. If the round is void, the intake covers only this fact. After `UNVOID`, the
    /// round then counts for the seats that were here now, and not for any that came and went while it was
    /// void.
    pub(super) fn begin_intake(&mut self, fact_number: u64, if_due_after: Millis) {
        let end = if self.settings.is_void { fact_number + 1 } else { u64::MAX };
        self.intakes.push(Intake { facts: fact_number..end, if_due_after });
    }

    pub(super) fn end_intake(&mut self, fact_number: u64) {
        if let Some(intake) = self.intakes.last_mut() {
            intake.facts.end = intake.facts.end.min(fact_number);
        }
    }

    /// Where the round stands for one seat.
    pub fn period_for(&self, seat: SeatId) -> Period {
        if self.settings.is_void { Period::Over } else { self.period_by_dates(seat) }
    }

    /// As `period_for`, whether or not the round is void.
    pub(super) fn period_by_dates(&self, seat: SeatId) -> Period {
        let own = self.parts.get(&seat).and_then(|part| part.own_deadline.as_ref());
        match (self.period, own) {
            (Period::Later, _) | (_, None) => self.period,
            (_, Some(own)) if own.has_passed => Period::Over,
            // A make-up is over once its games have been played.
            (Period::Over, _) if self.games_left(seat) == 0 => Period::Over,
            _ => Period::Running,
        }
    }

    pub fn is_open_to(&self, seat: SeatId) -> bool {
        self.period_for(seat) == Period::Running
    }

    /// The seat's part, which is made if it has none.
    pub(super) fn part_mut(&mut self, seat: SeatId) -> &mut Part {
        self.parts.entry(seat).or_default()
    }

    /// Leaves no trace of a seat's results.
    pub(super) fn forget(&mut self, seat: SeatId) {
        self.leave_winners(seat);
        self.parts.remove(&seat);
        self.present.remove(&seat);
        self.teams.remove(seat);
    }

    /// The seat's games, which in a team round are its team's. So all that is worked out from this, such as
    /// `tally` and `games_left`, is the same for teammates.
    pub fn progress(&self, seat: SeatId) -> Option<&Progress> {
        match self.plan.in_teams {
            true => self.teams.of(seat)?.play.progress.as_deref(),
            false => self.parts.get(&seat)?.progress.as_deref(),
        }
    }

    pub(super) fn progress_mut(&mut self, seat: SeatId) -> Option<&mut Progress> {
        match self.plan.in_teams {
            true => self.teams.play_mut(seat)?.progress.as_deref_mut(),
            false => self.parts.get_mut(&seat)?.progress.as_deref_mut(),
        }
    }

    /// The games of every seat or team, each once, kicked ones too.
    pub fn every_progress(&self) -> impl Iterator<Item = &Progress> {
        let of_seats = self.parts.values().map(|part| &part.progress);
        of_seats.chain(self.teams.iter().map(|team| &team.play.progress)).flatten().map(|it| &**it)
    }

    pub fn tally(&self, seat: SeatId) -> Tally {
        self.progress(seat).map(|progress| progress.tally).unwrap_or_default()
    }

    /// Changes a seat's tally, and keeps `winners` in order.
    pub(super) fn score(&mut self, seat: SeatId, change: impl FnOnce(&mut Tally)) -> Option<()> {
        self.leave_winners(seat);
        let (by_skill, in_teams) = (self.is_by_skill(), self.plan.in_teams);
        let tally = &mut self.progress_mut(seat)?.tally;
        change(tally);
        if tally.wins > 0 && !in_teams {
            let entry = (tally.merit(by_skill), seat);
            self.winners.insert(self.winners.partition_point(|&other| other < entry), entry);
        }
        Some(())
    }

    fn leave_winners(&mut self, seat: SeatId) {
        let entry = (self.tally(seat).merit(self.is_by_skill()), seat);
        if let Ok(index) = self.winners.binary_search(&entry) {
            self.winners.remove(index);
        }
    }

    pub fn stage(&self, seat: SeatId) -> Headway {
        let Some(Progress { game, tally, moves: 1.., .. }) = self.progress(seat) else {
            return if self.is_set_by(seat) { Headway::Setter } else { Headway::NotStarted };
        };
        match game.outcome() {
            None => Headway::Playing,
            Some(_) if self.games_left(seat) > 0 => Headway::Between,
            Some(outcome) if outcome == Outcome::Won || tally.wins > 0 => Headway::Done,
            Some(_) if game.is_given_up() => Headway::GaveUp,
            Some(_) => Headway::Lost,
        }
    }

    pub fn wins(&self, seat: SeatId) -> &[Win] {
        self.progress(seat).map_or(&[], |progress| &progress.wins)
    }

    pub fn games_given_up(&self, seat: SeatId) -> usize {
        self.progress(seat).map_or(0, |progress| progress.games_given_up)
    }

    /// The games in which the seat ran out of guesses.
    pub fn games_lost(&self, seat: SeatId) -> usize {
        self.games_finished(seat) - self.wins(seat).len() - self.games_given_up(seat)
    }

    /// The games that a seat has not finished, the open one included.
    pub fn games_left(&self, seat: SeatId) -> usize {
        if self.is_set_by(seat) { 0 } else { self.plan.games - self.games_finished(seat) }
    }

    fn games_finished(&self, seat: SeatId) -> usize {
        self.progress(seat).map_or(0, |it| it.number - usize::from(it.game.outcome().is_none()))
    }
}
