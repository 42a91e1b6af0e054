//! What `rwx grades --into` writes into a gradebook, and what it refuses to guess.

use crate::common::{Finished, Home, Server};
use crate::gradebook::{parse_csv, roster};
use crate::grades::fixture;

/// A class in which the first and the third student have full marks, and the second has none.
struct Class {
    server: Server,
    code: String,
    key: String,
}

impl Class {
    fn seated_from(list: &str) -> Self {
        let server = Server::start("--data class.db");
        let (mut host, code, key) = server.host();
        let seats = parse_csv(&roster(&server, &key, sample(list)).success());
        host.request("START RWX SECRET 123 GRADED", "OK");
        for seat in [&seats[0], &seats[2]] {
            server.resume(&seat["token"]).request("123", "WIN");
        }
        host.request("END", "OK");
        Self { server, code, key }
    }

    fn fill(&self, file: impl AsRef<[u8]>, column: &str, flags: &str) -> Finished {
        self.server.home.write("in.csv", file);
        let args = format!("grades {} --data class.db --into in.csv {flags}", self.code);
        self.server.home.rwx(&args).args(["--column", column]).output().unwrap().into()
    }
}

fn sample(name: &str) -> Vec<u8> {
    fixture(&format!("gradebooks/{name}"))
}

/// The cell that each line has in this column, counting from the right.
fn cells(filled: &Finished, separator: char, from_right: usize) -> Vec<&str> {
    assert!(filled.status.success(), "{filled:?}");
    filled.stdout.lines().map(|line| line.rsplit(separator).nth(from_right).unwrap()).collect()
}

#[test]
fn the_maximum_is_the_files_own_and_never_changes() {
    let class = Class::seated_from("class.csv");
    let canvas = class.fill(sample("canvas-existing.csv"), "Codes", "");
    assert_eq!(cells(&canvas, ',', 1), ["Codes (902)", "20.00", "20.00", "0.00", "20.00"]);
    class
        .fill(sample("canvas-existing.csv"), "Codes", "--out-of 10")
        .fails_saying(&["out of 20", "line 2"]);
    let blackboard =
        class.fill(sample("maximum-in-heading.csv"), "Codes [Total Pts: 10 Score] |4411", "");
    assert_eq!(cells(&blackboard, ',', 0)[1..], ["10.00", "0.00", "10.00"]);
    let commas = class.fill(sample("comma-in-heading.csv"), "Codes [10,0]", "");
    assert_eq!(cells(&commas, ';', 1)[1..], ["10,00", "0,00", "10,00"]);
    let gradescope = class.fill(fixture("classes/gradescope.csv"), "HW1", "");
    assert_eq!(cells(&gradescope, ',', 1)[1..], ["10.00", "0.00", "10.00"]);

    class
        .fill(fixture("classes/gradescope.csv"), "HW1 - Max Points", "")
        .fails_saying(&["maximum"]);
    let near_miss = class.fill("Name,Quiz: Codes/10\nNadia Quill,", "Codes", "");
    assert!(near_miss.stderr.contains("to fill column 2"), "{near_miss:?}");

    let unstated = class.fill(sample("class.csv"), "Codes", "");
    assert!(
        unstated.stderr.contains("out of 100, since the file states no maximum"),
        "{unstated:?}"
    );
    class.fill("Name,Quiz (20)\nNadia Quill,", "Quiz", "").fails_saying(&["20", "--out-of"]);
}

#[test]
fn only_numbers_are_overwritten_and_each_change_is_listed() {
    let class = Class::seated_from("class.csv");
    let filled = class.fill(sample("existing-marks.csv"), "Codes (12)", "");
    assert_eq!(cells(&filled, ',', 0)[1..], ["10.00", "10.00", "EX", "10.00"]);
    assert!(
        filled.stderr.contains(r#"line 5: changed "Vetch, Imani" from 9.00 to 10.00"#),
        "{filled:?}"
    );
    assert!(
        filled.stderr.contains(r#"line 4: left "Brindle, Tomas" alone: it has "EX""#),
        "{filled:?}"
    );
    let kept = class.fill(sample("existing-marks.csv"), "Codes (12)", "--keep");
    assert_eq!(cells(&kept, ',', 0)[1..], ["10.00", "10.00", "EX", "9.00"]);

    class.fill(sample("canvas-existing.csv"), "Final Score", "").fails_saying(&["read only"]);
    let moodle = fixture("classes/moodle-grades-blank-ids.csv");
    class.fill(&moodle, "Course total (Real)", "").fails_saying(&["read only"]);
    assert_eq!(
        cells(&class.fill(&moodle, "Quiz: One (Real)", "--out-of 5"), ',', 2)[1..],
        ["5.00", "0.00", "5.00"]
    );
    assert_eq!(cells(&class.fill("Name,Codes\nNadia Quill,-", "Codes", ""), ',', 0)[1], "-");
}

#[test]
fn nobody_gets_someone_elses_grade() {
    let namesake =
        Class::seated_from("class.csv").fill(sample("same-name-other-id.csv"), "Codes", "");
    assert_eq!(cells(&namesake, ',', 0)[1..], ["", "0.00", "100.00"]);
    assert!(namesake.stderr.contains(r#"is known by another id, "7701""#), "{namesake:?}");

    let class = Class::seated_from("renumbered-before.csv");
    let after = sample("renumbered-after.csv");
    class.fill(&after, "Codes", "").fails_saying(&["line 2", "--id-column none"]);
    let by_names = class.fill(&after, "Codes", "--id-column none");
    assert_eq!(cells(&by_names, ',', 0)[1..], ["", "100.00", "0.00", "100.00"]);
    roster(&class.server, &class.key, &after).fails_saying(&["nobody was seated"]);
    let swapped = class.fill("ID,Name\n1,Nadia Quill\n2,Imani Vetch\n3,Tomas Brindle", "Codes", "");
    assert_eq!(cells(&swapped, ',', 0)[1..], ["100.00", "", ""]);
}

#[test]
fn it_takes_the_flags_of_roster_and_gives_a_workbook_back_as_csv() {
    let class = Class::seated_from("class.csv");
    let flags = "--header-line 2 --name-column 3 --name-column 2 --id-column 1";
    let finnish = class.fill("7B\nNr;Suku;Etu\n7701;Quill;Nadia", "Koe", flags);
    assert_eq!(finnish.success(), "7B\nNr;Suku;Etu;Koe\n7701;Quill;Nadia;100.00");

    let workbook = class.fill(sample("sheets.xlsx"), "Codes", "--id-column none");
    assert!(
        workbook.stderr.contains("\"7B\"") && workbook.stderr.contains("is CSV"),
        "{workbook:?}"
    );
    let expected = "\u{feff}Student ID,Name,Codes [10],Note\r\n123456789012,\"Quill, Nadia\",10.00,'=1+1\r\n7702,Zoë Müller,,-\r\n";
    assert_eq!(workbook.success(), expected);
}

#[test]
fn blank_rows_are_not_padded_to_the_width_of_the_headings() {
    let wide = format!("Name{}\nNadia Quill\n{}", ",x".repeat(990), ",\n".repeat(10_000));
    let filled = Class::seated_from("class.csv").fill(&wide, "Codes", "").success();
    assert!(filled.len() < wide.len() + 1100, "{}", filled.len());
}

#[test]
fn a_submission_fills_a_row_only_if_it_can_be_nobody_elses() {
    let home = Home::new();
    let students = [
        ("Lee, Ann", "1001", "alee"),
        ("Lee, Ann", "1002", "alee2"),
        ("Müller, Zoë", "1003", "z_m"),
        ("Chen, Bo", "1004", "bchen"),
    ];
    let rows = students.map(|(name, id, login)| format!("{name};{id};{login};\n"));
    home.write("book.csv", format!("Student;ID;Username;Quiz\n{}", rows.concat()));
    for (marks, grades) in [
        ("leeann_1002_5550_a.py,50\nmullerzoe_LATE_1003_5551_a.py,70", ",50.00,70.00,"),
        ("Ann Lee_7_assignsubmission_file_,50\nBo Chen_8_assignsubmission_file_,70", ",,,70.00"),
        ("HW 1_bchen_attempt_2031-03-09_a.py,50\nHW 1_bchen_attempt_2031-03-09.txt,", ",,,50.00"),
        // A title and a username may both have underscores.
        ("HW_3_bchen_attempt_2031-03-09_a.py,50", ",,,50.00"),
        (
            "HW_3_z_m_attempt_2031-03-09_a.py,30\nHW_3_alee_attempt_2031-03-09_a.py,10",
            "10.00,,30.00,",
        ),
        (
            "HW_3_x_bchen_attempt_2031-03-09_a.py,50\nHW_3_alee_attempt_2031-03-09_a.py,10",
            "10.00,,,",
        ),
        ("12-34 - Bo Chen - Mar 9 1015 AM - a.py,50", ",,,50.00"),
        ("1001.py,10\nalee2,20\nzoe_müller.py,30\nchenbo.py,40", "10.00,20.00,30.00,40.00"),
        ("z_m.py,30\nBo_Chen.py,40", ",,30.00,40.00"),
        (
            "Bo Chen_8_assignsubmission_file_,70\nBo Chen_8_assignsubmission_onlinetext_,",
            ",,,70.00",
        ),
        // The second file could be either Ann's.
        ("alee.py,10\nAnn Lee.py,20", "10.00,,,"),
        // Another's id, two grades for one student, no grade, and a grade that is no number.
        ("chenbo_1001_5550_a.py,50\n1003.py,70", ",,70.00,"),
        ("chenbo_1004_5550_a.py,50\nchenbo_1004_5551_b.py,60\n1003.py,70", ",,70.00,"),
        ("1001.py,\n1002.py,EX\n1003.py,70", ",,70.00,"),
    ] {
        home.write("marks.csv", format!("submission,grade\n{marks}\n"));
        let filled = home.run("grades --from marks.csv --into book.csv --column Quiz", "");
        assert_eq!(cells(&filled, ';', 0)[1..].join(","), grades, "{marks}\n{}", filled.stderr);
    }
    let swapped = home.run("grades --from book.csv --into marks.csv --column Quiz", "");
    swapped.fails_saying(&["book.csv", "submission"]);
}

#[test]
fn work_that_blackboard_says_needs_grading_gets_its_grade() {
    let home = Home::new();
    home.write("book.csv", "Student,Username,Quiz\nAnn Lee,alee,Needs Grading\nBo Chen,bchen,EX\n");
    home.write("marks.csv", "submission,grade\nalee.py,50\nbchen.py,70\n");
    let filled = home.run("grades --from marks.csv --into book.csv --column Quiz", "");
    assert_eq!(cells(&filled, ',', 0)[1..], ["50.00", "EX"]);
}

#[test]
fn a_column_is_found_by_a_title_above_the_headings_with_its_maximum() {
    let home = Home::new();
    home.write("book.csv", sample("titles-above-names.csv"));
    home.write("marks.csv", sample("marks.csv"));
    let fill = |flags| home.run(&format!("grades --from marks.csv --into book.csv {flags}"), "");
    assert_eq!(cells(&fill("--column Codes"), ',', 0), ["Codes", "10", "", "10.00", "5.00"]);
    assert_eq!(cells(&fill("--column Codes --skip-line 4"), ',', 0)[3..], ["", "5.00"]);
    let added = fill("--column Quiz --out-of 4");
    assert_eq!(cells(&added, ',', 0), ["Codes", "4.00", "Quiz", "4.00", "2.00"]);
    home.write("book.csv", "Codes,,8B\n10,Points Possible,\n,First Name,Last Name\n,Nell,Oakhurst");
    assert_eq!(cells(&fill("--column Codes"), ',', 2), ["Codes", "10", "", "10.00"]);
}

#[test]
fn a_number_under_such_a_title_is_asked_about_if_its_label_is_unknown() {
    let home = Home::new();
    home.write("book.csv", "8B,,Codes\n,Pisteet,10\nLast Name,First Name,\nOakhurst,Nell,");
    home.write("marks.csv", sample("marks.csv"));
    let run = home.run("grades --from marks.csv --into book.csv --column Codes", "");
    run.fails_saying(&["the 10 in line 2", "--out-of"]);
}

#[test]
fn a_row_that_is_left_out_is_neither_a_maximum_nor_written_to() {
    let home = Home::new();
    home.write("marks.csv", "submission,grade\nAnn Lee.py,100\nBo Li.py,50\nCy Po.py,25");
    home.write(
        "book.csv",
        "Name,Email,Quiz\nAnn Lee,(absent),7\nBo Li,b@b.org,\nName,Email,Test\nCy Po,,77",
    );
    let run = home.run("grades --from marks.csv --into book.csv --column Quiz --skip-line 2", "");
    assert_eq!(cells(&run, ',', 0), ["Quiz", "7", "50.00", "Test", "77"]);
}
