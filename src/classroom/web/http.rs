//! One HTTP connection, within limits on its number, its size and its time.

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use axum::{Router, http::Request};
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::{net::TcpStream, time::timeout};

use super::site::{Peer, Site};
use crate::game::server::tcp;

/// What one browser may open at once, however low the limit on players from one address is.
pub(crate) const CONNECTIONS_PER_BROWSER: usize = 8;
/// For a request's head to arrive, and for a connection to stay unused.
const HEAD_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_HEAD_BYTES: usize = 16 * 1024;
/// A connection is asked to close after this long, and cut off after as long again. That bounds
/// every way of being slow.
const LIFETIME: Duration = Duration::from_secs(30);

const BUSY: &str = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 22\r\n\r\nToo many connections.\n";

/// Serves one connection with hyper itself, because `axum::serve` sets no timeouts.
pub(crate) fn admit(site: &Site, pages: &Router, stream: TcpStream, address: SocketAddr) {
    let Ok(slot) = site.slots.take(address.ip()) else {
        tracing::warn!(peer = %address, limit = "http", "connection refused");
        return tcp::dismiss(stream, BUSY);
    };
    let _ = tcp::tune(&stream);
    let is_this_machine = site.classroom().note_connection(&stream, address);
    let hang_up = site.server.stopping.child_token();
    let peer = Peer {
        address,
        network: slot.address,
        is_this_machine,
        hang_up: hang_up.clone(),
        failed_attempts: Arc::default(),
    };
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
    site.server.tasks.spawn(hang_up.run_until_cancelled_owned(async move {
        let mut connection = pin!(connection);
        if timeout(LIFETIME, connection.as_mut()).await.is_err() {
            connection.as_mut().graceful_shutdown();
            let _ = timeout(LIFETIME, connection).await;
        }
        drop(slot);
    }));
}
