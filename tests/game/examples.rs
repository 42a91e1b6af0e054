//! The Rust examples play the same game as the real server.

use rwx::rules::{Secret, get_hint};

use crate::common::{Client, Server};

#[path = "../../examples/minimal.rs"]
#[allow(dead_code, reason = "its main is not called")]
mod minimal;

#[path = "../../examples/bot.rs"]
#[allow(dead_code, reason = "its main is not called")]
mod bot;

#[test]
fn the_minimal_server_plays_whole_games_with_two_clients_at_once() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap();
    runtime.spawn(minimal::accept_forever(listener));
    let [mut winner, mut loser] = [(); 2].map(|()| Client::connect(address));
    winner.expect("GAME RWX 3 PLAIN");
    loser.expect("GAME RWX 3 PLAIN");

    winner.ask("GUESS 12", "ERR BAD_GUESS");
    winner.ask("AGAIN Y", "ERR IN_GAME");
    let mut possible: Vec<_> = Secret::all_rwx().iter().map(Secret::as_str).collect();
    for turn in 1.. {
        let guess = possible[0];
        let reply = winner.ask(&format!("GUESS {guess}"), "");
        if reply[0] != "HINT" {
            assert_eq!(reply[..2], ["WIN".into(), turn.to_string()]);
            break;
        }
        possible.retain(|secret| get_hint(guess, secret) == reply[1]);
    }
    winner.ask("again y", "GAME RWX");

    (0..21).for_each(|_| drop(loser.ask("GUESS 000", "HINT")));
    loser.ask("GUESS 000", "LOSE 22");
    loser.ask("GUESS 000", "ERR GAME_OVER");
    loser.ask("AGAIN N", "BYE QUIT");
    loser.expect_close();
}

#[test]
fn the_bot_finds_the_secret() {
    // It guesses 012, which gets W, and then the lowest secret without those digits.
    let server = Server::start("--game durdle --secret 345");
    assert_eq!(bot::play(&server.address.to_string()).unwrap(), 2);
}
