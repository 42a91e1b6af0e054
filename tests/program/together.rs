//! Several of a host's commands as one request, which is how the console sends an action.

use std::net::SocketAddr;

use crate::state::assert_status;
use crate::web;

fn send(site: SocketAddr, code: &str, key: &str, commands: &str) -> String {
    web::post(site, &format!("/room/{code}/commands"), key, commands.as_bytes())
}

#[test]
fn all_of_the_commands_take_effect_or_none() {
    let (server, site) = web::start("");
    let (mut host, code, key) = server.host();
    let (mut ann, token) = server.join(&code, "Ann");
    let reply = send(site, &code, &key, "WORDS CLEAR\nWORDS ADD cell atom");
    assert!(reply.ends_with("OK WORDS 0\r\nOK WORDS 2\r\n"), "{reply}");

    let refused = [
        "WORDS CLEAR\nKICK Ann\nSTART RWX\nKICK Nobody",
        "WORDS CLEAR\nWORDS ADD x-ray",
        &format!("WORDS CLEAR\nDELETE {code}"),
        &"WORDS CLEAR\n".repeat(9),
    ];
    for commands in refused {
        assert!(send(site, &code, &key, commands).contains("\r\n\r\nERR BAD_ARGS"), "{commands}");
    }
    assert!(send(site, &code, &token, "WORDS CLEAR").starts_with("HTTP/1.1 401"));
    ann.ask("PING", "PONG");
    assert_status(&mut host, "words 2 seats 1 rounds 0");
}

#[test]
fn a_room_can_be_opened_with_its_title() {
    let (server, _) = web::start("--host-password sesame");
    let mut host = server.client();
    host.ask("NEWROOM 7B%20science", "ERR BAD_PASSWORD");
    host.ask("NEWROOM %0A%1B sesame", "ERR BAD_ARGS");
    host.ask("NEWROOM 7B%20science sesame", "ROOM");
    assert_status(&mut host, "room_title 7B%20science");
}
