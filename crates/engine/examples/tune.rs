//! Fits the weights of a handcrafted evaluation to files of `heterodox self-play`, and prints them:
//! `cargo run --release --example tune relay FILE…`.

use std::error::Error;

use board_core::Variant;
use engine::training::{GameReader, ScoredGame, tune_oz, tune_relay};

fn games<V: Variant>(paths: &[String]) -> Result<Vec<ScoredGame<V>>, Box<dyn Error>> {
    let mut games = Vec::new();
    for path in paths {
        games.extend(GameReader::new(&std::fs::read(path)?)?.collect::<Result<Vec<_>, _>>()?);
    }
    Ok(games)
}

fn main() -> Result<(), Box<dyn Error>> {
    match std::env::args().skip(1).collect::<Vec<_>>().split_first() {
        Some((game, paths)) if game == "relay" => print!("{}", tune_relay(&games(paths)?)),
        Some((game, paths)) if game == "oz" => print!("{}", tune_oz(&games(paths)?)),
        _ => return Err("give relay or oz, and files of games".into()),
    }
    Ok(())
}
