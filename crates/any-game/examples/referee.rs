//! Referees a game of any variant, and prints it as a server would store it and as PGN:
//! `cargo run -p heterodox-any-game --example referee -- oz-septimal Ne3 Nc5 Nd4`.

use any_game::{AnyGame, AnyRecord};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut game = AnyGame::new(arguments.next().as_deref().unwrap_or("zero-relay").parse()?);
    for text in arguments {
        match game.play_text(&text) {
            Ok(mv) => println!("{mv}. {}", game.status()),
            Err(error) => println!("{error}"),
        }
    }
    println!("\n{}\n", serde_json::to_string(&game)?);
    print!("{}", AnyRecord::from(&game).pgn());
    Ok(())
}
