//! `heterodox perft`

use std::io::Write;
use std::time::{Duration, Instant};

use any_game::AnyPosition;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::output;
use crate::position_args::PositionArgs;

const DEPTH_LIMIT: u8 = AnyPosition::MAX_PERFT_DEPTH;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The number of plies, at most 32
    depth: u64,
    #[command(flatten)]
    position: PositionArgs,
    /// Also give the count below each first move
    #[arg(long)]
    divide: bool,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    ensure!(
        args.depth <= DEPTH_LIMIT.into(),
        "the depth {} is past the limit of {DEPTH_LIMIT}",
        args.depth
    );
    let position = args.position.game()?.position();
    let (mut out, started) = (output::stdout(), Instant::now());
    let Some(below) = (args.depth as u8).checked_sub(1) else {
        return Ok(writeln!(out, "{}", position.perft(0))?);
    };
    let mut moves: Vec<_> = position.legal_moves().iter().map(|mv| (mv.uci(), mv.play())).collect();
    moves.sort_by(|a, b| a.0.cmp(&b.0));

    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.into()).build();
    let children: Vec<_> = moves.iter().map(|(_, child)| child.clone()).collect();
    let counts = pool.context("cannot start the threads")?.install(|| count_each(&children, below));
    let total: u128 = counts.iter().sum();

    if args.divide {
        for ((name, _), count) in moves.iter().zip(counts) {
            writeln!(out, "{name}: {count}")?;
        }
        writeln!(out)?;
    }
    let elapsed = started.elapsed();
    if elapsed > Duration::from_millis(100) {
        let speed = total as f64 / elapsed.as_secs_f64() / 1e6;
        output::note(format_args!("{elapsed:.2?}, {speed:.0} million nodes a second"));
    }
    Ok(writeln!(out, "{total}")?)
}

/// Each position's perft. The work is split once more, into pieces small enough to keep every
/// thread busy to the end, and to move the progress bar evenly.
fn count_each(positions: &[AnyPosition], depth: u8) -> Vec<u128> {
    if depth < 3 {
        return positions.iter().map(|position| position.perft(depth).into()).collect();
    }
    let bar = output::progress_bar(positions.iter().map(|at| at.count_moves() as u64).sum());
    let count = |position: &AnyPosition| {
        let pieces: Vec<_> = position.legal_moves().iter().map(|mv| mv.play()).collect();
        let counts = pieces.par_iter().with_max_len(1).map(|piece| piece.perft(depth - 1));
        counts.inspect(|_| bar.inc(1)).map(u128::from).sum()
    };
    let counts = positions.par_iter().with_max_len(1).map(count).collect();
    bar.finish_and_clear();
    counts
}
