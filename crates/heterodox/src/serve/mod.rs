//! The server behind the browser's board.
//!
//! It keeps no state, and knows no chess: `any_game::page` has every answer.

mod assets;
mod guard;
mod workers;

use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;

use any_game::page::Call;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use workers::Workers;

/// Searches have workers of their own, so that a move never waits for one.
#[derive(Clone)]
struct Pools {
    searches: Arc<Workers>,
    others: Arc<Workers>,
}

/// Everything that the server answers.
pub(crate) fn router() -> Router {
    let cores = available_parallelism().map_or(1, NonZero::get);
    let handler = |call: Call| async move |State(pools), body| answer(pools, call, body).await;
    let read = async |State(pools), Path((variant, skip, count)), text| {
        answer(pools, Call::Read { variant, skip, count }, text).await
    };
    let read_hundred = async move |pools, Path((variant, skip)), text| {
        read(pools, Path((variant, skip, 100)), text).await
    };
    Router::new()
        .route("/api/catalogue", get(handler(Call::Catalogue)))
        .route("/api/position", post(handler(Call::Position)))
        .route("/api/think", post(handler(Call::Think)))
        .route("/api/solve", post(handler(Call::Solve)))
        .route("/api/pgn", post(handler(Call::Pgn)))
        .route("/api/link", post(handler(Call::Link)))
        .route("/api/follow", post(handler(Call::Follow)))
        .route("/api/read/{variant}/{skip}", post(read_hundred))
        .route("/api/read/{variant}/{skip}/{count}", post(read))
        .fallback(get(assets::asset))
        .with_state(Pools { searches: Workers::new(cores), others: Workers::new(cores) })
        // The guard has a limit of its own, with a message that names it.
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn(guard::guard))
}

/// A refusal is its reason, in plain text.
async fn answer(pools: Pools, call: Call, question: Bytes) -> Response {
    let workers = if call.is_search() { pools.searches } else { pools.others };
    let kind = if call == Call::Pgn { "text/plain; charset=utf-8" } else { "application/json" };
    match workers.run(move |stop| call.answer(&question, stop)).await {
        Some(Ok(answer)) => ([(header::CONTENT_TYPE, kind)], answer).into_response(),
        Some(Err(refusal)) => (StatusCode::BAD_REQUEST, refusal.to_string()).into_response(),
        None => {
            (StatusCode::INTERNAL_SERVER_ERROR, "the server failed; see its log").into_response()
        }
    }
}
