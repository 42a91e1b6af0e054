//! Class lists in, results out, and the other subcommands for the data file.

use std::collections::HashMap;

use crate::common::{Finished, Home, Server};

pub type Row = HashMap<String, String>;

pub fn parse_csv(text: &str) -> Vec<Row> {
    let text = text.strip_prefix('\u{feff}').expect("a byte-order mark, for Excel");
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn export(home: &Home, args: &str) -> Vec<Row> {
    parse_csv(&home.run(&format!("export {args} --data class.db"), "").success())
}

pub fn column<'a>(rows: &'a [Row], heading: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[heading].as_str()).collect()
}

pub fn roster(server: &Server, key: &str, list: impl AsRef<[u8]>) -> Finished {
    server.home.write("class.csv", list);
    let mut command = server.home.rwx(&format!("roster class.csv --server {}", server.address));
    command.env("RWX_HOST_KEY", key).output().unwrap().into()
}

#[test]
fn a_class_list_becomes_seats_and_then_grades() {
    let server = Server::start("--data class.db");
    let (mut host, code, key) = server.host();
    let list = "First name;Last name\r\nZoë;Müller\r\nAnn;Lee\r\nAnn;Lee\r\n";
    let seats = parse_csv(&roster(&server, &key, list).success());
    assert_eq!(column(&seats, "name"), ["Zoë", "Ann", "AnnL"]);
    let again = parse_csv(&roster(&server, &key, format!("{list}=cmd;Evil\r\n")).success());
    assert_eq!(again.iter().map(|row| row["token"].len()).collect::<Vec<_>>(), [0, 0, 0, 20]);
    server.client().ask(&format!("JOIN {code} Stranger"), "ERR LOCKED");

    let mut zoe = server.resume(&seats[0]["token"]);
    for secret in ["123", "012"] {
        host.request(&format!("START RWX SECRET {secret}"), "OK START");
        zoe.request("012", "");
        zoe.request("123", "");
        host.request("END", "OK END");
    }
    assert!(host.list("WHO").concat().contains(&"Müller".into()));
    assert!(!zoe.list("BOARD").concat().concat().contains("Müller"));

    let results = export(&server.home, &code.to_lowercase());
    assert_eq!(
        column(&results, "full_name"),
        ["Zoë Müller", "Ann Lee", "Ann Lee", "'=cmd Evil"].repeat(2)
    );
    assert_eq!(column(&results, "played"), ["yes", "no", "no", "no"].repeat(2));
    let board = [host.list("BOARD 1"), host.list("BOARD 2")].concat();
    for (index, heading) in ["rank", "name", "points", "wins", "guesses"].into_iter().enumerate() {
        assert_eq!(
            column(&results, heading),
            board.iter().map(|row| &row[index]).collect::<Vec<_>>()
        );
    }
    let guesses = export(&server.home, &format!("{code} --guesses"));
    assert_eq!(column(&guesses, "guess"), ["'012", "123", "'012"]);
    assert_eq!(column(&guesses, "hint"), ["XX", "RRR", "RRR"]);
    assert!(column(&guesses, "time").iter().all(|time| time.parse::<jiff::Timestamp>().is_ok()));
}

#[test]
fn a_bad_list_or_key_seats_nobody() {
    let server = Server::start("");
    let (mut host, _, key) = server.host();
    roster(&server, &key, "Lee,Ann\nLi,Bo\n").fails_saying(&["class.csv", "--name-column"]);
    roster(&server, "WRONG", "Ann Lee").fails_saying(&["BAD_TOKEN"]);
    roster(&server, "", "Ann Lee").fails_saying(&["RWX_HOST_KEY"]);
    assert!(host.list("WHO").is_empty());
}

#[test]
fn the_files_holder_lists_backs_up_rekeys_and_deletes() {
    let server = Server::start("--data class.db");
    let home = server.home.clone();
    let run = |args: &str| home.run(&format!("{args} --data class.db"), "");
    let (_kept_host, kept, old_key) = server.host();
    let (mut host, doomed, _) = server.host();
    host.ask("SEAT 1 Wilhelmina Quartermaine", "SEAT Wilhelmina");
    let rooms = run("rooms").success();
    assert!(rooms.contains(&kept) && rooms.contains(&doomed));
    run("backup copy.db").success();
    run("backup copy.db").fails_saying(&["copy.db", "exists"]);
    assert_eq!(home.run("rooms --data copy.db", "").success(), rooms);
    run(&format!("new-key {kept}")).fails_saying(&["class.db", "Stop it first"]);
    run(&format!("delete {doomed}")).fails_saying(&["class.db", "Stop it first"]);
    drop(server);

    let new_key = run(&format!("new-key {kept}")).success();
    run(&format!("delete {doomed}")).success();
    run(&format!("export {doomed}")).fails_saying(&["class.db", &doomed]);
    for file in ["class.db", "class.db-wal"] {
        let bytes = std::fs::read(home.path(file)).unwrap_or_default();
        assert!(!bytes.escape_ascii().to_string().contains("Quartermaine"), "{file}");
    }
    let server = home.serve("--data class.db");
    server.client().ask(&format!("RESUME {old_key}"), "ERR BAD_TOKEN");
    server.resume(new_key.trim());
}

#[cfg(target_os = "linux")]
#[test]
fn nobody_is_seated_whose_token_cannot_be_printed() {
    let server = Server::start("");
    let (mut host, _, key) = server.host();
    server.home.write("class.csv", "Ann Lee");
    let mut command = server.home.rwx(&format!("roster class.csv --server {}", server.address));
    command.env("RWX_HOST_KEY", key).stdout(std::fs::File::create("/dev/full").unwrap());
    Finished::from(command.output().unwrap()).fails_saying(&["nobody was seated"]);
    assert!(host.list("WHO").is_empty());
}
