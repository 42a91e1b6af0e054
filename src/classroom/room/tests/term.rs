//! Make-ups, void rounds and a room's own words.

use std::collections::HashSet;

use super::*;

#[test]
fn a_seats_extra_time_is_its_own_and_moves_with_the_rounds_deadline() {
    let mut class = Class::new(0, Limits::STANDARD);
    (1..3).for_each(|n| drop(class.join(n)));
    class.host("START RWX OWN TIME 60s");
    class.host("EXTEND 30s p1 1");
    class.host("EXTEND 10s");

    class.now = 99_999;
    assert!(matches!(class.ask(ANN, "789"), Ok(Response::Hint(_))));
    assert!(class.events.iter().all(|(to, _)| *to != ANN));
    class.refuses(BO, "789", "No round is running");
    class.now = 100_000;
    class.refuses(ANN, "789", "No round is running");
    assert!(matches!(class.events[..], [(ANN, Event::End(_))]));
}

#[test]
fn a_race_takes_a_seat_out_of_a_make_up_and_gets_it_back_when_that_runs_out() {
    let mut class = Class::new(0, Limits { extensions: 1, ..Limits::STANDARD });
    class.join(1).unwrap();
    for _ in 0..2 {
        class.host("START RWX OWN");
        class.host("END");
    }
    class.host("EXTEND 60s p1 1");
    class.say(ANN, "789");
    class.refuses(HOST, "EXTEND 60s p1 2", "too many extensions");
    class.host("START RWX");
    assert!(matches!(class.events[..], [(ANN, Event::Round(OpenGame { round: 3, .. }))]));
    class.say(ANN, "OPEN 1");

    class.now = 60_000;
    class.batch(None);
    assert!(matches!(
        class.events[..],
        [(ANN, Event::End(_)), (ANN, Event::Round(OpenGame { round: 3, .. }))]
    ));
    class.host("END");
    assert_eq!(class.room.latest_round(0), 3);
}

#[test]
fn a_game_that_is_cut_short_and_then_made_up_is_charged_once() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host("START RWX SKILL OWN");
    class.say(ANN, "789");
    class.host("END");
    class.costs.push(Fact::Costed { seat: 0, round: 1, cost: Cost::per_secret(3, 10) });
    class.host("EXTEND 60s p1 1");

    let secret = class.room.rounds[0].progress(0).unwrap().game.secret();
    class.ask(ANN, secret.as_str()).unwrap();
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
            3 => drop(class.host("KICK p1")),
            5 => drop(class.host("UNKICK p1")),
            _ => {}
        }
        class.host("START RWX OWN");
        class.host("END");
    }
    class.host("EXTEND 60s p1 3");
    assert_eq!(
        [1, 2, 3, 4, 5].map(|n| class.room.was_ever_open_to(0, &class.room.rounds[n - 1])),
        [false, true, true, false, true]
    );
}

#[test]
fn a_seat_meets_no_word_twice_until_the_list_is_used_up() {
    let terms: [&[(usize, bool)]; 3] =
        [&[(4, true), (4, true), (4, true)], &[(2, false), (3, true), (1, false)], &[(12, false)]];
    for (seed, rounds) in (0..30).zip(terms.iter().cycle()) {
        let mut class = Class::new(seed, Limits::STANDARD);
        let mut met = Vec::new();
        class.join(1).unwrap();
        class.host("WORDS ADD ion cell atom gene enzyme photosynthesis");
        for &(games, own) in *rounds {
            class.host(&format!("START DURDLE GAMES {games} {}", if own { "OWN" } else { "" }));
            let [(_, Event::Round(first))] = class.events[..] else { panic!() };
            let mut length = first.mode.length;
            for _ in 0..games {
                let Ok(Response::GameOver { game, .. }) = class.ask(ANN, "GIVEUP") else {
                    panic!()
                };
                assert_eq!(
                    game.mode().length,
                    length,
                    "seed {seed}: the seat was told another length"
                );
                met.push(game.secret());
                if let Ok(Response::NextGame(next)) = class.ask(ANN, "y") {
                    length = next.mode.length;
                }
            }
            class.host("END");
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
    class.refuses(HOST, "WORDS ADD ion cell atom", "up to 5000 words");
    assert_eq!(class.host("WORDS ADD ion cell ion"), "OK WORDS 2");
    class.host("WORDS CLEAR");
    class.refuses(HOST, "WORDS ADD atom gene", "changed too often");
}

#[test]
fn void_closes_a_make_up_and_the_seat_plays_the_next_race() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host("START RWX OWN");
    class.host("END");
    class.host("EXTEND 600s p1 1");
    class.host("VOID 1");
    assert!(matches!(class.events[..], [(ANN, Event::End(_))]));
    class.refuses(HOST, "EXTEND 600s p1 1", "is void");
    class.host("START RWX");
    assert!(matches!(class.events[..], [(ANN, Event::Round(OpenGame { round: 2, .. }))]));
}

#[test]
fn a_make_up_keeps_the_length_that_was_announced() {
    for seed in 0..20 {
        let mut class = Class::new(seed, Limits::STANDARD);
        class.join(1).unwrap();
        class.host("WORDS ADD ion cell enzyme photosynthesis");
        class.host("START DURDLE OWN");
        class.host("END");
        class.host("EXTEND 600s p1 1");
        class.host("START DURDLE GAMES 3");
        class.say(ANN, "OPEN 1");
        let [(ANN, Event::Round(announced))] = class.events[..] else { panic!() };
        let Ok(Response::GameOver { game, .. }) = class.ask(ANN, "GIVEUP") else { panic!() };
        assert_eq!(game.mode(), announced.mode, "seed {seed}");
    }
}
