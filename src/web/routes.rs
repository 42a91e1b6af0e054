//! The routes, and the headers that keep their pages safe.

use std::sync::Arc;

use axum::http::{HeaderValue, header};
use axum::routing::{get, post};
use axum::{Router, extract::DefaultBodyLimit, middleware, response::Response};

use super::{Site, downloads, projector, uploads, websocket};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) fn router(site: Arc<Site>) -> Router {
    let asset =
        |kind, text: &'static str| get(async move || ([(header::CONTENT_TYPE, kind)], text));
    let (html, script) = ("text/html; charset=utf-8", "text/javascript; charset=utf-8");
    let (style, text) = ("text/css; charset=utf-8", "text/plain; charset=utf-8");
    Router::new()
        .route("/", asset(html, include_str!("assets/play.html")))
        .route("/play.js", asset(script, include_str!("assets/play.js")))
        .route("/wire.js", asset(script, include_str!("assets/wire.js")))
        .route("/dom.js", asset(script, include_str!("assets/dom.js")))
        .route("/projector.js", asset(script, include_str!("assets/projector.js")))
        .route("/play.css", asset(style, include_str!("assets/play.css")))
        .route("/projector.css", asset(style, include_str!("assets/projector.css")))
        .route("/icon.svg", asset("image/svg+xml", include_str!("assets/icon.svg")))
        .route("/PROTOCOL.md", asset(text, include_str!("../../PROTOCOL.md")))
        .route("/bot.py", asset(text, include_str!("../../examples/bot.py")))
        .route("/hints.py", asset(text, include_str!("../../examples/hints.py")))
        .route("/ws", get(websocket::upgrade))
        .route("/room/{code}", get(projector::page))
        .route("/room/{code}/", get(projector::page))
        .route("/room/{code}/board.json", get(projector::board))
        .route("/room/{code}/results.csv", get(downloads::results))
        .route("/room/{code}/guesses.csv", get(downloads::guesses))
        .route("/room/{code}/grades.csv", get(downloads::grades))
        .route("/room/{code}/class-list", post(uploads::class_list))
        .route("/room/{code}/word-list", post(uploads::word_list))
        .route("/room/{code}/gradebook", post(uploads::gradebook))
        .route("/room/{code}/slips", post(uploads::slips))
        .route("/perfect.json", get(projector::perfect_play))
        .route("/healthz", get(async || "ok\n"))
        .layer(DefaultBodyLimit::max(uploads::MAX_BYTES))
        .layer(middleware::map_response(add_safety_headers))
        .with_state(site)
}

async fn add_safety_headers(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
