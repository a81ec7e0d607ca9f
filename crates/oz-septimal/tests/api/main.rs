//! What this crate adds to the `Variant` trait: Roads, queries and reasons.

mod queries;
mod refusals;
mod roads;

use oz_septimal::{Bitboard, Position, Square};

fn position(variant: &str, fen: &str) -> Position {
    Position::from_fen(variant.parse().unwrap(), fen).unwrap()
}

fn squares(names: &str) -> Bitboard {
    names.split_whitespace().map(|name| name.parse::<Square>().unwrap()).collect()
}
