//! The page, which is part of the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../web/", $path)))),*]
    };
}

const ASSETS: &[(&str, &str)] = embed! {
    "css/board.css", "css/dialogs.css", "css/editor.css", "css/layout.css", "css/panels.css",
    "css/theme.css", "icon.svg", "index.html", "js/address.js", "js/analysis.js", "js/annotator.js",
    "js/api.js", "js/arrows.js", "js/backend.js", "js/board.js", "js/bookmarks.js",
    "js/comments.js", "js/conduct.js", "js/controls.js", "js/database.js", "js/details.js",
    "js/dialogs.js", "js/dom.js", "js/draft.js", "js/easel.js", "js/editor.js", "js/edits.js",
    "js/game.js", "js/gamelist.js", "js/grid.js", "js/guide.js", "js/library.js", "js/links.js",
    "js/main.js", "js/movelist.js", "js/mover.js", "js/notice.js", "js/opener.js", "js/opponent.js",
    "js/picker.js", "js/pieces.js", "js/places.js", "js/protocol.js", "js/release1.js",
    "js/rules.js", "js/saving.js", "js/setup.js", "js/share.js", "js/shelf.js", "js/status.js",
    "js/table.js", "js/theme.js", "js/tray.js", "js/tree.js", "js/words.js",
};

pub(super) async fn asset(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let mut assets = ASSETS.iter().chain(&any_game::DRAWINGS);
    let Some(&(_, text)) = assets.find(|&&(name, _)| name == path) else {
        return (StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}
