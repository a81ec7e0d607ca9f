//! The solver against a search that prunes nothing.

mod bare_king;
mod compositions;
mod exactness;
mod verdicts;

use board_core::{Move, Variant};
use progressive::Position;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// Where a line leads. It fails on a move that is not legal.
fn after<V: Variant>(start: &V, line: &[Move<V>]) -> V {
    line.iter().fold(start.clone(), |position, &mv| position.legal(mv).unwrap().play())
}

fn is_mate(position: &impl Variant) -> bool {
    position.is_check() && !position.has_moves()
}
