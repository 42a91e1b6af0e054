//! Make-ups, void rounds and a room's own words.

use std::collections::HashSet;

use super::*;
use crate::classroom::room::commands::deadlines::{ROUND_IS_VOID, TOO_MANY_EXTENSIONS};
use crate::classroom::room::commands::vocabulary::TOO_MANY_WORDS;
use crate::classroom::room::refusals::{NO_ROUND, TOO_MANY_EDITS};
use crate::game::protocol::Refusal;

const ANN: ConnectionId = ConnectionId(1);

fn extend(class: &mut Class, seconds: u64, round: usize) -> Result<Response, Refusal> {
    let name = "p1".into();
    class.host(HostRequest::ExtendFor { name, round: Some(round), span: span(seconds, "UTC") })
}

#[test]
fn a_seats_extra_time_is_its_own_and_moves_with_the_rounds_deadline() {
    let mut class = Class::new(0, Limits::STANDARD);
    (1..3).for_each(|n| drop(class.join(n)));
    class.host(begin(start(1, true, Some(60)))).unwrap();
    extend(&mut class, 30, 1).unwrap();
    class.host(HostRequest::Extend(Duration::from_secs(10))).unwrap();

    class.now = 99_999;
    assert!(matches!(class.ask(ANN, guess("789")), Ok(Response::Hint(_))));
    assert!(class.events.iter().all(|(to, _)| *to != ANN));
    assert_eq!(class.ask(ConnectionId(2), guess("789")), Err(NO_ROUND));
    class.now = 100_000;
    assert_eq!(class.ask(ANN, guess("789")), Err(NO_ROUND));
    assert!(matches!(class.events[..], [(ANN, Event::End(_))]));
}

#[test]
fn a_race_takes_a_seat_out_of_a_make_up_and_gets_it_back_when_that_runs_out() {
    let mut class = Class::new(0, Limits { extensions: 1, ..Limits::STANDARD });
    class.join(1).unwrap();
    for _ in 0..2 {
        class.host(begin(start(1, true, None))).unwrap();
        class.host(HostRequest::End).unwrap();
    }
    extend(&mut class, 60, 1).unwrap();
    class.ask(ANN, guess("789")).unwrap();
    assert_eq!(extend(&mut class, 60, 2), Err(TOO_MANY_EXTENSIONS));
    class.host(begin(start(1, false, None))).unwrap();
    assert!(matches!(class.events[..], [(ANN, Event::Round(OpenGame { round: 3, .. }))]));
    class.ask(ANN, Request::Open(1)).unwrap();

    class.now = 60_000;
    class.batch(None);
    assert!(matches!(
        class.events[..],
        [(ANN, Event::End(_)), (ANN, Event::Round(OpenGame { round: 3, .. }))]
    ));
    class.host(HostRequest::End).unwrap();
    assert_eq!(class.room.latest_round(0), 3);
}

#[test]
fn a_game_that_is_cut_short_and_then_made_up_is_charged_once() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host(begin(Start { skill: true, ..start(1, true, None) })).unwrap();
    class.ask(ANN, guess("789")).unwrap();
    class.host(HostRequest::End).unwrap();
    class.costs.push(Fact::Costed { seat: 0, round: 1, cost: Cost::per_secret(3, 10) });
    extend(&mut class, 60, 1).unwrap();

    let secret = class.room.rounds[0].progress(0).unwrap().game.secret();
    class.ask(ANN, guess(secret.as_str())).unwrap();
    class.costs.push(Fact::Costed { seat: 0, round: 1, cost: Cost::per_secret(5, 10) });
    class.batch(None);
    assert_eq!(class.room.standings(Some(1)).unwrap()[0].mean_cost, Some(Cost::per_secret(5, 10)));
}

#[test]
fn a_round_is_not_open_to_a_seat_that_came_later_or_was_kicked() {
    let mut class = Class::new(0, Limits::STANDARD);
    for round in 1..=5 {
        match round {
            2 => drop(class.join(1)),
            3 => drop(class.host(HostRequest::Kick("p1".into()))),
            5 => drop(class.host(HostRequest::Unkick("p1".into()))),
            _ => {}
        }
        class.host(begin(start(1, true, None))).unwrap();
        class.host(HostRequest::End).unwrap();
    }
    extend(&mut class, 60, 3).unwrap();
    assert_eq!(
        [1, 2, 3, 4, 5].map(|n| class.room.has_part(0, &class.room.rounds[n - 1])),
        [false, true, true, false, true]
    );
}

fn words(list: &str) -> HostRequest {
    HostRequest::AddWords(list.split(' ').map(|word| Secret::durdle(word).unwrap()).collect())
}

#[test]
fn a_seat_meets_no_word_twice_until_the_list_is_used_up() {
    let terms: [&[(usize, bool)]; 3] =
        [&[(4, true), (4, true), (4, true)], &[(2, false), (3, true), (1, false)], &[(12, false)]];
    for (seed, rounds) in (0..30).zip(terms.iter().cycle()) {
        let mut class = Class::new(seed, Limits::STANDARD);
        let mut met = Vec::new();
        class.join(1).unwrap();
        class.host(words("ion cell atom gene enzyme photosynthesis")).unwrap();
        for &(games, own) in *rounds {
            let options = GameOptions::plain(Kind::Durdle);
            class.host(begin(Start { options, ..start(games, own, None) })).unwrap();
            let [(_, Event::Round(first))] = class.events[..] else { panic!() };
            let mut length = first.mode.length;
            for _ in 0..games {
                let Ok(Response::GameOver { game, .. }) = class.ask(ANN, Request::GiveUp) else {
                    panic!()
                };
                assert_eq!(
                    game.mode().length,
                    length,
                    "seed {seed}: the seat was told another length"
                );
                met.push(game.secret());
                if let Ok(Response::NextGame(next)) = class.ask(ANN, Request::Again(Some(true))) {
                    length = next.mode.length;
                }
            }
            class.host(HostRequest::End).unwrap();
        }
        assert!(
            met.chunks(6).all(|pass| pass.iter().collect::<HashSet<_>>().len() == 6),
            "{met:?}"
        );
    }
}

#[test]
fn words_are_limited() {
    let mut class = Class::new(0, Limits { words: 2, words_ever: 3, ..Limits::STANDARD });
    assert_eq!(class.host(words("ion cell atom")), Err(TOO_MANY_WORDS));
    assert_eq!(class.host(words("ion cell ion")).unwrap().to_string(), "OK WORDS 2");
    class.host(HostRequest::ClearWords).unwrap();
    assert_eq!(class.host(words("atom gene")), Err(TOO_MANY_EDITS));
}

#[test]
fn void_closes_a_make_up_and_the_seat_plays_the_next_race() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host(begin(start(1, true, None))).unwrap();
    class.host(HostRequest::End).unwrap();
    extend(&mut class, 600, 1).unwrap();
    class.host(HostRequest::Set(1, Setting::Void(true))).unwrap();
    assert!(matches!(class.events[..], [(ANN, Event::End(_))]));
    assert_eq!(extend(&mut class, 600, 1), Err(ROUND_IS_VOID));
    class.host(begin(start(1, false, None))).unwrap();
    assert!(matches!(class.events[..], [(ANN, Event::Round(OpenGame { round: 2, .. }))]));
}

#[test]
fn a_make_up_keeps_the_length_that_was_announced() {
    for seed in 0..20 {
        let mut class = Class::new(seed, Limits::STANDARD);
        let durdle = |games, own| {
            begin(Start { options: GameOptions::plain(Kind::Durdle), ..start(games, own, None) })
        };
        class.join(1).unwrap();
        class.host(words("ion cell enzyme photosynthesis")).unwrap();
        class.host(durdle(1, true)).unwrap();
        class.host(HostRequest::End).unwrap();
        extend(&mut class, 600, 1).unwrap();
        class.host(durdle(3, false)).unwrap();
        class.ask(ANN, Request::Open(1)).unwrap();
        let [(ANN, Event::Round(announced))] = class.events[..] else { panic!() };
        let Ok(Response::GameOver { game, .. }) = class.ask(ANN, Request::GiveUp) else { panic!() };
        assert_eq!(game.mode(), announced.mode, "seed {seed}");
    }
}
