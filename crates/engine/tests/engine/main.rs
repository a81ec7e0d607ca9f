//! The engine, as its users call it.

mod alpha_beta;
mod bare_king;
mod endings;
mod general;
mod hill;
mod lines;
mod matches;
mod ordinary;
mod own_game;
mod published_series;
mod series_player;
mod series_search;
mod signature;
mod training;

use board_core::{Game, Move, Variant};

/// The game from a FEN, or from the start if that is empty, after some moves.
fn game<V: Variant>(rules: &str, fen: &str, moves: &str) -> Game<V> {
    let rules = rules.parse().unwrap();
    let start = if fen.is_empty() { V::start(rules) } else { V::from_fen(rules, fen).unwrap() };
    let mut game = Game::new(start);
    for mv in moves.split_whitespace() {
        game.play_text(mv).unwrap();
    }
    game
}

/// Where a line leads. It fails on a move that is not legal.
fn after<V: Variant>(start: &V, line: &[Move<V>]) -> V {
    line.iter().fold(start.clone(), |position, &mv| position.legal(mv).unwrap().play())
}

fn is_mate(position: &impl Variant) -> bool {
    position.is_check() && !position.has_moves()
}
