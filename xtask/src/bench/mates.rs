//! Proves the short mates of an EPD file whose `bm` is a mate's length, as matetrack's is.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const MOST_MOVES: u32 = 5;

pub(super) fn run(binary: &Path, file: &Path) -> Result<()> {
    let text =
        std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let mut times = Vec::new();
    for (fen, rest) in text.lines().filter_map(|line| line.split_once(" bm #")) {
        let moves = rest.split(';').next().and_then(|it| it.parse::<u32>().ok());
        let Some(moves) = moves.filter(|&moves| moves <= MOST_MOVES) else { continue };
        let (stipulation, started) = (format!("#{moves}"), Instant::now());
        let arguments =
            ["solve", "-v", "chess", "--json", "--fen", fen, "--stipulation", &stipulation];
        let output = Command::new(binary).args(arguments).output()?;
        times.push(started.elapsed().as_secs_f64());
        let report: Value =
            serde_json::from_slice(&output.stdout).with_context(|| format!("{fen} was refused"))?;
        ensure!(report["status"] == "mate" && report["exhaustive"] == true, "{fen} was not proved");
    }
    ensure!(!times.is_empty(), "{} has no such mate", file.display());
    times.sort_by(f64::total_cmp);
    let [half, most, all] = [5, 9, 10].map(|tenths| times[(times.len() * tenths).div_ceil(10) - 1]);
    println!(
        "All {} are proved: half in {half:.3} s, nine in ten in {most:.3} s, and each in {all:.3} s.",
        times.len()
    );
    Ok(())
}
