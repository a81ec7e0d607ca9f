//! Builds the WebAssembly modules, for the npm package and the site.

use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::Engine;
use xshell::{Cmd, Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";
/// The package's JavaScript.
pub(crate) const PACKAGE: &str = "crates/wasm/package";
/// What is built goes in this folder of it, beside the JavaScript that loads it.
pub(crate) const BUILT: &str = "built";
/// What a worker runs, after the engine's glue.
const WORKER: &str = "crates/wasm/worker/worker.js";

/// What a worker needs: its script, the engine's module and the networks.
pub(crate) struct Worker {
    pub script: String,
    pub module: PathBuf,
    pub networks: Vec<PathBuf>,
}

fn bindgen(sh: &Shell) -> Cmd<'_> {
    cmd!(sh, "cargo run --quiet --locked --package xtask --bin bindgen --features bindgen --")
        .quiet()
}

/// Where the modules and their glue are written.
fn bound(sh: &Shell) -> PathBuf {
    crate::target_dir(sh).join("bindgen")
}

/// Builds the three modules together, so that they share the crates that they all depend on.
pub(crate) fn build(sh: &Shell) -> Result<Worker> {
    let modules = [("engine", "script"), ("rules", "glue"), ("unpack", "glue")];
    crate::cross::cargo(sh, "build", TARGET)?
        .args(modules.map(|(name, _)| format!("--package=heterodox-wasm-{name}")))
        .args(["--profile", "wasm"])
        // Every browser of the last years has them, and the networks need them.
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-C target-feature=+simd128")
        .run()?;
    for (name, form) in modules {
        let module = crate::target_dir(sh).join(TARGET).join(format!("wasm/wasm_{name}.wasm"));
        bindgen(sh).arg(form).arg(module).arg(name).arg(bound(sh)).run()?;
    }
    let mut networks = sh.read_dir(crate::networks::SHIPPED)?;
    networks.retain(|path| path.extension().is_some_and(|it| it == "nn"));
    let script = sh.read_file(bound(sh).join("engine.js"))? + &sh.read_file(WORKER)?;
    Ok(Worker { script, module: bound(sh).join("engine_bg.wasm"), networks })
}

/// Writes the package's built folder.
pub(crate) fn build_package(sh: &Shell) -> Result<()> {
    let (worker, bound, built) = (build(sh)?, bound(sh), Path::new(PACKAGE).join(BUILT));
    sh.remove_path(&built)?;
    for name in ["rules", "unpack"] {
        let glue = sh.read_file(bound.join(name).with_extension("js"))?;
        let imports = "import { TextDecoder, TextEncoder } from '../host.js';";
        sh.write_file(built.join(name).with_extension("js"), format!("{imports}\n{glue}"))?;
        sh.copy_file(bound.join(name).with_extension("d.ts"), &built)?;
    }
    sh.copy_file(bound.join("engine.d.ts"), Path::new(WORKER).with_file_name("engine.d.ts"))?;
    let export = |name: &Path, text: &str| {
        let path = built.join(name.file_stem().unwrap_or_default());
        sh.write_file(
            path.with_extension("packed.d.ts"),
            "declare const text: string;\nexport default text;\n",
        )?;
        let script = format!("export default {};\n", serde_json::to_string(text)?);
        anyhow::Ok(sh.write_file(path.with_extension("packed.js"), script)?)
    };
    let base64 = |file: &Path| {
        anyhow::Ok(base64::prelude::BASE64_STANDARD.encode(sh.read_binary_file(file)?))
    };
    let pack = |name: &Path, file: &Path, known: Option<&Path>| {
        bindgen(sh).arg("pack").arg(file).arg(bound.join("packed")).args(known).run()?;
        export(name, &base64(&bound.join("packed"))?)
    };
    let rules = bound.join("rules_bg.wasm");
    export("worker".as_ref(), &worker.script)?;
    export("unpack".as_ref(), &base64(&bound.join("unpack_bg.wasm"))?)?;
    pack("rules".as_ref(), &rules, None)?;
    pack("engine".as_ref(), &worker.module, Some(&rules))?;
    worker.networks.iter().try_for_each(|network| pack(network, network, None))
}
