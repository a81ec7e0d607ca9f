//! What the crate says and answers. Its moves are held to the vectors and the reference model by
//! the conformance package.

mod crowds;
mod lending;
mod refusals;
mod rules;
mod state;

use relay::Position;

fn position(variant: &str, fen: &str) -> Position {
    Position::from_fen(variant.parse().unwrap(), fen).unwrap()
}
