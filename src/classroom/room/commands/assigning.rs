//! Assignments: setting one, excusing a seat, and a player's choice among what is open.

use super::HostRequest;
use super::rounds::new_round;
use crate::classroom::clock::Millis;
use crate::classroom::room::refusals::{DUE_BEFORE_OPENING, TOO_MANY_ASSIGNMENTS};
use crate::classroom::room::{
    Batch, Counting, Fact, OwnRound, Request, Response, SeatId, Start, TimeLimit,
};
use crate::game::protocol::Audience::{Host, Player};
use crate::game::protocol::arguments::{Arguments, number};
use crate::game::protocol::{Refusal, Verb};

const ROUND_NOT_OPEN: Refusal =
    Refusal::new("NO_ROUND", "That round is not open to you. MYROUNDS says which are.");
pub(crate) const TOO_MANY_CHOICES: Refusal =
    Refusal::new("LIMIT", "This seat has changed rounds too often.");

pub(super) const ASSIGN: Verb = Verb {
    usage: "ASSIGN <game> [options]",
    example: "ASSIGN RWX GAMES 5 TIME 7d",
    summary: "set homework, which stays open beside other rounds",
    details: &[
        "It takes the options of START, and needs TIME or UNTIL. Secrets are always OWN.",
        "With FROM 2031-03-02T08:00:00+01:00 it opens then, and TIME counts from then.",
        "It keeps the words that the room has now. Players go there with OPEN.",
        "It is graded, unless you add UNGRADED. CHANGE and DUE correct it afterwards.",
    ],
    listed_for: &[Host],
    parse: |args| Ok(assignment(args)?.into()),
};

pub(super) const EXCUSE: Verb = Verb {
    usage: "EXCUSE <name> <round>",
    example: "EXCUSE Ann 3",
    summary: "take a round out of one seat's grade",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(excuse(args, true)?.into()),
};

pub(super) const UNEXCUSE: Verb = Verb {
    usage: "UNEXCUSE <name> <round>",
    example: "UNEXCUSE Ann 3",
    summary: "let it count again",
    details: &[],
    listed_for: &[Host],
    parse: |args| Ok(excuse(args, false)?.into()),
};

pub(super) const MYROUNDS: Verb = Verb {
    usage: "MYROUNDS",
    example: "MYROUNDS",
    summary: "what is open to you, what is due, and your results",
    details: &[
        "Fields: round, OPEN or LATER or CLOSED, title, deadline (UTC), game, games,",
        "games left, wins, points, mark out of 100, whether it counts, opening, par.",
        "HELP PAR says how a mark is worked out.",
    ],
    listed_for: &[Player],
    parse: |args| args.none(Request::MyRounds),
};

pub(super) const OPEN: Verb = Verb {
    usage: "OPEN <round>",
    example: "OPEN 3",
    summary: "go to a round that is open to you",
    details: &[],
    listed_for: &[Player],
    parse: |args| Ok(Request::Open(args.number()?).into()),
};

fn assignment(args: &Arguments) -> Result<HostRequest, Refusal> {
    match new_round(args, true)? {
        (Start { secret: Some(_), .. }, _) => {
            Err(Refusal::BadArgs("In an assignment each seat has its own secrets."))
        }
        (Start { time: None, .. }, _) => {
            Err(Refusal::BadArgs("An assignment needs TIME or UNTIL, as in TIME 7d"))
        }
        (start, opens_at) => Ok(HostRequest::Assign(Start { own: true, ..start }, opens_at)),
    }
}

fn excuse(args: &Arguments, is_excused: bool) -> Result<HostRequest, Refusal> {
    let (name, round) = args.word_and_rest()?;
    let round = number(round).ok_or(args.wrong())?;
    Ok(HostRequest::Excuse { name: name.into(), round, is_excused })
}

impl Batch<'_> {
    pub(super) fn assign(
        &mut self,
        start: &Start,
        from: Option<Millis>,
    ) -> Result<Response, Refusal> {
        if self.room.assignments().count() >= self.limits.assignments {
            return Err(TOO_MANY_ASSIGNMENTS);
        }
        let opens_at = match from.filter(|&time| time > self.now) {
            Some(time) => self.deadline(TimeLimit::Until(time), self.now)?,
            None => self.now,
        };
        let plan = self.plan(start, opens_at)?;
        if plan.deadline.is_none_or(|deadline| deadline <= opens_at) {
            return Err(DUE_BEFORE_OPENING);
        }
        let round = self.room.rounds.len() + 1;
        self.record(Fact::Assigned { round, plan, opens_at });
        self.record_settings(start, round);
        self.catch_up_at_once();
        let advice = match self.has_too_few_words(round) {
            true => format!("Too few words: answers repeat. WORDS ADD, then CHANGE {round} WORDS"),
            false => format!("Players type OPEN {round}. To name it: TITLE {round} <text>"),
        };
        Ok(Response::ok_saying(format!("ASSIGN {round}"), advice))
    }

    pub(super) fn excuse(
        &mut self,
        seat: SeatId,
        round: usize,
        is_excused: bool,
    ) -> Result<Response, Refusal> {
        self.round(round)?;
        self.edit(Fact::Excused { seat, round, is_excused })?;
        Ok(Response::ok(if is_excused { "EXCUSE" } else { "UNEXCUSE" }))
    }

    pub(super) fn open(&mut self, seat: SeatId, round: usize) -> Result<Response, Refusal> {
        if !self.room.round(round).is_some_and(|round| round.is_open_to(seat)) {
            return Err(ROUND_NOT_OPEN);
        }
        let chooser = &self.room.seats[seat];
        if self.room.open_round(seat) != Some(round) {
            if chooser.choices_made >= self.allowed(self.limits.choices) {
                return Err(TOO_MANY_CHOICES);
            }
            self.check_space_for(chooser.is_guest())?;
            self.record(Fact::Chose { seat, round });
        }
        self.announce_round(seat);
        Ok(Response::Opened(self.state(seat)))
    }

    /// Each round that is, was or will be open to a seat.
    pub(super) fn own_rounds(&self, seat: SeatId) -> Vec<OwnRound> {
        let own_round = |number| {
            let round = self.room.round(number)?;
            Some(OwnRound {
                summary: self.room.summary(number)?,
                period: round.period_for(seat),
                deadline: round.deadline_for(Some(seat)),
                games_left: round.games_left(seat),
                tally: round.tally(seat),
                share: round.share(seat),
                counting: self.room.counting(seat, round),
            })
        };
        (1..).map_while(own_round).filter(|round| round.counting != Counting::NeverOpen).collect()
    }
}
