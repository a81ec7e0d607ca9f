//! The arrows between the packages, from cargo's metadata, and the models' lack of any.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::{examples, vectors};
use crate::{Failure, Fault};

const PREFIX: &str = "heterodox-";
const CORE: &str = "board-core";
/// What the variants' benchmarks share.
const BENCHMARKS: &str = "workload";
/// The core's own example game, which its tests and its documentation play.
const EXAMPLE: &str = "los-alamos";
const VARIANTS: [&str; 3] = ["progressive", "relay", "oz-septimal"];
/// What the core and the variants may always depend on, and what only behind a feature.
const REQUIRED: [&str; 3] = ["arrayvec", "smallvec", "thiserror"];
const OPTIONAL: [&str; 2] = ["proptest", "serde"];

#[derive(Debug, Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Debug, Deserialize)]
struct Package {
    name: String,
    dependencies: Vec<Dependency>,
    targets: Vec<Target>,
    /// The registries that it may be published to, if it is restricted at all.
    publish: Option<Vec<String>>,
}

#[derive(Debug, Deserialize)]
struct Dependency {
    name: String,
    /// `dev`, `build`, or none for an ordinary one.
    kind: Option<String>,
    optional: bool,
    path: Option<PathBuf>,
}

#[derive(Debug, Deserialize)]
struct Target {
    kind: Vec<String>,
}

pub(crate) fn run() -> Result<u64, Failure> {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["metadata", "--format-version=1", "--no-deps", "--offline"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .map_err(|error| Fault::new(format_args!("cargo metadata: {error}")))?;
    if !output.status.success() {
        return Err(Fault::new(String::from_utf8_lossy(&output.stderr)).into());
    }
    let arrows = check_packages(&String::from_utf8_lossy(&output.stdout))?;
    check_models(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/models")))?;
    vectors::check_variants_are_known()?;
    Ok(arrows + examples::check_every_rule_has_one()?)
}

/// Checks what `cargo metadata` says of the workspace, and returns the number of dependencies.
///
/// # Errors
///
/// If a dependency is one that the architecture forbids, or a game needs a build script.
pub fn check_packages(metadata: &str) -> Result<u64, Fault> {
    let Metadata { packages } = serde_json::from_str(metadata).map_err(Fault::new)?;
    for package in &packages {
        let blame = |what: &str| Fault::new(format_args!("{} {what}", package.name));
        if let Some(dependency) = package.dependencies.iter().find(|it| !package.may_use(it)) {
            return Err(blame(&format!("may not depend on {}", dependency.name)));
        }
        let mut kinds = package.targets.iter().flat_map(|target| &target.kind);
        if package.is_game_or_core() && kinds.any(|kind| kind == "custom-build") {
            return Err(blame("may not have a build script"));
        }
    }
    Ok(packages.iter().map(|package| package.dependencies.len() as u64).sum())
}

/// A fault that a model shared with a crate would go unseen.
fn check_models(path: &Path) -> Result<(), Fault> {
    let blame =
        |what: &dyn ToString| Fault::new(format!("{}: {}", path.display(), what.to_string()));
    if path.is_dir() {
        let mut entries = path.read_dir().map_err(|error| blame(&error))?;
        return entries.try_for_each(|entry| check_models(&entry.map_err(|e| blame(&e))?.path()));
    }
    let source = std::fs::read_to_string(path).map_err(|error| blame(&error))?;
    shared_with_crates(&source).map_or(Ok(()), |name| Err(blame(&format!("may not use {name}"))))
}

/// The first path in a model's source that leads to this workspace's other code.
pub fn shared_with_crates(source: &str) -> Option<&str> {
    const ROOTS: [&str; 6] =
        ["board_core", "game_record", "progressive", "relay", "oz_septimal", "crate"];
    let code = source.lines().filter_map(|line| line.split("//").next());
    let words =
        code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)));
    words.filter(|path| !path.starts_with("crate::models")).find(|path| {
        path.trim_start_matches(':').split_once("::").is_some_and(|(root, _)| ROOTS.contains(&root))
    })
}

fn short(name: &str) -> &str {
    name.strip_prefix(PREFIX).unwrap_or(name)
}

/// Arrows run only to a lower layer. Tools and tests are above them all.
fn layer(name: &str) -> u8 {
    match short(name) {
        CORE => 0,
        BENCHMARKS => 1,
        name if VARIANTS.contains(&name) || ["fairy", "game-record", "search"].contains(&name) => 2,
        "solver" => 3,
        "engine" => 4,
        "any-game" => 5,
        "service" => 6,
        "heterodox" | "wasm" => 7,
        "mutants" => 9,
        _ => 8,
    }
}

impl Package {
    fn is_game_or_core(&self) -> bool {
        short(&self.name) == CORE || VARIANTS.contains(&short(&self.name))
    }

    fn may_use(&self, dependency: &Dependency) -> bool {
        let name = dependency.name.as_str();
        let is_for_tests = dependency.kind.as_deref() == Some("dev");
        let is_shipped = !is_for_tests && self.publish.as_ref().is_none_or(|to| !to.is_empty());
        if dependency.path.is_some() {
            // Generic code needs a game to be tested with; a game needs no other.
            let is_game = VARIANTS.contains(&short(name)) || short(name) == "fairy";
            let is_test_subject = is_for_tests && !self.is_game_or_core() && is_game;
            let is_example = is_for_tests && short(name) == EXAMPLE;
            // The solver knows no game, and the engine knows each only behind a feature.
            let names_game = is_shipped && VARIANTS.contains(&short(name));
            let is_barred = match short(&self.name) {
                "solver" => names_game,
                "engine" => names_game && !dependency.optional,
                _ => is_shipped && short(name) == BENCHMARKS,
            };
            !is_barred && (layer(name) < layer(&self.name) || is_test_subject || is_example)
        } else if !is_shipped {
            true
        } else if self.is_game_or_core() {
            REQUIRED.contains(&name) || dependency.optional && OPTIONAL.contains(&name)
        } else {
            name != "cozy-chess"
        }
    }
}
