//! Reads Progressive games as players write them, and writes them as PGN:
//! `echo '1. f3 * e5 2. * g4 Qh4++' | cargo run --example sheet_to_pgn`.

use game_record::Reader;
use progressive::{Position, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for text in Reader::new(std::io::stdin().lock()) {
        match text?.parse::<Position>(Rules::DEFAULT) {
            Ok(reading) => {
                reading.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
                print!("{}", reading.record().pgn());
            }
            // One bad game does not stop the next from being read.
            Err(error) => eprintln!("error: {error}"),
        }
    }
    Ok(())
}
