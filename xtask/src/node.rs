//! Node.js, and the tools that check our JavaScript.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

/// The project that has the tools.
const TOOLS: &str = "tests/browser";

pub(crate) fn npm(sh: &Shell) -> Cmd<'_> {
    sh.cmd(if cfg!(windows) { "npm.cmd" } else { "npm" })
}

/// The installed tools.
pub(crate) struct Tools {
    project: PathBuf,
}

impl Tools {
    /// Installs them unless they are there, and writes the types that come from Rust's.
    pub(crate) fn install(sh: &Shell) -> Result<Self> {
        // Selected as `cargo xtask test` selects, so that its build is reused.
        cmd!(sh, "cargo test --quiet --workspace --locked --tests typescript")
            .ignore_stdout()
            .run()?;
        let _folder = sh.push_dir(TOOLS);
        if npm(sh).arg("ls").quiet().ignore_stdout().ignore_stderr().run().is_err() {
            let install = npm(sh).args(["ci", "--prefer-offline", "--no-audit", "--no-fund"]);
            install.run().context("this needs Node.js 20.19 or later, with npm")?;
        }
        Ok(Self { project: sh.current_dir() })
    }

    pub(crate) fn tsc<'s>(&self, sh: &'s Shell) -> Cmd<'s> {
        sh.cmd("node").arg(self.project.join("node_modules/typescript/bin/tsc"))
    }

    /// Lints these folders of the repository.
    pub(crate) fn lint(&self, sh: &Shell, folders: &[&str]) -> Result<()> {
        let [eslint, config] = ["node_modules/eslint/bin/eslint.js", "eslint.config.js"]
            .map(|file| self.project.join(file));
        Ok(cmd!(sh, "node {eslint} --config {config} {folders...}").run()?)
    }
}
