//! `rwx check hints` and `game`, on programs as students hand them in. These need Python, so run them
//! with `-- --ignored`.

use crate::common::{Finished, Home};
use crate::lab::{assert_fails, check, project_file};

pub fn sample(name: &str) -> String {
    let file = project_file(&format!("tests/fixtures/homework/{name}.py"));
    std::fs::read_to_string(file).unwrap().replace("\r\n", "\n")
}

fn check_text(what: &str, text: impl AsRef<[u8]>) -> Finished {
    let home = Home::new();
    home.write("homework.py", text);
    home.run(&format!("check {what} --python homework.py"), "")
}

fn check_sample(what: &str, name: &str) -> Finished {
    check_text(what, sample(name))
}

/// A sample, but for one piece of its text.
fn edited(name: &str, old: &str, new: &str) -> String {
    let text = sample(name);
    assert!(text.contains(old), "{name} has no {old:?}");
    text.replace(old, new)
}

/// Asserts that nothing failed, that a person is asked to look, and that the report has `text`.
#[track_caller]
fn assert_doubts(run: &Finished, text: &str) {
    assert!(run.status.code() == Some(2) && run.stdout.contains(text), "no {text:?} in {run:?}");
    assert!(run.stdout.contains("DOUBT") && !run.stdout.contains("FAIL"), "{run:?}");
}

/// It runs as any other language would, with no runner of ours.
fn check_game(mistakes: &str, flags: &str) -> Finished {
    let game = project_file("tests/fixtures/lab/game.py");
    let command: Vec<_> = ["python3", &game].into_iter().chain(mistakes.split(' ')).collect();
    check(&Home::new(), &format!("game rwx {flags}"), &command)
}

/// A right game of Durdle, but for one piece of its text.
fn check_edited_durdle(what: &str, old: &str, new: &str) -> Finished {
    check_text(what, edited("durdle_ok_quotes", old, new))
}

/// The student's file starts a game as soon as it is imported.
fn check_hints(letters: &str, flags: &str) -> Finished {
    let home = Home::new();
    let wrapper = project_file("examples/hints.py");
    let function = format!("NONE = 'W'\ndef get_hint(guess, target):\n    return {letters}\n");
    home.write(
        "homework.py",
        function + "name = input('Name? ')\nwhile True:\n    print(input())\n",
    );
    check(&home, &format!("hints {flags}"), &["python3", &wrapper, "homework.py"])
}

#[test]
#[ignore = "needs Python"]
fn each_mistake_in_get_hint_is_named_with_a_small_example() {
    let marks = |seen| format!("['X' if g != t else 'R' for g, t in zip(guess, target) if {seen}]");
    let right = marks("t in guess");
    let twice = marks("g in target");
    let sorted = |marks: &str| format!("''.join(sorted({marks})) or NONE");
    assert!(check_hints(&sorted(&right), "").success().contains("2 passed"));
    assert!(check_hints(&sorted(&twice), "--distinct").success().contains("1 passed"));
    assert_fails(&check_hints(&sorted(&twice), ""), "repeats", "a repeated digit counted twice");
    assert_fails(
        &check_hints(&format!("''.join({right}) or NONE"), ""),
        "distinct",
        "out of order",
    );
    assert_fails(
        &check_hints(&format!("''.join(sorted({right}))"), ""),
        "distinct",
        "likely    no W",
    );
    assert_fails(&check_hints("1 / 0", ""), "distinct", "ZeroDivisionError");
}

#[test]
#[ignore = "needs Python"]
fn right_homework_passes_however_it_is_dressed() {
    for (what, samples, stages) in [
        (
            "hints",
            "hint_ok_asks_on_import hint_ok_no_rrr hint_ok_sentence hint_ok_top_level_loop",
            2,
        ),
        ("hints --game durdle", "durdle_ok_main_blocks durdle_ok_missing_file", 3),
        ("game durdle", "durdle_ok_main_blocks durdle_ok_missing_file durdle_ok_quotes", 7),
        ("game durdle", "durdle_ok_press_enter durdle_ok_recursive", 7),
        ("game durdle --tries 6", "durdle_ok_six_tries_sheet", 8),
        ("game rwx", "rwx_ok_history rwx_ok_name_first rwx_ok_points_commas rwx_ok_clock_seed", 8),
    ] {
        for sample in samples.split(' ') {
            let report = check_sample(what, sample).success();
            assert!(
                report.ends_with(&format!("{stages} passed, 0 failed, 0 skipped.\n")),
                "{report}"
            );
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn wrong_homework_fails_the_stage_of_its_fault() {
    for (what, sample, stage, text) in [
        ("hints", "hint_bad_prints", "distinct", "printed, and not returned"),
        ("hints", "hint_bad_w_each", "distinct", "a W for each wrong digit"),
        ("hints --game durdle --rule yellow", "durdle_ok_quotes", "repeats", "a Y wherever"),
        ("game durdle", "durdle_bad_counts_invalid", "invalid", "an invalid guess is counted"),
        ("game durdle", "durdle_bad_five_only", "lengths", "five letters only"),
        ("game durdle", "durdle_bad_no_count_printed", "printed", "6 passed"),
        ("game durdle", "durdle_bad_space", "invalid", "\" rick\""),
        ("game durdle", "durdle_bad_global_count", "returned", "from one call to the next"),
        ("game durdle --tries 6", "durdle_ok_quotes", "loss", "another turn"),
        ("hints --game durdle", "hint_bad_swapped", "distinct", "the parameters are swapped"),
        ("game rwx", "rwx_bad_23_guesses", "loss", "a 23rd guess"),
        ("game rwx", "rwx_bad_decimals", "points", "two decimals"),
    ] {
        assert_fails(&check_sample(what, sample), stage, text);
    }
    assert_fails(&check_hints("list('RXX')", ""), "distinct", "a list is returned");
    for (old, new, text) in [
        ("print(\"Invalid guess.\")", "pass", "only the prompt again"),
        ("continue", "line = input('Enter a guess: ')", "Invalid guess."),
    ] {
        assert_fails(&check_edited_durdle("game durdle", old, new), "invalid", text);
    }
}

#[test]
#[ignore = "needs Python"]
fn each_mistake_of_a_game_fails_one_stage() {
    for (mistake, stage, text) in [
        ("order", "hints", "likely    hint letters out of order"),
        ("989", "secrets", "likely    a secret with a repeated digit"),
        ("100", "secrets", "likely    forgetting that a secret may begin with 0"),
        ("100 refuses0", "secrets", "a hint for a guess that begins with 0"),
        ("no9", "secrets", "some secrets with a 9"),
        ("charged", "points", "likely    the winning guess costs points"),
        ("invalid", "invalid", "likely    an invalid guess is counted"),
        ("once", "again", "the question again after \"maybe\""),
        ("count", "reset", "likely    the count not reset"),
    ] {
        let run = check_game(mistake, "");
        assert_fails(&run, stage, text);
        assert!(run.stdout.ends_with("6 passed, 1 failed, 0 skipped.\n"), "{}", run.stdout);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_game_that_cannot_be_followed_is_not_called_wrong() {
    let durdle = |old, new| check_edited_durdle("game durdle", old, new);
    let import =
        "from first_part import marks_of\ndef durdle_match(guess, target):\n    marks_of()";
    for (run, remedy) in [
        (check_game("numbered misses", ""), "9 in the ending"),
        (check_sample("game durdle --skip function", "durdle_doubt_two_counts"), "3 in the ending"),
        (durdle("return turns", "return input('Name? ') + input('Age? ')"), "--reply"),
        (check_sample("game durdle", "durdle_ok_six_tries_sheet"), "ends after 6 hints"),
        (check_sample("game durdle", "durdle_ok_squares"), "marked by hand"),
        (check_sample("hints --game durdle", "hint_ok_squares"), "by hand"),
        (check_hints("f'{len(set(guess) & set(target))} right'", ""), "by hand"),
        (durdle("def durdle_match(guess, target):", import), "installing that module"),
        (
            check_edited_durdle("hints --game durdle", "def durdle_match(guess, target):", import),
            "first_part",
        ),
        (check_game("counts", ""), "marked by hand"),
        (check_game("menu", ""), "--reply"),
        (durdle("def durdle_game", "def play"), "--function"),
    ] {
        assert_doubts(&run, remedy);
    }
    assert!(check_game("numbered menu", "--reply choice=1").success().contains("7 passed"));
}

#[test]
#[ignore = "needs Python"]
fn each_planted_bug_in_a_python_game_of_rwx_fails_one_stage() {
    let draw = "random.sample(\"0123456789\", 3)";
    for (old, new, stage, text) in [
        ("get_hint", "clue", "function", "no function called get_hint"),
        (
            "        count += 1",
            "        count += 1; a, b, c = set(guess)",
            "hints",
            "the guess 112",
        ),
        (
            "        if guess == secret:",
            "        if guess == secret and 1 / (count - 1):",
            "points",
            "the first guess",
        ),
        ("import random", "import random; random.seed(1)", "secrets", "every run has the same"),
        (draw, "random.choice(['012', '123', '234', '345'])", "secrets", "only 4 different"),
        (
            draw,
            "random.sample('01234', 1) + random.sample('56789', 2)",
            "secrets",
            "different ones",
        ),
        (
            "    count = 0",
            "    count = 0; print('DEBUG', secret)",
            "secrets",
            "the secret is shown",
        ),
        ("guess.isdigit()", "guess.replace('_', '').isdigit()", "invalid", "\"1_3\""),
        ("guess.isdigit()", "guess[:2].isdigit()", "invalid", "\"12a\""),
    ] {
        let run = check_text("game rwx", edited("rwx_ok_functions", old, new));
        assert_fails(&run, stage, text);
        assert!(run.stdout.ends_with("7 passed, 1 failed, 0 skipped.\n"), "{}", run.stdout);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_sheet_may_limit_the_tries_or_fix_the_length() {
    let ten_tries = edited("rwx_ok_functions", "points >= 1000", "count < 10");
    assert!(check_text("game rwx --tries 10", &ten_tries).success().contains("8 passed"));
    assert_fails(&check_text("game rwx", &ten_tries), "loss", "--tries N");
    let five = sample("durdle_ok_five_letter_sheet");
    for (flags, text) in [
        ("--length 5", five.clone()),
        ("--skip lengths", five.clone()),
        ("--length 8", five.replace('5', "8")),
    ] {
        let report = check_text(&format!("game durdle {flags}"), text).success();
        assert!(report.ends_with("6 passed, 0 failed, 1 skipped.\n"), "{report}");
    }
    let seven_tries = check_sample("game durdle --tries 7", "durdle_ok_six_tries_sheet");
    assert_fails(&seven_tries, "hints", "a game that goes on");
    check_text("game rwx --length 4", "").fails_saying(&["--length is for Durdle"]);
    check_text("game rwx --tries 23", "").fails_saying(&["--tries", "7 to 22"]);
}

#[test]
#[ignore = "needs Python"]
fn the_same_python_program_gets_the_same_report() {
    // Few secrets are bad, and the report shows the game in which it came.
    let draw = "return \"\".join(random.sample(";
    let rare = "import datetime; random.seed(datetime.datetime.now().timestamp()); return '404' if random.random() < 0.03 else \"\".join(random.sample(";
    let text = edited("rwx_ok_functions", draw, rare);
    let [first, second] = [(); 2].map(|()| check_text("game rwx", &text));
    assert_fails(&first, "secrets", "a secret with a repeated digit");
    assert_eq!(first.stdout, second.stdout);
}

#[test]
#[ignore = "needs Python"]
fn homework_that_does_not_run_here_is_listed_with_the_cause() {
    let right = sample("durdle_ok_quotes");
    let with = |more: &[u8]| [right.as_bytes(), more].concat();
    let uses = |name: &str| {
        edited("durdle_ok_quotes", "    if guess ==", &format!("    {name}\n    if guess =="))
    };
    for (text, cause) in [
        (with(b"CAFE = 'caf\xe9'\n"), "another encoding"),
        (
            format!("\u{feff}{right}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "another encoding",
        ),
        (with(b"print 'hello'\n"), "Python 2"),
        (right.replace("input(", "raw_input(").into(), "Python 2"),
        (with(b"def problem_two(:\n"), "syntax error"),
        ((uses("WORDS") + "WORDS = open('course.txt').read()").into(), "'course.txt'"),
        (uses("re.from_the_future").into(), "this Python does not have"),
        (uses("open('course.txt')").into(), "'course.txt'"),
        ((uses("NAME") + "NAME = input('Name? ')").into(), "when the whole file is run"),
    ] {
        for what in ["game durdle", "hints --game durdle"] {
            assert_doubts(&check_text(what, &text), cause);
        }
    }
    let quits = "import os\nif not os.path.exists('scores.txt'):\n    raise SystemError\n";
    assert_doubts(
        &check_text("game rwx", quits.to_owned() + &sample("rwx_ok_script")),
        "scores.txt",
    );
    // A missing file excuses no bug that has nothing to do with it.
    let typo = edited("durdle_ok_missing_file", "return len(accepted)", "return len(acepted)");
    assert_fails(&check_text("game durdle", typo), "returned", "NameError");

    let home = Home::new();
    home.write("homework.py", sample("durdle_ok_course_word_list"));
    home.write("main.py", "import homework\ndurdle_game = homework.durdle_game\n");
    std::fs::create_dir(home.path("course")).unwrap();
    home.write("course/words.txt", "trick");
    let request = "check game durdle --python main.py";
    assert_doubts(&home.run(request, ""), "'words.txt'");
    assert!(
        home.run(&format!("{request} --with course/words.txt"), "").success().contains("7 passed")
    );
}

#[test]
#[ignore = "needs Python"]
fn gradescope_gets_no_score_for_what_could_not_be_judged() {
    let home = Home::new();
    home.write("homework.py", sample("durdle_ok_squares"));
    home.run("check game durdle --python homework.py --gradescope results.json", "");
    let results = std::fs::read_to_string(home.path("results.json")).unwrap();
    let results: serde_json::Value = serde_json::from_str(&results).unwrap();
    let tests = results["tests"].as_array().unwrap();
    assert_eq!(tests.len(), 7);
    assert!(
        tests.iter().all(|test| test.get("score").or(test.get("status")).is_none()),
        "{results}"
    );
    assert!(results["output"].as_str().unwrap().contains("A person must look"));
}

#[test]
#[ignore = "needs Python"]
fn a_game_in_any_language_may_seed_from_the_clock() {
    assert!(check_game("clock", "").success().contains("7 passed"));
}

#[test]
#[ignore = "needs Python"]
fn a_game_without_hints_is_wrong_only_if_nothing_typed_would_start_it() {
    let rwx = |old, new| check_text("game rwx", edited("rwx_ok_functions", old, new));
    let durdle = |old, new| check_text("game durdle", edited("durdle_ok_loops", old, new));
    for run in [
        rwx("!= 3", "!= 0"),
        rwx("not guess.isdigit", "guess.isdigit"),
        rwx("points >= 1000", "points < 1000"),
        rwx("\"__main__\"", "\"main\""),
    ] {
        assert_fails(&run, "hints", "no valid guess gets a hint");
    }
    assert_fails(&durdle("return True", "return False"), "announced", "no valid guess gets a hint");

    assert_fails(&rwx("while points", "if points"), "hints", "its end after 1 guess");

    let start = "    count = 0";
    let hint = "print(durdle_match(guess, target))";
    for run in [
        rwx(start, "    count = 0\n    while input('[G]o or [H]elp > ') != 'G': pass"),
        rwx(start, "    count = 0\n    if input('Shall we? ') != 'yes': exit()"),
        rwx(start, "    count = 0\n    while not input('How many rounds? ').isdigit(): pass"),
        rwx("input(\"Your guess: \")", "input('Three digits, with spaces: ')[::2]"),
        rwx("get_hint(guess, secret))", "get_hint(guess, secret).count('R'), 'in place')"),
        rwx(
            "        points = points *",
            "        if input('Go on (y/n)? ') != 'y': return\n        points = points *",
        ),
        check_text(
            "game durdle",
            edited("durdle_ok_loops", hint, "print(guess.count('t') * '*')")
                .replace("Invalid guess.", "Off by one."),
        ),
        durdle("if is_valid(guess, target)", "if guess in ['trick', 'mouse']"),
        durdle(hint, "print(durdle_match(guess, target).count('G') * '*')"),
    ] {
        assert_doubts(&run, "could not be followed");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_pause_or_a_last_question_costs_no_stage() {
    let paused = edited(
        "rwx_ok_functions",
        "def wants_more():",
        "def wants_more():\n    input('Press Enter to go on...')",
    );
    assert!(
        check_text("game rwx", paused + "    input('Your name, for the table? ')\n")
            .success()
            .contains("8 passed")
    );
    let blanks = edited("durdle_ok_compact", "{size} letters", "{'_ ' * size}");
    assert!(check_text("game durdle", blanks).success().contains("7 passed"));
}
