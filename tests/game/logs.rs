//! What the logs hold, and what they never hold.

use serde_json::{Value, json};

use crate::common::{Client, Server};

#[test]
fn json_logs_follow_a_connection_and_keep_its_secrets() {
    let mut server =
        Server::start("--log-format json --game durdle --word zebra --max-connections 1");
    let logs = server.logs();
    let mut client = server.client();
    let peer = client.socket().local_addr().unwrap().to_string();
    client.ask("xyzzy\x1b[2J", "ERR BAD_LINE");
    client.ask("GUESS zebra", "WIN");
    Client::connect(server.address).expect("BYE FULL");
    client.ask("QUIT", "BYE QUIT");
    drop(client);

    let expected = [
        (1, json!({"message": "connected"})),
        (1, json!({"message": "request refused", "code": "BAD_LINE"})),
        (1, json!({"message": "game over", "game": "DURDLE", "won": true, "guesses": 1})),
        (2, json!({"message": "connection refused", "reason": "FULL"})),
        (1, json!({"message": "disconnected", "reason": "QUIT"})),
    ];
    for (id, fields) in expected {
        let line = logs.next().unwrap();
        assert!(!line.contains("zebra") && !line.contains("xyzzy"), "{line}");
        let event: Value = serde_json::from_str(&line).unwrap();
        assert!(fields.as_object().unwrap().iter().all(|(key, v)| &event[key] == v), "{line}");
        assert_eq!(event["span"]["id"], id);
        assert_eq!(event["span"]["peer"] == *peer, id == 1);
    }
}

#[test]
fn a_blocked_standard_error_stops_neither_play_nor_shutdown() {
    let server = Server::start("--secret 123");
    let mut client = server.client();
    // More lines than the pipe and the log queue hold together.
    for _ in 0..8000 {
        client.ask("123\ny", "WIN 1");
        client.expect("GAME");
    }
    #[cfg(unix)]
    assert!({ server }.stop("TERM").success());
}
