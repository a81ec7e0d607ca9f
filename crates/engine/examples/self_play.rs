//! Lets the engine play a game of Zero Relay against itself, and prints each move with its score:
//! `cargo run --release --example self_play`.

use engine::{Engine, Limits};
use relay::Game;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut engine, limits) = (Engine::new(), Limits::NONE.with_nodes(20_000));
    let mut game = Game::default();
    while game.outcome().is_none() {
        let position = *game.position();
        let analysis = engine.analyse(&game, &limits)?;
        // The same loop plays Progressive, where the best moves are a whole series.
        for &mv in analysis.best() {
            let san = game.position().san(mv)?;
            println!("{:5} {san:8} {}", position.player(), analysis.score());
            game.play(mv)?;
        }
    }
    println!("{}", game.outcome().ok_or("the game goes on")?);
    Ok(())
}
