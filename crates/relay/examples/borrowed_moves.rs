//! Plays the opening of Betza's sample game, and says who lends the power for each borrowed move
//! that White then has: `cargo run --example borrowed_moves`.

use relay::{Game, Position, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Position::start(Rules::DEFAULT));
    for text in ["Qd1-c2", "Bf8-g7", "Rh1-h2", "h7-h6"] {
        game.play_text(text)?;
    }

    let position = game.position();
    println!("{position}");
    for mv in position.legal_moves() {
        for (square, lender) in position.lenders_for(mv)? {
            println!("{mv:6} by the power of the {} on {square}", lender.role());
        }
    }
    Ok(())
}
