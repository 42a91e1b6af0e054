//! A room whose players guess flat out in teams of four.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::client::Client;
use crate::crowd::CrowdMember;
use crate::process::{Process, scratch};
use crate::rooms::{RUN_TIME, class, cpu_during};
use crate::strategy::Racer;

/// Its members take turns to make the moves of one player. The first is the one whose turn it is.
struct Team {
    members: Vec<Client>,
    racer: Racer,
}

impl Team {
    fn make_move(&mut self) {
        let mut request = Vec::new();
        assert_eq!(self.racer.speak(&mut request), 1, "the round has too few games");
        self.members[0].send(str::from_utf8(&request).unwrap().trim_end());
    }

    /// Reads the reply and each teammate's event, and passes the turn on. Returns whether the move was a guess.
    fn hear_move(&mut self) -> bool {
        let was_guess = self.racer.hear(self.members[0].line().as_bytes());
        let event = if was_guess { "GUESS" } else { "ROUND" };
        for teammate in &mut self.members[1..] {
            assert_eq!(teammate.try_fields().unwrap()[..2], ["EVENT", event]);
        }
        self.members.rotate_left(1);
        was_guess
    }
}

/// The server's CPU time for each guess, in microseconds, with both projectors open.
pub fn cpu_for_a_guess(size: usize) -> f64 {
    let folder = scratch();
    let server = Process::rwx(folder.path(), "warn", "");
    let (mut host, code, players) = class(&server, size);
    host.request("START RWX OWN GAMES 1000 TEAMS", "OK");
    let mut tables = BTreeMap::<_, Vec<_>>::new();
    for mut player in players {
        let [team, round] = [(); 2].map(|()| player.try_fields().unwrap());
        assert_eq!([&team[1], &round[1]], ["TEAM", "ROUND"]);
        tables.entry(team[2].clone()).or_default().push(player);
    }
    let mut teams =
        Vec::from_iter(tables.into_values().map(|members| Team { members, racer: Racer::new() }));

    let (guesses, cpu) = cpu_during(&server, Some(&code), || {
        let (start, mut guesses) = (Instant::now(), 0);
        teams.iter_mut().for_each(Team::make_move);
        loop {
            let goes_on = start.elapsed() < RUN_TIME;
            for team in &mut teams {
                guesses += u64::from(team.hear_move());
                if goes_on {
                    team.make_move();
                }
            }
            if !goes_on {
                return guesses;
            }
        }
    });
    let on_board: u64 = host.list("BOARD 1").iter().map(|row| row[4].parse::<u64>().unwrap()).sum();
    assert_eq!(on_board, guesses);
    cpu / guesses as f64
}
