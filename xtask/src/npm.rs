//! `cargo xtask npm`: builds the npm package, and tests it in a new project as a stranger would.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::node::{Tools, npm};
use crate::wasm::{self, BUILT, PACKAGE};

/// The project that installs the package, with its tests and its benchmark.
const CONSUMER: &str = "crates/wasm/tests";
/// The most that the package may take, packed.
const MAX_BYTES: u64 = 3_000_000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only put the `.tgz` in this folder
    #[arg(long, value_name = "FOLDER")]
    pack: Option<PathBuf>,
}

pub(crate) fn run(sh: &Shell, Options { pack: out }: Options) -> Result<()> {
    let out = out.map(std::path::absolute).transpose()?;
    let (tools, scratch) = (Tools::install(sh)?, tempfile::tempdir()?);
    let tarball = pack(sh, &tools, &scratch.path().join("package"))?;
    if let Some(out) = out {
        return Ok(sh.copy_file(&tarball, sh.create_dir(out)?)?);
    }
    for project in ["crates/wasm", "crates/wasm/site"] {
        tools.tsc(sh).args(["--project", project]).run()?;
    }
    tools.lint(sh, &["crates/wasm"])?;

    let root = sh.current_dir();
    let _project = sh.push_dir(install(sh, &tarball, scratch.path())?);
    tools.tsc(sh).run()?;
    Ok(cmd!(sh, "node --test --test-reporter=spec").env("HETERODOX_CHECKOUT", root).run()?)
}

/// Times the package's calls beside its peers', and returns the rows.
pub(crate) fn bench(sh: &Shell) -> Result<String> {
    let (tools, scratch) = (Tools::install(sh)?, tempfile::tempdir()?);
    let tarball = pack(sh, &tools, &scratch.path().join("package"))?;
    let _project = sh.push_dir(install(sh, &tarball, scratch.path())?);
    Ok(cmd!(sh, "node bench.js").read()?)
}

/// Makes a stranger's project in `scratch`, installs the package there, and returns its folder.
fn install(sh: &Shell, tarball: &Path, scratch: &Path) -> Result<PathBuf> {
    let project = scratch.join("project");
    copy_files(sh, Path::new(CONSUMER), &project)?;
    let _project = sh.push_dir(&project);
    npm(sh).args(["install", "--prefer-offline", "--no-audit", "--no-fund"]).arg(tarball).run()?;
    Ok(project)
}

/// Gathers the package's files in `stage`, and returns its `.tgz`.
fn pack(sh: &Shell, tools: &Tools, stage: &Path) -> Result<PathBuf> {
    wasm::build_package(sh)?;
    let declare = ["--project", "crates/wasm/package/tsconfig.json", "--outDir"];
    tools.tsc(sh).args(declare).arg(stage).run()?;
    copy_files(sh, Path::new(PACKAGE), stage)?;
    copy_files(sh, &Path::new(PACKAGE).join(BUILT), &stage.join(BUILT))?;
    ["LICENSE-APACHE", "LICENSE-MIT"].iter().try_for_each(|file| sh.copy_file(file, stage))?;
    sh.remove_path(stage.join("tsconfig.json"))?;
    cmd!(sh, "node crates/wasm/bundle.js {stage}").run()?;

    let _stage = sh.push_dir(stage);
    let name = npm(sh).args(["pack", "--silent"]).read()?;
    let expected = concat!("heterodox-", env!("CARGO_PKG_VERSION"), ".tgz");
    ensure!(name == expected, "package.json gives {name}, and the workspace's version {expected}");
    let bytes = stage.join(&name).metadata()?.len();
    eprintln!("The package is {bytes} bytes, packed.");
    ensure!(bytes <= MAX_BYTES, "it may be at most {MAX_BYTES}");
    Ok(stage.join(name))
}

/// Copies the files of a folder, and none of its folders.
fn copy_files(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    let to = sh.create_dir(to)?;
    let mut files = sh.read_dir(from)?.into_iter().filter(|path| path.is_file());
    files.try_for_each(|file| sh.copy_file(file, &to)).context("cannot gather the package")
}
