//! The page's types, and its tests in a headless browser.

use std::env::consts::EXE_SUFFIX;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Run only the tests whose names match this pattern
    filter: Option<String>,
}

pub(crate) fn run(sh: &Shell, Options { filter }: Options) -> Result<()> {
    // Selected as `cargo xtask test` selects, so that its build is reused and not made again.
    cmd!(sh, "cargo test --workspace --locked --test cli --no-run").run()?;
    let binary = crate::target_dir(sh).join(format!("debug/heterodox{EXE_SUFFIX}"));

    let _folder = sh.push_dir("tests/browser");
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    cmd!(sh, "{npm} ci --prefer-offline --no-audit --no-fund")
        .run()
        .context("the browser tests need Node.js 20 or later, with npm")?;
    cmd!(sh, "node node_modules/typescript/bin/tsc").run()?;
    let filter = filter.map(|pattern| format!("--test-name-pattern={pattern}"));
    cmd!(sh, "node --test-reporter=spec {filter...} main.js").env("HETERODOX", binary).run()?;
    Ok(())
}
