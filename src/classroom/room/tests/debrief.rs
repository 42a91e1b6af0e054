//! After a round: who may see which game, the class's figures, and the game on the projector.

use super::*;
use crate::game::coach::Coach;
use crate::rules::WordList;

/// In a running race, p1 has won in 2, p2 has made one guess, and p3 has given up without one.
fn race() -> Class {
    let mut class = Class::new(0, Limits::STANDARD);
    (1..=4).for_each(|n| drop(class.join(n)));
    class.host("LINK p1 7 Ann Lee; START RWX SECRET 123");
    class.say(ANN, "456; 123");
    class.say(BO, "456");
    class.say(CY, "GIVEUP");
    class
}

#[test]
fn a_player_sees_another_game_once_the_race_is_over_and_never_in_a_private_room() {
    let mut class = race();
    for line in ["HISTORY p1 1", "REVIEW p1 1", "REVIEW p2 1", "SUMMARY"] {
        class.refuses(BO, line, "NOT_YET");
        class.host(line);
    }
    class.refuses(ANN, "REVIEW p1 1", "NOT_YET");
    assert_eq!(class.rows(ANN, "HISTORY p1 1"), ["456 W", "123 RRR"]);
    class.host("END; START RWX");
    assert_eq!(class.rows(BO, "HISTORY P1 1"), ["456 W", "123 RRR"]);
    class.say(BO, "REVIEW p1 1; REVIEW p2 1");
    class.refuses(BO, "REVIEW p4 1", "no guess");
    class.refuses(BO, "HISTORY p1 9", "no such round");

    class.host("PRIVATE ON");
    class.refuses(BO, "HISTORY p1 1", "NOT_HOST");
    class.refuses(BO, "HISTORY nobody 1", "NOT_HOST");
    class.say(BO, "REVIEW p2 1");
}

#[test]
fn no_player_gets_a_review_of_a_game_that_a_make_up_could_finish() {
    let mut class = class_with_ann();
    class.join(2).unwrap();
    class.host("START RWX OWN TIME 1m");
    class.say(ANN, "789");
    class.host("END; SHOW p1");
    class.say(BO, "HISTORY p1 1");
    [ANN, BO].into_iter().for_each(|asker| class.refuses(asker, "REVIEW p1 1", "time to finish"));
    assert!(class.projector()["shown"]["secret"].is_null());

    class.host("EXTEND 1m p1 1");
    assert!(class.projector()["shown"].is_null());
    class.refuses(HOST, "SHOW p1", "NOT_YET");
    class.refuses(BO, "HISTORY p1 1", "NOT_YET");
}

#[test]
fn homework_is_for_its_student_and_the_host() {
    let mut class = class_with_ann();
    class.join(2).unwrap();
    class.host("ASSIGN RWX TIME 1m");
    class.win(ANN, 1);
    class.say(ANN, "REVIEW p1 1");
    class.wait_until(60);
    class.refuses(BO, "HISTORY p1 1", "NOT_HOST");
    class.refuses(ANN, "SUMMARY 1", "NOT_HOST");
    class.refuses(HOST, "SHOW p1 1", "homework");
    assert!(class.host("SUMMARY").contains("OPENER 123 1"));
}

#[test]
fn a_summary_counts_every_game_once_and_leaves_out_who_was_removed() {
    let mut class = race();
    assert_eq!(class.rows(HOST, "SUMMARY"), ["WON 2 1", "LOST 1", "OPENER 456 2"]);
    class.host("END");
    assert_eq!(class.rows(DI, "SUMMARY"), ["WON 2 1", "LOST 2", "OPENER 456 2"]);
    class.host("KICK p2; TEAMS 3; START RWX TEAMS GAMES 2 TRIES 1");
    class.say(ANN, "789; Y");
    class.say(CY, "345");
    assert_eq!(class.rows(DI, "SUMMARY 1"), ["WON 2 1", "LOST 1", "OPENER 456 1"]);
    assert_eq!(class.rows(HOST, "SUMMARY"), ["LOST 2", "OPENER 345 1", "OPENER 789 1"]);
}

#[test]
fn a_shown_game_steps_survives_a_restart_and_has_no_full_name() {
    let mut class = race();
    class.refuses(HOST, "SHOW p1", "NOT_YET");
    class.host("END");
    class.refuses(ANN, "SHOW p1", "NOT_HOST");
    class.refuses(HOST, "SHOW NEXT", "No game is being shown");
    class.refuses(HOST, "SHOW p3", "no guess");
    assert!(class.host("SHOW p1").contains("Guess 1 of 2"));
    assert!(class.host("SHOW NEXT; SHOW").contains("Guess 2 of 2"));
    class.host("SHOW BACK; SHOW BACK; SHOW BACK");
    class.restart();
    assert_eq!(["shown", "shown_guesses"].map(|key| class.status(HOST, key)), ["p1", "0"]);
    assert_eq!(class.projector()["shown"]["name"], "p1");
    assert!(!class.projector().to_string().contains("Lee"));
    class.host("PRIVATE ON");
    assert!(!class.projector().to_string().contains("p1"));

    for takes_it_down in ["SHOW OFF", "KICK p2", "START RWX"] {
        class.host(if takes_it_down == "KICK p2" { "SHOW p2" } else { "SHOW p1" });
        class.host(takes_it_down);
        assert!(class.projector()["shown"].is_null(), "{takes_it_down}");
    }
}

#[tokio::test]
async fn what_was_possible_is_counted_in_the_list_that_has_the_secret() {
    let coach = Coach::start(WordList::of(vec![Secret::durdle("cat").unwrap()]).unwrap()).unwrap();
    for (start, secret, counts) in [
        ("WORDS ADD cell call hall ion; START DURDLE SECRET cell", "cell", [Some(3), Some(1)]),
        ("START DURDLE SECRET qqqq", "qqqq", [None, None]),
    ] {
        let mut class = class_with_ann();
        class.host(start);
        class.say(ANN, &format!("GUESS call; GUESS {secret}"));
        class.host("END; SHOW p1");
        let mut shown = class.room.board(&class.presence, None).shown.unwrap();
        shown.add_review(&coach.review(shown.game.clone()).await);
        assert_eq!(Vec::from_iter(shown.guesses.iter().map(|it| it.possible)), counts);
    }
}

#[tokio::test]
async fn the_projector_has_no_review_of_a_game_that_a_make_up_could_finish() {
    let coach = Coach::start(WordList::of(vec![Secret::durdle("cat").unwrap()]).unwrap()).unwrap();
    let mut class = class_with_ann();
    class.host("START RWX OWN TIME 1m");
    // Whichever of `SECRETS` it is, nothing else fits before the last guess, and a review would say so.
    class.say(ANN, "231; 120; 564; 450; 789");
    class.host("END; SHOW p1");
    let mut shown = class.room.board(&class.presence, None).shown.unwrap();
    shown.add_review(&coach.review(shown.game.clone()).await);
    assert_eq!(shown.guesses[4].possible, Some(1));
    assert!(!serde_json::json!(shown.guesses).to_string().contains(shown.game.secret().as_str()));
    assert!(
        matches!(class.ask(HOST, "HIGHLIGHTS"), Ok(Response::Games(games)) if games.is_empty())
    );
}

#[test]
fn a_very_long_game_is_not_shown() {
    let mut class = class_with_ann();
    class.host("START DURDLE SECRET cell");
    (0..51).for_each(|_| drop(class.say(ANN, "GUESS call")));
    class.host("END");
    class.refuses(HOST, "SHOW p1", "too many guesses");
}
