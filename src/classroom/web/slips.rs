//! Students' personal links. The server keeps no token, so the console brings those that it was told.

use axum::body::Body;
use axum::response::Response;
use qrcode::{Color, QrCode};
use serde_json::json;

use super::downloads::CSV;
use super::host::Host;
use crate::classroom::gradebook::identity;
use crate::classroom::lists::{Sheet, Text};
use crate::classroom::room::Code;

/// The console asks for a class's slips this many at a time.
const MAX_SLIPS: usize = 100;

/// A personal link and its QR code for each token. The link has the address that students can reach,
/// which need not be the one that the teacher uses.
pub(super) async fn slips(host: Host, body: Body) -> Result<Response, Response> {
    let directions = host.request.directions();
    let code = host.code;
    let (body, turn) = host.upload(body).await?;

    let answer = turn.respond_with_json(move || {
        let tokens: Vec<String> =
            serde_json::from_slice(&body).map_err(|error| error.to_string())?;
        if tokens.len() > MAX_SLIPS || tokens.iter().any(|token| token.len() > 64) {
            return Err(format!("give up to {MAX_SLIPS} tokens"));
        }
        let slip = |token: &String| {
            let link = link(&directions.site, code, token);
            let qr = QrCode::new(&link).map_err(|error| error.to_string())?;
            let marks: Vec<_> = qr
                .to_colors()
                .iter()
                .map(|&dot| if dot == Color::Dark { '#' } else { ' ' })
                .collect();
            let rows: Vec<String> = marks.chunks(qr.width()).map(String::from_iter).collect();
            Ok(json!({ "link": link, "qr": rows }))
        };
        let slips = tokens.iter().map(slip).collect::<Result<Vec<_>, String>>()?;
        Ok(json!({ "is_local_only": directions.is_local_only, "slips": slips }))
    });
    answer.await
}

/// Every student's link as CSV, for a mail merge. The body has each one's name and token.
pub(super) async fn links(host: Host, body: Body) -> Result<Response, Response> {
    let site = host.request.directions().site;
    let (body, turn) = host.upload(body).await?;
    let room = turn.room().await?;
    let answer = turn.respond(CSV, move |out| {
        let slips: Vec<(String, String)> =
            serde_json::from_slice(&body).map_err(|error| error.to_string())?;
        let mut write = || {
            let mut sheet = Sheet::begin(out, &["id", "full_name", "name", "link"])?;
            for (name, token) in &slips {
                let Some(seat) = room.seats().named(name) else { continue };
                let [name, id, full_name] = identity(&room.seats()[seat]);
                sheet.row(&[&id, &full_name, &name, &Text(&link(&site, room.code(), token))])?;
            }
            sheet.flush()
        };
        write().map_err(|error| error.to_string())
    });
    answer.await
}

fn link(site: &str, code: Code, token: &str) -> String {
    format!("{site}/?room={code}#{token}")
}
