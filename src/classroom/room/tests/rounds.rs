//! Deadlines, secrets and rankings.

use super::*;

#[test]
fn a_deadline_holds_to_the_millisecond_and_moves_with_extend() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host("START RWX TIME 60s");
    class.now = 59_999;
    class.host("EXTEND 30s");
    class.refuses(HOST, "EXTEND 365d", "at most 365 days");
    class.now = 89_999;
    assert!(matches!(class.ask(ANN, "789"), Ok(Response::Hint(_))));
    class.now = 90_000;
    class.refuses(ANN, "789", "No round is running");
    assert!(matches!(class.events[..], [(_, Event::End(_)), _]));
}

#[test]
fn a_request_behind_its_senders_dismissal_counts_for_nothing() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.join(1).unwrap();
    class.host("START RWX");
    class.host("TOKEN P1");
    class.refuses(ANN, "789", "not in a room");
    assert_eq!(class.room.standings(None).unwrap()[0].tally.guesses, 0);
}

#[test]
fn skill_ranks_by_wins_and_then_by_mean_cost() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.host("START RWX SKILL GAMES 3 OWN");
    // For each player: whether each game is won, and its cost in tenths.
    let results: [&[(bool, u32)]; 6] = [
        &[],
        &[(false, 0)],
        &[(true, 0), (false, 0), (false, 1)],
        &[(true, 9), (true, 1)],
        &[(true, 0), (true, 0)],
        &[(true, 5), (true, 5)],
    ];
    for (n, games) in (1..).zip(results) {
        class.join(n).unwrap();
        for &(wins, tenths) in games {
            // The first secret is dealt with the first move.
            class.say(ConnectionId(n), "789");
            let seat = class.room.seats.next_id() - 1;
            let secret = class.room.rounds[0].progress(seat).unwrap().game.secret();
            let wins_before = class.room.rounds[0].tally(seat).wins;
            let last_move = if wins { secret.as_str() } else { "GIVEUP" };
            assert!(matches!(class.ask(ConnectionId(n), last_move), Ok(Response::GameOver { .. })));
            assert_eq!(
                class.room.rounds[0].tally(seat).wins,
                wins_before,
                "a win without its cost"
            );
            class.costs.push(Fact::Costed { seat, round: 1, cost: Cost::per_secret(tenths, 10) });
            let _ = class.ask(ConnectionId(n), "y");
        }
    }
    let show = |row: Standing| {
        format!("{} {} {:?}", row.rank.unwrap(), row.name, row.mean_cost.map(|c| c.to_string()))
    };
    let board: Vec<_> = class.room.standings(Some(1)).unwrap().into_iter().map(show).collect();
    let expected = [
        r#"1 p5 Some("0.0000")"#,
        r#"2 p4 Some("0.5000")"#,
        r#"2 p6 Some("0.5000")"#,
        r#"4 p3 Some("0.1000")"#,
        "5 p2 None",
        "5 p1 None",
    ];
    assert_eq!(board, expected);
}

#[test]
fn an_unfinished_game_has_a_cost_except_in_a_round_from_format_1() {
    for (ranking, games_to_cost) in [(Ranking::Skill, 1), (Ranking::SkillOfFinishedGames, 0)] {
        let mut class = Class::new(0, Limits::STANDARD);
        let plan = Plan {
            in_teams: false,
            setter: None,
            options: Mode::RWX.into(),
            games: 1,
            ranking,
            deadline: None,
            shared: Vec::new(),
        };
        class.room.apply(&Fact::Started { round: 1, plan: Box::new(plan) }).unwrap();
        class.join(1).unwrap();
        class.say(ANN, "789");
        class.host("END");
        assert_eq!(class.room.uncosted().len(), games_to_cost);
    }
}

#[test]
fn a_shared_round_uses_every_secret_before_it_repeats_one() {
    for seed in 0..20 {
        let mut class = Class::new(seed, Limits::STANDARD);
        class.host("START RWX GAMES 6");
        let mut secrets = class.room.running_round().unwrap().plan.shared.clone();
        secrets.chunks_mut(3).for_each(<[_]>::sort);
        let dealt: Vec<_> = secrets.iter().map(Secret::as_str).collect();
        assert_eq!(dealt, ["012", "123", "456"].repeat(2));
    }
}

#[test]
fn everyone_counts_the_players_who_came_and_a_restart_keeps_the_result() {
    let mut class = Class::new(0, Limits::STANDARD);
    (1..=5).for_each(|n| drop(class.join(n)));
    // p3 is absent, p4 comes and goes without a guess, p5 is removed, and p6 comes after the end.
    class.presence.leave(ConnectionId(3));
    class.host("START RWX SECRET 123; KICK p5");
    class.presence.leave(ConnectionId(4));
    class.say(ANN, "123");
    class.host("END");
    let end = class.events.iter().find(|(to, _)| *to == ANN).unwrap().1.to_string();
    assert!(end.contains("You are 1st of 3."), "{end}");
    class.join(6).unwrap();

    class.now += 60_000;
    class.restart();
    class.resume(ANN, 0);
    assert_eq!([HOST, ANN].map(|asker| class.status(asker, "players")), ["3", "3"]);
    assert_eq!(["finished", "gathering"].map(|key| class.status(HOST, key)), ["1", "NO"]);
    let board = class.projector();
    assert_eq!([&board["round"]["present"], &board["results_until"]], [3, 20 * 60_000]);
}

#[test]
fn a_race_that_ran_out_unnoticed_is_no_news_a_week_later() {
    let mut class = class_with_ann();
    class.host("START RWX TIME 5m");
    class.wait_until(7 * 86_400);
    assert_eq!(class.status(HOST, "gathering"), "YES");
}

#[test]
fn the_projector_gets_hints_and_neither_a_guess_nor_a_private_name() {
    let mut class = class_with_ann();
    class.join(2).unwrap();
    class.host("START DURDLE YELLOW SECRET trick");
    class.say(BO, "GUESS crate; GUESS trick");
    let board = class.projector();
    let rows = &board["round"]["live"];
    assert_eq!([&rows[0]["name"], &rows[1]["name"]], ["p1", "p2"]);
    assert_eq!(rows[1]["hints"], serde_json::json!(["YGBYB", "GGGGG"]));
    assert!(!board.to_string().contains("crate") && !board.to_string().contains("trick"));

    class.host("PRIVATE ON");
    let board = class.projector().to_string();
    assert!(board.contains("YGBYB") && !board.contains("p2"), "{board}");
}
