//! Grades, and getting them into a school's own gradebook.

use std::fs;

use crate::common::{Client, Finished, Server};
use crate::gradebook::{column, export, parse_csv, roster};
use crate::web;

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/fixtures/lists/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Of two rounds Nadia has won both, Tomas one and Imani none.
struct Term {
    server: Server,
    host: Client,
    code: String,
    key: String,
}

impl Term {
    fn on(server: Server, list: &str) -> Self {
        let (mut host, code, key) = server.host();
        let seats =
            parse_csv(&roster(&server, &key, fixture(&format!("classes/{list}"))).success());
        let mut players: Vec<_> = seats.iter().map(|seat| server.resume(&seat["token"])).collect();
        for winners in [2, 1] {
            host.request("START RWX SECRET 123 GRADED", "OK");
            players[..winners].iter_mut().for_each(|player| drop(player.request("123", "WIN")));
            host.request("END", "OK");
        }
        Self { server, host, code, key }
    }

    fn new(list: &str) -> Self {
        Self::on(Server::start("--data class.db"), list)
    }

    fn player(&mut self, name: &str) -> Client {
        let token = self.host.request(&format!("TOKEN {name}"), "TOKEN").remove(2);
        self.server.resume(&token)
    }

    fn run(&self, args: &str) -> Finished {
        self.server.home.run(&format!("grades {} --data class.db {args}", self.code), "")
    }

    fn grades(&self, args: &str) -> String {
        column(&parse_csv(&self.run(args).success()), "grade").join(" ")
    }

    /// The filled file, and what was said about it.
    fn fill(&self, file: impl AsRef<[u8]>, heading: &str) -> (Vec<u8>, String) {
        self.server.home.write("in.csv", file);
        let args = format!("grades {} --data class.db --out-of 15 --into in.csv", self.code);
        let output = self.server.home.rwx(&args).args(["--column", heading]).output().unwrap();
        (output.stdout, String::from_utf8(output.stderr).unwrap())
    }
}

#[test]
fn a_grade_is_the_mean_over_the_rounds_that_count() {
    let mut term = Term::new("canvas.csv");
    term.host.request("SEAT 9 Late Comer", "SEAT");
    term.host.request("START RWX GRADED", "OK");
    assert_eq!(term.grades(""), "100.00 50.00 0.00 ");
    assert_eq!(term.grades("--round 1 --out-of 7.5"), "7.50 7.50 0.00 ");
    term.host.request("VOID 1", "OK");
    assert_eq!(term.grades(""), "100.00 0.00 0.00 ");

    let results = export(&term.server.home, &term.code);
    assert_eq!(column(&results, "open")[3..8], ["no", "yes", "yes", "yes", "no"]);
    assert_eq!(column(&results, "void")[3..5], ["yes", "no"]);
    term.run("--round 1").fails_saying(&["void"]);
    term.run("--round 4").fails_saying(&["no round 4"]);
    term.run("--out-of NaN").fails_saying(&["maximum"]);
}

#[test]
fn a_term_with_no_graded_round_says_how_to_grade_one() {
    let mut term = Term::new("canvas.csv");
    term.host.request("GRADED 1 NO", "OK");
    term.host.request("GRADED 2 NO", "OK");
    assert!(term.run("").stderr.contains("GRADED 1 YES"));
}

#[test]
fn homework_gives_no_grade_to_someone_who_still_has_time_for_it() {
    let mut term = Term::new("canvas.csv");
    term.host.request("ASSIGN RWX TIME 7d", "OK");
    let mut nadia = term.player("Nadia");
    nadia.request("OPEN 3", "OK");
    nadia.request("GIVEUP", "LOSE");
    assert_eq!(term.grades("--round 3"), "0.00  ");

    term.host.request("DUE 3 9d Tomas", "OK");
    term.host.request("DUE 3 NOW", "OK");
    assert_eq!(term.grades("--round 3"), "0.00  0.00");
    term.server.home.write("in.csv", "Name,G\nTomas Brindle,\nImani Vetch,");
    let filled = term.run("--round 3 --into in.csv --column G");
    assert_eq!(filled.stdout, "Name,G\nTomas Brindle,\nImani Vetch,0.00");
    assert!(filled.stderr.contains("still have time"), "{filled:?}");
}

#[test]
fn a_skill_round_is_graded_by_its_cost() {
    let mut term = Term::new("canvas.csv");
    term.host.request("START RWX SKILL GAMES 2 GRADED", "OK");
    let mut nadia = term.player("Nadia");
    let mut oracle = term.server.client();
    crate::coach::relay(&mut nadia, &mut oracle);
    // A lost game that costs 0.6111 + 1, so the grade is 1/2 × 4.9653 / (4.9653 + 1.6111).
    for request in ["AGAIN Y", "000", "000", "GIVEUP"] {
        nadia.request(request, "");
    }
    term.host.request("END", "OK");
    assert_eq!(term.grades("--round 3"), "37.75 0.00 0.00");
}

#[test]
fn a_gradebook_file_comes_back_with_one_column_filled() {
    let term = Term::new("canvas.csv");
    // For each file, what each of its lines is to gain, and before what.
    let cases: [(&str, &str, &[&str]); 4] = [
        ("canvas.csv", "", &[",rwx", ",15.00", ",15.00", ",7.50", ",0.00", ","]),
        ("moodle-grades-blank-ids.csv", "", &[",rwx", ",15.00", ",7.50", ",0.00"]),
        ("gradescope.csv", "", &[",rwx", ",15.00", ",7.50", ",0.00"]),
        ("brightspace.csv", ",", &[",rwx", ",15.00", ",7.50", ",0.00"]),
    ];
    for (name, before, additions) in cases {
        let original = String::from_utf8(fixture(&format!("classes/{name}"))).unwrap();
        let lines = original.split_inclusive('\n').zip(additions).map(|(line, addition)| {
            let at = line.trim_end().rfind(before).unwrap();
            [&line[..at], addition, &line[at..]].concat()
        });
        let (filled, said) = term.fill(&original, "rwx");
        assert_eq!(String::from_utf8(filled).unwrap(), lines.collect::<String>(), "{name}: {said}");
    }
}

#[test]
fn its_encoding_separator_and_decimal_commas_stay() {
    let term = Term::new("canvas.csv");
    let before = "Klasse 9\r\nName; ID ;Test;Note\r\n\"Brindle, Tömas\";7702.0;\"1,5\"; a\"b\r\n\r\nNadia Quill;;2,0\r\nÖther;1;3,0;\r\nVetch;7703";
    let after = "Klasse 9\r\nName; ID ;Test;Note\r\n\"Brindle, Tömas\";7702.0;7,50; a\"b\r\n\r\nNadia Quill;;15,00\r\nÖther;1;3,0;\r\nVetch;7703;0,00";
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = |text: &str| text.chars().map(|c| c as u8).collect();
    for save in [utf16 as fn(&str) -> Vec<u8>, latin] {
        let (filled, said) = term.fill(save(before), "test");
        assert_eq!(filled, save(after), "{said}");
        assert!(said.contains("line 6") && said.contains("matches nobody"), "{said}");
    }
}

#[test]
fn nobody_is_guessed_at_and_nothing_is_overwritten() {
    let mut term = Term::new("typed-numbered.txt");
    term.host.request("SEAT 9 Tomas Brindle", "SEAT");
    let (filled, said) = term.fill("Name\nNadia Quill\nTomas Brindle\nImani", "G");
    assert_eq!(
        String::from_utf8(filled).unwrap(),
        "Name,G\nNadia Quill,15.00\nTomas Brindle,\nImani,"
    );
    assert_eq!(
        ["several of that name", "matches nobody", "matches no row"]
            .map(|why| said.matches(why).count()),
        [1, 1, 3]
    );

    term.run("--into in.csv --column name").fails_saying(&["not for grades"]);
    term.run("--into in.csv --column G --output in.csv").fails_saying(&["in.csv exists"]);
    term.run("--output new.csv").success();
    assert_eq!(
        fs::read_to_string(term.server.home.path("new.csv")).unwrap(),
        term.run("").success()
    );
}

#[test]
fn a_second_list_links_old_seats_and_locks_the_room_again() {
    let mut term = Term::new("typed-numbered.txt");
    term.host.request("UNLOCK", "OK");
    term.server.join(&term.code, "Guest");
    let again = roster(&term.server, &term.key, fixture("classes/brightspace.csv"));
    assert!(
        again.stderr.contains("Guest joined") && again.stderr.contains("0 new seats"),
        "{again:?}"
    );
    assert_eq!(column(&export(&term.server.home, &term.code), "id")[..2], ["'007701", "'007702"]);
    term.server.client().ask(&format!("JOIN {} Late", term.code), "ERR LOCKED");
}

#[test]
fn only_the_host_key_downloads_and_a_private_board_has_no_names() {
    let (server, address) = web::start("--data class.db");
    let mut term = Term::on(server, "canvas.csv");
    let token = term.host.request("TOKEN Nadia", "TOKEN").remove(2);
    let (_, _, other_key) = term.server.host();
    let old_key =
        std::mem::replace(&mut term.key, term.host.request("TOKEN HOST", "TOKEN").remove(2));
    let get = |file: &str, key: &str| {
        let path = format!("/room/{}/{file}", term.code);
        let header = format!("Authorization: Bearer {key}\r\n");
        web::fetch(&mut Client::connect(address), &path, &header)
    };
    for (file, command) in
        [("results.csv", "export"), ("guesses.csv", "export --guesses"), ("grades.csv", "grades")]
    {
        let printed = term.server.home.run(&format!("{command} {} --data class.db", term.code), "");
        assert_eq!(get(file, &term.key).1, printed.success());
    }
    for key in ["", &token, &other_key, &old_key] {
        assert!(get("grades.csv", key).0.starts_with("HTTP/1.1 401"));
    }

    assert!(get("board.json", "").1.contains("Nadia"));
    term.host.request("PRIVATE ON", "OK");
    let board = get("board.json", "").1;
    assert!(!board.contains("Nadia") && !board.contains("10000"), "{board}");
}

#[test]
fn delete_leaves_no_name_in_the_files_and_other_rooms_go_on() {
    let mut term = Term::new("canvas.csv");
    let (mut other, _, other_key) = term.server.host();
    term.host.request(&format!("DELETE {}", term.code), "OK DELETE");
    for file in ["class.db", "class.db-wal"] {
        let bytes = fs::read(term.server.home.path(file)).unwrap();
        assert!(!bytes.escape_ascii().to_string().contains("Brindle"), "{file}");
    }
    other.request("START RWX", "OK");

    let home = term.server.home.clone();
    drop(term.server);
    home.serve("--data class.db").resume(&other_key).ask("END", "OK END 1");
}

#[test]
fn the_export_shows_giving_up_and_says_how_each_mark_was_worked_out() {
    let mut term = Term::new("canvas.csv");
    term.host.request("WORDS ADD cell", "OK");
    term.host.request("ASSIGN DURDLE GAMES 5 PAR 2 TIME 7d", "OK");
    let mut play = |name, games: &[Option<usize>]| {
        let mut player = term.player(name);
        for misses in games {
            player.request("OPEN 3", "OK");
            (0..misses.unwrap_or(0)).for_each(|_| drop(player.request("GUESS aaaa", "HINT")));
            let (last, reply) = misses.map_or(("GIVEUP", "LOSE"), |_| ("GUESS cell", "WIN"));
            player.request(last, reply);
        }
    };
    play("Nadia", &[Some(1), Some(0), Some(3), None]);
    play("Tomas", &[None; 5]);

    let results = export(&term.server.home, &term.code);
    let homework = |heading| column(&results, heading)[6..].join(" | ");
    assert_eq!(homework("mark"), "50.00 | 0.00 | 0.00");
    assert_eq!(homework("win_guesses"), "2 1 4 |  | ");
    assert_eq!(homework("gave_up"), "1 | 5 | 0");
    assert_eq!(homework("unfinished"), "1 | 0 | 5");
    assert_eq!(homework("handed_in"), "yes | no | no");
    assert_eq!(
        results[6]["explanation"],
        "Each of the 5 games is worth 20 marks out of 100. A win in up to 2 guesses (par) earns all of \
         a game's marks. Each further guess takes off a quarter, down to a quarter for any win. 2 games \
         won in 1 and 2 guesses, for full marks: 40 marks. 1 game won in 4 guesses, for half marks: 10 \
         marks. 1 game given up: 0 marks. 1 game not finished: 0 marks. The mark is 50 out of 100."
    );
}
