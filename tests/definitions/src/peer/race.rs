//! Perft against Fairy-Stockfish, and against the written games.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use board_core::{Variant, perft};
use fairy::{Position, Rules, SHIPPED};

use super::process::Process;

/// Five games on small boards and five on large ones, with the depth for each.
const GAMES: [(&str, u8); 10] = [
    ("chess", 6),
    ("losalamos", 7),
    ("berolina", 5),
    ("3check", 6),
    ("nightrider", 5),
    ("capablanca", 5),
    ("janus", 5),
    ("modern", 5),
    ("grand", 4),
    ("shako", 4),
];

/// A count, and the seconds that it took.
type Timed = (u64, f64);

fn timed(count: impl FnOnce() -> Result<u64>) -> Result<Timed> {
    let start = Instant::now();
    Ok((count()?, start.elapsed().as_secs_f64()))
}

fn fastest(runs: u32, mut run: impl FnMut() -> Result<Timed>) -> Result<Timed> {
    (1..runs)
        .try_fold(run()?, |best, _| run().map(|next| if next.1 < best.1 { next } else { best }))
}

pub(crate) fn defined_perft(rules: &Rules, depth: u8) -> u64 {
    match rules.clone() {
        Rules::Small(rules) => perft(&Position::start(rules), depth),
        Rules::Large(rules) => perft(&Position::start(rules), depth),
    }
}

fn ours(name: &str, depth: u8, runs: u32) -> Result<Timed> {
    let rules = name.parse()?;
    fastest(runs, || timed(|| Ok(defined_perft(&rules, depth))))
}

/// Prints one row, and gives our speed as a multiple of theirs.
fn row(name: &str, depth: u8, ours: Timed, theirs: Timed) -> Result<f64> {
    ensure!(
        ours.0 == theirs.0,
        "{name} counts {} as a definition, and {} otherwise",
        ours.0,
        theirs.0
    );
    let [our_speed, their_speed] =
        [ours, theirs].map(|(nodes, seconds)| nodes as f64 / seconds / 1e6);
    let ratio = our_speed / their_speed;
    println!("{name:12} {depth:5} {:11} {our_speed:9.0} {their_speed:9.0} {ratio:7.2}", ours.0);
    Ok(ratio)
}

fn against_crate<V: Variant>(name: &str, variant: &str, depth: u8, runs: u32) -> Result<f64> {
    let start = V::start(variant.parse()?);
    row(
        name,
        depth,
        ours(name, depth, runs)?,
        fastest(runs, || timed(|| Ok(perft(&start, depth))))?,
    )
}

/// Races each game against the fastest of the `programs` that has it.
pub(crate) fn race(programs: &[PathBuf], runs: u32) -> Result<()> {
    let mut peers =
        programs.iter().map(|program| Process::uci(program, None)).collect::<Result<Vec<_>>>()?;
    println!("game         depth       nodes ours, M/s    theirs   ratio");
    let mut logs = 0.0;
    for (name, depth) in GAMES.into_iter().filter(|_| !programs.is_empty()) {
        let mut times = Vec::new();
        for (peer, _) in
            peers.iter_mut().filter(|(_, variants)| variants.iter().any(|it| it == name))
        {
            peer.send(&format!(
                "setoption name UCI_Variant value {name}\nposition startpos\nisready"
            ))?;
            peer.line_with(&["readyok"])?;
            times.push(fastest(runs, || {
                timed(|| {
                    peer.send(&format!("go perft {depth}"))?;
                    Ok(peer.line_with(&["Nodes searched: "])?["Nodes searched: ".len()..]
                        .parse()?)
                })
            })?);
        }
        let best = times.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
        let theirs = best.with_context(|| {
            format!("no program has {name}; give one that is built for large boards")
        })?;
        logs += row(name, depth, ours(name, depth, runs)?, theirs)?.ln();
    }
    if !programs.is_empty() {
        println!(
            "The geometric mean is {:.2} times Fairy-Stockfish.\n",
            (logs / GAMES.len() as f64).exp()
        );
    }
    println!("Against the written games (chess in progressive's generator, and then in relay's):");
    against_crate::<progressive::Position>("chess", "progressive", 6, runs)?;
    against_crate::<relay::Position>("chess", "different-armies", 6, runs)?;
    against_crate::<relay::Position>("zero-relay", "zero-relay", 5, runs)?;

    let load = |name: &'static str| {
        Ok((fastest(runs, || timed(|| Ok(name.parse::<Rules>().map(|_| 1)?)))?.1, name))
    };
    let loads = SHIPPED.iter().map(|term| load(term.name())).collect::<Result<Vec<_>>>()?;
    let (seconds, name) =
        loads.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).context("none ships")?;
    println!("\nThe slowest definition to load is {name}, in {:.1} ms.", seconds * 1e3);
    Ok(())
}
