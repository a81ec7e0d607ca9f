//! The series solver against a plain search on cozy-chess.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cozy_chess::Board;
use engine::{Limits, Problem, Solver, Verdict};
use progressive::Position;

use crate::cozy;
use crate::race::{Clock, Contestant, best_times, geometric_mean};

const SERIES_TSV: &str = include_str!("../../vectors/series.tsv");

/// The start of a series, and the plies of its shortest mate: 0 for none, `<=` for a bound.
struct Row {
    fen: &'static str,
    shortest: &'static str,
}

impl Row {
    fn of_series(series: &'static str) -> impl Iterator<Item = Self> {
        SERIES_TSV.lines().filter_map(move |line| match line.split('\t').collect::<Vec<_>>()[..] {
            [fen, number, shortest] if number == series => Some(Self { fen, shortest }),
            _ => None,
        })
    }

    fn check(&self, found: usize) -> Result<()> {
        let is_right = match self.shortest.strip_prefix("<=") {
            Some(bound) => (1..=bound.parse()?).contains(&found),
            None => found == self.shortest.parse::<usize>()?,
        };
        ensure!(is_right, "{}: a mate in {found} plies, not {}", self.fen, self.shortest);
        Ok(())
    }

    fn solver(&self) -> Result<Contestant<'_>> {
        let problem = Problem::rest_of_series(&self.fen.parse::<Position>()?);
        Ok(Box::new(move || match Solver::new().solve(&problem, &Limits::NONE).verdict() {
            Verdict::Mate(line) => self.check(line.len()),
            Verdict::None => self.check(0),
            Verdict::Unknown => bail!("{}: the solver gave up", self.fen),
        }))
    }

    fn baseline(&self) -> Result<Contestant<'_>> {
        let (position, board): (Position, _) = (self.fen.parse()?, cozy::board(self.fen)?);
        let first = if position.side() == position.player() { 1 } else { 2 };
        let lengths = (first..=position.series().plies_left()).step_by(2);
        Ok(Box::new(move || {
            let mut seen = Seen::default();
            let shortest = lengths.clone().find(|&plies| has_mate(&board, plies, &mut seen));
            self.check(shortest.unwrap_or(0) as usize)
        }))
    }
}

pub(crate) fn run(rounds: u32) -> Result<()> {
    let millis = |time: Duration| time.as_secs_f64() * 1e3;
    println!("series  shortest   solver ms  baseline ms     ratio");
    let mut times = Vec::new();
    for row in Row::of_series("7") {
        let best = best_times(Clock::Thread, rounds, &mut [row.solver()?, row.baseline()?])?;
        let (ours, theirs) = (millis(best[0]), millis(best[1]));
        println!("     7{:>10}{ours:>12.2}{theirs:>13.1}{:>9.0}×", row.shortest, theirs / ours);
        times.push((ours, theirs));
    }
    let total = times.iter().copied().reduce(|a, b| (a.0 + b.0, a.1 + b.1));
    let (ours, theirs) = total.context("series.tsv has no row of series 7")?;
    let mean = geometric_mean(times.iter().map(|(ours, theirs)| theirs / ours));
    println!("   all{:>10}{ours:>12.2}{theirs:>13.1}{:>9.0}×", "", theirs / ours);
    println!("The geometric mean of the ratios is {mean:.0}×.\n");

    let allowed = theirs / times.len() as f64;
    println!("series  shortest   solver ms  of the baseline's mean for series 7, {allowed:.0} ms");
    for row in Row::of_series("8") {
        let ours = millis(best_times(Clock::Thread, rounds, &mut [row.solver()?])?[0]);
        println!("     8{:>10}{ours:>12.2}{:>12.1}%", row.shortest, 100.0 * ours / allowed);
    }
    println!();
    Ok(())
}

/// Whether some line of exactly `plies` plies ends in mate. It skips what it has searched before.
fn has_mate(board: &Board, plies: u32, seen: &mut Seen) -> bool {
    if plies == 0 {
        return !board.checkers().is_empty() && !board.generate_moves(|_| true);
    }
    seen.insert(board.hash().wrapping_add(plies.into()))
        && board.generate_moves(|moves| {
            moves.into_iter().any(|mv| {
                let mut child = board.clone();
                child.play_unchecked(mv);
                has_mate(&child, plies - 1, seen)
            })
        })
}

type Seen = HashSet<u64, BuildHasherDefault<Unhashed>>;

/// A Zobrist key needs no more hashing, and the standard hasher would slow the baseline.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, &byte| key << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}
