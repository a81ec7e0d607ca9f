//! Races `heterodox solve` against Popeye on the orthodox problems of its input files, and
//! compares their solutions.

mod input;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Each program gives up after so many seconds, and that is then its time.
const PATIENCE: u32 = 30;
/// A run that is quicker than this many seconds is repeated, and its best time counts.
const QUICK: f64 = 0.2;
const ROUNDS: usize = 3;
/// Where Popeye takes this many seconds, starting the programs is no longer most of the time.
const HARD: f64 = 0.1;

/// A program's time, and unless it gave up, each solution as its moves in coordinates.
struct Run {
    seconds: f64,
    solutions: Option<BTreeSet<Vec<String>>>,
}

pub(super) fn run(binary: &Path, popeye: &Path, files: &[PathBuf]) -> Result<()> {
    let mut diagrams = BTreeSet::new();
    for file in files {
        let bytes =
            std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        diagrams.extend(input::diagrams(&String::from_utf8_lossy(&bytes)));
    }
    let (mut times, mut refused, mut differing) = (BTreeMap::<_, Vec<_>>::new(), 0, 0);
    for (board, stipulation) in &diagrams {
        let Some(ours) = solve(binary, board, stipulation)? else {
            refused += 1;
            continue;
        };
        let theirs = best_of_popeye(popeye, board, stipulation)?;
        let differ =
            theirs.solutions.as_ref().is_some_and(|it| Some(it) != ours.solutions.as_ref());
        differing += usize::from(differ);
        if differ || ours.seconds.max(theirs.seconds) > 1.0 {
            let mark = if differ { " DIFFERENT" } else { "" };
            println!(
                "{board} {stipulation}: {:.2} s, Popeye {:.2} s{mark}",
                ours.seconds, theirs.seconds
            );
        }
        times.entry(kind_of(stipulation)).or_default().push([ours.seconds, theirs.seconds]);
    }
    println!(
        "\n| play | problems | times Popeye's speed | where it takes over {HARD} s | our slowest |"
    );
    println!("|---|---|---|---|---|");
    for (kind, all) in &times {
        let hard = Vec::from_iter(all.iter().copied().filter(|it| it[1] > HARD));
        let [ratio, hard_ratio] =
            [all, &hard].map(|it| super::geometric_means(it)).map(|it| it[1] / it[0]);
        let slowest = all.iter().map(|it| it[0]).fold(0.0, f64::max);
        println!(
            "| {kind} | {} | {ratio:.1}× | {hard_ratio:.0}× in {} | {slowest:.2} s |",
            all.len(),
            hard.len()
        );
    }
    println!("\n{refused} more have another stipulation, or are not positions of chess.");
    ensure!(differing == 0, "the solutions of {differing} problems differ");
    Ok(())
}

fn kind_of(stipulation: &str) -> &'static str {
    let kinds = [("ser", "series"), ("h", "help"), ("s", "self")];
    kinds.iter().find(|(start, _)| stipulation.starts_with(start)).map_or("direct", |it| it.1)
}

/// The best time of a command, and what it wrote.
fn timed(command: &mut Command) -> Result<(f64, Output)> {
    let mut once = || {
        let started = Instant::now();
        let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
        anyhow::Ok((started.elapsed().as_secs_f64(), output))
    };
    let (mut seconds, output) = once()?;
    for _ in 1..if seconds < QUICK { ROUNDS } else { 1 } {
        seconds = seconds.min(once()?.0);
    }
    Ok((seconds, output))
}

/// There is no run of a problem that is refused.
fn solve(binary: &Path, board: &str, stipulation: &str) -> Result<Option<Run>> {
    let mut command = Command::new(binary);
    command.args(["solve", "--json", "--fen", board, "--stipulation", stipulation]);
    let (seconds, output) = timed(command.arg(format!("--movetime={PATIENCE}000")))?;
    if !output.status.success() {
        return Ok(None);
    }
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let mut lines = Vec::<Vec<String>>::new();
    for list in report.get("shorter").into_iter().chain(report.get("solutions")) {
        lines.extend(serde_json::from_value::<Vec<_>>(list.clone())?);
    }
    let lines = lines.into_iter().map(|line| comparable(line, stipulation));
    Ok(Some(Run { seconds, solutions: (report["exhaustive"] == true).then(|| lines.collect()) }))
}

/// A problemist asks for the variations and tries of direct and self play. In help and series play
/// the option `intelligent` may or may not pay, so both are tried.
fn best_of_popeye(popeye: &Path, board: &str, stipulation: &str) -> Result<Run> {
    let run = |options: &str, patience: u32| {
        let (board, file) =
            (board.replace('N', "S").replace('n', "s"), tempfile::NamedTempFile::new()?);
        let problem =
            format!("begin forsyth {board} stipulation {stipulation} option noboard {options} end");
        std::fs::write(&file, problem)?;
        // Its own limit on time is not in every build.
        let mut command = Command::new("timeout");
        command.arg(patience.to_string()).arg(popeye).args(["-maxmem", "256M"]).arg(file.path());
        let (seconds, output) = timed(&mut command)?;
        let text = String::from_utf8_lossy(&output.stdout);
        anyhow::Ok(Run {
            seconds,
            solutions: text.contains("solution finished").then(|| solutions_in(&text, stipulation)),
        })
    };
    if ["direct", "self"].contains(&kind_of(stipulation)) {
        return run("variation try", PATIENCE);
    } else if stipulation.starts_with("ser-s") {
        return run("", PATIENCE);
    }
    let intelligent = run("intelligent", PATIENCE)?;
    let plain = run("", PATIENCE.min(intelligent.seconds.ceil() as u32))?;
    let is_plain_better = plain.solutions.is_some() && plain.seconds < intelligent.seconds;
    Ok(if is_plain_better { plain } else { intelligent })
}

fn solutions_in(text: &str, stipulation: &str) -> BTreeSet<Vec<String>> {
    let is_forced = ["direct", "self"].contains(&kind_of(stipulation));
    let is_solution = |line: &&str| match is_forced {
        true => line.starts_with("1.") && !line.starts_with("1..") && line.contains(" !"),
        false => line.starts_with("1."),
    };
    let lines = text.lines().map(str::trim).filter(is_solution);
    lines
        .map(|line| comparable(line.split(' ').filter_map(coordinates).collect(), stipulation))
        .collect()
}

/// A word of Popeye's, such as `2.Sb1*c3` or `e7-e8=S`, as we write its move.
fn coordinates(word: &str) -> Option<String> {
    let word = word.rsplit('.').next()?;
    let (squares, promotion) = word.split_once('=').unwrap_or((word, ""));
    let (from, to) = squares.split_once(['-', '*'])?;
    if from == "0" {
        return Some(squares.into());
    }
    let from = from.trim_start_matches(char::is_uppercase);
    Some(format!("{from}{to}{}", promotion.replace('S', "N").to_lowercase()))
}

/// Popeye does not say who castles, and it writes each of the forced replies that end a selfmate.
fn comparable(mut line: Vec<String>, stipulation: &str) -> Vec<String> {
    line.truncate(line.len() - usize::from(stipulation.starts_with("ser-s") && !line.is_empty()));
    let name = |mv: String| match mv.as_str() {
        "e1g1" | "e8g8" => "0-0".into(),
        "e1c1" | "e8c8" => "0-0-0".into(),
        _ => mv,
    };
    line.into_iter().map(name).collect()
}
