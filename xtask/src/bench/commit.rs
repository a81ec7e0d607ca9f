//! Races perft against that of another commit, with one program that is built on each.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

const ROUNDS: usize = 6;
/// The games of the benchmark positions.
const VARIANTS: [&str; 6] = [
    "progressive",
    "scottish-progressive",
    "italian-progressive",
    "zero-relay",
    "wild-zero-relay",
    "oz-septimal",
];

pub(super) fn run(sh: &Shell, commit: &str, only: Option<&str>) -> Result<()> {
    let work = sh.create_dir(crate::target_dir(sh).join("race"))?;
    let tree = crate::history::unpack(sh, commit, &work)?;
    let programs =
        [build(sh, &work.join("then"), &tree)?, build(sh, &work.join("now"), &sh.current_dir())?];
    let table = sh.read_file("tests/vectors/bench.tsv")?;
    println!("| perft | million a second | against {commit} | by position |\n|---|---|---|---|");
    for variant in VARIANTS.into_iter().filter(|&variant| only.is_none_or(|only| only == variant)) {
        let rows = table.lines().filter_map(|row| {
            let (fen, counts) = row.strip_prefix(variant)?.strip_prefix('\t')?.split_once('\t')?;
            Some((fen, counts.split(' ').count()))
        });
        let speeds =
            rows.map(|(fen, depth)| race(sh, &programs, &[variant, fen, &depth.to_string()]));
        let speeds = speeds.collect::<Result<Vec<_>>>()?;
        let [then, now] = super::geometric_means(&speeds);
        let each: Vec<_> = speeds.iter().map(|[then, now]| format!("{:.2}", now / then)).collect();
        println!("| `{variant}` | {:.0} | {:.2}× | {} |", now / 1e6, now / then, each.join(" "));
    }
    Ok(())
}

/// Each program's best nodes a second.
fn race(sh: &Shell, programs: &[PathBuf; 2], arguments: &[&str]) -> Result<[f64; 2]> {
    let mut agreed = None;
    super::best_of(ROUNDS, |which| {
        let program = &programs[which];
        let answer = cmd!(sh, "{program} {arguments...}").read()?;
        let (count, seconds) = answer.split_once(' ').context("a count and a time")?;
        let count: u64 = count.parse()?;
        ensure!(*agreed.get_or_insert(count) == count, "the counts differ in {arguments:?}");
        Ok(count as f64 / seconds.parse::<f64>()?)
    })
}

/// Builds the racer in `folder` as a user's package, on the crates in `tree`.
fn build(sh: &Shell, folder: &Path, tree: &Path) -> Result<PathBuf> {
    let source = sh.current_dir().join("tests/benchmarks/examples/timed_perft.rs");
    let mut manifest = format!(
        "[workspace]\n[package]\nname = 'racer'\nedition = '2024'\n\
         [[bin]]\nname = 'racer'\npath = '{}'\n[dependencies]\n",
        source.display()
    );
    for name in ["board-core", "progressive", "relay", "oz-septimal"] {
        let path = tree.join("crates").join(name);
        manifest +=
            &format!("{name} = {{ package = 'heterodox-{name}', path = '{}' }}\n", path.display());
    }
    sh.write_file(folder.join("Cargo.toml"), manifest)?;
    let _folder = sh.push_dir(folder);
    cmd!(sh, "cargo build --release --target-dir target").run()?;
    Ok(folder.join(format!("target/release/racer{EXE_SUFFIX}")))
}
