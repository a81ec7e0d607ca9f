//! `cargo xtask fuzz`: libFuzzer on each parser in turn.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const PACKAGE: &str = "tests/fuzz";
const RECORDS: &[&str] = &[
    "tests/vectors/records",
    "tests/vectors/pasted",
    "tests/vectors/decorated",
    "tests/stored/release-1/files",
];
/// Each target, and the folders that it starts from beside its own cases.
const TARGETS: [(&str, &[&str]); 10] = [
    ("fen", &[]),
    ("moves", &[]),
    ("variant", &[]),
    ("definition", &["crates/fairy/definitions"]),
    ("betza", &[]),
    ("pgn", RECORDS),
    ("sheet", RECORDS),
    ("saved", &["tests/stored/release-1/json", "tests/stored/release-2/json"]),
    ("link", &[]),
    ("network", &[]),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these
    #[arg(value_parser = TARGETS.map(|(name, _)| name))]
    targets: Vec<String>,
    /// The time for each
    #[arg(long, default_value_t = 600)]
    seconds: u32,
}

pub(crate) fn run(sh: &Shell, Options { targets, seconds }: &Options) -> Result<()> {
    cmd!(sh, "cargo fuzz --version").run().context("run `cargo install --locked cargo-fuzz`")?;
    let (work, time) = (crate::target_dir(sh).join("fuzz"), format!("-max_total_time={seconds}"));
    for (name, samples) in TARGETS {
        if targets.is_empty() || targets.iter().any(|target| target == name) {
            // What the fuzzer adds to the first folder is where the next run starts.
            let corpus = sh.create_dir(work.join("corpus").join(name))?;
            let cases = format!("{PACKAGE}/cases/{name}/");
            // Sanitizers need nightly Rust, and no parser has unsafe code.
            cmd!(sh, "cargo fuzz run --fuzz-dir {PACKAGE} --features libfuzzer --sanitizer none")
                .args([name.as_ref(), corpus.as_os_str(), cases.as_ref()])
                .args(samples)
                .args(["--", &time, "-timeout=10", "-max_len=4096", "-verbosity=0"])
                .arg(format!("-dict={PACKAGE}/keys.dict"))
                .args(["-print_final_stats=1", &format!("-artifact_prefix={cases}")])
                .run()?;
        }
    }
    Ok(())
}
