//! Runs the conformance suites, and prints how many cases each had.

use std::process::ExitCode;

use clap::Parser;
use conformance::{Plan, run};

fn main() -> ExitCode {
    match run(&Plan::parse(), &mut std::io::stdout()) {
        Ok(failures) if failures.is_empty() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
