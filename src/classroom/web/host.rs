//! A request from a room's host. The key is checked before anything is read or loaded for it.

use std::collections::HashMap;
use std::io::{BufWriter, Write};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::{StatusCode, header, request::Parts};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use tokio::sync::{OwnedMutexGuard, Semaphore};

use super::Site;
use super::access::{RoomRequest, busy, unavailable};
use super::budget::{Account, Body, Trouble};
use crate::classroom::room::{Code, Room};

const MAX_UPLOAD_BYTES: usize = 1 << 20;
/// A download is made in memory, so that a slow browser keeps nobody else from the data file.
const MAX_DOWNLOAD_MIB: usize = 32;

pub(super) const JSON: &str = "application/json";

/// Having one of these is proof of the room's host key.
pub(super) struct Host {
    pub request: RoomRequest,
    pub code: Code,
}

impl FromRequestParts<Arc<Site>> for Host {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Response> {
        let request = RoomRequest::from_request_parts(parts, site).await?;
        let code = request.check_host_key().await?;
        Ok(Self { request, code })
    }
}

/// A host's turn at slow work.
pub(super) struct Turn<'a> {
    host: &'a Host,
    queue: Arc<Semaphore>,
    own_turn: OwnedMutexGuard<()>,
}

impl Host {
    /// Takes in the request's body, and then waits for a turn to read it.
    pub async fn upload(&self, body: axum::body::Body) -> Result<(Bytes, Turn<'_>), Response> {
        let mut upload = self.body(MAX_UPLOAD_BYTES);
        let mut pieces = body.into_data_stream();
        while let Some(piece) = pieces.next().await {
            let piece = piece.map_err(|_| StatusCode::BAD_REQUEST.into_response())?;
            upload.write_all(&piece).map_err(|_| match upload.trouble {
                Some(Trouble::TooLarge) => {
                    (StatusCode::PAYLOAD_TOO_LARGE, "it is over 1 MiB\n").into_response()
                }
                _ => busy(),
            })?;
        }
        Ok((upload.into_bytes(), self.turn(&self.request.site.turns.reading).await))
    }

    pub async fn download(&self) -> Turn<'_> {
        self.turn(&self.request.site.turns.writing).await
    }

    async fn turn(&self, queue: &Arc<Semaphore>) -> Turn<'_> {
        let own_turn = self.request.site.turns.of_room(self.code).await;
        Turn { host: self, queue: Arc::clone(queue), own_turn }
    }

    fn body(&self, max_bytes: usize) -> Body {
        Body::new(self.request.holding(Account::Host(self.code)), max_bytes)
    }
}

impl Turn<'_> {
    /// The room as its task has it in memory. It takes a turn, so that there are few copies at once.
    pub async fn room(&self) -> Result<Room, Response> {
        self.host.request.room().await?.copy().await.map_err(|_| unavailable())
    }

    /// Waits until the queue that all rooms share has reached this turn, which lasts until the result is dropped.
    pub async fn begin(self) -> impl Send + 'static + use<> {
        (self.own_turn, self.queue.acquire_owned().await)
    }

    /// Runs `write` off the async threads. Its error is a sentence for the teacher.
    pub async fn respond(
        self,
        content_type: &'static str,
        write: impl FnOnce(&mut dyn Write) -> Result<(), String> + Send + 'static,
    ) -> Result<Response, Response> {
        let mut body = self.host.body(MAX_DOWNLOAD_MIB << 20);
        let turns = self.begin().await;
        let task = tokio::task::spawn_blocking(move || {
            // The turns end in here, because a blocking task runs on even if its caller gives up.
            let _turns = turns;
            let mut out = BufWriter::new(&mut body);
            let outcome =
                write(&mut out).and_then(|()| out.flush().map_err(|error| error.to_string()));
            drop(out);
            (body, outcome)
        });
        let (body, outcome) = task.await.map_err(|_| unavailable())?;
        let problem = match (body.trouble, outcome) {
            (None, Ok(())) => {
                return Ok(
                    ([(header::CONTENT_TYPE, content_type)], body.into_bytes()).into_response()
                );
            }
            (Some(Trouble::Busy), _) => return Err(busy()),
            (Some(Trouble::TooLarge), _) => format!(
                "it is over {MAX_DOWNLOAD_MIB} MiB. Whoever runs the server can export it there"
            ),
            (None, Err(problem)) => problem,
        };
        Err((StatusCode::UNPROCESSABLE_ENTITY, problem + "\n").into_response())
    }

    pub async fn respond_with_json(
        self,
        make: impl FnOnce() -> Result<serde_json::Value, String> + Send + 'static,
    ) -> Result<Response, Response> {
        self.respond(JSON, |out| {
            serde_json::to_writer(out, &make()?).map_err(|error| error.to_string())
        })
        .await
    }
}

/// Takes turns at the slow work that hosts can ask for.
///
/// Each room has one turn, and only whoever has it joins the queue that all rooms share. So however
/// much one room asks for, another waits for one piece of that work at most.
pub(super) struct Turns {
    /// Has only the rooms that someone is waiting for, and those that nobody has cleared away yet.
    rooms: Mutex<HashMap<Code, Weak<tokio::sync::Mutex<()>>>>,
    /// Reading a file can take many times its size in memory, so one is read at a time.
    pub reading: Arc<Semaphore>,
    pub writing: Arc<Semaphore>,
}

impl Turns {
    pub fn new() -> Self {
        Self {
            rooms: Mutex::default(),
            reading: Arc::new(Semaphore::new(1)),
            writing: Arc::new(Semaphore::new(4)),
        }
    }

    pub async fn of_room(&self, code: Code) -> OwnedMutexGuard<()> {
        let turn = {
            let mut rooms = self.rooms.lock().unwrap_or_else(PoisonError::into_inner);
            rooms.retain(|_, turn| turn.strong_count() > 0);
            let turn = rooms.get(&code).and_then(Weak::upgrade).unwrap_or_default();
            rooms.insert(code, Arc::downgrade(&turn));
            turn
        };
        turn.lock_owned().await
    }
}
