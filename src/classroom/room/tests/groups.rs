//! What a group's founder may do, and how a group goes on without someone.

use super::*;

/// Ann has founded a group, and Bo has joined it.
fn group() -> Class {
    let mut class = Class::new(0, Limits::STANDARD);
    class.presence.leave(HOST);
    class.join(1).unwrap();
    class.room.apply(&Fact::Founded).unwrap();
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
    assert_eq!(class.events, [(BO, Event::FounderAway)]);
    class.join(3).unwrap();
    assert!(class.events.contains(&(ConnectionId(3), Event::FounderAway)));

    class.refuses(BO, "START RWX SECRET 123", "would not be fair");
    class.refuses(BO, "KICK p1", "NOT_HOST");
    class.say(BO, "START RWX");
    class.resume(ANN, 0);
    class.refuses(BO, "START RWX", "NOT_HOST");
}
