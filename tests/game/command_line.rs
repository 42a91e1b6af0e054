//! Flags, and playing on the terminal.

use crate::common::{Client, Home, Server};

#[test]
fn play_follows_the_house_rules() {
    let command = "play durdle --word cynic --rule yellow --tries 2 --real --hard";
    let output = Home::new().run(command, "aaaaa\ncecum\ncandy\nconic\ncynic\n").success();
    let expected = "Welcome to Durdle! The target word has 5 letters.
2 tries, real words, hard mode.
Enter a guess:That is not in my dictionary. Try another word, for free.
Enter a guess:GBYBB
1 try left.
Enter a guess:Hard mode: your guess must use the letter c 2 times.
Enter a guess:GBGGG
Game over after 2 guesses. The secret was cynic.
So close! You had 4 of the 5 letters in place.
";
    assert_eq!(output, expected);
    let output = Home::new().run("play rwx --secret 123 --tries 1", "231\nn\n").success();
    assert!(output.contains("The secret was 123.\nSo close! You had found 3 of the 3"), "{output}");
}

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
