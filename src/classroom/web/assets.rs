//! The pages' scripts and styles, which are built into the program.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("assets/", $path)))),*] };
}

static FILES: &[(&str, &str)] = embed! {
    "host/actions.js" "host/attendance.js" "host/cell.js" "host/class.js" "host/correcting.js"
    "host/files.js" "host/gradebook.js" "host/grades.js" "host/home.js" "host/homework.js"
    "host/lesson.js" "host/main.js" "host/round.js" "host/seat.js" "host/settings.js"
    "host/setup.js" "host/slips.js" "host/state.js" "host/style.css" "host/words.js"
    "play/actions.js" "play/device.js" "play/entrance.js" "play/game.js" "play/homework.js"
    "play/keyboard.js" "play/main.js" "play/room.js" "play/solo.js" "play/state.js" "play/style.css"
    "play/teaching.js"
    "projector/lobby.js" "projector/main.js" "projector/result.js" "projector/sound.js"
    "projector/standings.js" "projector/state.js" "projector/style.css"
    "shared/controls.js" "shared/dom.js" "shared/link.js" "shared/page.js" "shared/results.js"
    "shared/storage.js" "shared/style.css" "shared/words.js"
};

pub(super) async fn file(Path(path): Path<String>) -> Response {
    let Some(&(_, text)) = FILES.iter().find(|&&(known, _)| known == path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = if path.ends_with(".css") {
        "text/css; charset=utf-8"
    } else {
        "text/javascript; charset=utf-8"
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}
