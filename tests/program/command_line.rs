//! Flags, word lists, and playing on the terminal.

use crate::common::{Client, Home, Server};

#[test]
fn durdle_on_the_terminal_is_this_dialogue() {
    let output = Home::new().run("play durdle --word trick", "touch\nTruck\ntruck\r\ntrick\n");
    let expected = "Welcome to Durdle! The target word has 5 letters.\n\
        Enter a guess:GBBGB\n\
        Enter a guess:Invalid guess.\n\
        Enter a guess:GGBGG\n\
        Enter a guess:GGGGG\n\
        Congratulations, you got it in 3 guesses!\n";
    assert_eq!(output.success(), expected);
}

#[test]
fn durdle_on_the_terminal_has_no_last_guess() {
    let input = "dog\n".repeat(1200) + "cat";
    let output = Home::new().run("play durdle --word cat", &input).success();
    assert!(output.ends_with("you got it in 1201 guesses!\n"));
}

#[test]
fn rwx_on_the_terminal_wins_asks_again_and_loses() {
    let long = "123".to_owned() + &" ".repeat(600) + "4";
    let input = format!("12\n{long}\n132\n123\nyes\ny\n{}N\n", "456\n".repeat(22));
    let output = Home::new().run("play rwx --secret 123", &input).success();
    assert_eq!(output.matches("Invalid guess.").count(), 2);
    assert_eq!(output.matches("Play again?").count(), 3);
    assert!(output.contains("RXX\nEnter a guess: You got it in 2 guesses, for 9000.00 points."));
    assert!(output.contains("Game over after 22 guesses. The secret was 123."));
    assert!(output.ends_with("Thanks for playing.\n"));
}

#[test]
fn the_end_of_input_ends_a_terminal_game_cleanly() {
    for game in ["play rwx", "play durdle"] {
        assert!(Home::new().run(game, "").success().trim_end().ends_with("Enter a guess:"));
    }
}

#[test]
fn a_bad_flag_gets_one_line() {
    let home = Home::new();
    home.run("--secret 112", "").fails_saying(&["--secret", "3 different digits"]);
    home.run("--listen 7979", "").fails_saying(&["--listen", "127.0.0.1:7979"]);
    home.run("--max-connections 0", "").fails_saying(&["--max-connections"]);
    home.run("--lam", "").fails_saying(&["--lam", "--lan"]);
    home.run("--words missing.txt", "").fails_saying(&["missing.txt"]);
    home.run("play", "").fails_saying(&["rwx", "durdle"]);
}

#[test]
fn a_port_in_use_gets_one_line() {
    let address = &Server::start("");
    let address = address.address.to_string();
    Home::new().run(&format!("--listen {address}"), "").fails_saying(&[&address, "another"]);
}

#[test]
fn every_address_is_announced_and_served() {
    let server = Server::start("--listen 127.0.0.1:0");
    let second = server.stdout.next().unwrap();
    let second = second.strip_prefix("listening on ").unwrap().parse().unwrap();
    assert_ne!(second, server.address);
    Client::connect(second).expect("GAME RWX");
}

#[test]
fn the_default_listener_answers_on_both_loopback_addresses() {
    let home = Home::new();
    let server = Server::spawn(&home, home.rwx("--port 0"));
    server.client();
    if std::net::TcpListener::bind("[::1]:0").is_ok() {
        Client::connect((std::net::Ipv6Addr::LOCALHOST, server.address.port()).into())
            .expect("GAME");
    }
}

#[test]
fn a_word_list_from_windows_is_played_and_its_flaws_are_named() {
    let home = Home::new();
    let text = "\u{feff}Cell,CELL\r\n\r\nice cream\r\n\x1b[2J\r\n";
    home.write("list.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let mut server = home.serve("--words list.txt --game durdle");
    let logs = server.logs();
    assert!(logs.next().unwrap().contains("read as UTF-16LE"));
    assert!(logs.next().unwrap().contains("several words"));
    assert!(logs.next().unwrap().contains(r#"line 1: left out "CELL": it is in the list already"#));
    assert!(logs.next().unwrap().contains(r#"line 3: left out "ice cream": it has a space"#));
    assert!(logs.next().unwrap().contains(r#"line 4: left out "\u{1b}[2J""#));
    let mut client = server.client();
    client.ask("GUESS cell", "WIN 1");
    client.ask("PLAY DURDLE 5", "ERR BAD_ARGS - No word has that length. Choose from: 4");
}

#[test]
fn an_empty_word_list_stops_the_start() {
    let home = Home::new();
    home.write("list.txt", "\r\n,,\r\n");
    home.run("--words list.txt", "").fails_saying(&["list.txt", "no word"]);
}

#[test]
fn words_prints_the_list_in_use() {
    let home = Home::new();
    assert!(home.run("words", "").success().lines().any(|word| word == "trick"));
    home.write("list.txt", "Gene, atom\r\nCELLS");
    assert_eq!(home.run("words --words list.txt", "").success(), "atom\ngene\ncells\n");
}

#[test]
fn the_program_carries_its_notices_and_its_completions() {
    let notices = Home::new().run("licenses", "").success();
    let scowl = include_str!("../../src/game/rules/words/SCOWL-COPYRIGHT");
    assert!(notices.contains(scowl.trim()) && notices.contains("\ntokio v"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Home::new().run(&format!("completions {shell}"), "").success();
        assert!(script.contains("host-password") && script.contains("roster"), "{shell}");
    }
}

/// The browser is a script that `open` finds on the PATH, and that tells the test its address.
#[cfg(target_os = "linux")]
#[test]
fn open_shows_the_console_even_of_a_server_that_is_running_already() {
    use crate::common::Finished;
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    home.write("xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    std::fs::set_permissions(home.path("xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    assert!(home.command("mkfifo").arg("opened").status().unwrap().success());
    let opening = |address: &str| {
        let mut command = home.rwx(&format!("--open --listen {address}"));
        command.env("PATH", home.path(""));
        command
    };
    let opened = || {
        let pipe = home.command("cat").arg("opened").spawn().unwrap().stdout.unwrap();
        crate::common::Lines::of(pipe).next().unwrap()
    };

    let server = Server::spawn(&home, opening("127.0.0.1:0"));
    let pages = server.stdout.find("web on");
    let console = format!("http://localhost:{}/host", pages.rsplit(':').next().unwrap());
    assert_eq!(opened(), console);

    let second = Finished::from(opening(&server.address.to_string()).output().unwrap());
    assert!(second.success().contains("running already"));
    assert_eq!(opened(), console);

    let stranger = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let third = opening(&stranger.local_addr().unwrap().to_string()).output().unwrap();
    Finished::from(third).fails_saying(&["Stop the program that has this port"]);
}
