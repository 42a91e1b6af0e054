//! The routes and the WebSocket, without a browser.

use std::io::{BufRead, Read};
use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket, client::IntoClientRequest};

use crate::common::{Client, Server, TIMEOUT};

pub fn start(args: &str) -> (Server, SocketAddr) {
    let server = Server::start(args);
    let web =
        server.stdout.next().unwrap().strip_prefix("web on http://").unwrap().parse().unwrap();
    (server, web)
}

/// The head and the body of the response, on a connection that stays open.
pub fn fetch(client: &mut Client, path: &str, header: &str) -> (String, String) {
    client.send(&format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n{header}"));
    let head: Vec<_> =
        std::iter::repeat_with(|| client.line()).take_while(|line| !line.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    client.0.by_ref().take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
    (head.join("\n"), body)
}

/// The whole response to a request with a host's key.
pub fn post(site: SocketAddr, path: &str, key: &str, body: &[u8]) -> String {
    let mut client = Client::connect(site);
    let head = format!("Host: localhost\r\nConnection: close\r\nAuthorization: Bearer {key}");
    client.send(&format!("POST {path} HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n", body.len()));
    client.send_bytes(body);
    let mut response = String::new();
    client.0.read_to_string(&mut response).unwrap();
    response
}

fn get(web: SocketAddr, path: &str) -> (String, String) {
    fetch(&mut Client::connect(web), path, "")
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    fn open(web: SocketAddr, origin: Option<&str>) -> Option<Self> {
        Self::open_as(&web.to_string(), web, origin)
    }

    /// `host` is the name by which the browser knows the server.
    pub fn open_as(host: &str, web: SocketAddr, origin: Option<&str>) -> Option<Self> {
        let mut request = format!("ws://{host}/ws").into_client_request().unwrap();
        if let Some(origin) = origin {
            request.headers_mut().insert("Origin", origin.parse().unwrap());
        }
        let stream = TcpStream::connect(web).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        tungstenite::client(request, stream).ok().map(|(socket, _)| Self(socket))
    }

    #[track_caller]
    pub fn expect(&mut self, start: &str) {
        let line = self.0.read().unwrap().into_text().unwrap();
        assert!(line.starts_with(start) && !line.contains(['\r', '\n']), "{line}");
    }

    #[track_caller]
    pub fn ask(&mut self, message: impl Into<Message>, start: &str) {
        self.0.send(message.into()).unwrap();
        self.expect(start);
    }
}

#[test]
fn a_websocket_speaks_the_same_protocol_a_line_at_a_time() {
    let (_server, web) = start("--secret 123");
    let mut socket = Socket::open(web, None).unwrap();
    socket.expect("GAME RWX 3 PLAIN");
    socket.ask("132", "HINT RXX");
    socket.ask("HISTORY", "LIST HISTORY 1");
    socket.expect("132 RXX");
    socket.ask("PING\nPING", "ERR BAD_LINE");
    socket.ask(b"PING".to_vec(), "ERR BAD_LINE");
    socket.ask("a".repeat(513), "ERR TOO_LONG");
    socket.ask("QUIT", "BYE QUIT");
    assert!(socket.0.read().unwrap().is_close());

    let mut socket = Socket::open(web, None).unwrap();
    socket.expect("GAME");
    let _ = socket.0.send("a".repeat(20_000).into());
    assert!(!socket.0.read().is_ok_and(|message| message.is_text()));
}

#[test]
fn websockets_share_the_limits() {
    let (server, web) = start("--max-connections 1");
    let mut socket = Socket::open(web, None).unwrap();
    socket.expect("GAME");
    Client::connect(server.address).expect("BYE FULL");
    Socket::open(web, None).unwrap().expect("BYE FULL");
    assert!(get(web, "/healthz").0.starts_with("HTTP/1.1 200"));
}

#[cfg(unix)]
#[test]
fn a_websocket_hears_of_the_shutdown() {
    let (mut server, web) = start("");
    let mut socket = Socket::open(web, None).unwrap();
    socket.expect("GAME");
    assert!(server.stop("TERM").success());
    socket.expect("BYE SHUTDOWN");
}

#[test]
fn only_the_servers_own_computer_is_told_where_the_data_is() {
    let (server, web) = start("--data class.db");
    server.client();
    let setup: Value = serde_json::from_str(&get(web, "/setup.json").1).unwrap();
    assert!(std::path::Path::new(setup["data_file"].as_str().unwrap()).is_file());
    assert_eq!([&setup["is_loopback_only"], &setup["was_reached"]], [true, false]);

    let mut stranger = Client::connect(web);
    stranger.send("GET /setup.json HTTP/1.0\r\nHost: stranger.test\r\n");
    assert!(std::io::read_to_string(stranger.0).unwrap().ends_with("\r\n\r\nnull"));
    let (_server, behind_a_proxy) = start("--public-url https://rwx.test");
    assert_eq!(get(behind_a_proxy, "/setup.json").1, "null");
}

#[test]
fn only_our_own_pages_may_open_a_websocket() {
    let (_server, web) = start("--public-url https://rwx.test/");
    for own in [&format!("http://{web}"), "https://rwx.test"] {
        Socket::open(web, Some(own)).unwrap().expect("GAME");
    }
    for foreign in
        ["http://other.test", "null", "http://127.0.0.1", &format!("http://{web}.other.test")]
    {
        assert!(Socket::open(web, Some(foreign)).is_none(), "{foreign}");
    }
}

#[test]
fn a_site_that_points_its_name_at_loopback_gets_no_websocket() {
    let (_server, web) = start("--public-url https://rwx.test:443");
    let opens = |host| Socket::open_as(host, web, Some(&format!("http://{host}"))).is_some();
    assert!(["localhost:8000", "[::1]:8000", "rwx.localhost"].into_iter().all(opens));
    assert!(!["other.test:7980", "localhost.other.test"].into_iter().any(opens));
    Socket::open(web, Some("https://rwx.test")).unwrap().expect("GAME");
}

#[test]
fn the_board_follows_play_and_gives_nothing_away() {
    let (server, web) = start("");
    let (mut host, code, key) = server.host();
    let token = host.ask("SEAT id4711 Ann Quartermaine", "SEAT Ann").remove(2);
    let mut ann = server.resume(&token);
    host.ask("START DURDLE SECRET mitosis", "OK START");
    let path = format!("/room/{}/board.json", code.to_lowercase());
    let board = || serde_json::from_str::<Value>(&get(web, &path).1).unwrap();
    assert_eq!(board()["players"][0]["guesses"], 0);
    ann.request("GUESS meiosis", "HINT");
    ann.ask("GUESS mitosis", "WIN");
    let winner =
        json!({"rank": 1, "name": "Ann", "points": 9000.0, "wins": 1, "guesses": 2, "done": true});
    assert_eq!(board()["players"], json!([winner]));

    let (head, page) = get(web, &format!("/room/{code}"));
    assert!(head.contains("content-security-policy: default-src 'none'") && page.contains(&code));
    let (head, json) = get(web, &path);
    for private in ["mitosis", "meiosis", "Quartermaine", "id4711", &token, &key] {
        assert!(!page.contains(private) && !json.contains(private), "{private}");
    }
    let version = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    let unchanged =
        fetch(&mut Client::connect(web), &path, &format!("If-None-Match: {version}\r\n"));
    assert!(unchanged.0.starts_with("HTTP/1.1 304"));

    host.request("END", "OK END");
    let round = &board()["round"];
    assert_eq!((&round["secrets"], &round["histogram"][1]), (&json!(["mitosis"]), &json!(1)));
}

#[test]
fn host_is_told_the_projectors_address_if_there_is_one() {
    let (server, web) = start("");
    let mut host = server.client();
    host.send("HOST");
    let reply = host.line();
    assert!(reply.ends_with(&format!("http://{web}/room/{}", &reply[5..11])), "{reply}");

    let server = Server::start("--no-web");
    assert_eq!(server.stdout.next().unwrap(), "");
    let mut host = server.client();
    host.send("HOST");
    assert!(!host.line().contains("http"));
}

#[test]
fn trying_room_codes_ends_the_connection() {
    let (_server, web) = start("");
    let mut client = Client::connect(web);
    for n in 0..10 {
        assert!(
            fetch(&mut client, &format!("/room/AAAAA{n}/board.json"), "")
                .0
                .starts_with("HTTP/1.1 404")
        );
    }
    client.expect_close();
}

#[test]
fn slow_large_and_surplus_requests_are_cut_off() {
    let (_server, web) = start("--max-per-address 8");
    let mut stalled: Vec<_> = (0..8).map(|_| Client::connect(web)).collect();
    stalled[0].send("GET / HTTP/1.1");
    Client::connect(web).expect("HTTP/1.1 503");
    stalled[1]
        .ask(&format!("GET / HTTP/1.1\r\nPadding: {}\r\n", "a".repeat(17_000)), "HTTP/1.1 431");
    for silent in [0, 2] {
        assert_eq!(stalled[silent].0.fill_buf().unwrap(), b"");
    }
}

#[test]
fn students_can_fetch_the_protocol_and_the_python_files() {
    let (_server, web) = start("");
    // The protocol's pages have the same paths as in the repository, so their links to each other work.
    let docs = std::fs::read_dir("docs").unwrap();
    let docs = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().to_str().unwrap()));
    let protocol_pages = docs.filter(|path| path.starts_with("docs/protocol-"));
    let others = ["PROTOCOL.md", "examples/bot.py", "examples/hints.py"].map(String::from);
    for path in protocol_pages.chain(others) {
        let (head, body) = get(web, &format!("/{}", path.trim_start_matches("examples/")));
        assert!(head.contains("text/plain; charset=utf-8"), "{head}");
        assert_eq!(body, std::fs::read_to_string(path).unwrap());
    }
}

#[test]
fn remarks_on_an_upload_come_ready_to_show() {
    let (server, web) = start("");
    let (mut host, code, key) = server.host();
    host.ask("SEAT 1 Ann Lee", "SEAT");
    host.ask("START RWX GRADED", "OK START 1");
    host.ask("END", "OK END 1");
    let upload = |route: &str, file: &str| -> Value {
        let response = post(web, &format!("/room/{code}/{route}"), &key, file.as_bytes());
        let body = &response[response.find('{').unwrap()..=response.rfind('}').unwrap()];
        serde_json::from_str(body).unwrap()
    };
    let file = "Name,ID,Quiz\nAnn Lee,1,\nBo Li,2,\n";
    let filled = upload("gradebook?column=Quiz&out_of=10", file);
    let notes = filled["notes"].as_array().unwrap();
    assert!(notes.contains(&json!("Filled in 1 grade")), "{filled}");
    assert_eq!(filled["cells"][1]["why_not"], "It matches nobody who has a mark");

    let refused = upload("gradebook", "Ann Lee\nBo Li\n");
    let problem = refused["problem"].as_str().unwrap();
    assert!(problem.starts_with("It has no row of headings"), "{refused}");
}

#[test]
fn an_upload_is_refused_for_its_key_before_its_body_has_come() {
    let (server, web) = start("");
    let (mut host, code, key) = server.host();
    let token = host.ask("SEAT 1 Ann Lee", "SEAT").remove(2);
    let begin = |route: &str, key: &str, length: usize| {
        let mut client = Client::connect(web);
        let head = format!(
            "Host: localhost\r\nAuthorization: Bearer {key}\r\nContent-Length: {length}\r\n"
        );
        client.send(&format!("POST /room/{code}/{route} HTTP/1.1\r\n{head}"));
        client
    };
    for route in ["class-list", "word-list", "gradebook", "filled-gradebook", "slips"] {
        begin(route, &token, 1 << 20).expect("HTTP/1.1 401");
    }
    let mut too_large = begin("word-list", &key, (1 << 20) + 1);
    too_large.send_bytes(&vec![b'a'; (1 << 20) + 1]);
    too_large.expect("HTTP/1.1 413");
}

#[test]
fn a_wrong_key_and_a_word_list_load_no_room() {
    let (server, web) = start("--max-rooms 1");
    let (mut host, code, key) = server.host();
    let token = host.ask("SEAT 1 Ann Lee", "SEAT").remove(2);
    host.ask("LEAVE", "GAME");
    // This takes the only place, so any request that needs the first room in memory gets 503.
    let _other = server.host();
    let grades = |key: &str| {
        let header = format!("Authorization: Bearer {key}\r\n");
        fetch(&mut Client::connect(web), &format!("/room/{code}/grades.csv"), &header).0
    };
    assert!(grades(&key).starts_with("HTTP/1.1 503"));
    assert!(grades(&token).starts_with("HTTP/1.1 401"));
    let mut words = Client::connect(web);
    let head = format!("Host: localhost\r\nAuthorization: Bearer {key}\r\nContent-Length: 6\r\n");
    words.ask(&format!("POST /room/{code}/word-list HTTP/1.1\r\n{head}\r\ncell"), "HTTP/1.1 200");
}
