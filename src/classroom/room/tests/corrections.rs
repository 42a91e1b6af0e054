//! Putting an assignment right, and giving one student more time for it.

use super::*;

impl Class {
    fn own_rounds(&mut self, player: ConnectionId) -> Vec<OwnRound> {
        let Ok(Response::MyRounds(rounds)) = self.ask(player, "MYROUNDS") else { panic!() };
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
    class.host("ASSIGN RWX TIME 100s");
    class.host("EXTEND 50s p1 1");
    class.say(ANN, "999");
    let before = class.own_rounds(ANN);

    class.host("VOID 1");
    class.refuses(ANN, "999", "No round is running");
    class.host("UNVOID 1");
    assert!(matches!(class.events[..], [(ANN, Event::Round(OpenGame { guesses: 1, .. }))]));
    assert_eq!(class.own_rounds(ANN), before);
    assert_eq!(class.room.term_share(0), None);
}

#[test]
fn a_wrong_clock_leaves_nothing_behind_once_it_is_put_right() {
    for wrong in [-1000, 1_000_000] {
        let mut class = class_with_ann();
        class.host("ASSIGN RWX TIME 100s");
        class.host("EXTEND 50s p1 1");
        class.host("ASSIGN RWX TIME 100s FROM 1970-01-01T00:08:20Z");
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
    class.host("ASSIGN RWX TIME 10s");
    class.wait_until(20);
    class.join(2).unwrap();
    class.host("DUE 1 10s");
    class.join(3).unwrap();
    assert_eq!(class.own_rounds(BO)[0].period, Period::Running);
    class.host("CHANGE 1 UNTIL 1970-01-01T00:00:10Z");
    assert_eq!([0, 1, 2].map(|seat| class.room.term_share(seat)), [Some(0.0), None, None]);

    class.host("DUE 1 10s");
    class.wait_until(30);
    assert_eq!(class.room.term_share(1), Some(0.0), "this time they could have played");
}

#[test]
fn reopening_takes_back_the_cost_of_an_unfinished_game() {
    let mut class = class_with_ann();
    class.host("ASSIGN RWX SKILL GAMES 2 TIME 10s");
    class.win(ANN, 1);
    class.costs.push(Fact::Costed { seat: 0, round: 1, cost: Cost(0) });
    class.say(ANN, "y");
    class.say(ANN, "999");
    class.wait_until(10);
    class.costs.push(Fact::Costed { seat: 0, round: 1, cost: Cost::per_secret(1, 1) });
    assert!(class.own_rounds(ANN)[0].share < 0.45);
    class.host("DUE 1 10s");
    assert_eq!(class.own_rounds(ANN)[0].share, 0.5);
}

#[test]
fn an_opening_can_move_either_way_but_not_past_the_deadline() {
    let mut class = class_with_ann();
    class.host("ASSIGN RWX TIME 100s FROM 1970-01-01T00:00:50Z");
    class.host("CHANGE 1 FROM NOW");
    class.win(ANN, 1);
    class.host("CHANGE 1 FROM 1970-01-01T00:00:20Z");
    assert!(matches!(class.events[..], [(ANN, Event::End(_))]));
    assert_eq!((class.period(1), class.own_rounds(ANN)[0].share), (Period::Later, 1.0));
    class.refuses(HOST, "CHANGE 1 FROM 1970-01-01T00:02:30Z", "after the opening");
}

#[test]
fn extra_days_end_at_the_same_time_of_day_when_the_clocks_change() {
    let mut class = class_with_ann();
    class.now = time("2031-10-24T23:59:00-05:00");
    class.host("ASSIGN RWX TIME 7d; EXTEND 3d p1 1 America/Chicago");
    assert_eq!(class.deadline_of_ann(), time("2031-11-03T23:59:00-06:00"));
    class.host("DUE 1 1d");
    assert_eq!(class.deadline_of_ann(), time("2031-10-28T23:59:00-05:00"));
}

#[test]
fn extra_time_shows_before_the_opening_and_giving_it_twice_does_not_double_it() {
    let mut class = class_with_ann();
    class.host("ASSIGN RWX TIME 100s FROM 1970-01-01T00:00:50Z");
    for _ in 0..2 {
        class.host("EXTEND 30s p1 1");
        assert_eq!(class.deadline_of_ann(), 180_000);
    }
}

#[test]
fn extra_time_that_has_run_out_comes_back_with_the_assignment() {
    let mut class = class_with_ann();
    class.host("ASSIGN RWX TIME 10s");
    class.host("EXTEND 5s p1 1");
    class.wait_until(20);
    class.host("DUE 1 10s");
    class.wait_until(34);
    assert_eq!((class.period(1), class.deadline_of_ann()), (Period::Running, 35_000));
}

#[test]
fn an_open_make_up_of_a_race_gives_no_grade_until_it_is_played() {
    let mut class = class_with_ann();
    class.host("START RWX GRADED OWN");
    class.host("END");
    assert_eq!(class.room.term_share(0), Some(0.0));
    class.host("EXTEND 60s p1 1");
    assert_eq!(class.room.term_share(0), None);
    class.win(ANN, 1);
    assert_eq!(class.room.term_share(0), Some(1.0));
}

#[test]
fn reopening_is_limited_and_counts_among_the_open_assignments() {
    let mut class = Class::new(0, Limits { assignments: 1, reopenings: 1, ..Limits::STANDARD });
    class.host("ASSIGN RWX TIME 10s");
    class.wait_until(10);
    class.host("ASSIGN RWX TIME 10s");
    class.refuses(HOST, "CHANGE 1 UNTIL 1970-01-01T00:00:30Z", "up to 50 assignments");
    class.host("VOID 2");
    class.host("CHANGE 1 UNTIL 1970-01-01T00:00:30Z");
    class.wait_until(30);
    class.refuses(HOST, "CHANGE 1 UNTIL 1970-01-01T00:00:40Z", "reopened assignments too often");
}
