//! For each crate, its API tests and the conformance suites: the cheapest first, up to a failure.
//!
//! A test is run on the mutants of the crate that its path names.

#![cfg(test)]

#[path = "../../conformance/tests/api.rs"]
mod api;
#[path = "../../../crates/oz-septimal/tests/api/main.rs"]
mod oz_septimal_api;
#[path = "../../../crates/progressive/tests/api/main.rs"]
mod progressive_api;
#[path = "../../../crates/relay/tests/api/main.rs"]
mod relay_api;

use clap::Parser;
use conformance::{Plan, Suite, rows};

const SUITES: [Suite; 8] = [
    Suite::Rules,
    Suite::Vectors,
    Suite::SetUps,
    Suite::Refusals,
    Suite::Laws,
    Suite::Games,
    Suite::Across,
    Suite::Overflow,
];

fn check(cases: &str, is_in_crate: impl Fn(&str) -> bool) {
    let plan = Plan::parse_from(["conformance", "--nodes=20000", "--cases", cases]);
    let mut rows = rows(None).expect("no variant is named");
    rows.retain(|row| is_in_crate(&row.label()));
    assert!(!rows.is_empty());
    for suite in SUITES {
        for row in &rows {
            row.run(suite, &plan).unwrap_or_else(|failure| panic!("{failure}"));
        }
    }
}

#[test]
fn progressive() {
    check("500", |variant| variant.contains("progressive"));
}

/// It has four times as many rows as the others.
#[test]
fn relay() {
    check("125", |variant| !variant.contains("progressive") && !variant.starts_with("oz-"));
}

#[test]
fn oz_septimal() {
    check("500", |variant| variant.starts_with("oz-"));
}
