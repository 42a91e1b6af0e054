//! Each limit, shrunk and then crossed.

use super::*;
use crate::classroom::room::commands::space::{TOO_MUCH_DATA, TOO_MUCH_FROM_GUESTS};
use crate::classroom::room::commands::{assigning::TOO_MANY_CHOICES, playing::TOO_MANY_MOVES};
use crate::classroom::room::{limits::Allowance, refusals::ROOM_FULL};
use crate::game::protocol::Bye;

fn with_file_share(file: u64) -> Limits {
    Limits { share: Usage { file, ..Limits::STANDARD.share }, ..Limits::STANDARD }
}

#[test]
fn seats_rounds_edits_and_hosts_are_limited() {
    let limits = Limits {
        seats: 2,
        seats_with_kicked: 3,
        rounds: 1,
        edits: 3,
        host_connections: 2,
        ..Limits::STANDARD
    };
    let mut class = Class::new(0, limits);
    assert_eq!([1, 2, 3].map(|n| class.join(n).err()), [None, None, Some(ROOM_FULL)]);
    class.host("KICK p1");
    class.join(3).unwrap();
    class.host("KICK p2");
    class.join(4).unwrap();
    assert_eq!(class.room.seats.count(), 3, "a kicked seat is forgotten to make room");

    class.host("START RWX PAR NONE; END");
    class.refuses(HOST, "START RWX", "all its rounds");
    class.host("LOCK");
    class.refuses(HOST, "UNLOCK", "changed too often");

    for n in [8, 9] {
        class.say(ConnectionId(n), "RESUME key");
    }
    assert_eq!(class.events, [(HOST, Event::Dismissed(Bye::Replaced))]);
    assert_eq!(class.presence.hosts(), [ConnectionId(8), ConnectionId(9)]);
}

#[test]
fn looping_bots_cannot_use_up_anyone_elses_share_and_a_new_round_brings_more() {
    let limits =
        Limits { moves: Allowance { usual: 300, when_low: 50 }, ..with_file_share(90_000) };
    let mut class = Class::new(0, limits);
    let run_dry = |class: &mut Class, n| {
        (0..1000).position(|_| {
            let _ = class.ask(ConnectionId(n), "y");
            class.ask(ConnectionId(n), "789") == Err(TOO_MANY_MOVES)
        })
    };
    class.host("START RWX GAMES 1000 OWN");
    let moves = [1, 2, 3].map(|n| {
        class.join(n).unwrap();
        run_dry(&mut class, n).unwrap()
    });
    assert!(matches!(moves, [300, 51..300, 50]), "{moves:?}");
    class.host("END");
    class.host("START RWX GAMES 1000 OWN");
    assert_eq!(run_dry(&mut class, 1), Some(50));
}

#[test]
fn a_room_at_its_share_of_the_file_takes_nothing_more_but_can_be_ended_and_read() {
    let mut class = Class::new(0, with_file_share(3000));
    class.host("START RWX");
    assert_eq!((1..100).find_map(|n| class.join(n).err()), Some(TOO_MUCH_FROM_GUESTS));
    class.refuses(ANN, "789", "Guests have filled");
    let mut seat = |id| class.ask(HOST, &format!("SEAT {id} A B"));
    assert!(seat(0).is_ok(), "guests have left space for the class list");
    assert_eq!((1..100).find_map(|id| seat(id).err()), Some(TOO_MUCH_DATA));
    class.refuses(HOST, "LOCK", "filled its share");
    class.host("END");
    class.refuses(HOST, "START RWX", "filled its share");
    class.say(HOST, "BOARD");
}

#[test]
fn seats_that_make_no_move_share_one_fact_in_a_round() {
    let mut class = Class::new(0, Limits::STANDARD);
    (1..50).for_each(|n| drop(class.join(n)));
    let before = class.record.len();
    class.host("START RWX OWN PAR NONE; END");
    assert!(matches!(
        class.record[before..],
        [Fact::Started { .. }, Fact::Changed { .. }, Fact::Attended { .. }, Fact::Ended { .. }]
    ));
}

#[test]
fn pruned_seats_count_toward_no_limit() {
    let mut class = Class::new(0, Limits { seats: 2, seats_with_kicked: 3, ..Limits::STANDARD });
    for _ in 0..3 {
        class.join(1).unwrap();
        class.host("KICK p1");
        class.join(2).unwrap();
        class.presence.leave(BO);
        assert!(class.host("PRUNE").starts_with("OK PRUNE 1 - Removed"));
    }
}

/// Takes every free seat, makes this move in each, and disconnects. Returns how many it took.
fn flood(class: &mut Class, first: u64, line: &str) -> usize {
    let take_seat = |&n: &u64| {
        let is_in = class.join(n).is_ok() && class.ask(ConnectionId(n), line).is_ok();
        class.presence.leave(ConnectionId(n));
        is_in
    };
    (first..first + 100).take_while(take_seat).count()
}

#[test]
fn after_any_flood_one_request_frees_the_room_and_the_class_list_gets_in() {
    let mut class = Class::new(0, Limits { seats: 10, seats_with_kicked: 20, ..Limits::STANDARD });
    class.join(1).unwrap();
    class.host("START RWX OWN");
    assert_eq!(flood(&mut class, 100, "GIVEUP"), 9);
    assert!(class.host("PRUNE").starts_with("OK PRUNE 9 - Removed"));

    for wave in 2..6 {
        assert_eq!(flood(&mut class, wave * 100, "123"), 9);
        assert!(class.host("PRUNE ALL").starts_with("OK PRUNE 9 - Kicked"));
        class.refuses(BO, "JOIN HK7MP2 p2", "LOCKED");
        class.host("UNLOCK");
    }

    flood(&mut class, 900, "123");
    let mut seat = |id| class.ask(HOST, &format!("SEAT {id} A B"));
    assert!((0..10).all(|id| seat(id).is_ok()));
    assert_eq!(seat(10), Err(ROOM_FULL));
    assert_eq!(class.room.seats.live_count(), 20, "no guest had to go");
}

#[test]
fn a_deadline_that_is_refused_leaves_the_round_paused() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.host("START RWX TIME 60s");
    class.host("PAUSE");
    class.limits.edits = class.room.edits + 1;
    class.refuses(HOST, "DUE 1 NOW", "changed too often");
    assert!(class.room.rounds[0].is_paused());
}

#[test]
fn a_seat_that_makes_no_move_leaves_a_round_as_it_was() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.host("ASSIGN RWX TIME 60s UNGRADED");
    let before = class.room.rounds.clone();
    class.join(1).unwrap();
    class.say(ANN, "OPEN 1");
    assert_eq!(class.room.rounds, before);

    class.now = 60_000;
    class.batch(None);
    assert_eq!(class.room.counting(0, &class.room.rounds[0]), Counting::Ungraded);
}

/// A room with two open assignments.
fn homework_room(limits: Limits) -> Class {
    let mut class = Class::new(0, limits);
    class.host("ASSIGN RWX GAMES 1000 TIME 60s; ASSIGN RWX GAMES 1000 TIME 60s");
    class
}

/// Joins, and repeats these requests in turn. Returns the first refusal that a limit causes.
fn loop_until_refused(class: &mut Class, n: u64, requests: &[&str]) -> Refusal {
    let is_limit = |error: &Refusal| !matches!(error, Refusal::Play(_));
    let refusal = class.join(n).err().or_else(|| {
        let mut asked = requests.iter().cycle().take(100_000);
        asked.find_map(|request| class.ask(ConnectionId(n), request).err().filter(is_limit))
    });
    class.presence.leave(ConnectionId(n));
    refusal.unwrap()
}

#[test]
fn guests_who_keep_switching_are_stopped_before_the_others_are() {
    let choices = Allowance { usual: 1000, when_low: 10 };
    let mut class = homework_room(Limits { choices, ..with_file_share(200_000) });
    for n in 10..30 {
        let refusal = loop_until_refused(&mut class, n, &["OPEN 1", "OPEN 2"]);
        assert_eq!(refusal, TOO_MANY_CHOICES);
    }
    class.join(1).unwrap();
    class.say(ANN, "OPEN 2");
    class.say(ANN, "789");
}

#[test]
fn whatever_guests_have_used_up_prune_all_gives_the_room_back() {
    let switching = ["OPEN 1", "OPEN 2"];
    let guessing = ["OPEN 1", "789", "y"];
    let in_memory = Usage { memory: 100_000, ..Limits::STANDARD.share };
    for (requests, limits) in [
        (&switching[..], with_file_share(100_000)),
        (&guessing[..], with_file_share(100_000)),
        (&guessing[..], Limits { share: in_memory, ..Limits::STANDARD }),
    ] {
        let mut class = homework_room(limits);
        class.join(1).unwrap();
        class.say(ANN, "OPEN 1");
        for wave in [100, 200] {
            let is_full = |n| loop_until_refused(&mut class, n, requests) == TOO_MUCH_FROM_GUESTS;
            assert!((wave..wave + 100).any(is_full));
            class.refuses(ANN, "789", "Guests have filled");
            class.host("PRUNE ALL");
            class.host("UNLOCK");
            class.say(ANN, "789");
        }
        assert!(class.room.usage().is_below(limits.share));
    }
}

/// Joins, and wins a game of the first assignment.
fn win_homework(class: &mut Class, n: u64) {
    class.join(n).unwrap();
    class.win(ConnectionId(n), 1);
}

#[test]
fn prune_all_gives_a_locked_room_back_even_if_it_has_to_spare_those_who_used_it_up() {
    let mut class = homework_room(with_file_share(100_000));
    class.join(1).unwrap();
    class.say(ANN, "OPEN 1");
    (10..20).for_each(|n| win_homework(&mut class, n));
    class.host("LOCK");
    for turn in 0..5000 {
        let _ = class.ask(ConnectionId(10 + turn / 2 % 10), &format!("OPEN {}", 1 + turn % 2));
    }
    class.refuses(ANN, "789", "Guests have filled");

    assert!(class.host("PRUNE ALL").starts_with("OK PRUNE 0 - Kicked"));
    let usage = class.room.usage();
    class.host("PRUNE ALL");
    assert_eq!(class.room.usage(), usage, "a second PRUNE ALL has nothing to store");
    class.say(ANN, "789");
}

fn names(class: &Class) -> String {
    Vec::from_iter(class.room.seats.live().map(|(_, seat)| seat.name.as_str())).join(" ")
}

#[test]
fn no_remedy_removes_a_guest_who_has_a_graded_win() {
    let mut class = homework_room(Limits { seats: 3, seats_with_kicked: 4, ..Limits::STANDARD });
    (1..=2).for_each(|n| win_homework(&mut class, n));
    class.join(3).unwrap();
    class.say(ConnectionId(3), "OPEN 1");
    class.say(ConnectionId(3), "789");
    (1..=3).for_each(|n| class.presence.leave(ConnectionId(n)));
    assert!(class.host("PRUNE ALL").starts_with("OK PRUNE 1 - Kicked"));
    assert_eq!(names(&class), "p1 p2");

    class.host("KICK p2; SEAT 1 Al B");

    // The table of seats is full, and the kicked one that is forgotten is the one with no win.
    class.host("SEAT 2 Al B");
    class.refuses(HOST, "SEAT 3 Al B", "ROOM_FULL");
    assert_eq!(
        Vec::from_iter(class.room.seats.kicked().map(|(_, seat)| seat.name.as_str())),
        ["p2"]
    );
}

#[test]
fn of_connected_guests_prune_all_takes_the_newest_and_a_preview_takes_none() {
    let mut class = Class::new(0, Limits { seats: 10, ..Limits::STANDARD });
    (1..=9).for_each(|n| drop(class.join(n)));
    class.presence.leave(ConnectionId(3));
    let before = class.room.clone();
    assert!(class.host("PRUNE ALL PREVIEW").starts_with("OK PRUNE 4 - That would"));
    assert!(class.host("PRUNE PREVIEW").starts_with("OK PRUNE 1 - That would"));
    assert_eq!(class.room, before);

    assert!(class.host("PRUNE ALL").starts_with("OK PRUNE 4 - Kicked"));
    assert_eq!(names(&class), "p1 p2 p4 p5 p6");
    class.host("PRUNE ALL KEEP 2");
    assert_eq!(names(&class), "p1 p2");
}
