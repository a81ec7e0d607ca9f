//! Races perft against release 1's, with one program that is built on each.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// The commit that is release 1.
const RELEASE: &str = "c665fc2";

const ROUNDS: usize = 6;
/// The games that release 1 has, and the 10×10 example.
const VARIANTS: [&str; 5] =
    ["progressive", "zero-relay", "wild-zero-relay", "oz-septimal", "grand"];
/// The example's positions, each with its depth.
const GRAND: [(&str, usize); 2] = [
    ("r8r/1nbqkmcbn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKMCBN1/R8R w - - 0 1", 4),
    ("3r2r3/2bqkm1b2/ppp2pc1pp/2np2pn2/4p5/3P1P4/2N1P1CN2/PPP3PPPP/2BQKM1B2/4RR4 w - - 0 9", 4),
];

/// Release 1's `board-core`, with today's `Placement` and macros, which the example needs.
const CORE_FOR_THE_EXAMPLE: &str = r#"
pub use released::*;
pub use placement::Placement;
#[path = "CHECKOUT/crates/board-core/src/game/declare.rs"]
mod declare;
#[path = "CHECKOUT/crates/board-core/src/position/placement.rs"]
mod placement;
"#;

pub(super) fn run(sh: &Shell, only: Option<&str>) -> Result<()> {
    let work = sh.create_dir(crate::target_dir(sh).join("release-1-race"))?;
    let programs = [build_on_release_1(sh, &work)?, build_on_today(sh, &work)?];
    let table = sh.read_file("tests/vectors/bench.tsv")?;
    println!("| perft | million a second | against release 1 | by position |\n|---|---|---|---|");
    for variant in VARIANTS.into_iter().filter(|&variant| only.is_none_or(|only| only == variant)) {
        let rows = table.lines().filter_map(|row| {
            let (fen, counts) = row.strip_prefix(variant)?.strip_prefix('\t')?.split_once('\t')?;
            Some((fen, counts.split(' ').count()))
        });
        let rows = rows.chain(GRAND.into_iter().filter(|_| variant == "grand"));
        let speeds =
            rows.map(|(fen, depth)| race(sh, &programs, &[variant, fen, &depth.to_string()]));
        let speeds = speeds.collect::<Result<Vec<_>>>()?;
        let [then, now] = [0, 1].map(|which| {
            (speeds.iter().map(|it| it[which].ln()).sum::<f64>() / speeds.len() as f64).exp()
        });
        let each: Vec<_> = speeds.iter().map(|[then, now]| format!("{:.2}", now / then)).collect();
        println!("| `{variant}` | {:.0} | {:.2}× | {} |", now / 1e6, now / then, each.join(" "));
    }
    Ok(())
}

/// Each program's best nodes a second, from rounds in which they run in turn.
fn race(sh: &Shell, programs: &[PathBuf; 2], arguments: &[&str]) -> Result<[f64; 2]> {
    let (mut best, mut agreed) = ([0.0_f64; 2], None);
    // In strict turns, each tends to keep a core of its own, and two cores may differ in speed.
    for which in [0, 1, 1, 0].into_iter().cycle().take(2 * ROUNDS) {
        let program = &programs[which];
        let answer = cmd!(sh, "{program} {arguments...}").read()?;
        let (count, seconds) = answer.split_once(' ').context("a count and a time")?;
        let count: u64 = count.parse()?;
        ensure!(*agreed.get_or_insert(count) == count, "the counts differ in {arguments:?}");
        best[which] = best[which].max(count as f64 / seconds.parse::<f64>()?);
    }
    Ok(best)
}

fn build_on_today(sh: &Shell, work: &Path) -> Result<PathBuf> {
    let checkout = sh.current_dir();
    build(sh, &work.join("today"), &checkout, &dependency("board-core", "board-core", &checkout))
}

fn build_on_release_1(sh: &Shell, work: &Path) -> Result<PathBuf> {
    let (mut tree, core) = (work.join(RELEASE), work.join("core"));
    if !tree.join("Cargo.toml").exists() {
        tree = crate::history::unpack(sh, RELEASE, work)?;
    }
    let checkout = sh.current_dir().display().to_string().replace('\\', "/");
    sh.write_file(core.join("src/lib.rs"), CORE_FOR_THE_EXAMPLE.replace("CHECKOUT", &checkout))?;
    let released = dependency("released", "board-core", &tree);
    sh.write_file(core.join("Cargo.toml"), manifest("board-core", &released))?;
    build(sh, &work.join("then"), &tree, "board-core = { path = '../core' }\n")
}

/// Builds the racer in `folder` as a user's package, on the games in `tree`.
fn build(sh: &Shell, folder: &Path, tree: &Path, core: &str) -> Result<PathBuf> {
    let games = ["progressive", "relay", "oz-septimal"].map(|game| dependency(game, game, tree));
    let source = sh.current_dir().join("xtask/bench/examples/timed_perft.rs");
    let binary = format!("[[bin]]\nname = 'racer'\npath = '{}'\n", source.display());
    sh.write_file(
        folder.join("Cargo.toml"),
        manifest("racer", &(games.concat() + core)) + &binary,
    )?;
    let _folder = sh.push_dir(folder);
    cmd!(sh, "cargo build --release --target-dir target").run()?;
    Ok(folder.join(format!("target/release/racer{EXE_SUFFIX}")))
}

fn manifest(name: &str, dependencies: &str) -> String {
    format!(
        "[workspace]\n[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n{dependencies}"
    )
}

fn dependency(name: &str, package: &str, tree: &Path) -> String {
    let path = tree.join("crates").join(package);
    format!("{name} = {{ package = 'heterodox-{package}', path = '{}' }}\n", path.display())
}
