//! The page, which is part of the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web"]
struct Page;

pub(super) async fn asset(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    if let Some(file) = Page::get(path) {
        ([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data.clone()).into_response()
    } else if let Some(&(_, svg)) = any_game::DRAWINGS.iter().find(|&&(name, _)| name == path) {
        ([(header::CONTENT_TYPE, "image/svg+xml")], svg).into_response()
    } else {
        (StatusCode::NOT_FOUND, "there is no such page").into_response()
    }
}
