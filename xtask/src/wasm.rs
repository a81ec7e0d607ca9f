//! Builds crates/wasm, for the npm package and the site.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";
/// The package's JavaScript.
pub(crate) const PACKAGE: &str = "crates/wasm/package";
/// What is built goes in this folder of it, beside the JavaScript that loads it.
pub(crate) const BUILT: &str = "built";
/// All that a worker needs, within the package.
pub(crate) const WORKER_FILES: [&str; 7] = [
    "files.js",
    "pool.js",
    "worker.js",
    "built/native.js",
    "built/native_bg.wasm",
    "built/oz.nn",
    "built/relay.nn",
];

/// Builds the module and its glue, and puts the networks beside them.
pub(crate) fn build(sh: &Shell) -> Result<()> {
    let rustc = sh.var_os("WASM_RUSTC").unwrap_or_else(|| "rustc".into());
    let libraries = cmd!(sh, "{rustc} --print target-libdir --target {TARGET}").read()?;
    ensure!(
        Path::new(&libraries).exists(),
        "this needs Rust's WebAssembly target: run `rustup target add {TARGET}`, or name a rustc \
         that has it by WASM_RUSTC"
    );
    cmd!(sh, "cargo build --locked --package heterodox-wasm --profile wasm --target {TARGET}")
        .env("RUSTC", rustc)
        .run()?;
    let module = crate::target_dir(sh).join(TARGET).join("wasm/heterodox_wasm.wasm");
    let built = Path::new(PACKAGE).join(BUILT);
    sh.remove_path(&built)?;
    cmd!(sh, "cargo run --quiet --locked --package heterodox-bindgen --features bindgen --")
        .args([module.as_os_str(), "native".as_ref(), built.as_os_str()])
        .run()?;
    for network in ["oz.nn", "relay.nn"] {
        sh.copy_file(Path::new("crates/engine/networks").join(network), &built)?;
    }
    Ok(())
}
