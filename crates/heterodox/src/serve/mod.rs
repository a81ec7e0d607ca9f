//! The server behind the browser's board.
//!
//! It keeps no state: each request names a game's start and moves, and the page holds no rules.
//! `web/js/protocol.js` has the page's half of the types.

mod assets;
mod catalogue;
mod guard;
mod guide;
mod line;
mod records;
mod search;
mod tree;
mod view;
mod workers;

use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use engine::Stop;
use serde::de::DeserializeOwned;

use workers::Workers;

/// Everything that the server answers.
pub(crate) fn router() -> Router {
    let cores = available_parallelism().map_or(1, NonZero::get);
    // Apart, so that a move never waits for a search.
    let (clerks, thinkers) = (Workers::new(cores), Workers::new(cores));
    let readers = Arc::clone(&clerks);
    let read = async move |Path((variant, skip)): Path<(String, usize)>, text: Bytes| {
        let games = readers.run(move |_| records::read(&variant, &text, skip)).await;
        answer(games).map(Json)
    };
    Router::new()
        .route("/api/catalogue", get(async || Json(catalogue::catalogue())))
        .route("/api/position", route(&clerks, |question, _| view::view(&question).map(Json)))
        .route(
            "/api/think",
            route(&thinkers, |question, stop| search::think(&question, stop).map(Json)),
        )
        .route(
            "/api/solve",
            route(&thinkers, |question, stop| search::solve(&question, stop).map(Json)),
        )
        .route("/api/pgn", route(&clerks, |record, _| records::pgn(&record)))
        .route("/api/read/{variant}/{skip}", post(read))
        .fallback(get(assets::asset))
        // The guard has a limit of its own, with a message that names it.
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn(guard::guard))
}

/// A route that takes a question in JSON, and answers it on one of `workers`.
fn route<Q, A>(workers: &Arc<Workers>, work: fn(Q, &Stop) -> Result<A>) -> MethodRouter
where
    Q: DeserializeOwned + 'static,
    A: IntoResponse + Send + 'static,
{
    let workers = Arc::clone(workers);
    post(async move |body: Bytes| {
        let question = move || serde_json::from_slice(&body).context("the request is malformed");
        answer(workers.run(move |stop| work(question()?, stop)).await)
    })
}

/// A refusal is its reason, in plain text.
fn answer<A>(done: Option<Result<A>>) -> Result<A, (StatusCode, String)> {
    match done {
        Some(Ok(answer)) => Ok(answer),
        Some(Err(error)) => Err((StatusCode::BAD_REQUEST, format!("{error:#}"))),
        None => Err((StatusCode::INTERNAL_SERVER_ERROR, "the server failed; see its log".into())),
    }
}
