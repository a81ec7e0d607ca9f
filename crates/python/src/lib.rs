//! `heterodox._native`: Python's names for what `any-game` does. Doc comments here are docstrings.

mod analysis;
mod arguments;
mod engine;
mod errors;
mod game;
mod interrupt;
mod learning;
mod matches;
mod move_lists;
mod move_stack;
mod moves;
mod records;
mod reports;
mod solver;
mod values;
mod variants;

use pyo3::prelude::*;

/// The compiled half of `heterodox`. Import its names from there.
#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        analysis::Score,
        arguments::network_bytes,
        engine::Engine,
        game::Game,
        learning::{Batch, Encoding},
        matches::{Match, MatchRun},
        move_stack::MoveStack,
        moves::{Move, load_move},
        records::{Reader, moves_of_tree, review_tree, tree_of_game, tree_to_game, write_tree},
        reports::{ReportRun, ReportWorker},
        solver::Solver,
        values::{Outcome, Piece},
        variants::{sections, to_ini, to_words, variants},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
