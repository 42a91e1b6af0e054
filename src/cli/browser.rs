//! `--open`: the teacher's console, in this machine's browser.

use std::{net::SocketAddr, time::Duration};

use super::failure::complain;
use crate::game::server::addresses;
use crate::test_tools::{Client, fields};

const FOR_AN_ANSWER: Duration = Duration::from_secs(2);
/// Far more than `STATUS` has, for the case that something else is on the port.
const MAX_LINES: usize = 200;

/// A browser remembers rooms by the page's address, and `localhost` stays when the network changes.
pub(super) fn console_at(pages: SocketAddr) -> String {
    match pages.ip() {
        ip if ip.is_unspecified() || ip == std::net::Ipv4Addr::LOCALHOST => {
            format!("http://localhost:{}/host", pages.port())
        }
        _ => format!("http://{pages}/host"),
    }
}

/// The console of the rwx that has this game port, if it is an rwx and has pages.
pub(super) fn console_of_running_server(game: SocketAddr) -> Option<String> {
    let game = addresses::local(&[game])?;
    let mut client = Client::connect(&game.to_string(), FOR_AN_ANSWER).ok()?;
    // Another program is sent nothing.
    next_line(&mut client).filter(|greeting| greeting.starts_with("GAME "))?;
    client.send(b"STATUS\r\nQUIT\r\n").ok()?;
    let mut lines = std::iter::from_fn(|| next_line(&mut client)).take(MAX_LINES);
    let port = lines.find_map(|line| match fields(&line)[..] {
        ["web_port", port] => port.parse().ok(),
        _ => None,
    })?;
    Some(console_at(SocketAddr::new(game.ip(), port)))
}

fn next_line(client: &mut Client) -> Option<String> {
    let mut line = Vec::new();
    client.read_line(&mut line).ok()?;
    String::from_utf8(line).ok().filter(|line| !line.is_empty())
}

/// A lesson can go on without this, so a failure is only mentioned.
pub(super) fn show(url: &str) {
    if let Err(error) = open::that_detached(url) {
        complain(format!("cannot start a browser ({error}). Open {url} yourself"));
    }
}
