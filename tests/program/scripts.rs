//! `rwx test` itself: where it finds scripts, and what it says of bad ones.

use crate::common::{Home, Server};

const WIN: &str = "flags: --secret 123\nS: GAME ...\nC: GUESS 123\nS: WIN 1 *\n";
const PING: &str = "S: GAME ...\nC: PING\nS: PONG\n";

#[test]
fn scripts_run_as_people_save_them() {
    let home = Home::new();
    let utf16 =
        format!("\u{feff}{WIN}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    home.write("notepad.txt", format!("\u{feff}{}", WIN.replace('\n', " \r\n")));
    home.write("powershell.TXT", utf16);
    home.write(
        "sheet.md",
        format!("Text\n```sh\nls\n```\n  ```transcript\n{WIN}  ```\n~~~transcript\n{PING}~~~"),
    );
    home.write("picture.png", [0xff, 0]);
    assert!(home.run("test .", "").success().ends_with("4 passed, 0 failed, 0 skipped.\n"));
}

#[test]
fn a_script_never_touches_the_users_data() {
    let home = Home::new();
    home.write("a.txt", "flags: --data mine.db\nS: GAME ...\nC: HOST\nS: ROOM * *\n");
    home.run("test a.txt", "").success();
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 1);
}

#[test]
fn failures_and_mistakes_name_their_line() {
    let home = Home::new();
    for (script, code, text) in [
        ("S: GAME ...\nC: PING\nS: PANG\n", 1, "a.txt:3"),
        ("S: GAME ...\nC: PING\nC: HISTORY\nS: PONG\n", 1, "got       LIST HISTORY 0"),
        ("S: GAME ...\nC PING\n", 2, "a.txt:2"),
        ("S: GAME ...\nC: JOIN $code Ann\n", 2, "a.txt:2"),
        ("C bytes: \\q\n", 2, "a.txt:1"),
        ("\nflags: --secret 111\nS: GAME ...\n", 2, "a.txt:2"),
        ("# Nothing.\n", 2, "no steps"),
    ] {
        home.write("a.txt", script);
        let run = home.run("test a.txt", "");
        assert!(run.status.code() == Some(code) && run.stdout.contains(text), "{run:?}");
    }
}

#[test]
fn against_a_given_server_flags_skip_a_script_and_nothing_run_is_no_pass() {
    let server = Server::start("");
    server.home.write("win.txt", WIN);
    server.home.write("ping.txt", PING);
    let test = |files| server.home.run(&format!("test {files} --server {}", server.address), "");
    assert!(test("win.txt ping.txt").success().ends_with("1 passed, 0 failed, 1 skipped.\n"));
    assert_eq!(test("win.txt").status.code(), Some(2));
}
