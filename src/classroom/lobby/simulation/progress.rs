//! Whoever is left in a room can always move it on. This is tried on a copy, so the lesson is not disturbed.

use super::what_if::Trial;
use super::*;
use crate::classroom::room::tests::request;

/// Longer than any wait for a teammate, a lost connection or a group's founder.
const PATIENCE: Millis = 200_000;

pub(super) fn check(lesson: &mut Lesson) {
    let mut players = Vec::from_iter(lesson.witness.players());
    let mut trial = Trial::as_it_stands(lesson);
    // Some of them go, and the founder may be among those.
    let leavers = Vec::from_iter(players.extract_if(.., |_| lesson.rng.random_ratio(1, 3)));
    for (connection, _) in leavers {
        let departure = *[Departure::Lost, Departure::OnPurpose].choose(&mut lesson.rng).unwrap();
        trial.batch().disconnect(connection, departure);
    }
    let refusal = |trial: &mut Trial, from, line| {
        trial.ask(from, request(line)).err().map(|refusal| refusal.code())
    };

    // Teammates never all wait for each other, and nobody waits for ever.
    for &(connection, seat) in &players {
        if refusal(&mut trial, connection, "GUESS 789") == Some("NOT_YOUR_TURN") {
            let race = trial.room.running_round().unwrap().clone();
            let is_teammate = |it: SeatId| it != seat && race.team_name(it) == race.team_name(seat);
            let teammate = players.iter().find(|&&(_, other)| is_teammate(other)).unwrap().0;
            if lesson.rng.random() {
                assert_ne!(refusal(&mut trial, teammate, "GUESS 789"), Some("NOT_YOUR_TURN"));
            } else {
                trial.now += PATIENCE;
                assert_ne!(refusal(&mut trial, connection, "GUESS 789"), Some("NOT_YOUR_TURN"));
            }
        }
    }

    if trial.room.is_group() && !players.is_empty() {
        trial.now += PATIENCE;
        let begins_a_round = |&(connection, _): &(ConnectionId, SeatId)| {
            refusal(&mut trial, connection, "END");
            refusal(&mut trial, connection, "START RWX").is_none()
                && refusal(&mut trial, connection, "GUESS 789").is_none()
        };
        assert!(players.iter().any(begins_a_round), "nobody can move this group on");
    }
}
