//! The projector page, and the data that keeps it up to date.

use std::net::IpAddr;
use std::sync::{Arc, PoisonError};

use askama::Template;
use axum::Extension;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use qrcode::{QrCode, render::svg};

use super::board;
use super::site::{Peer, Site};
use crate::lobby::{LobbyError, RoomHandle};
use crate::room::Code;
use crate::server::addresses::{self, Addresses};

const JSON: (header::HeaderName, &str) = (header::CONTENT_TYPE, "application/json");

#[derive(Template)]
#[template(path = "projector.html", config = "src/web/askama.toml")]
struct Page {
    code: Code,
    directions: Directions,
    qr_svg: String,
}

/// How students get here.
#[derive(Debug, PartialEq)]
struct Directions {
    site: String,
    /// What follows `nc`, unless students can reach only the pages.
    nc: Option<String>,
    is_local_only: bool,
}

pub(super) async fn page(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    Path(code): Path<String>,
    headers: HeaderMap,
) -> Result<Html<String>, Response> {
    let code = find(&site, &peer, &code).await?.code;
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let directions = Directions::choose(&site.addresses, host, peer.is_this_machine);
    let qr = QrCode::new(format!("{}/?room={code}", directions.site)).map_err(|_| unavailable())?;
    let qr = qr.render::<svg::Color>().build();
    let qr_svg = qr[qr.find("<svg").unwrap_or(0)..].into();
    Page { code, directions, qr_svg }.render().map(Html).map_err(|_| unavailable())
}

pub(super) async fn board(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    Path(code): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Response> {
    let (room, clock) = (find(&site, &peer, &code).await?, site.server.context.lobby.clock());
    let snapshot = room.snapshot(clock.now()).await.map_err(|_| unavailable())?;
    let version = format!("\"{}\"", snapshot.view.version);
    let is_known = headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == version);
    // The countdown must not depend on the projector's clock being right.
    let stamps = [("etag", version), ("x-server-time", clock.now().to_string())];
    if is_known {
        return Ok((StatusCode::NOT_MODIFIED, stamps).into_response());
    }
    let json = snapshot.rendered.get_or_init(|| board::render(&snapshot.view).into());
    Ok(([JSON], stamps, json.clone()).into_response())
}

pub(super) async fn perfect_play(State(site): State<Arc<Site>>) -> impl IntoResponse {
    let wins =
        site.perfect_play.get_or_init(|| site.server.context.coach.perfect_wins_by_guesses());
    ([JSON], serde_json::json!(wins.await).to_string())
}

/// A wrong code is slowed and counted as it is over TCP.
async fn find(site: &Site, peer: &Peer, code: &str) -> Result<Arc<RoomHandle>, Response> {
    let lobby = &site.server.context.lobby;
    match lobby.find(Code::parse(code)).await {
        Ok(handle) => Ok(handle),
        Err(LobbyError::NoSuchRoom) => {
            lobby.delay_wrong_guess(peer.address.ip()).await;
            let mut response = (StatusCode::NOT_FOUND, "No room has that code.\n").into_response();
            let mut attempts = peer.failed_attempts.lock().unwrap_or_else(PoisonError::into_inner);
            attempts.add();
            if attempts.are_too_many() {
                response
                    .headers_mut()
                    .insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            Err(response)
        }
        Err(_) => Err(unavailable()),
    }
}

fn unavailable() -> Response {
    (StatusCode::SERVICE_UNAVAILABLE, "The room cannot be opened just now.\n").into_response()
}

impl Directions {
    /// The name by which another machine found this page will do for the class too. A name that
    /// worked on this machine, such as `localhost`, proves nothing.
    fn choose(addresses: &Addresses, host: Option<&str>, is_this_machine: bool) -> Self {
        let asked = host.map(|host| format!("http://{host}")).filter(|site| {
            let ip = host_of(site).map(|host| host.parse::<IpAddr>());
            ip.is_some_and(|ip| {
                ip.map_or(!is_this_machine, |ip| !ip.is_loopback() && !ip.is_unspecified())
            })
        });
        let site =
            addresses.public_url.clone().or(asked).or_else(|| addresses.site()).unwrap_or_default();
        let host = host_of(&site).unwrap_or_default();
        let is_local_only = host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
        let game = addresses::reachable(&addresses.game).first().copied();
        let nc = match game.or_else(|| addresses::local(&addresses.game).filter(|_| is_local_only))
        {
            Some(game) if is_local_only => Some(format!("{} {}", game.ip(), game.port())),
            game => game.map(|game| format!("{host} {}", game.port())),
        };
        Self { site, nc, is_local_only }
    }
}

fn host_of(site: &str) -> Option<String> {
    Some(site.parse::<Uri>().ok()?.host()?.trim_matches(['[', ']']).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn directions(ip: &str, public_url: Option<&str>, host: &str, is_this_machine: bool) -> String {
        let at = |port| vec![format!("{ip}:{port}").parse().unwrap()];
        let addresses =
            Addresses { game: at(7979), web: at(7980), public_url: public_url.map(String::from) };
        let Directions { site, nc, is_local_only } =
            Directions::choose(&addresses, Some(host), is_this_machine);
        format!("{site}, {}, {is_local_only}", nc.unwrap_or_default())
    }

    #[test]
    fn the_address_shown_is_one_that_students_can_reach() {
        let lan = "http://192.0.2.7:7980, 192.0.2.7 7979, false";
        for host in [
            "localhost:7980",
            "127.0.0.1:7980",
            "[::1]:7980",
            "0.0.0.0:7980",
            "my-laptop:7980",
            "<b>",
        ] {
            assert_eq!(directions("192.0.2.7", None, host, true), lan, "{host}");
        }
        assert_eq!(
            directions("192.0.2.7", None, "lab.test:7980", false),
            "http://lab.test:7980, lab.test 7979, false"
        );
        assert_eq!(
            directions("127.0.0.1", Some("https://lab.test"), "x", true),
            "https://lab.test, , false"
        );
        assert_eq!(
            directions("127.0.0.1", None, "localhost:7980", true),
            "http://127.0.0.1:7980, 127.0.0.1 7979, true"
        );
    }
}
