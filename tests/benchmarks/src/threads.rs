//! The command's `perft --threads 2` against one thread.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::race::{Clock, Contestant, best_times};

/// Perft 7 from the orthodox start, which is long enough to hide the process's start-up.
const DEPTH: &str = "7";
const NODES: &str = "3195901860";

pub(crate) fn run(binary: &Path, rounds: u32) -> Result<()> {
    let with_threads = |threads: &'static str| -> Contestant<'_> {
        Box::new(move || {
            let output = Command::new(binary).args(["perft", DEPTH, "--threads", threads]).output();
            let printed =
                output.with_context(|| format!("cannot run {}", binary.display()))?.stdout;
            let printed = String::from_utf8_lossy(&printed);
            ensure!(printed.trim() == NODES, "counted {printed} nodes, not {NODES}");
            Ok(())
        })
    };
    let times = best_times(Clock::Wall, rounds, &mut [with_threads("1"), with_threads("2")])?;
    let (one, two) = (times[0].as_secs_f64(), times[1].as_secs_f64());
    println!("perft {DEPTH}: {one:.2} s on one thread, {two:.2} s on two: {:.2}×\n", one / two);
    Ok(())
}
