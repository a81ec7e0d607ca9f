//! Holds games by definition to other implementations. `docs/conformance.md` has the commands.

mod dice;
mod laws;
mod model;
mod peer;
mod play;
mod random;
mod written_games;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Holds games by definition to the written games, a literal model, the laws and Fairy-Stockfish.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    check: Check,
    /// Chooses the random definitions and games
    #[arg(long, global = true, value_name = "S", default_value_t = 0)]
    seed: u64,
}

#[derive(Subcommand)]
enum Check {
    /// Our own games as definitions, against their crates
    Crates {
        /// Positions in all
        #[arg(long, value_name = "N", default_value_t = 2_000_000)]
        positions: u64,
    },
    /// Mixed games and Roads, against a literal model
    Model {
        /// Games, each under other rules
        #[arg(long, value_name = "N", default_value_t = 2000)]
        games: u64,
    },
    /// The laws, on the shipped definitions and on random ones
    Laws {
        /// Random definitions
        #[arg(long, value_name = "N", default_value_t = 1000)]
        definitions: u64,
        /// Positions of each
        #[arg(long, value_name = "N", default_value_t = 10)]
        positions: u64,
    },
    /// The engine against itself, under the shipped definitions and random ones
    Play {
        /// Random definitions
        #[arg(long, value_name = "N", default_value_t = 1000)]
        definitions: u64,
    },
    /// Legal moves, FEN and endings against Fairy-Stockfish: of the shipped definitions, unless others are given
    Compare(peer::Options),
    /// Perft against the fastest of some builds of Fairy-Stockfish and against our crates, and the time to load
    Race {
        /// The builds
        programs: Vec<PathBuf>,
        /// Times to run each count, of which the fastest is taken
        #[arg(long, value_name = "N", default_value_t = 3)]
        runs: u32,
    },
    /// One perft count from the start, for a profiler
    Perft {
        /// A shipped name, or a definition
        variant: fairy::Rules,
        /// The plies to count
        depth: u8,
    },
}

fn main() -> Result<()> {
    let Arguments { check, seed } = Arguments::parse();
    match check {
        Check::Crates { positions } => {
            println!("{} positions agree.", written_games::compare(positions, seed)?)
        }
        Check::Model { games } => {
            println!("{} positions agree.", model::compare(games, 150, seed)?)
        }
        Check::Laws { definitions, positions } => {
            println!("{} positions obey.", laws::check(definitions, positions, seed)?)
        }
        Check::Play { definitions } => {
            println!("{} moves played.", play::play(definitions, 60, seed)?)
        }
        Check::Compare(options) => peer::compare(&options, seed)?,
        Check::Race { programs, runs } => peer::race::race(&programs, runs)?,
        Check::Perft { variant, depth } => {
            println!("{}", peer::race::defined_perft(&variant, depth))
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn our_games_agree_with_their_crates() {
        assert!(crate::written_games::compare(8000, 0).unwrap() >= 8000);
    }

    #[test]
    fn the_engine_plays_any_definition() {
        assert!(crate::play::play(20, 2, 0).unwrap() > 150);
    }

    #[test]
    fn mixed_games_agree_with_the_model() {
        assert!(crate::model::compare(24, 50, 0).unwrap() > 500);
    }

    #[test]
    fn shipped_and_random_definitions_obey_the_laws() {
        assert!(crate::laws::check(60, 1, 0).unwrap() > 120);
    }
}
