//! A class in which everyone watches, as the pages do.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{thread, time::Duration};

use crate::client::Client;
use crate::process::{Process, scratch};
use crate::rooms::class;
use crate::{interleaved, median};

const TURNS: u32 = 12;
/// Each player makes one move in this time, however large the class is.
const TURN_TIME: Duration = Duration::from_millis(400);

/// Asks, and reads a list. Returns how many lines that took.
fn refresh(client: &mut Client, request: &str) -> usize {
    1 + client.list(request).len()
}

/// Asks for `SEATS` whenever something has changed. Returns the number of lines that it read.
fn watch_as_host(mut host: Client, is_over: &AtomicBool) -> usize {
    let mut lines = 0;
    while !is_over.load(Ordering::Acquire) {
        lines += 1;
        if host.try_fields().unwrap()[..2] == ["EVENT", "CHANGED"] {
            lines += refresh(&mut host, "STATUS") + refresh(&mut host, "SEATS");
        }
    }
    lines
}

/// Plays one round, in which each player asks for `STATUS` after each move. Returns the server's CPU
/// time and the lines that it sent, for each player.
fn lesson(size: usize) -> [f64; 2] {
    let folder = scratch();
    let server = Process::rwx(folder.path(), "warn", "");
    let (mut host, _, mut players) = class(&server, size);
    players.iter_mut().chain([&mut host]).for_each(|client| drop(client.request("WATCH", "OK")));
    let cpu_before = server.cpu_micros();
    host.request("START RWX SECRET 123", "OK");

    let is_over = AtomicBool::new(false);
    let lines = thread::scope(|scope| {
        let host = scope.spawn(|| watch_as_host(host, &is_over));
        let mut lines = 0;
        for turn in 0..TURNS {
            let start = std::time::Instant::now();
            for (n, player) in (0..).zip(&mut players) {
                // Some win in each turn, so that the ranks keep changing.
                let guess = if n % TURNS == turn { "123" } else { "456" };
                player.send(&format!("{guess}\r\nSTATUS"));
            }
            for player in &mut players {
                player.try_reply().unwrap();
                lines += 2 + player.try_rows().unwrap().len();
            }
            thread::sleep(TURN_TIME.saturating_sub(start.elapsed()));
        }
        // Leaving is a change too, and so wakes the host for the last time.
        is_over.store(true, Ordering::Release);
        players.pop();
        lines + host.join().unwrap()
    });
    [server.cpu_micros() - cpu_before, lines as f64].map(|total| total / size as f64)
}

pub fn cost_by_class_size() {
    let runs = interleaved(&[200, 2000], |&size| lesson(size));
    for (figure, name) in ["µs of CPU", "lines"].into_iter().enumerate() {
        let [small, large] = [0, 1].map(|size| median(runs[size].iter().map(|run| run[figure])));
        let ratio = large / small;
        println!(
            "all watching, {name} for each player: {small:.0} among 200, {large:.0} among 2000, ratio {ratio:.2}"
        );
    }
}
