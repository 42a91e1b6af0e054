//! Deadlines and grades, as the clock moves on.

use super::*;
use crate::classroom::room::commands::assigning::ROUND_NOT_OPEN;
use crate::classroom::room::commands::playing::GAME_MAY_GO_ON;

const ANN: ConnectionId = ConnectionId(1);

pub(super) fn class_with_ann() -> Class {
    let mut class = Class::new(1, Limits::STANDARD);
    class.join(1).unwrap();
    class
}

impl Class {
    pub(super) fn assign(&mut self, seconds: u64, opens_at: Option<Millis>) {
        let homework = Start { is_graded: true, ..start(1, true, Some(seconds)) };
        self.host(HostRequest::Assign(homework, opens_at)).unwrap();
    }

    pub(super) fn due(&mut self, round: usize, seconds: u64, name: Option<&str>) {
        let when = When::Limit(TimeLimit::For(Duration::from_secs(seconds)));
        self.host(HostRequest::Due { round, when, name: name.map(String::from) }).unwrap();
    }

    pub(super) fn wait_until(&mut self, second: Millis) {
        self.now = second * 1000;
        self.batch(None);
    }

    pub(super) fn win(&mut self, player: ConnectionId, round: usize) {
        self.ask(player, Request::Open(round)).unwrap();
        let is_over =
            |secret| matches!(self.ask(player, guess(secret)), Ok(Response::GameOver { .. }));
        assert!(SECRETS.into_iter().any(is_over));
    }

    pub(super) fn period(&self, round: usize) -> Period {
        self.room.round(round).unwrap().period_for(0)
    }
}

#[test]
fn an_assignment_opens_at_its_time_and_counts_from_its_deadline() {
    let mut class = class_with_ann();
    class.assign(10, Some(5000));
    assert_eq!(class.ask(ANN, Request::Open(1)), Err(ROUND_NOT_OPEN));
    class.wait_until(5);
    class.win(ANN, 1);
    class.wait_until(14);
    assert_eq!(class.room.term_share(0), None);
    class.wait_until(15);
    assert_eq!(class.room.term_share(0), Some(1.0));
}

#[test]
fn a_make_up_that_is_taken_back_leaves_no_mark_even_after_it_has_passed() {
    let mut class = Class::new(1, Limits::STANDARD);
    class.assign(10, None);
    class.wait_until(10);
    class.join(1).unwrap();
    class.assign(10, None);
    class.win(ANN, 2);
    class.due(1, 5, Some("p1"));
    class.wait_until(20);
    assert_eq!(class.room.term_share(0), Some(0.5));
    class.host(HostRequest::TakeDueBack { round: 1, name: "p1".into() }).unwrap();
    assert_eq!(class.room.term_share(0), Some(1.0));
}

#[test]
fn more_time_for_one_seat_never_becomes_less_than_the_others_have() {
    let mut class = class_with_ann();
    class.assign(10, None);
    class.due(1, 20, Some("p1"));
    class.due(1, 30, None);
    class.wait_until(29);
    assert_eq!(class.period(1), Period::Running);
    class.wait_until(30);
    assert_eq!(class.period(1), Period::Over);
}

#[test]
fn a_seat_with_more_time_plays_on_in_a_race_that_ends() {
    let mut class = class_with_ann();
    class.host(begin(start(1, true, Some(10)))).unwrap();
    class.due(1, 20, Some("p1"));
    class.wait_until(15);
    assert!(class.ask(ANN, guess("999")).is_ok());
    class.host(begin(start(1, true, None))).unwrap();
    assert_eq!(class.room.open_round(0), Some(2));
}

#[test]
fn a_pause_holds_the_clock_but_not_the_homework() {
    let mut class = class_with_ann();
    class.assign(50, None);
    class.host(begin(start(1, false, Some(10)))).unwrap();
    class.wait_until(4);
    class.host(HostRequest::Pause(true)).unwrap();
    class.wait_until(100);
    assert_eq!([class.period(1), class.period(2)], [Period::Over, Period::Running]);
    class.host(HostRequest::Pause(false)).unwrap();
    assert_eq!(class.room.round(2).unwrap().deadline(), Some(106_000));
}

#[test]
fn a_game_that_can_still_be_played_has_no_review() {
    let mut class = class_with_ann();
    class.assign(50, None);
    class.ask(ANN, Request::Open(1)).unwrap();
    class.ask(ANN, guess("999")).unwrap();
    class.host(HostRequest::Due { round: 1, when: When::Now, name: None }).unwrap();
    assert_eq!(class.ask(ANN, Request::GameToReview), Err(GAME_MAY_GO_ON));
    class.due(1, 5, Some("p1"));
    assert_eq!(class.ask(ANN, Request::GameToReview), Err(GAME_MAY_GO_ON));
    class.win(ANN, 1);
    assert!(matches!(class.ask(ANN, Request::GameToReview), Ok(Response::History(Some(_)))));
}

#[test]
fn the_projector_shows_nothing_of_homework_not_even_that_a_guess_was_made() {
    let mut class = class_with_ann();
    class.assign(50, None);
    let before = format!("{:?}", class.room.board(&class.presence));
    class.win(ANN, 1);
    assert_eq!(format!("{:?}", class.room.board(&class.presence)), before);
}
