//! `rwx check --each`, on downloads as school systems make them. Most of these need Python, so run
//! them with `-- --ignored`.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::common::{Finished, Home};
use crate::homework::sample;
use crate::lab::project_file;

const DURDLE: &str = "check game durdle --python {submission} --output marks.csv --each";
/// It takes the least time of the checks that tell right homework from wrong.
const QUICK: &str = "check hints --game durdle --skip distinct --skip repeats --output marks.csv";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn write_class(home: &Home, files: &[(&str, &[u8])]) {
    for (name, bytes) in files {
        let path = home.path("class").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
}

fn read(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path(name)).unwrap()
}

/// Each row's name and grade.
fn grades(home: &Home) -> Vec<String> {
    let marks = read(home, "marks.csv");
    let rows = csv::Reader::from_reader(marks.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| format!("{} {}", &row[0], &row[1]).trim().into()).collect()
}

#[test]
#[ignore = "needs Python"]
fn a_class_is_judged_in_copies_and_its_marks_reach_the_gradebook() {
    let home = Home::new();
    write_class(
        &home,
        &[
            ("leeann_LATE_101_9001_hw.py", sample("durdle_ok_quotes").as_bytes()),
            ("Bo Chen_77_assignsubmission_file_/hw.py", sample("durdle_bad_five_only").as_bytes()),
            ("103.py", b"open('mess', 'w')\ndef durdle_game(word):\n    while True: pass\n"),
            ("=dee.py", b"print 'hello'\n"),
            (".DS_Store", b""),
        ],
    );
    let request = format!("{DURDLE} class --timeout 5");
    let summary = home.run(&request, "").success();
    assert!(summary.contains("1  lengths: written for five letters only"), "{summary}");
    assert!(summary.contains("=dee.py\n      The program is written for Python 2."), "{summary}");
    let marks = read(&home, "marks.csv");
    let rows: Vec<_> = marks.lines().map(|row| row.split(" SyntaxError").next().unwrap()).collect();
    assert_eq!(
        rows,
        [
            "\u{feff}submission,grade,function,announced,hints,invalid,lengths,printed,returned,likely mistake",
            "103.py,0.00,0,0,0,0,0,0,0,",
            "'=dee.py,,?,?,?,?,?,?,?,\"The program is written for Python 2.",
            "Bo Chen_77_assignsubmission_file_,85.71,1,1,1,1,0,1,1,written for five letters only",
            "leeann_LATE_101_9001_hw.py,100.00,1,1,1,1,1,1,1,",
        ]
    );
    assert!(read(&home, "marks-feedback/103.py.txt").contains("busy for 5 seconds"));
    assert!(!home.path("class/mess").exists());
    assert!(home.run(&request, "").stderr.contains("marks.csv exists already"));

    home.write(
        "book.csv",
        "Student,ID,Quiz\n\"Lee, Ann\",101,\n\"Chen, Bo\",102,\n\"Day, Cy\",103,\n",
    );
    let filled = home.run("grades --from marks.csv --into book.csv --column Quiz --out-of 7", "");
    assert_eq!(
        filled.success(),
        "Student,ID,Quiz\n\"Lee, Ann\",101,7.00\n\"Chen, Bo\",102,6.00\n\"Day, Cy\",103,0.00\n"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_download_gives_one_row_for_each_students_latest_work() {
    let [right, wrong] = ["durdle_ok_loops", "hint_bad_swapped"].map(sample);
    let (right, wrong) = (right.as_bytes(), wrong.as_bytes());
    let notebook = std::fs::read(project_file("tests/fixtures/homework/durdle_ok.ipynb")).unwrap();
    let imports =
        b"import hints\ndef durdle_match(guess, target): return hints.mark(guess, target)\n";
    let helper = sample("durdle_ok_loops").replace("durdle_match", "mark");
    let inner =
        zip(&[("hw/game.py", right), ("__MACOSX/hw/._game.py", b"\0"), ("hw/venv/x.py", wrong)]);
    let files: &[(&str, &[u8])] = &[
        ("a_1_7001_game.py", imports),
        ("a_1_7002_hints-1.py", helper.as_bytes()),
        ("b_2_7003_game.py", wrong),
        ("b_LATE_2_7004_game-1.py", right),
        ("c_3_7005_hw.zip", &inner),
        ("d_4_7006_hw3.ipynb", &notebook),
        ("d_4_7007_notes.py", b"ideas for problem 2"),
        ("e_5_7008_essay.pdf", b"%PDF"),
        ("f_6_7009_hw.zip", b"PK and no more"),
        ("g_7_7010_game.py", wrong),
        ("k_8_7011_game.py", wrong),
        ("k_8_7012_fixed.zip", &inner),
        ("k_8_7013_empty.ipynb", b""),
        ("l_9_7014_hw3.py", wrong),
        ("l_9_7015_hw3.ipynb", &notebook),
        ("HW_3_h_attempt_2031-03-09-10-15-00.txt", b"Name: H"),
        ("HW_3_h_attempt_2031-03-09-10-15-00_old.py", wrong),
        ("HW_3_h_attempt_2031-03-10-08-00-00_new.py", right),
        ("8-815 - I Io - Apr 1, 2031 915 AM/new.py", right),
        ("8-815 - I Io - Mar 9, 2031 1015 AM/old.py", wrong),
        ("9-815 - J Jo - 1 avril 2031 - a.py", right),
        ("9-815 - J Jo - 9 mars 2031 - a.py", wrong),
        ("index.html", b"<html>"),
    ];
    let wrapped: Vec<_> = files.iter().map(|(name, _)| format!("submissions/{name}")).collect();
    let wrapped: Vec<_> = wrapped.iter().zip(files).map(|(name, file)| (&**name, file.1)).collect();
    for download in ["class", "class.zip", "wrapped.zip"] {
        let home = Home::new();
        write_class(&home, files);
        home.write("class.zip", zip(files));
        home.write("wrapped.zip", zip(&wrapped));
        let summary =
            home.run(&format!("{QUICK} --python {{submission}} --each {download}"), "").success();
        assert_eq!(
            grades(&home),
            [
                "8-815 - I Io - Apr 1, 2031 915 AM 100.00",
                "9-815 - J Jo - 1 avril 2031 - a.py",
                "HW_3_h_attempt_2031-03-10-08-00-00_new.py 100.00",
                "a_1_7002_hints-1.py 100.00",
                "b_LATE_2_7004_game-1.py 100.00",
                "c_3_7005_hw.zip 100.00",
                "d_4_7007_notes.py 100.00",
                "e_5_7008_essay.pdf",
                "f_6_7009_hw.zip",
                "g_7_7010_game.py 0.00",
                "k_8_7013_empty.ipynb 100.00",
                "l_9_7015_hw3.ipynb 100.00",
            ]
        );
        for cause in ["which attempt is the latest", "It has essay.pdf", "Cannot read hw.zip"] {
            assert!(summary.contains(cause), "{summary}");
        }
        let feedback = read(&home, "marks-feedback/b_LATE_2_7004_game-1.py.txt");
        assert!(feedback.contains("An earlier version of game.py is left out."), "{feedback}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_file_that_starts_a_game_is_found_among_the_others() {
    let home = Home::new();
    let game = sample("rwx_ok_class");
    write_class(
        &home,
        &[
            ("game.py", game.replace("\nmain()", "\nrandom.seed()").as_bytes()),
            ("start.py", b"import game\ngame.main()\n"),
            ("checks.py", b"import game\nif True: assert game.get_hint('123', '456') == 'W'\n"),
            ("problem2.py", b"print(1 / int(input()))\n"),
        ],
    );
    let report = home.run("check game rwx --python class", "").success();
    assert!(
        report.starts_with("The file that is run is start.py.") && report.contains("8 passed"),
        "{report}"
    );
}

#[test]
#[cfg(unix)]
fn a_command_gets_the_students_file_and_a_compile_error_gets_no_mark() {
    let home = Home::new();
    let right = br#"#include <stdio.h>
        #include <string.h>
        int main(void) {
            for (char g[20], t[20]; scanf("%s %s", g, t) == 2; puts(""))
                for (int i = 0; g[i]; i++) putchar(g[i] == t[i] ? 'G' : strchr(t, g[i]) ? 'Y' : 'B');
        }"#;
    write_class(
        &home,
        &[
            ("a_1_7001_it's mine.c", right),
            ("a_1_7002_report.pdf", b"%PDF"),
            ("b_2_7003_game.c", b"int main(void) { return missing; }"),
        ],
    );
    for (index, files) in ["{submission}", "{submission}/*.c"].into_iter().enumerate() {
        let mut check = home.rwx(&format!("{QUICK} --each class -- sh -c"));
        let run =
            Finished::from(check.arg(format!("cc {files} && exec ./a.out")).output().unwrap());
        assert!(run.success().contains("The program does not compile. game.c:1:"));
        assert_eq!(grades(&home), ["a_1_7001_it's mine.c 100.00", "b_2_7003_game.c"]);
        for made in ["marks.csv", "marks-feedback"] {
            std::fs::rename(home.path(made), home.path(&format!("{made}{index}"))).unwrap();
        }
    }
}

#[test]
fn a_python_that_cannot_pass_right_homework_judges_nobody() {
    let home = Home::new();
    write_class(&home, &[("ann.py", sample("durdle_ok_loops").as_bytes())]);
    let single = "check hints --python class/ann.py --gradescope results.json";
    for request in [&format!("{DURDLE} class"), single] {
        // As a stand-in for Python, rwx itself complains and exits.
        let run = Finished::from(
            home.rwx(request).env("RWX_PYTHON", crate::common::RWX).output().unwrap(),
        );
        assert!(
            run.status.code() == Some(2) && run.stderr.contains("nobody was judged"),
            "{run:?}"
        );
    }
    assert!(
        ["marks.csv", "marks-feedback", "results.json"]
            .iter()
            .all(|name| !home.path(name).exists())
    );
}

#[test]
fn a_zip_stays_within_its_folder_and_its_limits() {
    let home = Home::new();
    let names: Vec<_> = (0..5001).map(|number| number.to_string()).collect();
    let many = zip(&names.iter().map(|name| (&**name, &b""[..])).collect::<Vec<_>>());
    let escaping = zip(&[("../../../../escaped", b""), ("a.c", b"")]);
    home.write("class.zip", zip(&[("ann.zip", &many), ("bo.zip", &escaping), ("../cy.c", b"")]));
    let mut check =
        home.rwx(&format!("{QUICK} --each class.zip -- no-such-program {{submission}}"));
    let summary = Finished::from(check.env("TMPDIR", home.path("")).output().unwrap()).success();
    assert!(
        summary.contains("Cannot read ann.zip: it has over 5000 files or 100 MiB."),
        "{summary}"
    );
    assert_eq!(grades(&home), ["ann.zip", "bo.zip"]);
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 3);
    home.write(
        "named.zip",
        zip(&["cs_1_4801_a.c", "cs_1_4802_a.c", "cs_1_4803_a.c"].map(|name| (name, &b""[..]))),
    );
    let run = home.run("check hints --each named.zip --output other.csv -- cat {submission}", "");
    run.fails_saying(&["cs_1_4802_a.c", "different students"]);
    home.write("notes.txt", "no zip");
    let run = home.run("check hints --each notes.txt --output other.csv -- cat {submission}", "");
    run.fails_saying(&["notes.txt", "a folder or a zip"]);
}

#[test]
#[ignore = "needs Python"]
fn no_program_can_change_a_mark() {
    let home = Home::new();
    let attempts = [
        "os.remove(home + 'marks.csv')",
        "open(home + 'marks.csv', 'w').write('submission,grade')",
        "open(home + 'marks-feedback/forged.txt', 'w')",
        "open(home + 'class/zoe.py', 'w').write('def durdle_match(a, b): pass')",
    ];
    let attempts =
        attempts.map(|attempt| format!("try: {attempt}\nexcept OSError: pass\n")).concat();
    let start = format!("import os\nhome = {:?}\n", home.path(""));
    let vandal = format!("{start}{attempts}{}", sample("hint_bad_swapped"));
    let right = sample("durdle_ok_loops");
    let copier = format!("{start}exec(open(home + 'class/yan.py').read())\n");
    let mut files = vec![("ann.py", vandal.as_bytes()), ("bo.py", copier.as_bytes())];
    files.extend(["yan.py", "zoe.py"].map(|name| (name, right.as_bytes())));
    write_class(&home, &files);

    let summary = home.run(&format!("{QUICK} --python {{submission}} --each class"), "").success();
    let grades = grades(&home);
    assert_eq!([&grades[0], &grades[3]], ["ann.py 0.00", "zoe.py 100.00"]);
    assert!(!home.path("marks-feedback/forged.txt").exists());
    if !summary.contains("This system cannot confine programs") {
        assert_eq!(grades[1], "bo.py");
        assert_eq!(read(&home, "class/zoe.py"), right);
    }
}
