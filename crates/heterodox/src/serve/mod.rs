//! The server behind the browser's board.
//!
//! It keeps no state, and knows no chess: `service` has every answer.

mod assets;
mod guard;
mod workers;

use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use service::Call;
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
    Router::new()
        .route("/api/{*route}", get(answer).post(answer))
        .fallback(get(assets::asset))
        .with_state(Pools { searches: Workers::new(cores), others: Workers::new(cores) })
        // The guard has a limit of its own, with a message that names it.
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn(guard::guard))
}

/// A refusal is its reason, in plain text.
async fn answer(
    State(pools): State<Pools>,
    Path(route): Path<String>,
    question: Bytes,
) -> Response {
    let Some(call) = Call::from_route(&Vec::from_iter(route.split('/'))) else {
        return (StatusCode::NOT_FOUND, "there is no such route").into_response();
    };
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
