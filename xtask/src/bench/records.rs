//! Races `heterodox replay --json` against another program that plays every move of a PGN file.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// The sample is repeated up to this size, so that starting a process does not count.
const BYTES: usize = 100 << 20;
const ROUNDS: usize = 7;
/// Each variant with its threads: the default, and a game that need not watch for repetitions and
/// dead positions.
const RUNS: [(&str, &str); 3] = [("chess", "1"), ("chess", "2"), ("progressive", "1")];

pub(super) fn run(binary: &Path, sample: &Path, peer: &str) -> Result<()> {
    let sample = std::fs::read_to_string(sample)
        .with_context(|| format!("cannot read {}", sample.display()))?;
    let peer: Vec<_> = peer.split_whitespace().collect();
    let (program, arguments) = peer.split_first().context("--peer names no program")?;

    println!("| games | -v | threads | MB/s | the peer's | ratio, median of {ROUNDS} | range |");
    println!("|---|---|---|---|---|---|---|");
    for (name, games) in [("as given", sample.clone()), ("no comments", bare(&sample))] {
        let (file, megabytes) = repeated(&games)?;
        for (variant, threads) in RUNS {
            let mut ours = Command::new(binary);
            ours.args(["replay", "--json", "-v", variant, "--threads", threads]).arg(file.path());
            let mut theirs = Command::new(program);
            theirs.args(arguments).arg(file.path());

            let mut rounds = Vec::new();
            for _ in 0..ROUNDS {
                rounds.push((seconds(&mut ours)?, seconds(&mut theirs)?));
            }
            let ratio = |(ours, theirs): (f64, f64)| theirs / ours;
            rounds.sort_by(|&a, &b| ratio(a).total_cmp(&ratio(b)));
            let [least, median, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|index| rounds[index]);
            println!(
                "| {name} | {variant} | {threads} | {:.0} | {:.0} | {:.2}× | {:.2}–{:.2} |",
                megabytes / median.0,
                megabytes / median.1,
                ratio(median),
                ratio(least),
                ratio(most),
            );
        }
    }
    Ok(())
}

/// The games without their comments, and without the numbers that Black's moves have after one.
fn bare(games: &str) -> String {
    let text: String =
        games.split('{').map(|part| part.rsplit('}').next().unwrap_or(part)).collect();
    let bare_line = |line: &str| {
        let words = line.split_whitespace().filter(|word| !word.ends_with("..."));
        words.collect::<Vec<_>>().join(" ") + "\n"
    };
    text.lines().map(bare_line).collect()
}

fn repeated(games: &str) -> Result<(NamedTempFile, f64)> {
    let games = format!("{}\n\n", games.trim_end());
    let copies = BYTES.div_ceil(games.len());
    let mut file = NamedTempFile::new()?;
    (0..copies).try_for_each(|_| file.write_all(games.as_bytes()))?;
    Ok((file, (copies * games.len()) as f64 / 1e6))
}

fn seconds(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    let status = status.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} could not read every game");
    Ok(started.elapsed().as_secs_f64())
}
