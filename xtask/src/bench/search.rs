//! Races the search's nodes a second against those of another `heterodox`.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

const ROUNDS: usize = 2;
const NODES: &str = "2000000";
/// Each game, and the one whose benchmark positions it is searched in.
const GAMES: [(&str, &str); 3] = [
    ("different-armies", "progressive"),
    ("zero-relay", "zero-relay"),
    ("oz-septimal", "oz-septimal"),
];

pub(super) fn run(sh: &Shell, binary: &Path, peer: &Path) -> Result<()> {
    let table = sh.read_file("tests/vectors/bench.tsv")?;
    println!("| search | million nodes a second | the peer's | ratio |\n|---|---|---|---|");
    for (variant, source) in GAMES {
        let fens = table
            .lines()
            .filter_map(|row| row.strip_prefix(source)?.strip_prefix('\t')?.split('\t').next());
        let speeds =
            fens.map(|fen| race(sh, [binary, peer], variant, fen)).collect::<Result<Vec<_>>>()?;
        let [ours, theirs] = super::geometric_means(&speeds).map(|speed| speed / 1e6);
        println!("| `{variant}` | {ours:.2} | {theirs:.2} | {:.2}× |", ours / theirs);
    }
    Ok(())
}

fn race(sh: &Shell, programs: [&Path; 2], variant: &str, fen: &str) -> Result<[f64; 2]> {
    super::best_of(ROUNDS, |which| {
        let program = programs[which];
        let started = Instant::now();
        let report =
            cmd!(sh, "{program} analyse --json --nodes {NODES} -v {variant} --fen {fen}").read()?;
        let seconds = started.elapsed().as_secs_f64();
        let nodes = serde_json::from_str::<Value>(&report)?["nodes"].as_f64();
        Ok(nodes.context("the analysis has no count of nodes")? / seconds)
    })
}
