//! What a host can do to a round's time: for everyone, or for one seat.

use std::time::Duration;

use jiff::tz::TimeZone;

use super::HostRequest;
use super::arguments::{duration, moment};
use crate::classroom::clock::{CalendarSpan, Millis};
use crate::classroom::room::refusals::{BAD_DEADLINE, DUE_BEFORE_OPENING, NO_ROUND, PAUSED};
use crate::classroom::room::{
    Batch, Event, Fact, Limits, OwnTime, Period, Response, SeatId, Setting, TimeLimit,
};
use crate::game::protocol::Audience::Host;
use crate::game::protocol::arguments::{Arguments, in_capitals, number};
use crate::game::protocol::{Refusal, Verb};

const NO_DEADLINE: Refusal =
    Refusal::BadArgs("This round has no time limit. It runs until you type END.");
const ROUND_IS_VOID: Refusal = Refusal::BadArgs("That round is void. Type UNVOID first.");
const TOO_MANY_EXTENSIONS: Refusal =
    Refusal::new("LIMIT", "This room has too many extensions. DUE with NONE takes one back.");
const TOO_MUCH_TIME: Refusal =
    Refusal::new("LIMIT", "A round can have at most 365 days left. Add less time.");

pub(super) const PAUSE: Verb = Verb {
    usage: "PAUSE",
    example: "PAUSE",
    summary: "stop the round's clock, and all its moves",
    details: &[],
    listed_for: &[Host],
    parse: |args| args.none(HostRequest::Pause(true)),
};

pub(super) const UNPAUSE: Verb = Verb {
    usage: "UNPAUSE",
    example: "UNPAUSE",
    summary: "go on with it",
    details: &[],
    listed_for: &[Host],
    parse: |args| args.none(HostRequest::Pause(false)),
};

pub(super) const EXTEND: Verb = Verb {
    usage: "EXTEND <time> [name]",
    example: "EXTEND 90s",
    summary: "give everyone more time, or one seat a make-up",
    details: &[
        "EXTEND 10m Ann gives Ann 10 minutes more than the class has in this race.",
        "EXTEND 2d Ann 3 gives her 2 days more in round 3, or if that is over, 2 days",
        "from now. It replaces any extra time that she had, and needs OWN secrets.",
        "With a zone, as in EXTEND 2d Ann 3 Europe/Paris, days follow its clock changes.",
    ],
    listed_for: &[Host],
    parse: |args| Ok(extension(args)?.into()),
};

pub(super) const DUE: Verb = Verb {
    usage: "DUE <round> <when> [name]",
    example: "DUE 3 2031-03-09T18:00:00+01:00",
    summary: "set a deadline, or reopen an assignment",
    details: &[
        "When is a time like 2031-03-09T18:00:00Z, a span from now like 2d, or NOW.",
        "A closed assignment reopens, and every game is as it was left.",
        "With a name it is that seat's deadline. To give one seat more time, see EXTEND.",
        "DUE 3 NONE Ann takes Ann's own deadline back.",
    ],
    listed_for: &[Host],
    parse: |args| Ok(due(args)?.into()),
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum When {
    Now,
    Limit(TimeLimit),
    /// For one seat: this much after the class's deadline.
    Extra(CalendarSpan),
}

fn extension(args: &Arguments) -> Result<HostRequest, Refusal> {
    let words: Vec<_> = args.text.split_ascii_whitespace().collect();
    match words[..] {
        [time] => duration(time).map(HostRequest::Extend),
        [time, name, ref rest @ ..] if rest.len() <= 2 => {
            let round = rest.first().map(|round| number(round).ok_or(args.wrong())).transpose()?;
            let span = calendar_span(time, rest.get(1).copied())?;
            Ok(HostRequest::ExtendFor { name: name.into(), round, span })
        }
        _ => Err(args.wrong()),
    }
}

fn due(args: &Arguments) -> Result<HostRequest, Refusal> {
    let words: Vec<_> = args.text.split_ascii_whitespace().collect();
    let (round, time, name, zone) = match words[..] {
        [round, time] => (round, time, None, None),
        [round, time, name] => (round, time, Some(name.to_owned()), None),
        [round, time, name, zone] if time.starts_with('+') => {
            (round, time, Some(name.to_owned()), Some(zone))
        }
        _ => return Err(args.wrong()),
    };
    let round = number(round).ok_or(args.wrong())?;
    let when = match (&*in_capitals(time), time.strip_prefix('+')) {
        ("NONE", _) => {
            return Ok(HostRequest::TakeDueBack { round, name: name.ok_or(args.wrong())? });
        }
        ("NOW", _) => When::Now,
        (_, Some(extra)) => When::Extra(calendar_span(extra, zone)?),
        _ if time.contains('-') => When::Limit(TimeLimit::Until(moment(time)?)),
        _ => When::Limit(TimeLimit::For(duration(time)?)),
    };
    Ok(HostRequest::Due { round, when, name })
}

fn calendar_span(time: &str, zone: Option<&str>) -> Result<CalendarSpan, Refusal> {
    let zone = TimeZone::get(zone.unwrap_or("UTC"))
        .map_err(|_| Refusal::BadArgs("Name the time zone like this: America/Chicago"))?;
    Ok(CalendarSpan { length: duration(time)?, zone })
}

impl Batch<'_> {
    /// Turns `TIME 3m` or `UNTIL <date>` into a deadline. `TIME` counts `from` the given moment.
    pub(super) fn deadline(&self, limit: TimeLimit, from: Millis) -> Result<Millis, Refusal> {
        match limit {
            TimeLimit::For(time) => Ok(from + millis(time)),
            TimeLimit::Until(at) if at > self.now && at - self.now <= millis(Limits::TIME) => {
                Ok(at)
            }
            TimeLimit::Until(_) => Err(BAD_DEADLINE),
        }
    }

    /// Opens and closes rounds now, without waiting for the next batch. After `DUE 3 NOW`, for example, a
    /// guess later in the same batch must find the round closed.
    pub(super) fn catch_up_at_once(&mut self) {
        self.close_overdue();
        self.announce_moves();
    }

    pub(super) fn extend(&mut self, time: Duration) -> Result<Response, Refusal> {
        let round = self.room.running().ok_or(NO_ROUND)?;
        let deadline = self.round(round)?.deadline().ok_or(NO_DEADLINE)? + millis(time);
        self.check_is_within_a_year(deadline)?;
        self.edit(Fact::Extended { round, deadline })?;
        for seat in self.seats_in(round) {
            self.announce_time(seat, round);
        }
        Ok(Response::ok("EXTEND"))
    }

    /// The round that `EXTEND` is about if it names a seat and no round.
    pub(super) fn round_to_extend(&self) -> usize {
        self.room.running().unwrap_or(self.room.rounds.len())
    }

    /// Gives one seat more time in a round, or opens an old round to it again.
    pub(super) fn extend_for(
        &mut self,
        seat: SeatId,
        number: usize,
        span: CalendarSpan,
    ) -> Result<Response, Refusal> {
        self.check_allows_own_deadline(seat, number)?;
        let time = self.extra_time(seat, number, span)?;
        let round = self.round(number)?;
        if round.games_left(seat) == 0 {
            let text = "Nothing changes: that seat has played all its games there.";
            return Ok(Response::ok_saying("EXTEND", text));
        }
        // If the round was closed to the student, or they are in no round, they go to it now. Otherwise they
        // stay where they are.
        let moves_seat = round.period != Period::Later
            && (!round.is_open_to(seat) || self.room.open_round(seat).is_none());
        let fact = Fact::GivenTime { seat, round: number, time: Box::new(time), moves_seat };
        self.change_own_deadline(seat, number, fact)?;
        Ok(Response::ok("EXTEND"))
    }

    fn extra_time(
        &self,
        seat: SeatId,
        number: usize,
        span: CalendarSpan,
    ) -> Result<OwnTime, Refusal> {
        let round = self.round(number)?;
        let since = round.clock(self.now);
        // The class's deadline, from which extra time counts. A race that is over has none, because `END`
        // may have come long before its deadline.
        let of_class = round.deadline().filter(|_| round.is_assignment() || round.is_running());
        if of_class.is_none() && round.is_running() && round.is_open_to(seat) {
            return Err(NO_DEADLINE);
        }
        let end = span.after(of_class.unwrap_or(since).max(since));
        self.check_is_within_a_year(end)?;
        Ok(if of_class.is_some() { OwnTime::Extra { span, since } } else { OwnTime::Until(end) })
    }

    pub(super) fn set_due(&mut self, number: usize, when: When) -> Result<Response, Refusal> {
        let round = self.round(number)?;
        let is_over = round.period == Period::Over;
        if is_over && !round.is_assignment() {
            return Err(Refusal::new(
                "NO_ROUND",
                "That race has ended. EXTEND with a name opens it to one seat.",
            ));
        } else if round.settings.is_void {
            return Err(ROUND_IS_VOID);
        }
        let deadline = match when {
            When::Now if is_over => return Ok(Response::ok("DUE")),
            // Ending the pause counts as an edit, and setting the deadline as another. If the limit on edits
            // refuses the second, the first must be undone.
            When::Now if round.is_paused() => {
                return self.all_or_nothing(|batch| {
                    batch.end_pause(number);
                    batch.set_due(number, When::Now)
                });
            }
            When::Now => self.now,
            When::Limit(limit) => self.due_time(number, limit)?,
            When::Extra(_) => {
                return Err(Refusal::BadArgs(
                    "A time with + is for one student. Add their name after it.",
                ));
            }
        };
        self.change_round(number, vec![Setting::Deadline(deadline)])?;
        Ok(Response::ok("DUE"))
    }

    pub(super) fn set_own_due(
        &mut self,
        seat: SeatId,
        number: usize,
        when: When,
    ) -> Result<Response, Refusal> {
        self.check_allows_own_deadline(seat, number)?;
        let round = self.round(number)?;
        let time = match when {
            When::Now if round.is_paused() => return Err(PAUSED),
            When::Now => match round.period_for(seat) {
                Period::Later => return Err(DUE_BEFORE_OPENING),
                Period::Running => OwnTime::Until(self.now),
                // Store nothing. A deadline of their own would make the round count towards the grade of a
                // student who joined after it closed.
                Period::Over => return Ok(Response::ok("DUE")),
            },
            When::Limit(limit) => {
                let deadline = self.due_time(number, limit)?;
                let is_earlier = round.period != Period::Over && round.deadline() > Some(deadline);
                // `DUE 3 2d Ann` reads like two days more. With a week left it would be five days less.
                if is_earlier && matches!(limit, TimeLimit::For(_)) {
                    return Err(Refusal::BadArgs(
                        "That is less time than the class has. For more, use EXTEND.",
                    ));
                } else if round.settings.opens_at >= Some(deadline) {
                    return Err(DUE_BEFORE_OPENING);
                }
                OwnTime::Until(deadline)
            }
            When::Extra(span) => self.extra_time(seat, number, span)?,
        };
        let fact = Fact::GivenTime { seat, round: number, time: Box::new(time), moves_seat: false };
        self.change_own_deadline(seat, number, fact)?;
        Ok(Response::ok("DUE"))
    }

    pub(super) fn take_due_back(
        &mut self,
        seat: SeatId,
        round: usize,
    ) -> Result<Response, Refusal> {
        if self.round(round)?.own_deadline(seat).is_some() {
            self.change_own_deadline(seat, round, Fact::DueTakenBack { seat, round })?;
        }
        Ok(Response::ok("DUE"))
    }

    pub(super) fn pause(&mut self, is_paused: bool) -> Result<Response, Refusal> {
        let round = self.room.running().ok_or(NO_ROUND)?;
        if self.round(round)?.is_paused() != is_paused {
            // Only `PAUSE` is held to the limit on edits. If `UNPAUSE` were refused, the round would be
            // stuck.
            if is_paused {
                self.check_edits_left()?;
            }
            self.record(Fact::Paused { round, is_paused, at: self.now });
            for seat in self.seats_in(round) {
                self.tell(seat, Event::Pause { round, is_paused });
            }
        }
        Ok(Response::ok(if is_paused { "PAUSE" } else { "UNPAUSE" }))
    }

    /// Records the fact, and tells the seat what has come of it.
    fn change_own_deadline(
        &mut self,
        seat: SeatId,
        number: usize,
        fact: Fact,
    ) -> Result<(), Refusal> {
        self.check_edits_left()?;
        let was_in = self.room.open_round(seat) == Some(number);
        self.reschedule(vec![fact]);
        self.catch_up_at_once();
        if was_in {
            self.announce_time(seat, number);
        }
        Ok(())
    }

    /// The deadline that `DUE` asks for, on the round's own clock. So in a pause, `DUE 3 5m` leaves five
    /// minutes for when play goes on.
    fn due_time(&self, number: usize, limit: TimeLimit) -> Result<Millis, Refusal> {
        Ok(self.round(number)?.clock(self.now) + (self.deadline(limit, self.now)? - self.now))
    }

    fn check_allows_own_deadline(&self, seat: SeatId, number: usize) -> Result<(), Refusal> {
        let round = self.round(number)?;
        let is_new = round.own_deadline(seat).is_none();
        if !round.plan.shared.is_empty() {
            Err(Refusal::BadArgs("That round's secrets are shared. Only OWN rounds allow this."))
        } else if round.plan.in_teams {
            Err(Refusal::BadArgs("Teammates share one clock. EXTEND gives everyone more time."))
        } else if round.settings.is_void {
            Err(ROUND_IS_VOID)
        } else if is_new && self.room.open.parts.len() >= self.limits.extensions {
            Err(TOO_MANY_EXTENSIONS)
        } else {
            Ok(())
        }
    }

    fn check_is_within_a_year(&self, deadline: Millis) -> Result<(), Refusal> {
        if deadline - self.now > millis(Limits::TIME) { Err(TOO_MUCH_TIME) } else { Ok(()) }
    }

    /// Tells a seat how long it has left in a round, if it is still in that round.
    pub(super) fn announce_time(&mut self, seat: SeatId, round: usize) {
        let is_in = self.room.open_round(seat) == Some(round);
        if let Some(seconds_left) = self.seconds_left(seat).filter(|_| is_in) {
            self.tell(seat, Event::Time { round, seconds_left });
        }
    }
}

fn millis(time: Duration) -> Millis {
    time.as_millis() as Millis
}
