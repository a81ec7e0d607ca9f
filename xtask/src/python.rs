//! `cargo xtask python`: builds the Python package, and checks it.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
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
    /// Only put the wheel and the source distribution in this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub(crate) fn run(sh: &Shell, Options { out }: Options) -> Result<()> {
    let python = &with_tools(sh)?;
    if let Some(out) = out.map(std::path::absolute).transpose()? {
        sh.create_dir(&out)?;
        distributions(sh, python)?.iter().try_for_each(|file| Ok(sh.copy_file(file, &out)?))
    } else {
        check(sh, python)
    }
}

/// Times the wheel's calls beside its peers', and returns the rows.
pub(crate) fn bench(sh: &Shell) -> Result<String> {
    let python = &with_tools(sh)?;
    let [wheel, _] = distributions(sh, python)?;
    let _folder = sh.push_dir(PACKAGE);
    cmd!(sh, "{python} -m pip install --quiet --group=peers").run()?;
    cmd!(sh, "{python} -m pip install --quiet --force-reinstall --no-deps {wheel}").run()?;
    Ok(cmd!(sh, "{python} benches/peers.py").read()?)
}

/// The interpreter of an environment in `target` that has the tools.
fn with_tools(sh: &Shell) -> Result<PathBuf> {
    let python = environment(sh, &crate::target_dir(sh).join("python/environment"))?;
    let _folder = sh.push_dir(PACKAGE);
    cmd!(sh, "{python} -m pip install --quiet --upgrade pip>=25.1").run()?;
    cmd!(sh, "{python} -m pip install --quiet --group=dev").run()?;
    Ok(python)
}

/// Lints and tests the package where it stands, with a debug build of its native half.
fn check(sh: &Shell, python: &Path) -> Result<()> {
    let target = crate::target_dir(sh);
    // Selected as `cargo xtask test` selects, so that its build of the libraries is reused.
    cmd!(sh, "cargo build --workspace --locked --lib --tests")
        .env("PYO3_PYTHON", python)
        .env("PYO3_BUILD_EXTENSION_MODULE", "1")
        .run()?;
    let _folder = sh.push_dir(PACKAGE);
    let module = if cfg!(windows) { "_native.pyd" } else { "_native.abi3.so" };
    let built = target.join(format!("debug/{DLL_PREFIX}heterodox_python{DLL_SUFFIX}"));
    sh.copy_file(built, Path::new("python/heterodox").join(module))?;
    let _path = sh.push_env("PYTHONPATH", sh.current_dir().join("python"));
    let _cache = sh.push_env("MYPY_CACHE_DIR", target.join("python/mypy"));

    cmd!(sh, "{python} -m ruff check --no-cache").run()?;
    cmd!(sh, "{python} -m ruff format --no-cache --check").run()?;
    cmd!(sh, "{python} -m mypy python benches").run()?;
    cmd!(sh, "{python} -m mypy.stubtest --mypy-config-file pyproject.toml heterodox._native")
        .run()?;
    Ok(cmd!(sh, "{python} -m pytest -p no:cacheprovider").run()?)
}

/// Builds the wheel and the source distribution.
fn distributions(sh: &Shell, python: &Path) -> Result<[PathBuf; 2]> {
    let target = crate::target_dir(sh);
    let built = &target.join("python/built");
    let (_folder, _target) = (sh.push_dir(PACKAGE), sh.push_env("CARGO_TARGET_DIR", &target));
    sh.remove_path(built)?;
    cmd!(sh, "{python} -m maturin build --locked --release --out {built}").run()?;
    cmd!(sh, "{python} -m maturin sdist --out {built}").run()?;
    let wheel = only_file(sh, built, ".whl")?;
    ensure!(wheel.to_string_lossy().contains("-abi3-"), "{} is not abi3", wheel.display());
    Ok([wheel, only_file(sh, built, ".tar.gz")?])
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

/// Installs the wheel, the source distribution and the last commit's git URL, each alone and outside
/// the checkout, and plays a game with it.
pub(crate) fn try_installations(sh: &Shell) -> Result<()> {
    let [wheel, sdist] = distributions(sh, &with_tools(sh)?)?;
    let root = sh.current_dir().canonicalize()?;
    let url = format!("git+file://{}#subdirectory={PACKAGE}", root.display());
    let scratch = tempfile::tempdir()?;
    let _outside = sh.push_dir(scratch.path());
    let python = &environment(sh, &scratch.path().join("environment"))?;
    // One folder for every build, so that the registry's crates compile once.
    let _target = sh.push_env("CARGO_TARGET_DIR", scratch.path().join("target"));
    // Optimising would take minutes, and change nothing that is checked here.
    let _quickly = sh.push_env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    for source in [wheel.as_os_str(), sdist.as_os_str(), url.as_ref()] {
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
