//! Putting an assignment right, and giving one student more time for it.

use super::assignments::class_with_ann;
use super::*;
use crate::classroom::room::commands::correcting::TOO_MANY_REOPENINGS;
use crate::classroom::room::refusals::{DUE_BEFORE_OPENING, NO_ROUND, TOO_MANY_ASSIGNMENTS};
use crate::game::protocol::Refusal;

const ANN: ConnectionId = ConnectionId(1);
const DAY: u64 = 86_400;

impl Class {
    fn change(&mut self, correction: Correction) -> Result<Response, Refusal> {
        self.host(HostRequest::Change(1, correction))
    }

    fn extend(&mut self, span: CalendarSpan) {
        self.host(HostRequest::ExtendFor { name: "p1".into(), round: Some(1), span }).unwrap();
    }

    fn own_rounds(&mut self, player: ConnectionId) -> Vec<OwnRound> {
        let Ok(Response::MyRounds(rounds)) = self.ask(player, Request::MyRounds) else { panic!() };
        rounds
    }

    fn deadline_of_ann(&mut self) -> Millis {
        self.own_rounds(ANN)[0].deadline.unwrap()
    }
}

fn time(text: &str) -> Millis {
    text.parse::<jiff::Timestamp>().unwrap().as_millisecond()
}

#[test]
fn unvoid_brings_back_an_open_assignment_with_its_game_and_its_extra_time() {
    let mut class = class_with_ann();
    class.assign(100, None);
    class.extend(span(50, "UTC"));
    class.ask(ANN, guess("999")).unwrap();
    let before = class.own_rounds(ANN);

    class.host(HostRequest::Set(1, Setting::Void(true))).unwrap();
    assert_eq!(class.ask(ANN, guess("999")), Err(NO_ROUND));
    class.host(HostRequest::Set(1, Setting::Void(false))).unwrap();
    assert!(matches!(class.events[..], [(ANN, Event::Round(OpenGame { guesses: 1, .. }))]));
    assert_eq!(class.own_rounds(ANN), before);
    assert_eq!(class.room.term_share(0), None);
}

#[test]
fn a_wrong_clock_leaves_nothing_behind_once_it_is_put_right() {
    for wrong in [-1000, 1_000_000] {
        let mut class = class_with_ann();
        class.assign(100, None);
        class.extend(span(50, "UTC"));
        class.assign(100, Some(500_000));
        let before = class.own_rounds(ANN);
        class.wait_until(wrong);
        assert_ne!(class.own_rounds(ANN), before);
        class.wait_until(1);
        assert_eq!(class.own_rounds(ANN), before);
        class.win(ANN, 1);
    }
}

#[test]
fn a_reopening_that_is_undone_gives_a_later_student_no_zero() {
    let mut class = class_with_ann();
    class.assign(10, None);
    class.wait_until(20);
    class.join(2).unwrap();
    class.due(1, 10, None);
    class.join(3).unwrap();
    assert_eq!(class.own_rounds(ConnectionId(2))[0].period, Period::Running);
    class.change(Correction { deadline: Some(10_000), ..Correction::default() }).unwrap();
    assert_eq!([0, 1, 2].map(|seat| class.room.term_share(seat)), [Some(0.0), None, None]);

    class.due(1, 10, None);
    class.wait_until(30);
    assert_eq!(class.room.term_share(1), Some(0.0), "this time they could have played");
}

#[test]
fn reopening_takes_back_the_cost_of_an_unfinished_game() {
    let mut class = class_with_ann();
    class
        .host(HostRequest::Assign(Start { skill: true, ..start(2, true, Some(10)) }, None))
        .unwrap();
    class.win(ANN, 1);
    class.costs.push(Fact::Costed { seat: 0, round: 1, cost: Cost(0) });
    class.ask(ANN, Request::Again(Some(true))).unwrap();
    class.ask(ANN, guess("999")).unwrap();
    class.wait_until(10);
    class.costs.push(Fact::Costed { seat: 0, round: 1, cost: Cost::per_secret(1, 1) });
    assert!(class.own_rounds(ANN)[0].share < 0.45);
    class.due(1, 10, None);
    assert_eq!(class.own_rounds(ANN)[0].share, 0.5);
}

#[test]
fn an_opening_can_move_either_way_but_not_past_the_deadline() {
    let mut class = class_with_ann();
    let from = |time| Correction { opening: Some(time), ..Correction::default() };
    class.assign(100, Some(50_000));
    class.change(from(None)).unwrap();
    class.win(ANN, 1);
    class.change(from(Some(20_000))).unwrap();
    assert!(matches!(class.events[..], [(ANN, Event::End(_))]));
    assert_eq!((class.period(1), class.own_rounds(ANN)[0].share), (Period::Later, 1.0));
    assert_eq!(class.change(from(Some(150_000))), Err(DUE_BEFORE_OPENING));
}

#[test]
fn extra_days_end_at_the_same_time_of_day_when_the_clocks_change() {
    let mut class = class_with_ann();
    class.now = time("2031-10-24T23:59:00-05:00");
    class.assign(7 * DAY, None);
    class.extend(span(3 * DAY, "America/Chicago"));
    assert_eq!(class.deadline_of_ann(), time("2031-11-03T23:59:00-06:00"));
    class.due(1, DAY, None);
    assert_eq!(class.deadline_of_ann(), time("2031-10-28T23:59:00-05:00"));
}

#[test]
fn extra_time_shows_before_the_opening_and_giving_it_twice_does_not_double_it() {
    let mut class = class_with_ann();
    class.assign(100, Some(50_000));
    for _ in 0..2 {
        class.extend(span(30, "UTC"));
        assert_eq!(class.deadline_of_ann(), 180_000);
    }
}

#[test]
fn extra_time_that_has_run_out_comes_back_with_the_assignment() {
    let mut class = class_with_ann();
    class.assign(10, None);
    class.extend(span(5, "UTC"));
    class.wait_until(20);
    class.due(1, 10, None);
    class.wait_until(34);
    assert_eq!((class.period(1), class.deadline_of_ann()), (Period::Running, 35_000));
}

#[test]
fn an_open_make_up_of_a_race_gives_no_grade_until_it_is_played() {
    let mut class = class_with_ann();
    class.host(begin(Start { is_graded: true, ..start(1, true, None) })).unwrap();
    class.host(HostRequest::End).unwrap();
    assert_eq!(class.room.term_share(0), Some(0.0));
    class.extend(span(60, "UTC"));
    assert_eq!(class.room.term_share(0), None);
    class.win(ANN, 1);
    assert_eq!(class.room.term_share(0), Some(1.0));
}

#[test]
fn reopening_is_limited_and_counts_among_the_open_assignments() {
    let mut class = Class::new(0, Limits { assignments: 1, reopenings: 1, ..Limits::STANDARD });
    let until = |time| Correction { deadline: Some(time), ..Correction::default() };
    class.assign(10, None);
    class.wait_until(10);
    class.assign(10, None);
    assert_eq!(class.change(until(30_000)), Err(TOO_MANY_ASSIGNMENTS));
    class.host(HostRequest::Set(2, Setting::Void(true))).unwrap();
    class.change(until(30_000)).unwrap();
    class.wait_until(30);
    assert_eq!(class.change(until(40_000)), Err(TOO_MANY_REOPENINGS));
}
