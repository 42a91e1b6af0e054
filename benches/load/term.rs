//! How long the console's grid takes at the end of a large class's term.

use std::time::Instant;

use crate::client::Client;
use crate::http::Routes;
use crate::neighbours::pipeline;
use crate::process::{Process, scratch};
use crate::{RUNS, millis, spread};

const STUDENTS: usize = 300;
const ASSIGNMENTS: usize = 40;

pub fn grid() {
    let folder = scratch();
    let server = Process::rwx(folder.path(), "warn", "");
    let (mut host, code, key) = Client::for_load(server.address).host();
    let seat = |n| pipeline(&mut host, [format!("SEAT {n} Student{n} Lee")].into_iter()).remove(2);
    let tokens: Vec<_> = (0..STUDENTS).map(seat).collect();
    let assignments = (0..ASSIGNMENTS).map(|_| "ASSIGN DURDLE 4 TIME 1d".into());
    pipeline(&mut host, ["WORDS ADD cell".into()].into_iter().chain(assignments));
    // Every finished game is an event for a host, who would fall too far behind.
    drop(host);
    for token in tokens {
        let games =
            (1..=ASSIGNMENTS).flat_map(|round| [format!("OPEN {round}"), "GUESS cell".into()]);
        pipeline(
            &mut Client::for_load(server.address),
            [format!("RESUME {token}")].into_iter().chain(games),
        );
    }

    let routes = Routes { web: server.web.unwrap(), code, key };
    let fetch = |_| {
        let start = Instant::now();
        let grid = routes.ask("grid.json", &[]).unwrap();
        let time = millis(start);
        assert_eq!(memchr::memmem::find_iter(&grid, b"100.00").count(), STUDENTS * ASSIGNMENTS);
        time
    };
    let [_, median, most] = spread((0..RUNS).map(fetch));
    println!(
        "the grid of {STUDENTS} students and {ASSIGNMENTS} assignments: {median:.0} ms, at most {most:.0} ms"
    );
}
