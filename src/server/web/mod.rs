//! The web pages: HTTP connections within limits, the routes, and the headers that keep them safe.

mod board;
mod projector;
mod socket;

use std::sync::{Arc, Mutex};
use std::{net::SocketAddr, pin::pin, time::Duration};

use axum::http::{HeaderValue, Request, header};
use axum::{Router, middleware, response::Response, routing::get};
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::{net::TcpStream, sync::OnceCell, time::timeout};

use super::{ServerState, tcp};
use crate::lobby::FailedAttempts;

/// What one browser may open at once, however low the limit on players from one address is.
pub(super) const CONNECTIONS_PER_BROWSER: usize = 8;
/// For a request's head to arrive, and for a connection to stay unused.
const HEAD_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_HEAD_BYTES: usize = 16 * 1024;
/// A connection is asked to close after this long, and cut off after as long again. That bounds
/// every way of being slow.
const LIFETIME: Duration = Duration::from_secs(30);

const BUSY: &str = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 22\r\n\r\nToo many connections.\n";
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What the handlers share.
struct Site {
    server: Arc<ServerState>,
    perfect_play: OnceCell<Vec<u32>>,
}

/// The connection that a request came on.
#[derive(Clone)]
struct Peer {
    address: SocketAddr,
    is_this_machine: bool,
    failed_attempts: Arc<Mutex<FailedAttempts>>,
}

pub(super) fn router(server: &Arc<ServerState>) -> Router {
    let asset =
        |kind, text: &'static str| get(async move || ([(header::CONTENT_TYPE, kind)], text));
    let (html, script) = ("text/html; charset=utf-8", "text/javascript; charset=utf-8");
    let style = "text/css; charset=utf-8";
    Router::new()
        .route("/", asset(html, include_str!("assets/play.html")))
        .route("/play.js", asset(script, include_str!("assets/play.js")))
        .route("/wire.js", asset(script, include_str!("assets/wire.js")))
        .route("/dom.js", asset(script, include_str!("assets/dom.js")))
        .route("/projector.js", asset(script, include_str!("assets/projector.js")))
        .route("/play.css", asset(style, include_str!("assets/play.css")))
        .route("/projector.css", asset(style, include_str!("assets/projector.css")))
        .route("/icon.svg", asset("image/svg+xml", include_str!("assets/icon.svg")))
        .route("/ws", get(socket::upgrade))
        .route("/room/{code}", get(projector::page))
        .route("/room/{code}/", get(projector::page))
        .route("/room/{code}/board.json", get(projector::board))
        .route("/perfect.json", get(projector::perfect_play))
        .route("/healthz", get(async || "ok\n"))
        .layer(middleware::map_response(add_safety_headers))
        .with_state(Arc::new(Site { server: Arc::clone(server), perfect_play: OnceCell::new() }))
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

/// Serves one connection with hyper itself, because `axum::serve` sets no timeouts.
pub(super) fn admit(
    server: &Arc<ServerState>,
    pages: &Router,
    stream: TcpStream,
    address: SocketAddr,
) {
    let Ok(slot) = server.http.take(address.ip()) else {
        tracing::warn!(peer = %address, limit = "http", "connection refused");
        return tcp::dismiss(stream, BUSY);
    };
    let _ = tcp::tune(&stream);
    let is_this_machine =
        address.ip().is_loopback() || stream.local_addr().is_ok_and(|own| own.ip() == address.ip());
    let peer = Peer { address, is_this_machine, failed_attempts: Arc::default() };
    let pages = TowerToHyperService::new(pages.clone());
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(peer.clone());
        pages.call(request)
    });
    let connection = hyper::server::conn::http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_buf_size(MAX_HEAD_BYTES)
        // Otherwise hanging up would cut short the wait that follows a wrong room code.
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    server.tasks.spawn(server.stopping.clone().run_until_cancelled_owned(async move {
        let mut connection = pin!(connection);
        if timeout(LIFETIME, connection.as_mut()).await.is_err() {
            connection.as_mut().graceful_shutdown();
            let _ = timeout(LIFETIME, connection).await;
        }
        drop(slot);
    }));
}
