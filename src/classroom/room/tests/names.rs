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
