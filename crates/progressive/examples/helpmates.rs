//! Lists the ways in which the player can mate within the current series, by plain search:
//! `cargo run --example helpmates`. The `heterodox-engine` crate does this far faster.

use progressive::{Color, Game, Position, Rules};

/// Prints each line of at most `plies` plies that ends with `player` winning.
fn print_mates(position: &Position, player: Color, plies: u32, line: &str) {
    if let Some(outcome) = position.outcome() {
        if outcome.winner() == Some(player) {
            println!("{}", line.trim());
        }
    } else if plies > 0 {
        for mv in position.legal_moves() {
            print_mates(&mv.play(), player, plies - 1, &format!("{line} {mv}"));
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Position::start(Rules::DEFAULT));
    game.play_series(["b3"])?;
    game.play_series(["e5", "c3"])?;
    game.play_series(["Ba3", "Bxa3", "f6"])?;

    let series = game.position().series();
    println!("{}'s mates in series {}:", series.player(), series.number());
    print_mates(game.position(), series.player(), series.plies_left(), "");
    Ok(())
}
