//! `cargo xtask release`: the checks that take too long for CI.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{browser, package, python};

pub(crate) fn run(sh: &Shell) -> Result<()> {
    // The ignored tests are the ladders, in which each level plays a lower one.
    cmd!(sh, "cargo test --workspace --locked --tests -- --ignored").run()?;
    package::run(sh)?;
    python::try_installations(sh)?;
    browser::run(sh, browser::Options::default())
}
