//! What a group's founder may do, and how a group goes on without someone.

use super::*;

const ANYONE_MAY_START: &str = "anyone may start a round: START RWX";

/// Ann has founded a group, and Bo has joined it.
fn group() -> Class {
    let mut class = Class::new(0, Limits::STANDARD);
    class.presence.leave(HOST);
    class.join(1).unwrap();
    class.room.apply(&Fact::Founded).unwrap();
    class.record.push(Fact::Founded);
    class.join(2).unwrap();
    class
}

impl Class {
    fn runs_at(&mut self, now: Millis) -> bool {
        self.now = now;
        self.batch(None);
        self.room.running().is_some()
    }
}

#[test]
fn the_founder_gets_no_extra_time_and_no_round_reopens() {
    let mut class = group();
    class.say(ANN, "START RWX OWN TIME 60s");
    class.refuses(ANN, "EXTEND 60s p1", "would not be fair");
    class.say(ANN, "EXTEND 60s p2");
    class.say(ANN, "END");
    class.refuses(ANN, "EXTEND 60s p1", "would not be fair");
    class.refuses(ANN, "EXTEND 60s p2", "would not be fair");
}

#[test]
fn a_round_on_the_founders_words_says_so() {
    let mut class = group();
    class.say(ANN, "WORDS ADD cell; START DURDLE");
    let [(ANN, _), (BO, event)] = &class.events[..] else { panic!() };
    assert!(event.to_string().contains("The founder chose the words"), "{event}");
}

#[test]
fn a_round_waits_8_seconds_for_a_lost_connection_and_not_at_all_after_leave() {
    for (departure, waits) in [(Departure::Lost, true), (Departure::OnPurpose, false)] {
        let mut class = group();
        class.say(ANN, "START RWX");
        class.begin().disconnect(BO, departure);
        class.say(ANN, "GIVEUP");
        assert_eq!(class.runs_at(7_999), waits);
        assert!(!class.runs_at(8_000));
    }
}

#[test]
fn after_a_restart_a_round_waits_a_minute_even_if_the_last_rival_finishes() {
    let mut class = group();
    class.say(ANN, "START RWX");
    class.presence = Presence::at_start(&class.room, 0);
    class.resume(ANN, 0);
    class.say(ANN, "GIVEUP");
    assert!(class.runs_at(59_999));
    assert!(!class.runs_at(60_000));
}

#[test]
fn while_the_founder_is_away_the_others_can_start_rounds() {
    let mut class = group();
    class.begin().disconnect(ANN, Departure::OnPurpose);
    class.now = 59_999;
    class.refuses(BO, "START RWX", "NOT_HOST");
    class.runs_at(60_000);
    assert_eq!(class.events, [(BO, Event::FounderAway(ANYONE_MAY_START))]);
    class.join(3).unwrap();
    assert!(class.events.contains(&(ConnectionId(3), Event::FounderAway(ANYONE_MAY_START))));

    class.refuses(BO, "START RWX GRADED", "no assignments or grades");
    class.refuses(BO, "KICK p1", "NOT_HOST");
    class.say(BO, "START RWX");
    class.resume(ANN, 0);
    class.refuses(BO, "START RWX", "NOT_HOST");
}

#[test]
fn friends_take_turns_at_setting_a_secret_and_keep_a_score() {
    let mut class = group();
    class.refuses(BO, "START RWX", "or set a secret");
    class.say(BO, "START RWX SECRET 123");
    assert_eq!(class.heard(BO), ["EVENT SETTER 1 p2"]);
    class.refuses(BO, "123", "you sit this round out");
    class.refuses(ANN, "SECRETS", "would not be fair");
    class.say(ANN, "456");
    assert_eq!(class.heard(BO), ["EVENT GUESS 1 p1 456 W"]);

    class.restart();
    class.presence.leave(HOST);
    class.resume(BO, 1);
    assert_eq!(class.heard(BO), ["EVENT SETTER 1 p2"], "the round waits for Ann to come back");
    class.resume(ANN, 0);
    class.say(ANN, "123");
    assert_eq!(class.heard(BO), ["EVENT GUESS 1 p1 123 RRR", "EVENT DONE p1", "EVENT END 1 123"]);

    class.say(ANN, "START RWX SECRET 456 TRIES 1");
    class.say(BO, "123");
    let end = class.events.last().unwrap().1.to_string();
    assert!(end.ends_with("- Nobody got it, so p1 won. Rounds won: p1 2, p2 0."), "{end}");
    class.say(BO, "START RWX SECRET 456; END");
    assert_eq!(class.status(BO, "score"), "p1:2,p2:0", "a round that nobody played wins nothing");
}

#[test]
fn a_secret_set_before_any_friend_has_come_waits_for_one() {
    let mut class = group();
    class.begin().disconnect(BO, Departure::OnPurpose);
    class.say(ANN, "START RWX SECRET 123");
    assert!(class.runs_at(100_000));
    assert!(class.join(3).unwrap().to_string().contains("EVENT ROUND 1"));
    class.say(CY, "123");
    assert!(!class.runs_at(100_000));
}

#[test]
fn a_private_group_does_not_tell_the_setter_who_guessed() {
    let mut class = group();
    class.say(ANN, "PRIVATE ON");
    class.say(BO, "START RWX SECRET 123");
    class.say(ANN, "456");
    assert_eq!(class.heard(BO), ["EVENT GUESS 1 ? 456 W"]);
    assert_eq!(class.status(BO, "score"), "?");
}

#[test]
fn friends_can_go_on_after_the_founder_has_paused_and_gone() {
    for way_on in ["UNPAUSE; 789", "END; START RWX"] {
        let mut class = group();
        class.say(ANN, "START RWX; PAUSE");
        class.begin().disconnect(ANN, Departure::OnPurpose);
        class.refuses(BO, "END", "NOT_HOST - The founder has left. After a minute");
        class.wait_until(60);
        assert!(class.events[0].1.to_string().contains("anyone may UNPAUSE, or END"));
        class.refuses(BO, "789", "Type UNPAUSE");
        class.say(BO, way_on);
    }
}

#[test]
fn under_real_words_a_friend_cannot_set_nonsense() {
    let mut class = group();
    class.refuses(BO, "START DURDLE REAL SECRET zxqvw", "NOT_A_WORD");
    class.say(BO, "START DURDLE REAL SECRET trick; END; START DURDLE SECRET zxqvw");
}
