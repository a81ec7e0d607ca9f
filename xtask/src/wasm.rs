//! Builds crates/wasm, for the npm package and the site.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";
/// The package's JavaScript.
pub(crate) const PACKAGE: &str = "crates/wasm/package";
/// What is built goes in this folder of it, beside the JavaScript that loads it.
pub(crate) const BUILT: &str = "built";
/// All that a worker needs, within the package.
pub(crate) const WORKER_FILES: [&str; 10] = [
    "files.js",
    "pool.js",
    "worker.js",
    "built/native.js",
    "built/native_bg.wasm",
    "built/chess.nn",
    "built/oz.nn",
    "built/progressive.nn",
    "built/relay.nn",
    "built/zero-relay.nn",
];

/// Builds the module and its glue, and puts the networks beside them.
pub(crate) fn build(sh: &Shell) -> Result<()> {
    crate::cross::cargo(sh, "build", TARGET)?
        .args(["--package", "heterodox-wasm", "--profile", "wasm"])
        // Every browser of the last years has them, and the networks need them.
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-C target-feature=+simd128")
        .run()?;
    let module = crate::target_dir(sh).join(TARGET).join("wasm/heterodox_wasm.wasm");
    let built = Path::new(PACKAGE).join(BUILT);
    sh.remove_path(&built)?;
    cmd!(sh, "cargo run --quiet --locked --package xtask --bin bindgen --features bindgen --")
        .args([module.as_os_str(), "native".as_ref(), built.as_os_str()])
        .run()?;
    for network in sh.read_dir(crate::networks::SHIPPED)? {
        if network.extension().is_some_and(|it| it == "nn") {
            sh.copy_file(network, &built)?;
        }
    }
    Ok(())
}
