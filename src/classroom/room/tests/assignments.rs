//! Deadlines and grades, as the clock moves on.

use super::*;

#[test]
fn an_assignment_opens_at_its_time_and_counts_from_its_deadline() {
    let mut class = class_with_ann();
    class.host("ASSIGN RWX TIME 10s FROM 1970-01-01T00:00:05Z");
    class.refuses(ANN, "OPEN 1", "not open to you");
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
    class.host("ASSIGN RWX TIME 10s");
    class.wait_until(10);
    class.join(1).unwrap();
    class.host("ASSIGN RWX TIME 10s");
    class.win(ANN, 2);
    class.host("DUE 1 5s p1");
    class.wait_until(20);
    assert_eq!(class.room.term_share(0), Some(0.5));
    class.host("DUE 1 NONE p1");
    assert_eq!(class.room.term_share(0), Some(1.0));
}

#[test]
fn more_time_for_one_seat_never_becomes_less_than_the_others_have() {
    let mut class = class_with_ann();
    class.host("ASSIGN RWX TIME 10s");
    class.host("DUE 1 20s p1");
    class.host("DUE 1 30s");
    class.wait_until(29);
    assert_eq!(class.period(1), Period::Running);
    class.wait_until(30);
    assert_eq!(class.period(1), Period::Over);
}

#[test]
fn a_seat_with_more_time_plays_on_in_a_race_that_ends() {
    let mut class = class_with_ann();
    class.host("START RWX OWN TIME 10s");
    class.host("DUE 1 20s p1");
    class.wait_until(15);
    assert!(class.ask(ANN, "999").is_ok());
    class.host("START RWX OWN");
    assert_eq!(class.room.open_round(0), Some(2));
}

#[test]
fn a_pause_holds_the_clock_but_not_the_homework() {
    let mut class = class_with_ann();
    class.host("ASSIGN RWX TIME 50s");
    class.host("START RWX TIME 10s");
    class.wait_until(4);
    class.host("PAUSE");
    class.wait_until(100);
    assert_eq!([class.period(1), class.period(2)], [Period::Over, Period::Running]);
    class.host("UNPAUSE");
    assert_eq!(class.room.round(2).unwrap().deadline(), Some(106_000));
}

#[test]
fn a_game_that_can_still_be_played_has_no_review() {
    let mut class = class_with_ann();
    class.host("ASSIGN RWX TIME 50s");
    class.say(ANN, "OPEN 1");
    class.say(ANN, "999");
    class.host("DUE 1 NOW");
    class.refuses(ANN, "REVIEW", "no review yet");
    class.host("DUE 1 5s p1");
    class.refuses(ANN, "REVIEW", "no review yet");
    class.win(ANN, 1);
    assert!(matches!(class.ask(ANN, "REVIEW"), Ok(Response::History(Some(_)))));
}

#[test]
fn the_projector_shows_nothing_of_homework_not_even_that_a_guess_was_made() {
    let mut class = class_with_ann();
    class.host("ASSIGN RWX TIME 50s");
    let before = format!("{:?}", class.room.board(&class.presence, None));
    class.win(ANN, 1);
    assert_eq!(format!("{:?}", class.room.board(&class.presence, None)), before);
}
