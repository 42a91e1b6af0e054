//! What people do to the data file, with and without a server running on it.

use std::fs;

use crate::common::{Client, Home, Server};
use crate::gradebook::export;

const DATA: &str = "--data class.db";

/// A room in which Ann has made one guess. Returns her connection, her token and the room's code.
fn lesson(server: &Server) -> (Client, String, String) {
    let (mut host, code, _) = server.host();
    host.ask("START RWX SECRET 123", "OK START");
    let (mut ann, token) = server.join(&code, "Ann");
    ann.request("132", "HINT RXX");
    (ann, token, code)
}

fn guesses(home: &Home, file: &str, code: &str) -> usize {
    home.run(&format!("export {code} --guesses --data {file}"), "").success().lines().count() - 1
}

fn rescued_copy(server: &mut Server) -> String {
    let line: serde_json::Value =
        serde_json::from_str(&server.logs().find("data rescued")).unwrap();
    line["copy"].as_str().unwrap().into()
}

#[test]
fn nothing_is_acknowledged_after_a_mishap_and_what_was_is_rescued() {
    let mishaps = [
        "rm class.db",
        "rm class.db*",
        "rm class.db-wal",
        "mv class.db moved.db",
        "mv empty.db class.db",
        "cp empty.db class.db",
    ];
    for mishap in mishaps {
        let home = Home::new();
        let mut server = home.serve(&format!("{DATA} --log-format json"));
        home.run(&format!("backup empty.db {DATA}"), "").success();
        let (mut ann, token, code) = lesson(&server);
        assert!(home.command("sh").args(["-c", mishap]).status().unwrap().success());

        ann.ask("456", "ERR STORAGE");
        ann.ask("789", "ERR STORAGE");
        assert_eq!(server.resume(&token).list("HISTORY"), [["132", "RXX"]], "{mishap}");
        let copy = rescued_copy(&mut server);
        drop(server);
        assert_eq!(guesses(&home, &copy, &code), 1, "{mishap}");
        match mishap {
            "mv class.db moved.db" => assert_eq!(guesses(&home, "moved.db", &code), 1),
            "rm class.db-wal" => assert_eq!(guesses(&home, "class.db", &code), 1),
            "mv empty.db class.db" => {
                assert_eq!(home.run(&format!("rooms {DATA}"), "").success().lines().count(), 1);
            }
            _ => {}
        }
    }
}

#[test]
fn a_file_is_rescued_even_if_nobody_is_playing() {
    let mut server = Server::start(&format!("{DATA} --log-format json"));
    let (.., code) = lesson(&server);
    fs::remove_file(server.home.path("class.db")).unwrap();
    let copy = rescued_copy(&mut server);
    assert_eq!(guesses(&server.home, &copy, &code), 1);
}

#[test]
fn reading_or_touching_the_file_is_no_mishap() {
    let server = Server::start(DATA);
    let (mut ann, ..) = lesson(&server);
    let script = "touch class.db class.db-wal; chmod 400 class.db; cp class.db copy.db";
    assert!(server.home.command("sh").args(["-c", script]).status().unwrap().success());
    server.home.run(&format!("backup other.db {DATA}"), "").success();
    ann.ask("123", "WIN 2");
}

#[test]
fn an_export_that_nobody_reads_holds_up_no_checkpoint_and_delete_waits_for_it() {
    let mut server = Server::start(DATA);
    let (home, (mut host, code, _)) = (server.home.clone(), server.host());
    host.ask("START DURDLE 8 OWN GAMES 1000", "OK START");
    let (mut ann, _) = server.join(&code, "Quartermaine");
    let mut play = |games| {
        for _ in 0..games {
            (0..50).for_each(|_| drop(ann.request("GUESS qqqqqqqq", "HINT")));
            ann.ask("GIVEUP", "LOSE");
            ann.ask("y", "GAME");
        }
    };
    // The export is far longer than a pipe holds, and its first byte shows that it has begun.
    play(40);
    let mut stuck = home.rwx(&format!("export {code} --guesses {DATA}")).spawn().unwrap();
    std::io::Read::read_exact(stuck.stdout.as_mut().unwrap(), &mut [0; 100]).unwrap();
    play(40);
    assert!(fs::metadata(home.path("class.db-wal")).unwrap().len() < 5 << 20);

    server.stop("TERM");
    let delete = format!("delete {code} {DATA}");
    home.run(&delete, "").fails_saying(&["class.db", "is reading it"]);
    assert!(stuck.wait_with_output().unwrap().status.success());
    assert_eq!(export(&home, &format!("{code} --guesses")).len(), 4000);
    home.run(&delete, "").success();
    for file in fs::read_dir(home.path("")).unwrap() {
        let bytes = fs::read(file.unwrap().path()).unwrap();
        assert!(!bytes.escape_ascii().to_string().contains("Quartermaine"));
    }
}
