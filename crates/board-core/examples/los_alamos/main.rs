//! Los Alamos chess, built from the public API alone: `cargo run --release --example los_alamos`.

pub mod game;

use board_core::Game;
use game::Position;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for depth in 1..=6 {
        println!("perft {depth}: {}", Position::default().perft(depth));
    }
    let mut game = Game::new(Position::default());
    for text in ["d3", "b4", "Nf3", "d4"] {
        game.play_text(text)?;
    }
    println!("{}", game.position());
    for mv in game.position().legal_moves() {
        print!("{mv} ");
    }
    println!();
    Ok(())
}
