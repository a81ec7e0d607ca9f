//! `timed_perft VARIANT FEN DEPTH` prints the count, and the seconds that it took.
//!
//! `cargo xtask bench --against COMMIT` builds it on today's crates, and on that commit's.

use std::error::Error;
use std::time::Instant;

use board_core::{Variant, perft};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [variant, fen, depth] = &arguments[..] else { return Err("give VARIANT FEN DEPTH".into()) };
    let time = match variant.as_str() {
        "progressive" => time::<progressive::Position>,
        "scottish-progressive" | "italian-progressive" => time::<progressive::ordinary::Position>,
        "oz-septimal" => time::<oz_septimal::Position>,
        _ => time::<relay::Position>,
    };
    time(variant, fen, depth.parse()?)
}

fn time<V: Variant>(variant: &str, fen: &str, depth: u8) -> Result<(), Box<dyn Error>> {
    let position = V::from_fen(variant.parse()?, fen)?;
    let started = Instant::now();
    let count = perft(&position, depth);
    println!("{count} {}", started.elapsed().as_secs_f64());
    Ok(())
}
