//! `cargo xtask release`: the checks that take too long for CI.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{browser, package, platforms, python};

pub(crate) fn run(sh: &Shell) -> Result<()> {
    // The workspace turns on every feature, and its users need not.
    for selection in [
        "-p heterodox-any-game -p heterodox-engine --no-default-features -F oz-septimal",
        "-p heterodox-service",
    ] {
        let selection = selection.split(' ');
        cmd!(sh, "cargo clippy {selection...} --locked -- -D warnings").run()?;
    }
    platforms::build_without_std(sh)?;
    platforms::check_oldest_rust(sh)?;
    // The ignored tests are the slow ones, such as the ladders, where each level plays a lower one.
    cmd!(sh, "cargo test --workspace --locked --tests -- --ignored").run()?;
    package::run(sh)?;
    python::try_installations(sh)?;
    browser::run(sh, browser::Options::default())
}
