//! The compiler for targets other than this machine's.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

/// It names a `rustc` that has the targets, where the usual one lacks them.
const VARIABLE: &str = "CROSS_RUSTC";

fn rustc(sh: &Shell) -> OsString {
    sh.var_os(VARIABLE).unwrap_or_else(|| "rustc".into())
}

fn has_target(sh: &Shell, target: &str) -> Result<bool> {
    let rustc = rustc(sh);
    Ok(Path::new(&cmd!(sh, "{rustc} --print target-libdir --target {target}").read()?).exists())
}

/// Cargo's `verb` for `target`, which must be installed.
pub(crate) fn cargo<'s>(sh: &'s Shell, verb: &str, target: &str) -> Result<Cmd<'s>> {
    ensure!(
        has_target(sh, target)?,
        "this needs a target of Rust's: run `rustup target add {target}`, or name a rustc that \
         has it by {VARIABLE}"
    );
    Ok(cmd!(sh, "cargo {verb} --locked --target {target}").env("RUSTC", rustc(sh)))
}

/// The same for a target with no `std`. Rust's sources will do in the place of the target.
pub(crate) fn cargo_without_std<'s>(sh: &'s Shell, verb: &str, target: &str) -> Result<Cmd<'s>> {
    let rustc = rustc(sh);
    let sysroot = cmd!(sh, "{rustc} --print sysroot").read()?;
    if has_target(sh, target)? || !Path::new(&sysroot).join("lib/rustlib/src").exists() {
        return cargo(sh, verb, target);
    }
    let from_source = cmd!(sh, "cargo {verb} --locked --target {target} -Zbuild-std=core,alloc");
    Ok(from_source.env("RUSTC", rustc).env("RUSTC_BOOTSTRAP", "1"))
}
