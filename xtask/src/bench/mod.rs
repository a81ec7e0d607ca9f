//! `cargo xtask bench`: builds the racers with one set of flags, and runs them.

mod calls;
mod commit;
mod mates;
mod popeye;
mod problems;
mod records;
mod search;

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only this variant's rows
    #[arg(short, long)]
    variant: Option<String>,
    /// Build everything with target-cpu=native, and cozy-chess with its pext feature
    #[arg(long)]
    native: bool,
    /// With --native, leave cozy-chess its magics, which are faster where PEXT is slow
    #[arg(long, requires = "native")]
    magics: bool,
    /// Only race perft against that of this commit
    #[arg(long, value_name = "COMMIT", conflicts_with_all = ["records", "problems"])]
    against: Option<String>,
    /// Only race `replay --json` on this PGN file, against the --peer
    #[arg(long, value_name = "FILE", requires = "peer")]
    records: Option<PathBuf>,
    /// Only time `solve` on this file: a FEN a row, and after a tab the plies of a helpmate
    #[arg(long, value_name = "FILE", conflicts_with = "records")]
    problems: Option<PathBuf>,
    /// Only race `solve` on the orthodox problems of these input files of Popeye's, against the --peer
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "peer")]
    popeye: Vec<PathBuf>,
    /// Only time the calls of Rust, the command line, Python and JavaScript beside their peers'
    #[arg(long)]
    calls: bool,
    /// Only prove the mates in five or fewer of this EPD file
    #[arg(long, value_name = "FILE")]
    mates: Option<PathBuf>,
    /// Only race the search's nodes a second against the --peer's
    #[arg(long, requires = "peer", conflicts_with_all = ["against", "records", "problems"])]
    search: bool,
    /// For --records, a program that plays every move of the PGN file that is added as its last
    /// argument; for --problems and --search, another `heterodox`; for --popeye, Popeye
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Passed on to the racer: --quick, --playouts, --solver, --rounds N
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    rest: Vec<String>,
}

pub(crate) fn run(sh: &Shell, options: Options) -> Result<()> {
    let Options { variant, native, magics, against, records, problems, search, peer, rest, .. } =
        options;
    let mut target = crate::target_dir(sh);
    if native {
        target.push("native");
        sh.set_var("RUSTFLAGS", "-C target-cpu=native");
    }
    sh.set_var("CARGO_TARGET_DIR", &target);

    let build = || crate::heterodox(sh);
    if let Some(commit) = against {
        return commit::run(sh, &commit, variant.as_deref());
    }
    if options.calls {
        return calls::run(sh, &build()?);
    }
    if let Some(file) = options.mates {
        return mates::run(&build()?, &file);
    }
    if let Some(peer) = peer.as_ref().filter(|_| !options.popeye.is_empty()) {
        return popeye::run(&build()?, peer.as_ref(), &options.popeye);
    }
    if let Some(file) = problems {
        let (variant, peer) =
            (variant.as_deref().unwrap_or("progressive"), peer.map(PathBuf::from));
        return problems::run(&build()?, &file, variant, peer.as_deref());
    }
    if let Some(peer) = peer.as_ref().filter(|_| search) {
        return search::run(sh, &build()?, peer.as_ref());
    }
    if let Some((sample, peer)) = records.zip(peer) {
        return records::run(&build()?, &sample, &peer);
    }
    let scope = match variant {
        Some(variant) => ["--variant".into(), variant.into()],
        None => ["--binary".into(), build()?.into_os_string()],
    };
    let features = (native && !magics).then_some("--features=pext");
    cmd!(sh, "cargo bench --package heterodox-benchmarks {features...} -- {scope...} {rest...}")
        .run()?;
    Ok(())
}

/// The best `speed` of each of two contestants, from rounds in which they run in turn.
fn best_of(rounds: usize, mut speed: impl FnMut(usize) -> Result<f64>) -> Result<[f64; 2]> {
    let mut best = [0.0_f64; 2];
    // In strict turns, each tends to keep a core of its own, and two cores may differ in speed.
    for which in [0, 1, 1, 0].into_iter().cycle().take(2 * rounds) {
        best[which] = best[which].max(speed(which)?);
    }
    Ok(best)
}

fn geometric_means(speeds: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|which| {
        (speeds.iter().map(|it| it[which].ln()).sum::<f64>() / speeds.len() as f64).exp()
    })
}
