//! Each limit, shrunk and then crossed.

use super::*;
use crate::classroom::room::commands::assigning::TOO_MANY_CHOICES;
use crate::classroom::room::commands::entering::LOCKED;
use crate::classroom::room::commands::playing::TOO_MANY_MOVES;
use crate::classroom::room::commands::rounds::TOO_MANY_ROUNDS;
use crate::classroom::room::commands::space::{TOO_MUCH_DATA, TOO_MUCH_FROM_GUESTS};
use crate::classroom::room::limits::Allowance;
use crate::classroom::room::refusals::{ROOM_FULL, TOO_MANY_EDITS};
use crate::game::protocol::Bye;
use crate::game::protocol::Refusal;

const PRUNE: HostRequest = HostRequest::Prune { is_preview: false };
const PRUNE_ALL: HostRequest = HostRequest::PruneAll { keep: None, is_preview: false };

#[track_caller]
fn assert_reply(response: Result<Response, Refusal>, start: &str) {
    let line = response.unwrap().to_string();
    assert!(line.starts_with(start), "{line}");
}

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
    class.host(HostRequest::Kick("p1".into())).unwrap();
    class.join(3).unwrap();
    class.host(HostRequest::Kick("p2".into())).unwrap();
    class.join(4).unwrap();
    assert_eq!(class.room.seats.count(), 3, "a kicked seat is forgotten to make room");

    class.host(begin(start(1, false, None))).unwrap();
    class.host(HostRequest::End).unwrap();
    assert_eq!(class.host(begin(start(1, false, None))), Err(TOO_MANY_ROUNDS));
    class.host(HostRequest::Lock(true)).unwrap();
    assert_eq!(class.host(HostRequest::Lock(false)), Err(TOO_MANY_EDITS));

    for n in [8, 9] {
        class.ask(ConnectionId(n), Request::Resume(KeyHash::of("key"))).unwrap();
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
            let _ = class.ask(ConnectionId(n), Request::Again(Some(true)));
            class.ask(ConnectionId(n), guess("789")) == Err(TOO_MANY_MOVES)
        })
    };
    class.host(begin(start(1000, true, None))).unwrap();
    let moves = [1, 2, 3].map(|n| {
        class.join(n).unwrap();
        run_dry(&mut class, n).unwrap()
    });
    assert!(matches!(moves, [300, 51..300, 50]), "{moves:?}");
    class.host(HostRequest::End).unwrap();
    class.host(begin(start(1000, true, None))).unwrap();
    assert_eq!(run_dry(&mut class, 1), Some(50));
}

#[test]
fn a_room_at_its_share_of_the_file_takes_nothing_more_but_can_be_ended_and_read() {
    let mut class = Class::new(0, with_file_share(3000));
    class.host(begin(start(1, false, None))).unwrap();
    assert_eq!((1..100).find_map(|n| class.join(n).err()), Some(TOO_MUCH_FROM_GUESTS));
    assert_eq!(class.ask(ConnectionId(1), guess("789")), Err(TOO_MUCH_FROM_GUESTS));
    let mut seat =
        |id: usize| class.host(HostRequest::Seat(Student::new(&id.to_string(), "A B").unwrap()));
    assert!(seat(0).is_ok(), "guests have left space for the class list");
    assert_eq!((1..100).find_map(|id| seat(id).err()), Some(TOO_MUCH_DATA));
    assert_eq!(class.host(HostRequest::Lock(true)), Err(TOO_MUCH_DATA));
    class.host(HostRequest::End).unwrap();
    assert_eq!(class.host(begin(start(1, false, None))), Err(TOO_MUCH_DATA));
    class.ask(HOST, Request::Board(None)).unwrap();
}

#[test]
fn a_seat_that_makes_no_move_adds_no_fact_to_a_round() {
    let mut class = Class::new(0, Limits::STANDARD);
    (1..50).for_each(|n| drop(class.join(n)));
    let before = class.record.len();
    class.host(begin(start(1, true, None))).unwrap();
    class.host(HostRequest::End).unwrap();
    assert!(matches!(
        class.record[before..],
        [Fact::Started { .. }, Fact::Changed { .. }, Fact::Ended { .. }]
    ));
}

#[test]
fn pruned_seats_count_toward_no_limit() {
    let mut class = Class::new(0, Limits { seats: 2, seats_with_kicked: 3, ..Limits::STANDARD });
    for _ in 0..3 {
        class.join(1).unwrap();
        class.host(HostRequest::Kick("p1".into())).unwrap();
        class.join(2).unwrap();
        class.presence.leave(ConnectionId(2));
        assert_reply(class.host(PRUNE), "OK PRUNE 1 - Removed");
    }
}

/// Takes every free seat, makes this move in each, and disconnects. Returns how many it took.
fn flood(class: &mut Class, first: u64, request: &Request) -> usize {
    let take_seat = |&n: &u64| {
        let is_in = class.join(n).is_ok() && class.ask(ConnectionId(n), request.clone()).is_ok();
        class.presence.leave(ConnectionId(n));
        is_in
    };
    (first..first + 100).take_while(take_seat).count()
}

#[test]
fn after_any_flood_one_request_frees_the_room_and_the_class_list_gets_in() {
    let mut class = Class::new(0, Limits { seats: 10, seats_with_kicked: 20, ..Limits::STANDARD });
    class.join(1).unwrap();
    class.host(begin(start(1, true, None))).unwrap();
    assert_eq!(flood(&mut class, 100, &Request::GiveUp), 9);
    assert_reply(class.host(PRUNE), "OK PRUNE 9 - Removed");

    for wave in 2..6 {
        assert_eq!(flood(&mut class, wave * 100, &guess("123")), 9);
        assert_reply(class.host(PRUNE_ALL), "OK PRUNE 9 - Kicked");
        assert_eq!(class.join(2), Err(LOCKED));
        class.host(HostRequest::Lock(false)).unwrap();
    }

    flood(&mut class, 900, &guess("123"));
    let mut seat =
        |id: usize| class.host(HostRequest::Seat(Student::new(&id.to_string(), "A B").unwrap()));
    assert!((0..10).all(|id| seat(id).is_ok()));
    assert_eq!(seat(10), Err(ROOM_FULL));
    assert_eq!(class.room.seats.live_count(), 20, "no guest had to go");
}

#[test]
fn a_deadline_that_is_refused_leaves_the_round_paused() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.host(begin(start(1, false, Some(60)))).unwrap();
    class.host(HostRequest::Pause(true)).unwrap();
    class.limits.edits = class.room.edits + 1;
    let due_now = HostRequest::Due { round: 1, when: When::Now, name: None };
    assert_eq!(class.host(due_now), Err(TOO_MANY_EDITS));
    assert!(class.room.rounds[0].is_paused());
}

#[test]
fn a_seat_that_makes_no_move_leaves_a_round_as_it_was() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.host(HostRequest::Assign(start(1, true, Some(60)), None)).unwrap();
    let before = class.room.rounds.clone();
    class.join(1).unwrap();
    class.ask(ConnectionId(1), Request::Open(1)).unwrap();
    assert_eq!(class.room.rounds, before);

    class.now = 60_000;
    class.batch(None);
    assert_eq!(class.room.counting(0, &class.room.rounds[0]), Counting::Ungraded);
}

/// A room with two open assignments.
fn homework_room(limits: Limits) -> Class {
    let mut class = Class::new(0, limits);
    for _ in 0..2 {
        let homework = Start { is_graded: true, ..start(1000, true, Some(60)) };
        class.host(HostRequest::Assign(homework, None)).unwrap();
    }
    class
}

/// Joins, and repeats these requests in turn. Returns the first refusal that a limit causes.
fn loop_until_refused(class: &mut Class, n: u64, requests: &[Request]) -> Refusal {
    let is_limit = |error: &Refusal| !matches!(error, Refusal::Play(_));
    let refusal = class.join(n).err().or_else(|| {
        let mut asked = requests.iter().cycle().take(100_000);
        asked.find_map(|request| class.ask(ConnectionId(n), request.clone()).err().filter(is_limit))
    });
    class.presence.leave(ConnectionId(n));
    refusal.unwrap()
}

#[test]
fn guests_who_keep_switching_are_stopped_before_the_others_are() {
    let choices = Allowance { usual: 1000, when_low: 10 };
    let mut class = homework_room(Limits { choices, ..with_file_share(200_000) });
    for n in 10..30 {
        let refusal = loop_until_refused(&mut class, n, &[Request::Open(1), Request::Open(2)]);
        assert_eq!(refusal, TOO_MANY_CHOICES);
    }
    class.join(1).unwrap();
    class.ask(ConnectionId(1), Request::Open(2)).unwrap();
    class.ask(ConnectionId(1), guess("789")).unwrap();
}

#[test]
fn whatever_guests_have_used_up_prune_all_gives_the_room_back() {
    let switching = [Request::Open(1), Request::Open(2)];
    let guessing = [Request::Open(1), guess("789"), Request::Again(Some(true))];
    let in_memory = Usage { memory: 100_000, ..Limits::STANDARD.share };
    for (requests, limits) in [
        (&switching[..], with_file_share(100_000)),
        (&guessing[..], with_file_share(100_000)),
        (&guessing[..], Limits { share: in_memory, ..Limits::STANDARD }),
    ] {
        let mut class = homework_room(limits);
        class.join(1).unwrap();
        class.ask(ConnectionId(1), Request::Open(1)).unwrap();
        for wave in [100, 200] {
            let is_full = |n| loop_until_refused(&mut class, n, requests) == TOO_MUCH_FROM_GUESTS;
            assert!((wave..wave + 100).any(is_full));
            assert_eq!(class.ask(ConnectionId(1), guess("789")), Err(TOO_MUCH_FROM_GUESTS));
            class.host(PRUNE_ALL).unwrap();
            class.host(HostRequest::Lock(false)).unwrap();
            class.ask(ConnectionId(1), guess("789")).unwrap();
        }
        assert!(class.room.usage().is_below(limits.share));
    }
}

/// Joins, and wins a game of the first assignment.
fn win_homework(class: &mut Class, n: u64) {
    class.join(n).unwrap();
    class.ask(ConnectionId(n), Request::Open(1)).unwrap();
    SECRETS.iter().for_each(|digits| drop(class.ask(ConnectionId(n), guess(digits))));
}

#[test]
fn prune_all_gives_a_locked_room_back_even_if_it_has_to_spare_those_who_used_it_up() {
    let mut class = homework_room(with_file_share(100_000));
    class.join(1).unwrap();
    class.ask(ConnectionId(1), Request::Open(1)).unwrap();
    (10..20).for_each(|n| win_homework(&mut class, n));
    class.host(HostRequest::Lock(true)).unwrap();
    for turn in 0..5000 {
        let _ = class.ask(ConnectionId(10 + turn / 2 % 10), Request::Open(1 + turn as usize % 2));
    }
    assert_eq!(class.ask(ConnectionId(1), guess("789")), Err(TOO_MUCH_FROM_GUESTS));

    assert_reply(class.host(PRUNE_ALL), "OK PRUNE 0 - Kicked");
    let usage = class.room.usage();
    class.host(PRUNE_ALL).unwrap();
    assert_eq!(class.room.usage(), usage, "a second PRUNE ALL has nothing to store");
    class.ask(ConnectionId(1), guess("789")).unwrap();
}

fn names(class: &Class) -> String {
    Vec::from_iter(class.room.seats.live().map(|(_, seat)| seat.name.as_str())).join(" ")
}

#[test]
fn no_remedy_removes_a_guest_who_has_a_graded_win() {
    let mut class = homework_room(Limits { seats: 3, seats_with_kicked: 4, ..Limits::STANDARD });
    (1..=2).for_each(|n| win_homework(&mut class, n));
    class.join(3).unwrap();
    class.ask(ConnectionId(3), Request::Open(1)).unwrap();
    class.ask(ConnectionId(3), guess("789")).unwrap();
    (1..=3).for_each(|n| class.presence.leave(ConnectionId(n)));
    assert_reply(class.host(PRUNE_ALL), "OK PRUNE 1 - Kicked");
    assert_eq!(names(&class), "p1 p2");

    let seat =
        |class: &mut Class, id| class.host(HostRequest::Seat(Student::new(id, "Al B").unwrap()));
    class.host(HostRequest::Kick("p2".into())).unwrap();
    seat(&mut class, "1").unwrap();

    // The table of seats is full, and the kicked one that is forgotten is the one with no win.
    seat(&mut class, "2").unwrap();
    assert_eq!(seat(&mut class, "3"), Err(ROOM_FULL));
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
    let preview = HostRequest::PruneAll { keep: None, is_preview: true };
    assert_reply(class.host(preview), "OK PRUNE 4 - That would");
    assert_reply(class.host(HostRequest::Prune { is_preview: true }), "OK PRUNE 1 - That would");
    assert_eq!(class.room, before);

    assert_reply(class.host(PRUNE_ALL), "OK PRUNE 4 - Kicked");
    assert_eq!(names(&class), "p1 p2 p4 p5 p6");
    class.host(HostRequest::PruneAll { keep: Some(2), is_preview: false }).unwrap();
    assert_eq!(names(&class), "p1 p2");
}
