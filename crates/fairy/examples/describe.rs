//! Prints a game's rules in words: `cargo run -p heterodox-fairy --example describe -- shako`.
//!
//! The argument is the name of a shipped definition, or a definition's text.

use fairy::{Rules, RulesError};

fn main() -> Result<(), RulesError> {
    let rules: Rules =
        std::env::args().nth(1).map(|text| text.parse()).transpose()?.unwrap_or_default();
    println!("{}", rules.to_ini());
    for kind in rules.kinds() {
        println!(
            "{} is the {} ({}). {}",
            kind.role(),
            kind.name(),
            kind.betza(),
            kind.description()
        );
    }
    println!("\n{}", rules.to_words().join("\n"));
    Ok(())
}
