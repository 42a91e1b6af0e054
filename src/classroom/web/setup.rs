//! What a teacher who runs the server on her own computer needs to know in the first minute.

use std::sync::{Arc, atomic::Ordering};

use axum::extract::{Extension, Json, State};
use axum::http::HeaderMap;
use serde::Serialize;

use super::site::{Peer, Site};
use crate::game::server::addresses::reachable;

#[derive(Serialize)]
pub(super) struct Setup {
    data_file: String,
    /// Where other machines may find the pages, the likeliest first.
    sites: Vec<String>,
    is_loopback_only: bool,
    was_reached: bool,
}

/// Anyone else gets `null`, since the path has the user's name in it.
pub(super) async fn describe(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Json<Option<Setup>> {
    if !peer.is_owner(&site, &headers) {
        return Json(None);
    }
    let data_file = site.classroom().lobby.data_path();
    let data_file = std::path::absolute(&data_file).unwrap_or(data_file);
    let listening = &site.classroom().addresses.web;
    Json(Some(Setup {
        data_file: data_file.display().to_string(),
        sites: reachable(listening).iter().map(|address| format!("http://{address}")).collect(),
        is_loopback_only: listening.iter().all(|address| address.ip().is_loopback()),
        was_reached: site.classroom().was_reached.load(Ordering::Relaxed),
    }))
}
