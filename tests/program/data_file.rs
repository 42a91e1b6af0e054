//! What people do to the data file, with and without a server running on it. Windows does not let them
//! move or delete a file that is open, so those mishaps are tried only on Unix.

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

#[cfg(unix)]
fn rescued_copy(server: &mut Server) -> String {
    let line: serde_json::Value =
        serde_json::from_str(&server.logs().find("data rescued")).unwrap();
    line["copy"].as_str().unwrap().into()
}

#[cfg(unix)]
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

#[cfg(unix)]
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
    for name in ["class.db", "class.db-wal"] {
        let file = fs::File::options().write(true).open(server.home.path(name)).unwrap();
        file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    }
    #[cfg(unix)]
    assert!(server.home.command("chmod").args(["400", "class.db"]).status().unwrap().success());
    server.home.write("copy.db", fs::read(server.home.path("class.db")).unwrap());
    server.home.run(&format!("backup other.db {DATA}"), "").success();
    ann.ask("123", "WIN 2");
}

#[test]
fn an_export_that_nobody_reads_holds_up_no_checkpoint_and_delete_waits_for_it() {
    let mut server = Server::start(DATA);
    let home = server.home.clone();
    let (mut host, code, _) = server.host();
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

    server.close();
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

#[test]
fn a_backup_is_restored_after_a_crash_and_the_old_file_is_kept_whole() {
    let server = Server::start(DATA);
    let home = server.home.clone();
    let (mut ann, token, code) = lesson(&server);
    let run = |args: &str| home.run(&format!("{args} {DATA}"), "");
    run("backup copy.db").success();
    ann.ask("456", "HINT W");
    run("restore copy.db").fails_saying(&["class.db", "Stop it first"]);
    drop(server);

    home.write("notes.txt", "not a backup");
    home.write("cut.db", &fs::read(home.path("copy.db")).unwrap()[..8192]);
    run("restore notes.txt").fails_saying(&["notes.txt", "not an rwx data file"]);
    run("restore cut.db").fails_saying(&["cut.db", "damaged"]);
    run("restore class.db").fails_saying(&["the data file itself"]);
    let said = run("restore copy.db").success();
    assert!(!said.contains(r"\\?\"), "{said}");
    assert_eq!(guesses(&home, said.split_whitespace().last().unwrap(), &code), 2);
    home.serve(DATA).resume(&token).request("123", "WIN 2");

    home.run("restore copy.db --data new/folder.db", "").success();
    assert_eq!(guesses(&home, "new/folder.db", &code), 1);
}

#[test]
fn a_backup_that_was_copied_over_a_crashed_file_is_not_mixed_with_its_log() {
    let server = Server::start(DATA);
    let home = server.home.clone();
    let (mut ann, _, code) = lesson(&server);
    home.run(&format!("backup copy.db {DATA}"), "").success();
    ann.ask("456", "HINT W");
    drop(server);
    fs::copy(home.path("copy.db"), home.path("class.db")).unwrap();
    for command in ["--listen 127.0.0.1:0", "rooms"] {
        home.run(&format!("{command} {DATA}"), "").fails_saying(&["-wal", "rwx restore"]);
    }
    home.run(&format!("restore copy.db {DATA}"), "").success();
    assert_eq!(guesses(&home, "class.db", &code), 1);
}

#[cfg(unix)]
#[test]
fn a_restored_file_belongs_to_whoever_had_the_old_one_or_its_folder() {
    use std::os::unix::fs::{MetadataExt, chown};
    let server = Server::start(DATA);
    let home = server.home.clone();
    home.run(&format!("backup copy.db {DATA}"), "").success();
    drop(server);
    fs::create_dir(home.path("service")).unwrap();
    let owner = |name: &str| fs::metadata(home.path(name)).unwrap().uid();
    for (model, data) in [("class.db", "class.db"), ("service", "service/rwx.db")] {
        // This succeeds only for root. For anyone else, every file simply stays their own.
        let _ = chown(home.path(model), Some(4242), None);
        let expected = owner(model);
        home.run(&format!("restore copy.db --data {data}"), "").success();
        assert_eq!([owner(data), owner(&format!("{data}.lock"))], [expected; 2]);
    }
}

#[test]
fn a_checkpoint_from_outside_is_no_mishap_and_a_copy_over_the_file_still_is() {
    let closed = Home::new();
    let mut other = closed.serve(DATA);
    other.host();
    other.close();

    let server = Server::start(DATA);
    let (mut host, ..) = server.host();
    for mode in ["PASSIVE", "FULL", "TRUNCATE"] {
        // Enough to make the file grow when the log is copied into it.
        (0..100).for_each(|n| drop(host.ask(&format!("SEAT {mode}{n} Ann Lee"), "SEAT")));
        let tool = rusqlite::Connection::open(server.home.path("class.db")).unwrap();
        tool.execute_batch(&format!("PRAGMA wal_checkpoint({mode})")).unwrap();
    }
    host.ask("LOCK", "OK");
    server.home.write("class.db", fs::read(closed.path("class.db")).unwrap());
    host.ask("LOCK", "ERR STORAGE");
}

#[cfg(unix)]
#[test]
fn a_rescue_that_fails_is_tried_again_and_the_log_says_not_to_stop() {
    let home = Home::new();
    fs::create_dir(home.path("data")).unwrap();
    let mut command = home.rwx("--listen 127.0.0.1:0 --data data/class.db --log-format json");
    command.env("TMPDIR", home.path("nowhere"));
    let mut server = Server::spawn(&home, command);
    let (.., code) = lesson(&server);
    // A file in the folder's place keeps even root from writing there.
    home.write("obstacle", "");
    let script = "rm -r data && mv obstacle data";
    assert!(home.command("sh").args(["-c", script]).status().unwrap().success());

    let logs = server.logs();
    assert!(logs.find("data not rescued").contains("do not stop the server"));
    fs::remove_file(home.path("data")).unwrap();
    let line: serde_json::Value = serde_json::from_str(&logs.find("data rescued")).unwrap();
    assert_eq!(guesses(&home, line["copy"].as_str().unwrap(), &code), 1);
}

#[cfg(unix)]
#[test]
fn a_closed_file_is_read_where_nothing_can_be_made_beside_it() {
    let mut server = Server::start(DATA);
    let (.., code) = lesson(&server);
    server.close();
    // SQLite cannot make its index here, just as on a full or read-only disk.
    std::os::unix::fs::symlink("nowhere/shm", server.home.path("class.db-shm")).unwrap();
    assert_eq!(guesses(&server.home, "class.db", &code), 1);
    server.home.run(&format!("backup copy.db {DATA}"), "").success();
    assert_eq!(guesses(&server.home, "copy.db", &code), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_backup_can_have_a_name_that_is_not_utf_8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let server = Server::start(DATA);
    let (.., code) = lesson(&server);
    let name = OsStr::from_bytes(b"caf\xe9.db");
    assert!(server.home.rwx(&format!("backup {DATA}")).arg(name).status().unwrap().success());
    fs::rename(server.home.path("").join(name), server.home.path("copy.db")).unwrap();
    assert_eq!(guesses(&server.home, "copy.db", &code), 1);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn a_restore_that_is_killed_at_any_step_leaves_one_version_or_a_refusal() {
    let mut outcomes = std::collections::HashSet::new();
    for step in
        ["linkat:when=1", "linkat:when=2", "/rename:when=1", "/unlink:when=2", "/unlink:when=3"]
    {
        let server = Server::start(DATA);
        let home = server.home.clone();
        let (mut ann, _, code) = lesson(&server);
        home.run(&format!("backup copy.db {DATA}"), "").success();
        ann.ask("456", "HINT W");
        drop(server);

        let mut killed = home.command("strace");
        killed.args([
            "-o",
            "trace",
            "-e",
            &format!("inject={step}:signal=KILL"),
            crate::common::RWX,
        ]);
        killed.args(["restore", "copy.db", "--data", "class.db"]).output().unwrap();
        let export = home.run(&format!("export {code} --guesses {DATA}"), "");
        assert!(
            export.status.success() || export.stderr.contains("rwx restore"),
            "{step}: {export:?}"
        );
        outcomes.insert(export.stdout.lines().count());
    }
    // The old version has a line for the headings and two for guesses.
    assert!(outcomes.contains(&3) && outcomes.len() > 1, "{outcomes:?}");
}

#[test]
fn a_deletion_that_a_crash_interrupts_is_finished_by_the_next_server() {
    let server = Server::start(DATA);
    let home = server.home.clone();
    let (mut host, code, key) = server.host();
    host.ask("SEAT 1 Wilhelmina Quartermaine", "SEAT");
    drop(server);
    let file = rusqlite::Connection::open(home.path("class.db")).unwrap();
    file.execute_batch("UPDATE rooms SET is_deleted = 1").unwrap();
    drop(file);

    assert!(!home.run(&format!("rooms {DATA}"), "").success().contains(&code));
    let mut server = home.serve(DATA);
    server.client().ask(&format!("RESUME {key}"), "ERR BAD_TOKEN");
    server.close();
    assert!(
        !fs::read(home.path("class.db"))
            .unwrap()
            .escape_ascii()
            .to_string()
            .contains("Quartermaine")
    );
}

fn is_in_any_file(folder: &std::path::Path, text: &str) -> bool {
    fs::read_dir(folder).unwrap().any(|file| {
        let bytes = fs::read(file.unwrap().path()).unwrap_or_default();
        memchr::memmem::find(&bytes, text.as_bytes()).is_some()
    })
}

#[test]
fn while_a_backup_is_reading_delete_does_not_claim_that_the_data_is_gone() {
    let mut server = Server::start(DATA);
    let (mut host, code, _) = server.host();
    host.ask("SEAT 1 Wilhelmina Quartermaine", "SEAT");
    let tool = rusqlite::Connection::open(server.home.path("class.db")).unwrap();
    tool.execute_batch("BEGIN; CREATE TEMP TABLE seen AS SELECT count(*) FROM facts").unwrap();
    host.ask(&format!("DELETE {code}"), "OK DELETE PENDING");
    tool.execute_batch("COMMIT").unwrap();
    server.logs().find("deleted rooms wiped");
    assert!(!is_in_any_file(&server.home.path(""), "Quartermaine"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs unshare, and the right to use it"]
fn delete_works_on_a_full_disk_and_the_other_rooms_can_then_go_on() {
    let home = Home::new();
    fs::create_dir(home.path("disk")).unwrap();
    let script = "mount -t tmpfs -o size=12m none disk && exec \"$0\" --listen 127.0.0.1:0 --data disk/class.db";
    let mut command = home.command("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", script, crate::common::RWX]);
    let server = Server::spawn(&home, command);
    let disk = std::path::PathBuf::from(format!("/proc/{}/cwd/disk", server.child.id()));
    let (mut ann, ..) = lesson(&server);
    let (mut host, code, _) = server.host();
    host.ask("SEAT 1 Wilhelmina Quartermaine", "SEAT");
    let rounds = ["START DURDLE 8 GAMES 1000", "END"].into_iter().cycle().take(2000);
    assert!(rounds.map(|line| host.request(line, "")).any(|reply| reply == ["ERR", "STORAGE"]));
    fs::write(disk.join("other"), vec![1; 12 << 20]).unwrap_err();

    host.request(&format!("DELETE {code}"), "OK DELETE - The room and all its data are gone");
    assert!(!is_in_any_file(&disk, "Quartermaine"));
    ann.ask("123", "WIN 2");
}
