//! The homework kit. It needs Python, so run these with `-- --ignored`.

use std::process::Child;

use crate::common::{Finished, Server};

fn bot(server: &Server, args: &str) -> Child {
    let mut python = server.home.command("python3");
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py"));
    python
        .args(format!("--host 127.0.0.1 --port {} {args}", server.address.port()).split(' '))
        .spawn()
        .unwrap()
}

fn report(bot: Child) -> String {
    Finished::from(bot.wait_with_output().unwrap()).success()
}

#[test]
#[ignore = "needs Python"]
fn the_bot_plays_alone() {
    let server = Server::start("--secret 345");
    assert_eq!(report(bot(&server, "--games 3")), "Won 3 games, in 2.0000 guesses on average.\n");
}

#[test]
#[ignore = "needs Python"]
fn bots_join_or_resume_and_play_a_tournament() {
    let server = Server::start("");
    let (mut host, code, _) = server.host();
    let (mut bob, token) = server.join(&code, "Bob");
    let ann = bot(&server, &format!("--join {code} Ann"));
    host.expect("EVENT JOIN Bob");
    host.expect("EVENT JOIN Ann");
    host.ask("START RWX OWN GAMES 20 SKILL TIME 7d", "OK START");
    bob.request("GIVEUP", "LOSE");
    assert!(report(bot(&server, &format!("--resume {token}"))).contains("Won 19 games"));
    assert!(report(ann).contains("Won 20 games"));
    let board = host.list("BOARD 1");
    assert_eq!(
        board.iter().map(|row| [&row[1], &row[3]]).collect::<Vec<_>>(),
        [["Ann", "20"], ["Bob", "19"]]
    );
}
