//! `cargo xtask platforms`: machines other than this one.

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::cross;

/// The crates that promise to be `no_std`.
const PLAIN: [&str; 5] = ["board-core", "fairy", "progressive", "relay", "oz-septimal"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these
    platforms: Vec<Platform>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Platform {
    /// Build the core and the variants for a Cortex-M4, which has no std
    BareMetal,
    /// Type-check the published crates with the `rust-version` that they state
    OldestRust,
    /// Run the vectors on aarch64 Linux; needs qemu-user and gcc-aarch64-linux-gnu
    Arm,
    /// Type-check the workspace for Windows
    Windows,
    /// Type-check the workspace for macOS
    Macos,
}

pub(crate) fn run(sh: &Shell, Options { platforms }: &Options) -> Result<()> {
    let platforms = if platforms.is_empty() { Platform::value_variants() } else { platforms };
    platforms.iter().try_for_each(|platform| match platform {
        Platform::BareMetal => build_without_std(sh),
        Platform::OldestRust => check_oldest_rust(sh),
        Platform::Arm => run_on_arm(sh),
        Platform::Windows => check(sh, "x86_64-pc-windows-msvc"),
        Platform::Macos => check(sh, "aarch64-apple-darwin"),
    })
}

pub(crate) fn build_without_std(sh: &Shell) -> Result<()> {
    Ok(cross::cargo_without_std(sh, "build", "thumbv7em-none-eabihf")?
        .args(PLAIN.map(|name| format!("--package=heterodox-{name}")))
        .args(PLAIN.map(|name| format!("--features=heterodox-{name}/serde")))
        .args(
            PLAIN.map(|name| format!("--config=profile.dev.package.heterodox-{name}.opt-level=0")),
        )
        .run()?)
}

pub(crate) fn check_oldest_rust(sh: &Shell) -> Result<()> {
    let version = env!("CARGO_PKG_RUST_VERSION");
    let rustc = sh
        .var("OLDEST_RUSTC")
        .or_else(|_| cmd!(sh, "rustup which rustc --toolchain {version}").read())
        .with_context(|| format!("run `rustup install {version}`, or set OLDEST_RUSTC"))?;
    Ok(cmd!(sh, "cargo check --locked -p heterodox -p heterodox-board-core")
        .arg("--features=heterodox-board-core/serde,heterodox-board-core/proptest")
        .env("RUSTC", rustc)
        .run()?)
}

fn run_on_arm(sh: &Shell) -> Result<()> {
    let setting = |name| format!("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_{name}");
    Ok(cross::cargo(sh, "run", "aarch64-unknown-linux-gnu")?
        .args([
            "--release",
            "--package=heterodox-conformance",
            "--",
            "--suite=vectors,rules,overflow",
        ])
        .env(setting("LINKER"), "aarch64-linux-gnu-gcc")
        .env(setting("RUNNER"), "qemu-aarch64 -L /usr/aarch64-linux-gnu")
        .run()?)
}

fn check(sh: &Shell, target: &str) -> Result<()> {
    Ok(cross::cargo(sh, "check", target)?.args(["--workspace", "--all-targets"]).run()?)
}
