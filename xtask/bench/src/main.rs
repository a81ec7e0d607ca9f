//! Races the generators against cozy-chess.

fn main() {}
