//! Conformance suites across the Heterodox crates. `docs/conformance.md` describes them.

pub mod models;

mod diagram;
mod failure;
mod family;
mod outside;
mod plan;
mod report;
mod sampling;
mod subjects;
mod suites;
mod table;

pub use failure::{Failure, Fault, shrink};
pub use family::{Row, rows};
pub use outside::Program;
pub use plan::{Plan, Suite};
pub use report::{Feature, Tally, run};
pub use suites::structure::{check_packages, shared_with_crates};

/// The manual's Rust runs as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/inventing.md")]
#[doc = include_str!("../../../docs/ordinary-progressive.md")]
struct Manual;
