//! Times `heterodox solve` on a file of problems, beside two threads and another build of it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const ROUNDS: usize = 3;
/// A search is stopped after so many milliseconds, and is then not repeated.
const MOVETIME: &str = "60000";
/// A row is listed, and counts in the means, if some contestant takes this many seconds.
const SLOW: f64 = 0.3;

/// One way to run `solve`.
struct Contestant<'a> {
    binary: &'a Path,
    flags: &'a [&'a str],
}

/// The best time so far, and the number of mates unless the search was stopped.
#[derive(Clone, Copy)]
struct Run {
    seconds: f64,
    mates: Option<usize>,
}

/// A row is a FEN. If its next column is a number of plies, all the shortest helpmates are listed.
pub(super) fn run(binary: &Path, file: &Path, variant: &str, peer: Option<&Path>) -> Result<()> {
    let text =
        std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let mut contestants =
        vec![Contestant { binary, flags: &[] }, Contestant { binary, flags: &["--threads", "2"] }];
    contestants.extend(peer.map(|binary| Contestant { binary, flags: &[] }));

    println!(
        "| FEN | plies | mates | seconds | on two threads | the peer's |\n|---|---|---|---|---|---|"
    );
    let (mut slowest, mut rows, mut slow_rows) = (0_f64, 0, Vec::new());
    for line in text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty()) {
        let mut columns = line.split('\t');
        let fen = columns.next().unwrap_or_default();
        let plies = columns.next().filter(|column| column.parse::<u32>().is_ok());
        let mut arguments =
            vec!["solve", "--json", "--movetime", MOVETIME, "-v", variant, "--fen", fen];
        arguments.extend(plies.into_iter().flat_map(|plies| ["--all", "--plies", plies]));
        let runs = race(&contestants, &arguments)?;
        let mates = runs[0].mates.with_context(|| format!("{fen} was not solved"))?;
        ensure!(
            runs.iter().all(|run| run.mates.is_none_or(|it| it == mates)),
            "{fen}: the counts differ"
        );
        (slowest, rows) = (slowest.max(runs[0].seconds), rows + 1);
        if runs.iter().any(|run| run.seconds > SLOW) {
            let times = runs.iter().map(|run| {
                format!("{}{:.3}", if run.mates.is_some() { "" } else { ">" }, run.seconds)
            });
            println!(
                "| {fen} | {} | {mates} | {} |",
                plies.unwrap_or(""),
                times.collect::<Vec<_>>().join(" | ")
            );
            slow_rows.push(runs);
        }
    }
    println!("\nThe slowest of {rows} rows takes {slowest:.3} s.");
    if peer.is_some() && !slow_rows.is_empty() {
        let logs = slow_rows.iter().map(|runs| (runs[2].seconds / runs[0].seconds).ln());
        println!(
            "The listed rows are {:.0}× the peer's speed, in the geometric mean.",
            (logs.sum::<f64>() / slow_rows.len() as f64).exp()
        );
    }
    Ok(())
}

fn race(contestants: &[Contestant<'_>], arguments: &[&str]) -> Result<Vec<Run>> {
    let mut best: Vec<_> =
        contestants.iter().map(|it| it.solve(arguments)).collect::<Result<_>>()?;
    for _ in 1..ROUNDS {
        for (contestant, best) in
            contestants.iter().zip(&mut best).filter(|(_, run)| run.mates.is_some())
        {
            best.seconds = best.seconds.min(contestant.solve(arguments)?.seconds);
        }
    }
    Ok(best)
}

impl Contestant<'_> {
    fn solve(&self, arguments: &[&str]) -> Result<Run> {
        let mut command = Command::new(self.binary);
        command.args(arguments).args(self.flags).stderr(Stdio::null());
        let started = Instant::now();
        let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
        let seconds = started.elapsed().as_secs_f64();
        let report: Value = serde_json::from_slice(&output.stdout)
            .with_context(|| format!("{command:?} failed"))?;
        let is_done = report["exhaustive"] == true
            || (report["status"] == "mate" && !arguments.contains(&"--all"));
        Ok(Run { seconds, mates: report["solutions"].as_array().map(Vec::len).filter(|_| is_done) })
    }
}
