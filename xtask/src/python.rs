//! `cargo xtask python`: builds the Python package, checks it, and installs it as a stranger would.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

const PACKAGE: &str = "crates/python";
/// What each way of installing must be able to do. It uses nothing but the package.
const PLAY: &str = "
import heterodox
game, engine = heterodox.Game('oz-septimal'), heterodox.Engine(1)
while not game.is_game_over(claim_draw=True):
    game.push(engine.analyse(game).best)
assert heterodox.read_record(game.pgn(), 'chess').end().game() == game
print(game.outcome(claim_draw=True))";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Also put the wheel and the source distribution in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "debug")]
    out: Option<PathBuf>,
    /// Test a debug build, which is quicker to make
    #[arg(long)]
    debug: bool,
    /// Only race the wheel against python-chess, pyffish and PettingZoo
    #[arg(long, conflicts_with = "debug")]
    bench: bool,
}

pub(crate) fn run(sh: &Shell, Options { out, debug, bench }: Options) -> Result<()> {
    let (root, target) = (sh.current_dir().canonicalize()?, crate::target_dir(sh));
    let out = out.map(std::path::absolute).transpose()?;
    let work = sh.create_dir(target.join("python"))?;
    let python = &environment(sh, &work.join("environment"))?;
    let _folder = sh.push_dir(PACKAGE);
    let peers = bench.then_some("--group=peers");
    cmd!(sh, "{python} -m pip install --quiet --upgrade pip>=25.1").run()?;
    cmd!(sh, "{python} -m pip install --quiet --group=dev {peers...}").run()?;
    sh.set_var("CARGO_TARGET_DIR", &target);

    let built = &work.join("built");
    sh.remove_path(built)?;
    let profile = if debug { "dev" } else { "release" };
    cmd!(sh, "{python} -m maturin build --locked --profile {profile} --out {built}").run()?;
    cmd!(sh, "{python} -m maturin sdist --out {built}").run()?;
    let [wheel, sdist] = [".whl", ".tar.gz"].map(|ending| only_file(sh, built, ending));
    let (wheel, sdist) = (wheel?, sdist?);
    ensure!(wheel.to_string_lossy().contains("-abi3-"), "{} is not abi3", wheel.display());
    let with_extra = format!("{}[rl]", wheel.display());
    cmd!(sh, "{python} -m pip install --quiet --force-reinstall --no-deps {wheel}").run()?;
    cmd!(sh, "{python} -m pip install --quiet {with_extra}").run()?;
    if bench {
        return Ok(cmd!(sh, "{python} benches/peers.py").run()?);
    }

    cmd!(sh, "{python} -m ruff check --no-cache").run()?;
    cmd!(sh, "{python} -m ruff format --no-cache --check").run()?;
    sh.set_var("MYPY_CACHE_DIR", work.join("mypy"));
    cmd!(sh, "{python} -m mypy python benches").run()?;
    cmd!(sh, "{python} -m mypy.stubtest --mypy-config-file pyproject.toml heterodox._native")
        .run()?;
    cmd!(sh, "{python} -m pytest -p no:cacheprovider").run()?;

    let url = format!("git+file://{}#subdirectory={PACKAGE}", root.display());
    install_outside(sh, [wheel.as_os_str(), sdist.as_os_str(), url.as_ref()])?;
    if let Some(out) = out {
        sh.create_dir(&out)?;
        [wheel, sdist].iter().try_for_each(|file| sh.copy_file(file, &out))?;
    }
    Ok(())
}

/// Makes a virtual environment unless it is there, and returns its interpreter.
fn environment(sh: &Shell, folder: &Path) -> Result<PathBuf> {
    let (usual, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let interpreter = folder.join(programs).join(format!("python{EXE_SUFFIX}"));
    if !interpreter.exists() {
        let python = sh.var_os("PYTHON").unwrap_or_else(|| usual.into());
        let made = cmd!(sh, "{python} -m venv {folder}").run();
        made.context("this needs Python 3.10 or later with venv, on PATH or named by PYTHON")?;
    }
    Ok(interpreter)
}

fn only_file(sh: &Shell, folder: &Path, ending: &str) -> Result<PathBuf> {
    let found =
        sh.read_dir(folder)?.into_iter().find(|path| path.to_string_lossy().ends_with(ending));
    found.with_context(|| format!("no {ending} was built"))
}

/// Installs each source alone, outside the checkout, and plays a game. A git URL serves the last commit.
fn install_outside(sh: &Shell, sources: [&std::ffi::OsStr; 3]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let _outside = sh.push_dir(scratch.path());
    let python = &environment(sh, &scratch.path().join("environment"))?;
    // One folder for every build, so that the registry's crates compile once.
    sh.set_var("CARGO_TARGET_DIR", scratch.path().join("target"));
    // Optimising would take minutes, and change nothing that is checked here.
    sh.set_var("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    for source in sources {
        cmd!(
            sh,
            "{python} -m pip install --quiet --disable-pip-version-check --no-cache-dir {source}"
        )
        .run()?;
        cmd!(sh, "{python} -I -c {PLAY}").quiet().run()?;
        cmd!(sh, "{python} -m pip uninstall --quiet --yes heterodox").run()?;
    }
    Ok(())
}
