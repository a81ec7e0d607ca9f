//! The crate as its users call it. The comparisons with other implementations are in the
//! workspace's `tests/definitions`.

mod endings;
mod moves;
mod noise;
mod reader;
mod refusals;
mod texts;

use fairy::{Game, Large, Position};

fn position(rules: &str, fen: &str) -> Position<Large> {
    Position::from_fen(rules.parse().unwrap(), fen).unwrap()
}

/// A game from `fen`, or from the start if that is empty, after some moves.
fn game(rules: &str, fen: &str, moves: &str) -> Game<Large> {
    let start =
        if fen.is_empty() { Position::start(rules.parse().unwrap()) } else { position(rules, fen) };
    let mut game = Game::new(start);
    moves.split_whitespace().for_each(|mv| _ = game.play_text(mv).unwrap());
    game
}
