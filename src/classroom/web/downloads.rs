//! A room's results, guesses and grades as CSV, for its host.

use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;

use super::access::unavailable;
use super::host::Host;
use crate::classroom::gradebook::{Grades, export_guesses, export_results};
use crate::classroom::room::Room;

pub(super) const CSV: &str = "text/csv; charset=utf-8";

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Grading {
    round: Option<usize>,
    pub out_of: Option<f64>,
}

impl Grading {
    pub fn apply(self, room: &Room) -> Result<Grades<'_>, String> {
        Grades::of(room, self.round).map_err(|remark| remark.for_console())
    }
}

pub(super) async fn results(host: Host) -> Result<Response, Response> {
    let turn = host.download().await;
    let room = turn.room().await?;
    turn.respond(CSV, move |out| export_results(&room, out).map(drop).map_err(sentence)).await
}

/// A room in memory has only each seat's latest game, so the earlier ones come from the data file.
pub(super) async fn guesses(host: Host) -> Result<Response, Response> {
    let turn = host.download().await;
    let room = turn.room().await?;
    let pages = host.request.lobby().record(host.code).await.map_err(|_| unavailable())?;
    turn.respond(CSV, move |out| export_guesses(&room, pages, out).map(drop).map_err(sentence))
        .await
}

pub(super) async fn grades(
    host: Host,
    Query(grading): Query<Grading>,
) -> Result<Response, Response> {
    let turn = host.download().await;
    let room = turn.room().await?;
    turn.respond(CSV, move |out| {
        grading.apply(&room)?.export(grading.out_of, out).map_err(sentence)
    })
    .await
}

fn sentence(error: impl ToString) -> String {
    error.to_string()
}
