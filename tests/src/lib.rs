//! Conformance suites across the Heterodox crates.
