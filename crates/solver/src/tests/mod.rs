//! The solver against a search that prunes nothing.

mod bare_king;
mod compositions;
mod exactness;
mod stipulations;
mod verdicts;

use board_core::{Move, Variant};
use progressive::Position;
use proptest::prelude::{Strategy, TestCaseError};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// Where a line leads. It fails on a move that is not legal.
fn after<V: Variant>(start: &V, line: &[Move<V>]) -> V {
    line.iter().fold(start.clone(), |position, &mv| position.legal(mv).unwrap().play())
}

fn is_mate(position: &impl Variant) -> bool {
    position.is_check() && !position.has_moves()
}

/// Runs a property from a fixed seed, on `scale` times the usual number of cases.
fn check<S: Strategy>(scale: f64, inputs: S, test: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let usual = Config::default();
    let config = Config {
        cases: (f64::from(usual.cases) * scale) as u32,
        failure_persistence: None,
        ..usual
    };
    let seeded = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    TestRunner::new_with_rng(config, seeded).run(&inputs, test).unwrap();
}
