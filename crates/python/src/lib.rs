//! `heterodox._native`: Python's names for what `any-game` does. Doc comments here are docstrings.

mod analysis;
mod arguments;
mod engine;
mod errors;
mod game;
mod interrupt;
mod learning;
mod matches;
mod moves;
mod records;
mod solver;
mod values;

use pyo3::prelude::*;

/// The compiled half of `heterodox`. Import its names from there.
#[pymodule]
mod _native {
    use any_game::AnyRules;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        analysis::{Analysis, Score},
        engine::Engine,
        game::Game,
        learning::{Batch, Encoding},
        matches::{Match, MatchRun},
        moves::Move,
        records::{Reader, review_tree, tree_of_game, tree_to_game, write_tree},
        solver::{Solution, Solver},
        values::{Outcome, Piece},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The names of the rule sets. Options may follow one, as in `zero-relay+white=rookies`.
    #[pyfunction]
    fn variants() -> Vec<String> {
        AnyRules::named().map(|rules| rules.name()).collect()
    }
}
