//! Rounds that the coach ranks by skill.

use crate::common::{Client, Server, fields};

/// Plays one game perfectly, by relaying a reverse game.
pub fn relay(player: &mut Client, oracle: &mut Client) {
    let mut guess = oracle.ask("PLAY REVERSE", "GUESS").remove(1);
    loop {
        let reply = player.request(&guess, "");
        if reply[0] == "WIN" {
            return drop(oracle.ask("HINT RRR", &format!("SOLVED {}", reply[1])));
        }
        assert_eq!(reply[0], "HINT");
        guess = oracle.ask(&format!("HINT {}", reply[1]), "GUESS").remove(1);
    }
}

#[test]
fn a_skill_round_leaves_luck_out_and_its_costs_are_stored() {
    let mut server = Server::start("--data class.db");
    let (mut host, code, key) = server.host();
    host.ask("START RWX GAMES 3 SKILL", "OK START");
    let mut oracle = server.client();
    for name in ["wasteful", "perfect", "equal", "quitter"] {
        let (mut player, _) = server.join(&code, name);
        for game in 0..3 {
            match (name, game) {
                ("quitter", 0) => drop(player.request("GIVEUP", "LOSE")),
                // Repeating a guess tells nothing, so it costs exactly one.
                ("wasteful", 0) => {
                    player.request("000", "HINT");
                    player.request("000", "HINT");
                    player.request("GIVEUP", "LOSE");
                    assert_eq!(
                        player.list("REVIEW").iter().map(|row| &row[4]).collect::<Vec<_>>(),
                        ["0.6111", "1.0000"]
                    );
                }
                _ => relay(&mut player, &mut oracle),
            }
            player.request("AGAIN Y", if game < 2 { "GAME" } else { "ERR NO_ROUND" });
        }
    }
    let expected =
        ["1 perfect 3 0.0000", "1 equal 3 0.0000", "3 quitter 2 0.0000", "4 wasteful 2 0.8056"]
            .map(fields);
    let board = |host: &mut Client| -> Vec<_> {
        host.list("BOARD 1")
            .iter()
            .map(|row| [0, 1, 3, 5].map(|i| row[i].clone()).to_vec())
            .collect()
    };
    assert_eq!(board(&mut host), expected);

    server.child.kill().unwrap();
    server.child.wait().unwrap();
    assert_eq!(board(&mut server.home.serve("--data class.db").resume(&key)), expected);
    assert!(
        server
            .home
            .run(&format!("export {code} --data class.db"), "")
            .success()
            .contains(",4,0.8056,")
    );
}
