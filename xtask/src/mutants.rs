//! `cargo xtask mutants`: cargo-mutants on the variant crates, against the tests of `tests/mutants`.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

const CRATES: [&str; 3] = ["progressive", "relay", "oz-septimal"];
const EQUIVALENT: &str = "tests/mutants/equivalent.txt";
const PROFILE: [&str; 3] = ["--config=tests/mutants/profile.toml", "--profile=mutants", "--lib"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these
    #[arg(value_parser = CRATES)]
    crates: Vec<String>,
    /// Forget which mutants were caught, as is right after a test is taken away
    #[arg(long)]
    afresh: bool,
}

pub(crate) fn run(sh: &Shell, Options { crates, afresh }: &Options) -> Result<()> {
    let version = cmd!(sh, "cargo mutants --version");
    version.run().context("run `cargo install --locked cargo-mutants`")?;
    // A test that fails already would catch every mutant.
    in_profile(cmd!(sh, "cargo test --package heterodox-mutants {PROFILE...}")).run()?;

    let mut survivors = String::new();
    for name in CRATES {
        if crates.is_empty() || crates.iter().any(|wanted| wanted == name) {
            survivors += &survivors_of(sh, name, *afresh)?;
        }
    }
    let unexplained = unexplained(&survivors, &sh.read_file(EQUIVALENT)?).join("\n");
    ensure!(unexplained.is_empty(), "these need a test, or a line in {EQUIVALENT}:\n{unexplained}");
    println!("All {} survivors are in {EQUIVALENT}.", survivors.lines().count());
    Ok(())
}

/// The profile gives flags to single crates, which is not stable.
fn in_profile(command: Cmd<'_>) -> Cmd<'_> {
    command.env("RUSTC_BOOTSTRAP", "1").env_remove("CARGO_INCREMENTAL")
}

/// Tries each mutant that no earlier run has caught.
fn survivors_of(sh: &Shell, name: &str, is_afresh: bool) -> Result<String> {
    let output = sh.create_dir(crate::target_dir(sh).join("mutation").join(name))?;
    let (jobs, tests) = (std::thread::available_parallelism()?.to_string(), name.replace('-', "_"));
    let run = cmd!(sh, "cargo mutants --package heterodox-{name} --output {output} --jobs {jobs}")
        .args((!is_afresh).then_some("--iterate"))
        .args(["--test-package=heterodox-mutants", "--baseline=skip", "--timeout=120"])
        .args(PROFILE.map(|flag| format!("--cargo-arg={flag}")))
        .args(["--gitignore=true", "--", &tests])
        .env_remove("CARGO_TARGET_DIR");
    // Statuses 2 and 3 say that some mutants survived, or hung.
    let status = Command::from(in_profile(run)).status()?;
    ensure!(matches!(status.code(), Some(0 | 2 | 3)), "cargo-mutants failed with {status}");
    Ok(sh.read_file(output.join("mutants.out/missed.txt"))?)
}

/// The survivors that `equivalent` does not list. It has no line numbers, and each entry serves once.
fn unexplained<'s>(survivors: &'s str, equivalent: &str) -> Vec<&'s str> {
    let mut entries: Vec<_> = equivalent.lines().map(|line| line.split_once(": ")).collect();
    let is_unexplained = |survivor: &&str| {
        let (place, change) = survivor.split_once(": ").unwrap_or_default();
        let file = place.trim_start_matches("crates/").split(':').next().unwrap_or(place);
        let index = entries.iter().position(|&entry| entry == Some((file, change)));
        index.map(|index| entries.swap_remove(index)).is_none()
    };
    survivors.lines().filter(is_unexplained).collect()
}

#[test]
fn each_entry_explains_one_survivor() {
    let survivors = [
        "crates/relay/src/pawn.rs:18:14: replace | with ^ in Board::pawn_reach",
        "crates/relay/src/pawn.rs:18:42: replace | with ^ in Board::pawn_reach",
        "crates/relay/src/pawn.rs:18:42: replace | with & in Board::pawn_reach",
    ];
    let equivalent = "# A reason.\nrelay/src/pawn.rs: replace | with ^ in Board::pawn_reach";
    assert_eq!(unexplained(&survivors.join("\n"), equivalent), survivors[1..]);
}
