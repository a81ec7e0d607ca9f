//! The page's types and lints, and its tests in headless browsers.

use std::env::consts::EXE_SUFFIX;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

#[derive(Clone, Copy, ValueEnum)]
enum Browser {
    Chromium,
    Firefox,
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Run only the tests whose names match this pattern
    filter: Option<String>,
    /// Run them in this browser only
    #[arg(long)]
    only: Option<Browser>,
}

pub(crate) fn run(sh: &Shell, Options { filter, only }: Options) -> Result<()> {
    // Selected as `cargo xtask test` selects, so that its build is reused and not made again.
    cmd!(sh, "cargo test --workspace --locked --test cli --no-run").run()?;
    let binary = crate::target_dir(sh).join(format!("debug/heterodox{EXE_SUFFIX}"));

    let root = sh.current_dir();
    let _folder = sh.push_dir("tests/browser");
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    cmd!(sh, "{npm} ci --prefer-offline --no-audit --no-fund")
        .run()
        .context("the browser tests need Node.js 20 or later, with npm")?;
    cmd!(sh, "node node_modules/typescript/bin/tsc").run()?;
    {
        // ESLint reads only what lies below the folder that it runs in.
        let _folder = sh.push_dir(root);
        let eslint = "tests/browser/node_modules/eslint/bin/eslint.js";
        cmd!(
            sh,
            "node {eslint} -c tests/browser/eslint.config.js crates/heterodox/web tests/browser"
        )
        .run()?;
    }
    let filter = &filter.map(|pattern| format!("--test-name-pattern={pattern}"));
    for browser in only.as_ref().map_or(Browser::value_variants(), std::slice::from_ref) {
        let name = match browser {
            Browser::Chromium => "chromium",
            Browser::Firefox => "firefox",
        };
        cmd!(sh, "node --test-reporter=spec {filter...} main.js")
            .envs([("HETERODOX", binary.as_os_str()), ("HETERODOX_BROWSER", name.as_ref())])
            .run()
            .with_context(|| format!("the tests failed in {name}"))?;
    }
    Ok(())
}
