//! Prints the table of the endings against a bare King in docs/ordinary-progressive.md.

use progressive::ordinary::{Position, Rules};
use search::{Budget, Limits};
use solver::{BareKing, Census};

/// Each ending's name, and a rank that has its units.
const ENDINGS: [(&str, &str); 6] = [
    ("Queen", "1Q2K3"),
    ("Rook", "1R2K3"),
    ("Two Bishops", "1BB1K3"),
    ("Bishop and Knight", "1BN1K3"),
    ("Two Knights", "1NN1K3"),
    ("Pawn", "1P2K3"),
];
/// The series in which the endings begin: one of White's, and one of Black's.
const NUMBERS: [u32; 2] = [11, 12];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for (name, rank) in ENDINGS {
        print!("| {name} |");
        for rules in [Rules::SCOTTISH, Rules::ITALIAN] {
            for number in NUMBERS {
                let fen = match number % 2 {
                    1 => format!("8/8/8/7k/8/8/{rank}/8 w - - 0 {number}"),
                    _ => format!("8/{}/8/8/7K/8/8/8 b - - 0 {number}", rank.to_lowercase()),
                };
                let ending = BareKing::of(&Position::from_fen(rules, &fen)?);
                let (census, series) = settled(&ending.ok_or("it is no such ending")?, number);
                print!(
                    " {:.1}% in {series} |",
                    100.0 * census.won as f64 / census.positions as f64
                );
            }
        }
        println!();
    }
    Ok(())
}

/// The census once a series more wins nothing more, and the attacker's series in its longest win.
fn settled(ending: &BareKing, number: u32) -> (Census, u32) {
    let census = |series| {
        ending.census(number, series, &mut Budget::new(&Limits::NONE)).expect("there is no limit")
    };
    let (mut last, mut series) = (census(1), 1);
    loop {
        match census(series + 1) {
            next if next == last => return (last, series),
            next => (last, series) = (next, series + 1),
        }
    }
}
