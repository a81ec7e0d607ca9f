//! The solver against a search that prunes nothing, and the player's promises.

mod compositions;
mod exactness;
mod playing;
mod verdicts;

use board_core::Variant;
use progressive::{Move, Position};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// Where a line leads. It fails on a move that is not legal.
fn after(start: &Position, line: &[Move]) -> Position {
    line.iter().fold(*start, |position, &mv| position.legal(mv).unwrap().play())
}

fn is_mate(position: &Position) -> bool {
    position.is_check() && !position.has_moves()
}
