//! Names that look alike.

use super::*;

#[test]
fn a_name_cannot_pass_for_another() {
    let pairs = [
        ("Ann", "Аnn", true),
        ("Аnn", "ann", true),
        ("Hope", "Нope", true),
        ("Ian", "іan", true),
        ("علیرضا", "علی\u{200c}رضا", true),
        ("Amie", "Arnie", false),
        ("Zoe", "Zoë", false),
    ];
    for (first, second, is_taken) in pairs {
        let mut class = Class::new(0, Limits::STANDARD);
        class.say(ANN, &format!("JOIN HK7MP2 {first}"));
        let refusal = class.ask(BO, &format!("JOIN HK7MP2 {second}")).err();
        assert_eq!(refusal.map(|it| it.code()), is_taken.then_some("NAME_TAKEN"), "{second}");
    }
}

#[test]
fn look_alikes_that_are_stored_already_keep_their_seats() {
    let mut class = Class::new(0, Limits::STANDARD);
    for name in ["Ann", "Аnn", "HОST"] {
        let token = KeyHash::of(name);
        let name = Name::stored(name);
        class.room.apply(&Fact::Seated { name, token, student: None }).unwrap();
    }
    class.host("KICK Аnn");
    let names: Vec<_> = class.room.seats.live().map(|(_, seat)| seat.name.as_str()).collect();
    assert_eq!(names, ["Ann", "HОST"]);
}

#[test]
fn friendly_names_replace_what_guests_type_but_not_a_name_that_has_results() {
    let mut class = class_with_ann();
    class.host("SEAT 7 Di Lee; UNLOCK; START RWX");
    class.say(ANN, "789");
    class.say(BO, "JOIN HK7MP2 Rude");
    class.host("NAMES FRIENDLY");
    assert!(class.heard(BO)[0].starts_with("EVENT NAME "));
    class.host("END");
    class.restart();

    let joined = class.say(CY, "REJOIN ticket123 HK7MP2 Rude");
    assert_eq!(class.say(DI, "REJOIN ticket123 HK7MP2 Rude"), joined, "the same seat again");
    class.refuses(DI, "TEAM Rude", "BAD_NAME");
    class.say(DI, "TEAM table3");
    let board = class.projector().to_string();
    assert!(
        board.contains("\"p1\"") && board.contains("\"Di\"") && !board.contains("Rude"),
        "{board}"
    );
    class.host("NAMES OWN");
    assert!(class.say(ConnectionId(5), "JOIN HK7MP2 Eve").contains(" Eve "));
}

#[test]
fn a_full_room_has_a_valid_friendly_name_for_everyone() {
    let mut class = Class::new(0, Limits::STANDARD);
    class.host("NAMES FRIENDLY");
    (1..=2000).for_each(|n| drop(class.say(ConnectionId(n), "JOIN HK7MP2 Ann")));
    for (_, seat) in class.room.seats.live() {
        assert!(friendly::is_player_name(&seat.name) && Name::parse(seat.name.as_str()).is_some());
    }
}
