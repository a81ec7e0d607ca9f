//! The workspace's own tasks: `cargo xtask --help`.

mod balance;
mod bench;
mod browser;
mod cross;
mod fuzz;
mod history;
mod magics;
mod mutants;
mod networks;
mod node;
mod npm;
mod package;
mod platforms;
mod puzzles;
mod python;
mod release;
mod site;
mod wasm;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, exit};

use anyhow::{Result, ensure};
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The workspace's own tasks")]
enum Task {
    /// Run every test: units, doctests, commands and the conformance suites
    Test,
    /// Check formatting, types, clippy and rustdoc, with warnings denied
    Lint,
    /// Run the conformance suites, and print their table
    #[command(disable_help_flag = true)]
    Conformance {
        /// For the suites' own program: see `cargo xtask conformance --help`
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Build for bare metal, run the vectors on ARM, and type-check for Windows and macOS
    Platforms(platforms::Options),
    /// Fuzz every parser; needs cargo-fuzz
    Fuzz(fuzz::Options),
    /// Seed faults in the variant crates, and see that the suites find them; needs cargo-mutants
    Mutants(mutants::Options),
    /// Check the page's types and lints, and test it in headless Chromium and Firefox; needs Node.js
    Browser(browser::Options),
    /// Build the Python package, and check its tests, lints and types; needs Python
    Python(python::Options),
    /// Build the npm package, and check its tests, lints, types and ways to load; needs Node.js
    Npm(npm::Options),
    /// Write the board as static files, which need no server of ours
    Site(site::Options),
    /// Race the generators and the solver against cozy-chess
    Bench(bench::Options),
    /// Play the matches that docs/balance.tsv lacks, and draw docs/balance.md from it
    Balance(balance::Options),
    /// Find the sliders' magic multipliers again, and write their file
    Magics,
    /// Make the page's puzzles again
    Puzzles,
    /// Make the engine's networks again; it takes hours, and resumes
    Networks(networks::Options),
    /// Run what is too slow for CI: other features and compilers, ladders, installations, all browsers
    Release,
}

fn main() -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    match Task::parse() {
        Task::Test => test(&sh),
        Task::Release => release::run(&sh),
        Task::Lint => lint(&sh),
        Task::Conformance { arguments } => conformance(&arguments),
        Task::Platforms(options) => platforms::run(&sh, &options),
        Task::Fuzz(options) => fuzz::run(&sh, &options),
        Task::Mutants(options) => mutants::run(&sh, &options),
        Task::Browser(options) => browser::run(&sh, options),
        Task::Python(options) => python::run(&sh, options),
        Task::Npm(options) => npm::run(&sh, options),
        Task::Site(options) => site::run(&sh, options),
        Task::Bench(options) => bench::run(&sh, options),
        Task::Balance(options) => balance::run(&sh, &options),
        Task::Networks(options) => networks::run(&sh, &options),
        Task::Puzzles => puzzles::run(&sh),
        Task::Magics => magics::run(&sh),
    }
}

/// It stays in the caller's folder, where a `--perft` file is looked for, and passes on the status.
fn conformance(arguments: &[OsString]) -> Result<()> {
    let sh = Shell::new()?;
    let run = cmd!(sh, "cargo run --release --package heterodox-conformance -- {arguments...}");
    exit(Command::from(run).status()?.code().unwrap_or(1))
}

/// Examples that have no tests are left to `lint`, which checks them without building them.
fn test(sh: &Shell) -> Result<()> {
    // Doctests compile on one core, so they run beside the rest. Their report comes last.
    let mut doctests = Command::from(cmd!(sh, "cargo test --workspace --locked --doc"));
    cmd!(sh, "cargo test --workspace --locked --tests --no-run").run()?;
    let doctests = std::thread::spawn(move || doctests.output());
    let tests = cmd!(sh, "cargo test --workspace --locked --tests").run();
    let Output { status, stdout, stderr } = doctests.join().expect("waiting does not panic")?;
    print!("{}", String::from_utf8_lossy(&[stderr, stdout].concat()));
    tests?;
    ensure!(status.success(), "the doctests failed");
    Ok(())
}

fn lint(sh: &Shell) -> Result<()> {
    /// Each step has the same features, so that the dependencies are checked once.
    const FEATURES: &str = "--features=heterodox-fuzz/libfuzzer,xtask/bindgen";
    // Nothing is linked, so the fuzz targets can do without libFuzzer and a C++ compiler.
    let _unused = sh.push_env("CUSTOM_LIBFUZZER_PATH", "./unused");
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo check --workspace --locked {FEATURES}").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets --locked {FEATURES} -- -D warnings").run()?;
    cmd!(sh, "cargo doc --workspace --no-deps --locked {FEATURES}")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    Ok(())
}

/// Builds the program for release, and returns its path.
fn heterodox(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --release --locked --package heterodox").run()?;
    Ok(target_dir(sh).join("release/heterodox").with_extension(std::env::consts::EXE_EXTENSION))
}

/// Where cargo builds.
fn target_dir(sh: &Shell) -> PathBuf {
    sh.current_dir().join(sh.var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}
