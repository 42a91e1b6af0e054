//! Getting at a room over HTTP: with its code for what is public, and with its host key for the rest.

use std::sync::{Arc, PoisonError};

use axum::extract::{FromRequestParts, Path};
use axum::http::{HeaderValue, StatusCode, header, request::Parts};
use axum::response::{IntoResponse, Response};

use super::directions::Directions;
use super::site::{Peer, Site};
use crate::gradebook::bring_up_to_date;
use crate::lobby::{LobbyError, RoomHandle};
use crate::room::{Code, KeyHash, Room};
use crate::store::Reader;

/// A request to a route under `/room/{code}`.
pub(super) struct RoomRequest {
    pub site: Arc<Site>,
    peer: Peer,
    code: Option<Code>,
    bearer: KeyHash,
    /// The name by which the browser found us.
    host: Option<String>,
}

impl FromRequestParts<Arc<Site>> for RoomRequest {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Response> {
        let code = Path::<String>::from_request_parts(parts, site)
            .await
            .map_err(IntoResponse::into_response)?;
        let text = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
        let bearer = text(header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Bearer"));
        Ok(Self {
            site: Arc::clone(site),
            peer: parts.extensions.get::<Peer>().cloned().ok_or_else(unavailable)?,
            code: Code::parse(&code),
            bearer: KeyHash::of(bearer.map_or("", |(_, key)| key.trim())),
            host: text(header::HOST).map(String::from),
        })
    }
}

impl RoomRequest {
    pub async fn room(&self) -> Result<Arc<RoomHandle>, Response> {
        match self.site.server.context.lobby.find(self.code).await {
            Ok(room) => Ok(room),
            Err(LobbyError::NoSuchRoom) => {
                Err(self.slowly((StatusCode::NOT_FOUND, "No room has that code.\n")).await)
            }
            Err(_) => Err(unavailable()),
        }
    }

    /// Runs `read` off the async threads, if the request has the room's host key. Its error is a
    /// sentence for the teacher.
    pub async fn as_host<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Reader, &Room) -> Result<T, String> + Send + 'static,
    ) -> Result<T, Response> {
        let lobby = &self.site.server.context.lobby;
        let now = lobby.clock().now();
        let result = lobby.read_as_host(self.code, self.bearer, move |file, room| {
            read(file, &bring_up_to_date(room, now).map_err(|error| error.to_string())?)
        });
        match result.await {
            Ok(result) => result.map_err(|problem| {
                (StatusCode::UNPROCESSABLE_ENTITY, problem + "\n").into_response()
            }),
            Err(LobbyError::NoSuchKey) => {
                let (scheme, text) =
                    ([(header::WWW_AUTHENTICATE, "Bearer")], "This needs the room's host key.\n");
                Err(self.slowly((StatusCode::UNAUTHORIZED, scheme, text)).await)
            }
            Err(_) => Err(unavailable()),
        }
    }

    pub fn directions(&self) -> Directions {
        Directions::choose(&self.site.addresses, self.host.as_deref(), self.peer.is_this_machine)
    }

    /// A wrong code or key is slowed and counted as it is over TCP.
    async fn slowly(&self, refusal: impl IntoResponse) -> Response {
        self.site.server.context.lobby.delay_wrong_guess(self.peer.address.ip()).await;
        let mut response = refusal.into_response();
        let mut attempts = self.peer.failed_attempts.lock().unwrap_or_else(PoisonError::into_inner);
        attempts.add();
        if attempts.are_too_many() {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }
}

pub(super) fn unavailable() -> Response {
    (StatusCode::SERVICE_UNAVAILABLE, "The room cannot be opened just now.\n").into_response()
}
