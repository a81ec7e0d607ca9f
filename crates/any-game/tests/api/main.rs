//! any-game through its public API.

mod games;
mod learning;
mod records;
#[cfg(feature = "engine")]
mod searches;

use any_game::{AnyGame, split_moves};

fn played(variant: &str, moves: &str) -> AnyGame {
    let mut game = AnyGame::new(variant.parse().unwrap());
    split_moves(moves).for_each(|text| _ = game.play_text(text).unwrap());
    game
}

fn from_fen(variant: &str, fen: &str) -> AnyGame {
    AnyGame::from_fen(variant.parse().unwrap(), fen).unwrap()
}
