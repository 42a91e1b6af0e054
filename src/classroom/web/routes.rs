//! The routes, and the headers that keep their pages safe.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::routing::{get, post};
use axum::{Router, middleware, response::Response};

use super::{Site, assets, commands, downloads, grid, projector, setup, slips, uploads, websocket};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'";

pub(crate) fn router(site: Arc<Site>) -> Router {
    let asset =
        |kind, text: &'static str| get(async move || ([(header::CONTENT_TYPE, kind)], text));
    let html = "text/html; charset=utf-8";
    let text = "text/plain; charset=utf-8";
    Router::new()
        .route("/", asset(html, include_str!("assets/play/index.html")))
        .route("/host", asset(html, include_str!("assets/host/index.html")))
        .route("/host/", asset(html, include_str!("assets/host/index.html")))
        .route("/assets/{*path}", get(assets::file))
        .route("/icon.svg", asset("image/svg+xml", include_str!("assets/icon.svg")))
        .route("/PROTOCOL.md", asset(text, include_str!("../../../PROTOCOL.md")))
        .route(
            "/docs/protocol-rooms.md",
            asset(text, include_str!("../../../docs/protocol-rooms.md")),
        )
        .route(
            "/docs/protocol-terminal.md",
            asset(text, include_str!("../../../docs/protocol-terminal.md")),
        )
        .route(
            "/docs/protocol-http.md",
            asset(text, include_str!("../../../docs/protocol-http.md")),
        )
        .route("/bot.py", asset(text, include_str!("../../../examples/bot.py")))
        .route("/hints.py", asset(text, include_str!("../../../examples/hints.py")))
        .route("/ws", get(websocket::upgrade))
        .route("/room/{code}", get(projector::page))
        .route("/room/{code}/", get(projector::page))
        .route("/room/{code}/board.json", get(projector::board))
        .route("/room/{code}/results.csv", get(downloads::results))
        .route("/room/{code}/guesses.csv", get(downloads::guesses))
        .route("/room/{code}/grades.csv", get(downloads::grades))
        .route("/room/{code}/grid.json", get(grid::grid))
        .route("/room/{code}/games.json", get(grid::games))
        .route("/room/{code}/links.csv", post(slips::links))
        .route("/room/{code}/class-list", post(uploads::class_list))
        .route("/room/{code}/word-list", post(uploads::word_list))
        .route("/room/{code}/gradebook", post(uploads::gradebook))
        .route("/room/{code}/filled-gradebook", post(uploads::filled_gradebook))
        .route("/room/{code}/commands", post(commands::together))
        .route("/room/{code}/slips", post(slips::slips))
        .route("/perfect.json", get(projector::perfect_play))
        .route("/setup.json", get(setup::describe))
        .route("/healthz", get(async || "ok\n"))
        .layer(middleware::map_response_with_state(Arc::clone(&site), add_safety_headers))
        .with_state(site)
}

async fn add_safety_headers(
    State(site): State<Arc<Site>>,
    request: HeaderMap,
    mut response: Response,
) -> Response {
    // Safari 15 does not count a WebSocket as 'self', so the policy names this server's own.
    let asked = request.get(header::HOST).and_then(|host| host.to_str().ok());
    let public = site
        .classroom()
        .addresses
        .public_url
        .as_deref()
        .and_then(|url| Some(url.split_once("://")?.1));
    let is_plain = |host: &&str| {
        host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte))
    };
    let sockets = asked
        .into_iter()
        .chain(public)
        .filter(is_plain)
        .map(|host| format!(" ws://{host} wss://{host}"));
    let policy = HeaderValue::try_from(POLICY.to_owned() + &sockets.collect::<String>());
    response.headers_mut().insert(
        header::CONTENT_SECURITY_POLICY,
        policy.unwrap_or(HeaderValue::from_static(POLICY)),
    );

    let headers = [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
