//! What a group's founder may do, and how a group goes on without someone.

use super::*;
use crate::classroom::room::commands::host::{NOT_HOST, UNFAIR_IN_GROUP};
use crate::game::protocol::Refusal;

const ANN: ConnectionId = ConnectionId(1);
const BO: ConnectionId = ConnectionId(2);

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
    fn command(&mut self, from: ConnectionId, request: HostRequest) -> Result<Response, Refusal> {
        self.ask(from, Request::Host(request))
    }

    fn runs_at(&mut self, now: Millis) -> bool {
        self.now = now;
        self.batch(None);
        self.room.running().is_some()
    }
}

#[test]
fn the_founder_gets_no_extra_time_and_no_round_reopens() {
    let mut class = group();
    let extend = |name: &str| HostRequest::ExtendFor {
        name: name.into(),
        round: None,
        span: span(60, "UTC"),
    };
    class.command(ANN, begin(start(1, true, Some(60)))).unwrap();
    assert_eq!(class.command(ANN, extend("p1")), Err(UNFAIR_IN_GROUP));
    class.command(ANN, extend("p2")).unwrap();
    class.command(ANN, HostRequest::End).unwrap();
    for name in ["p1", "p2"] {
        assert_eq!(class.command(ANN, extend(name)), Err(UNFAIR_IN_GROUP));
    }
}

#[test]
fn a_round_on_the_founders_words_says_so() {
    let mut class = group();
    class.command(ANN, HostRequest::AddWords(vec![Secret::durdle("cell").unwrap()])).unwrap();
    class
        .command(
            ANN,
            begin(Start { options: GameOptions::plain(Kind::Durdle), ..start(1, false, None) }),
        )
        .unwrap();
    let [(ANN, _), (BO, event)] = &class.events[..] else { panic!() };
    assert!(event.to_string().contains("The founder chose the words"), "{event}");
}

#[test]
fn a_round_waits_8_seconds_for_a_lost_connection_and_not_at_all_after_leave() {
    for (departure, waits) in [(Departure::Lost, true), (Departure::OnPurpose, false)] {
        let mut class = group();
        class.command(ANN, begin(start(1, false, None))).unwrap();
        class.begin().disconnect(BO, departure);
        class.ask(ANN, Request::GiveUp).unwrap();
        assert_eq!(class.runs_at(7_999), waits);
        assert!(!class.runs_at(8_000));
    }
}

#[test]
fn after_a_restart_a_round_waits_a_minute_even_if_the_last_rival_finishes() {
    let mut class = group();
    class.command(ANN, begin(start(1, false, None))).unwrap();
    class.presence = Presence::at_start(&class.room, 0);
    class.ask(ANN, Request::Resume(class.room.seats[0].token)).unwrap();
    class.ask(ANN, Request::GiveUp).unwrap();
    assert!(class.runs_at(59_999));
    assert!(!class.runs_at(60_000));
}

#[test]
fn while_the_founder_is_away_the_others_can_start_rounds() {
    let mut class = group();
    let race = || begin(start(1, false, None));
    class.begin().disconnect(ANN, Departure::OnPurpose);
    class.now = 59_999;
    assert_eq!(class.command(BO, race()), Err(NOT_HOST));
    class.runs_at(60_000);
    assert_eq!(class.events, [(BO, Event::FounderAway)]);
    class.join(3).unwrap();
    assert!(class.events.contains(&(ConnectionId(3), Event::FounderAway)));

    let rigged = Start { secret: Secret::rwx("123").ok(), ..start(1, false, None) };
    assert_eq!(class.command(BO, begin(rigged)), Err(UNFAIR_IN_GROUP));
    assert_eq!(class.command(BO, HostRequest::Kick("p1".into())), Err(NOT_HOST));
    class.command(BO, race()).unwrap();
    class.ask(ANN, Request::Resume(class.room.seats[0].token)).unwrap();
    assert_eq!(class.command(BO, race()), Err(NOT_HOST));
}
