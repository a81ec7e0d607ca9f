//! Plays the moves given as arguments, and lists every way off the Road with its Tornadoes.
//!
//! `cargo run -p heterodox-oz-septimal --example tornadoes -- Ne3 a5`

use std::process::ExitCode;

use oz_septimal::{Game, MoveError};

fn main() -> ExitCode {
    if let Err(error) = list_tornadoes() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn list_tornadoes() -> Result<(), MoveError> {
    let mut game = Game::default();
    for text in std::env::args().skip(1) {
        game.play_text(&text)?;
    }
    let position = game.position();
    println!("{position}");
    for mv in position.legal_moves() {
        let tornadoes = position.tornadoes_for(mv)?;
        if tornadoes.any() {
            println!("{mv:8} by way of {tornadoes:?}");
        }
    }
    Ok(())
}
