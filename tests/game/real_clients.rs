//! The clients that people use. They must be installed, so run these with `-- --ignored`.

use std::io::Write;
use std::process::{Child, ChildStdin};

use crate::common::{Lines, Server};

struct Program {
    child: Child,
    keyboard: ChildStdin,
    screen: Lines,
}

impl Program {
    fn run(server: &Server, command: &str) -> Self {
        let command = command.replace("PORT", &server.address.port().to_string());
        let mut shell = server.home.command("sh");
        let mut child = shell.args(["-c", &format!("exec {command}")]).spawn().unwrap();
        let screen = Lines::of(child.stdout.take().unwrap());
        screen.find("GAME RWX 3 PLAIN");
        Self { keyboard: child.stdin.take().unwrap(), screen, child }
    }

    fn on_terminal(server: &Server, command: &str) -> Self {
        Self::run(server, &format!("script -qfc 'exec {command}' /dev/null"))
    }

    fn press(&mut self, keys: &str, shows: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.screen.find(shows);
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

const CLIENTS: [&str; 8] = [
    "nc.openbsd 127.0.0.1 PORT",
    "nc.openbsd -C 127.0.0.1 PORT",
    "nc.traditional 127.0.0.1 PORT",
    "ncat 127.0.0.1 PORT",
    "socat - TCP:127.0.0.1:PORT",
    "telnet 127.0.0.1 PORT",
    "busybox telnet 127.0.0.1 PORT",
    "plink -telnet -P PORT 127.0.0.1",
];

#[test]
#[ignore = "needs real clients"]
fn every_client_plays_a_game_on_a_terminal() {
    let server = Server::start("--secret 123");
    for command in CLIENTS {
        println!("{command}");
        let mut program = Program::on_terminal(&server, command);
        program.press("GUESS 139\x7f2\r", "HINT RXX");
        program.press("GUESS 13\x1b[D2\r", "ERR BAD_LINE");
        program.press("123\r", "WIN 2 9000.00");
        program.press("n\r", "BYE QUIT");
    }
}

#[test]
#[ignore = "needs real clients"]
fn a_piped_script_gets_every_reply() {
    let server = Server::start("--secret 123");
    server.home.write("moves", "GUESS 132\r\nGUESS 123");
    for client in
        ["nc.openbsd -N 127.0.0.1 PORT", CLIENTS[3], "socat -t 60 - TCP:127.0.0.1:PORT", CLIENTS[7]]
    {
        let screen = Program::run(&server, &format!("{client} <moves")).screen.rest();
        assert!(screen[0] == "HINT RXX" && screen[1].starts_with("WIN 2"), "{client}: {screen:?}");
    }
}

#[test]
#[ignore = "needs real clients"]
fn telnet_still_shows_replies_after_ctrl_c() {
    let server = Server::start("--secret 123");
    let mut telnet = Program::on_terminal(&server, "telnet 127.0.0.1 PORT");
    for _ in 0..2 {
        // Ctrl-C discards what is typed or shown around it, so ask until an answer gets through.
        telnet.keyboard.write_all(b"\x03").unwrap();
        let answered = (0..30).any(|_| {
            telnet.keyboard.write_all(b"PING\r").unwrap();
            telnet.screen.shows_soon("PONG")
        });
        assert!(answered);
        telnet.press("HISTORY\r", "LIST HISTORY 0");
    }
    telnet.press("123\r", "WIN 1");
}
