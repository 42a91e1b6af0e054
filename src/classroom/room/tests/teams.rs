//! Teams: how they are made, whose turn it is, and what happens when their members come and go.

use super::*;

/// Red has p1 and p2, Blue has p3, and they are playing for 123.
fn team_round() -> Class {
    let mut class = Class::new(0, Limits::STANDARD);
    (1..=3).for_each(|n| drop(class.join(n)));
    class.host("TEAM Red p1; TEAM red p2; TEAM Blue p3; START RWX SECRET 123 TEAMS");
    class
}

#[test]
fn dealt_teams_are_even_and_leave_nobody_alone() {
    for (players, size, expected) in [
        (30, 4, vec![3, 3, 4, 4, 4, 4, 4, 4]),
        (5, 2, vec![2, 3]),
        (6, 4, vec![3, 3]),
        (3, 9, vec![3]),
        (1, 4, vec![1]),
        (2, 1, vec![1, 1]),
    ] {
        let mut class = Class::new(0, Limits::STANDARD);
        (1..=players + 1).for_each(|n| drop(class.join(n)));
        class.host("TEAM Old p1");
        class.presence.leave(ANN);
        let reply = class.host(&format!("TEAMS {size}"));
        assert!(reply.starts_with(&format!("OK TEAMS {} ", expected.len())), "{reply}");
        let mut sizes = Vec::from_iter(class.room.rosters().map(|team| team.members.len()));
        sizes.sort_unstable();
        assert_eq!(sizes, expected, "the absent p1 is in no team");
    }
}

#[test]
fn the_last_guesser_waits_for_a_teammate_or_for_15_seconds_even_across_a_restart() {
    let mut class = team_round();
    class.say(ANN, "456");
    assert_eq!(class.heard(BO), ["EVENT GUESS 1 p1 456 W"]);
    assert!(class.heard(CY).is_empty() && class.heard(HOST).is_empty());
    class.refuses(ANN, "789", "NOT_YOUR_TURN");
    class.say(BO, "789");
    class.say(ANN, "012");

    class.now = 14_999;
    class.restart();
    class.resume(ANN, 0);
    assert_eq!(class.status(ANN, "wait"), "?", "nobody waits for a teammate who is away");
    assert!(class.resume(BO, 1).contains("EVENT ROUND 1 RWX 3 PLAIN 1 ? 3"));
    assert_eq!(["wait", "guessers"].map(|key| class.status(ANN, key)), ["1", "p1,p2,p1"]);
    class.refuses(ANN, "123", "NOT_YOUR_TURN");
    class.now += 1;
    assert!(class.say(ANN, "123").starts_with("WIN 4 7290.00"));
    assert_eq!(class.heard(BO), ["EVENT GUESS 1 p1 123 RRR"]);
    class.refuses(BO, "123", "GAME_OVER");
}

#[test]
fn a_member_who_drops_out_shares_the_points_and_one_who_never_came_does_not() {
    let mut class = team_round();
    class.host("END");
    class.join(4).unwrap();
    class.say(DI, "TEAM RED");
    class.presence.leave(DI);
    class.host("START RWX SECRET 123 TEAMS; BOARD");
    class.say(ANN, "456");
    class.presence.leave(BO);
    class.say(ANN, "123");
    assert_eq!(class.rows(HOST, "BOARD 2"), ["1 Red 9000.00 1 2 ?", "2 Blue 0.00 0 0 ?"]);
    let totals = ["1 p1 9000.00 1 2 ?", "1 p2 9000.00 1 2 ?", "3 p3 0.00 0 0 ?", "3 p4 0.00 0 0 ?"];
    assert_eq!(class.rows(HOST, "BOARD"), totals);
    class.host("END; TEAMS 1");
    class.restart();
    assert_eq!(class.rows(HOST, "BOARD"), totals, "new teams leave an old round alone");
}

#[test]
fn a_removed_members_guesses_stay_and_a_team_with_nobody_left_leaves_the_board() {
    let mut class = team_round();
    class.say(ANN, "456");
    class.say(CY, "123");
    class.host("KICK p1; KICK p3");
    assert!(class.say(BO, "123").starts_with("WIN 2"));
    assert_eq!(class.rows(BO, "BOARD 1"), ["1 Red 9000.00 1 2 ?"]);
    assert_eq!(["rank", "players"].map(|key| class.status(BO, key)), ["1", "1"]);
    class.host("UNKICK p3");
    assert_eq!(class.rows(BO, "BOARD 1"), ["1 Blue 10000.00 1 1 ?", "2 Red 9000.00 1 2 ?"]);
}

#[test]
fn a_latecomer_joins_the_smallest_team_that_is_still_playing() {
    let mut class = team_round();
    class.say(CY, "456");
    assert!(class.join(4).unwrap().to_string().contains("EVENT ROUND 1 RWX 3 PLAIN 1 ? 1"));
    assert_eq!(class.heard(DI), ["EVENT TEAM Blue"]);
    class.say(DI, "123");
    class.host("KICK p4");
    class.join(5).unwrap();
    assert_eq!(class.status(ConnectionId(5), "team"), "Red");
}

#[test]
fn only_the_host_moves_a_player_during_the_round_and_the_game_stays_with_the_team() {
    let mut class = team_round();
    class.say(BO, "456");
    class.say(CY, "123");
    class.refuses(BO, "TEAM Blue", "IN_ROUND");
    class.refuses(HOST, "TEAMS 2", "IN_ROUND");
    class.host("BOARD; TEAM Blue p2");
    assert_eq!(["state", "points"].map(|key| class.status(BO, key)), ["WAITING", "10000.00"]);
    assert_eq!(class.rows(HOST, "BOARD")[0], "1 p2 10000.00 1 1 ?");
    class.host("TEAM Red p2");
    assert_eq!(class.heard(BO), ["EVENT TEAM Red", "EVENT ROUND 1 RWX 3 PLAIN 1 ? 1"]);
    assert_eq!(class.rows(HOST, "BOARD")[0], "1 p3 10000.00 1 1 ?");
}

#[test]
fn giving_up_takes_two_teammates_with_no_guess_in_between() {
    let mut class = team_round();
    class.refuses(ANN, "GIVEUP", "NEEDS_TEAMMATE");
    assert_eq!(class.heard(BO), ["EVENT CONCEDE 1 p1"]);
    class.refuses(ANN, "GIVEUP", "NEEDS_TEAMMATE");
    assert!(class.heard(BO).is_empty());
    class.say(BO, "456");
    class.refuses(BO, "GIVEUP", "NEEDS_TEAMMATE");
    assert!(class.say(ANN, "GIVEUP").starts_with("LOSE 1 ?"));
    assert_eq!(class.heard(BO), ["EVENT GIVEUP 1 p1"]);
    assert!(class.say(CY, "GIVEUP").starts_with("LOSE 0 ?"));
}

#[test]
fn a_team_round_is_never_graded_and_has_one_clock() {
    let mut class = class_with_ann();
    class.host("START RWX TEAMS OWN TIME 1m");
    class.refuses(HOST, "GRADED 1 YES", "cannot be graded");
    class.refuses(HOST, "EXTEND 1m p1", "share one clock");
    for line in ["START RWX TEAMS GRADED", "ASSIGN RWX TEAMS TIME 1d", "START RWX TEAMS SKILL"] {
        assert!(matches!(interpret(line.as_bytes()), Some(Input::Request(Err(_)))), "{line}");
    }
}

#[test]
fn a_private_room_shows_a_player_only_their_own_team() {
    let mut class = team_round();
    class.host("PRIVATE ON");
    assert_eq!(class.rows(BO, "TEAMS"), ["Red p1", "Red p2"]);
    assert_eq!(class.rows(BO, "BOARD 1"), ["1 Red 0.00 0 0 ?"]);
    let board = class.projector().to_string();
    assert!(!board.contains("Red") && !board.contains("p1"), "{board}");
    class.host("END");
    class.refuses(CY, "TEAM Red", "private");
}

#[test]
fn a_few_players_with_no_team_join_the_smallest_and_many_get_teams_of_their_own() {
    for (players, expected) in [(4, vec![4]), (9, vec![1, 4, 4])] {
        let mut class = Class::new(0, Limits::STANDARD);
        (1..=players).for_each(|n| drop(class.join(n)));
        class.say(ANN, "TEAM Otters");
        class.host("START RWX TEAMS");
        let mut sizes = Vec::from_iter(class.room.rosters().map(|team| team.members.len()));
        sizes.sort_unstable();
        assert_eq!(sizes, expected);
    }
}

#[test]
fn the_projector_lists_only_who_is_here_with_or_without_a_team() {
    let mut class = team_round();
    class.host("END");
    class.join(4).unwrap();
    [BO, CY].into_iter().for_each(|player| class.presence.leave(player));
    let board = class.projector();
    assert_eq!(board["teams"], serde_json::json!([{ "name": "Red", "members": ["p1"] }]));
    assert_eq!(board["teamless"], serde_json::json!(["p4"]));
}

#[test]
fn friendly_names_reach_teams_before_their_next_round() {
    let mut class = team_round();
    class.host("END; TEAM Otters p3; NAMES FRIENDLY");
    assert_eq!([ANN, BO, CY].map(|it| class.status(it, "team")), ["Pandas", "Pandas", "Otters"]);

    let mut class = team_round();
    class.say(ANN, "456");
    class.host("NAMES FRIENDLY");
    assert_eq!(class.rows(BO, "HISTORY"), ["456 W"]);
    class.host("END; START RWX TEAMS");
    let board = class.projector().to_string();
    assert!(!board.contains("Red") && !board.contains("Blue"), "{board}");
}

#[test]
fn a_name_in_a_team_rounds_standings_means_that_team_and_not_a_player() {
    let mut class = team_round();
    class.say(ANN, "456");
    class.host("RENAME p3 Red; END");
    assert_eq!(class.rows(HOST, "HISTORY Red 1"), ["456 W"]);
}
