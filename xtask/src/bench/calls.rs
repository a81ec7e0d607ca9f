//! One table of the calls of Rust, the command line, Python and JavaScript, each beside its peer's.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

const ROUNDS: usize = 5;

pub(super) fn run(sh: &Shell, binary: &Path) -> Result<()> {
    let rust = cmd!(sh, "cargo bench --package heterodox-benchmarks -- --calls").read()?;
    let parts = [
        ("Rust", rust),
        ("command line", commands(binary)?),
        ("Python", crate::python::bench(sh)?),
        ("JavaScript", crate::npm::bench(sh)?),
    ];
    println!(
        "| in | call | size | peer | µs | the peer's | times its speed |\n|---|---|---|---|---|---|---|"
    );
    for (interface, rows) in parts {
        for row in rows.lines() {
            let [name, size, peer, ours, theirs] = row.split('\t').collect::<Vec<_>>()[..] else {
                continue;
            };
            let (ours, theirs) = (1e6 * ours.parse::<f64>()?, 1e6 * theirs.parse::<f64>()?);
            println!(
                "| {interface} | {name} | {size} | {peer} | {ours:.2} | {theirs:.2} | {:.2} |",
                theirs / ours
            );
        }
    }
    Ok(())
}

/// Whole runs of the commands, against Stockfish and pgn-extract, which must be on the `PATH`.
fn commands(binary: &Path) -> Result<String> {
    let mut rows = String::new();
    let mut race = |name: &str, size: &str, ours: &[&str], peer: &str, theirs: &[&str]| {
        let mut best = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            best[0] = best[0].min(seconds(Command::new(binary).args(ours))?);
            best[1] = best[1].min(seconds(Command::new(peer).args(theirs))?);
        }
        rows += &format!("{name}\t{size}\t{peer}\t{}\t{}\n", best[0], best[1]);
        anyhow::Ok(())
    };
    race("show", "the start", &["show", "-v", "chess"], "stockfish", &["d"])?;
    for depth in ["3", "6"] {
        let ours = ["perft", depth, "-v", "chess"];
        race("perft", &format!("depth {depth}"), &ours, "stockfish", &["go", "perft", depth])?;
    }
    for games in ["1", "500"] {
        let (mut file, size) = (tempfile::NamedTempFile::new()?, format!("{games} in a file"));
        file.write_all(&engine_games(binary, games)?)?;
        let path = file.path().to_str().context("the temporary folder's name is not UTF-8")?;
        race(
            "replay --json",
            &size,
            &["replay", "--json", path],
            "pgn-extract",
            &["-s", "-r", path],
        )?;
        race(
            "replay --to pgn",
            &size,
            &["replay", "--to", "pgn", path],
            "pgn-extract",
            &["-s", path],
        )?;
    }
    Ok(rows)
}

fn engine_games(binary: &Path, games: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("games.pgn");
    let arguments = ["match", "-v", "chess", "--nodes", "100", "--games", games, "--pgn"];
    seconds(Command::new(binary).args(arguments).arg(&file))?;
    Ok(std::fs::read(file)?)
}

fn seconds(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    ensure!(
        status.with_context(|| format!("cannot run {command:?}"))?.success(),
        "{command:?} failed"
    );
    Ok(started.elapsed().as_secs_f64())
}
