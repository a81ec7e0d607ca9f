//! Races the generators and the solver against cozy-chess. Run it with `cargo xtask bench`.

mod calls;
mod cozy;
mod generators;
mod playouts;
mod race;
mod rows;
mod solver;
mod threads;

use std::path::PathBuf;

use anyhow::Result;
use board_core::cpu::Path;
use clap::Parser;

/// Races the generators and the solver against cozy-chess, interleaved in one run.
#[derive(Parser)]
struct Options {
    /// Only this variant's rows
    #[arg(short, long)]
    variant: Option<String>,
    /// How often each contestant runs; its best time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Stop a ply short of the deepest count, and skip the portable path and the solver
    #[arg(long)]
    quick: bool,
    /// Only the playouts
    #[arg(long)]
    playouts: bool,
    /// Only the series solver's race
    #[arg(long)]
    solver: bool,
    /// Only the everyday calls, as rows for `cargo xtask bench --calls`
    #[arg(long)]
    calls: bool,
    /// The `heterodox` binary, to time its `perft --threads`
    #[arg(long)]
    binary: Option<PathBuf>,
    /// Cargo gives this flag to every benchmark
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if options.calls {
        return calls::run(options.rounds);
    }
    let sliders = if cfg!(feature = "pext") { "PEXT" } else { "magics" };
    println!("CPU path: {}. cozy-chess uses {sliders}.", Path::current());
    if options.solver {
        return solver::run(options.rounds);
    }
    generators::run(&options)?;
    if options.playouts {
        return Ok(());
    }
    if !options.quick && options.variant.as_deref().is_none_or(|name| name == "progressive") {
        solver::run(options.rounds)?;
    }
    options.binary.as_deref().map_or(Ok(()), |binary| threads::run(binary, options.rounds))
}
