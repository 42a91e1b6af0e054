//! Getting at a room over HTTP: with its code for what is public, and with its host key for the rest.

use std::sync::{Arc, PoisonError};

use axum::extract::{FromRequestParts, Path};
use axum::http::{HeaderValue, StatusCode, header, request::Parts};
use axum::response::{IntoResponse, Response};

use super::budget::{Account, Busy, Holding};
use super::directions::Directions;
use super::site::{Peer, Site};
use crate::classroom::lobby::{Lobby, RoomHandle};
use crate::classroom::room::refusals::{DEAD_KEY, NO_SUCH_ROOM};
use crate::classroom::room::{Code, KeyHash};

/// A request to a route under `/room/{code}`.
pub(super) struct RoomRequest {
    pub site: Arc<Site>,
    peer: Peer,
    code: Option<Code>,
    pub bearer: KeyHash,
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
        match self.lobby().find(self.code).await {
            Ok(room) => Ok(room),
            Err(refusal) if refusal == NO_SUCH_ROOM => {
                Err(self.slowly((StatusCode::NOT_FOUND, "No room has that code.\n")).await)
            }
            Err(_) => Err(unavailable()),
        }
    }

    /// The room's code, if the request has its host key.
    pub async fn check_host_key(&self) -> Result<Code, Response> {
        match self.lobby().check_host_key(self.code, self.bearer).await {
            Ok(code) => Ok(code),
            Err(refusal) if refusal == DEAD_KEY => {
                let scheme = [(header::WWW_AUTHENTICATE, "Bearer")];
                let text = "This needs the room's host key.\n";
                Err(self.slowly((StatusCode::UNAUTHORIZED, scheme, text)).await)
            }
            Err(_) => Err(unavailable()),
        }
    }

    pub fn lobby(&self) -> &Lobby {
        &self.site.classroom().lobby
    }

    /// The right to keep a body for this request in memory.
    pub fn holding(&self, account: Account) -> Holding {
        self.site.bodies.open(account, self.peer.hang_up.clone())
    }

    pub fn directions(&self) -> Directions {
        Directions::choose(
            &self.site.classroom().addresses,
            self.host.as_deref(),
            self.peer.is_this_machine,
        )
    }

    /// A wrong code or key is slowed and counted as it is over TCP.
    async fn slowly(&self, refusal: impl IntoResponse) -> Response {
        self.lobby().delay_wrong_guess(self.peer.network).await;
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

pub(super) fn busy() -> Response {
    (StatusCode::SERVICE_UNAVAILABLE, format!("{Busy}\n")).into_response()
}
