//! A WebSocket as a transport into the same connection code that TCP uses.

use std::{collections::VecDeque, future::poll_fn, io, net::IpAddr, sync::Arc};

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header, uri::Authority};
use axum::response::{IntoResponse, Response};
use futures_util::{SinkExt, StreamExt};
use tracing::Instrument;

use super::Addresses;
use super::site::{Peer, Site};
use crate::game::protocol::{Input, Output, Refusal, interpret};
use crate::game::server::{Admission, Transport, connection};

/// A message over the line limit gets its error. One over this closes the socket.
const MAX_MESSAGE_BYTES: usize = 16 * 1024;
/// Instead of the default of 128 KiB.
const BUFFER_BYTES: usize = 1024;
/// A backstop for the pongs owed to a client that pings and never reads.
const MAX_UNWRITTEN_BYTES: usize = 64 * 1024;

pub(super) async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let server = Arc::clone(&site.server);
    if !is_own_origin(&headers, &site.classroom().addresses) {
        Admission::span(peer.address)
            .in_scope(|| tracing::warn!(reason = "ORIGIN", "connection refused"));
        return (StatusCode::FORBIDDEN, "Pages from other sites may not connect.\n")
            .into_response();
    }
    let request = request
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .max_write_buffer_size(MAX_UNWRITTEN_BYTES);
    let is_owner = peer.is_owner(&site, &headers);
    let tasks = server.tasks.clone();
    match Admission::of(&server, peer.address) {
        Admission::Play(slot, span) => request.on_upgrade(move |socket| {
            let task = connection::serve(WebSocketTransport::new(socket), server, slot, is_owner);
            tasks.track_future(task.instrument(span))
        }),
        Admission::TurnAway(slot, bye) => request.on_upgrade(move |socket| {
            connection::turn_away(WebSocketTransport::new(socket), slot, bye)
        }),
        Admission::Dismiss(_) => {
            (StatusCode::SERVICE_UNAVAILABLE, "Too many connections.\n").into_response()
        }
    }
}

/// A browser always says which site's page is connecting. A program says nothing.
fn is_own_origin(headers: &HeaderMap, addresses: &Addresses) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    if addresses.public_url.as_deref().map(without_default_port) == Some(origin) {
        return true;
    }
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let authority = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
    // Any site can point its own name at 127.0.0.1, and its pages then match their `Host`.
    let is_private = addresses.web.iter().all(|address| address.ip().is_loopback());
    authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
        && (!is_private || can_only_be_this_machine(host))
}

/// A browser leaves that port out of `Origin`.
fn without_default_port(url: &str) -> &str {
    url.strip_suffix(if url.starts_with("https:") { ":443" } else { ":80" }).unwrap_or(url)
}

pub(super) fn can_only_be_this_machine(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
        name.parse::<IpAddr>().is_ok() || name.rsplit('.').next() == Some("localhost")
    })
}

struct WebSocketTransport {
    socket: WebSocket,
    lines: VecDeque<Message>,
    queued_bytes: usize,
}

impl WebSocketTransport {
    fn new(socket: WebSocket) -> Self {
        Self { socket, lines: VecDeque::new(), queued_bytes: 0 }
    }
}

impl Transport for WebSocketTransport {
    async fn receive(&mut self) -> io::Result<Input> {
        loop {
            let message = self.socket.next().await;
            let input = match message.transpose().map_err(io::Error::other)? {
                Some(Message::Text(line)) => {
                    interpret(line.trim_end_matches(['\r', '\n']).as_bytes())
                }
                Some(Message::Binary(_)) => Some(Input::Request(Err(Refusal::BadLine))),
                Some(Message::Ping(_) | Message::Pong(_)) => None,
                Some(Message::Close(_)) | None => Some(Input::End),
            };
            if let Some(input) = input {
                return Ok(input);
            }
        }
    }

    fn queue(&mut self, output: Output) -> io::Result<()> {
        if let Output::Reply(reply) = output {
            let text = reply.to_string();
            self.queued_bytes += text.len();
            self.lines.extend(text.split("\r\n").map(Message::text));
        }
        Ok(())
    }

    fn queued_bytes(&self) -> usize {
        self.queued_bytes
    }

    async fn flush(&mut self) -> io::Result<()> {
        loop {
            // A line leaves the queue only once the socket can take it, so cancelling loses none.
            poll_fn(|cx| self.socket.poll_ready_unpin(cx)).await.map_err(io::Error::other)?;
            let Some(line) = self.lines.pop_front() else { break };
            self.socket.start_send_unpin(line).map_err(io::Error::other)?;
        }
        self.queued_bytes = 0;
        self.socket.flush().await.map_err(io::Error::other)
    }

    fn is_mid_line(&self) -> bool {
        false
    }

    async fn close(&mut self) -> io::Result<()> {
        self.flush().await?;
        self.socket.close().await.map_err(io::Error::other)?;
        while let Some(Ok(_)) = self.socket.recv().await {}
        Ok(())
    }
}
