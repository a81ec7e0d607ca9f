//! Proves, outside the checkout, that what we ship works for a stranger.
//!
//! The git URL serves the last commit, and the packages hold the working tree.

mod consumer;
mod install;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Where a stranger gets the crates.
enum Source {
    /// The checkout's URL.
    Git(String),
    /// The unpacked packages, patched in for the registry.
    Packages(Vec<Package>),
}

struct Package {
    name: String,
    version: String,
    unpacked: PathBuf,
}

pub(crate) fn run(sh: &Shell) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let root = sh.current_dir().canonicalize()?;
    let sources = [
        Source::Git(format!("file://{}", root.display())),
        Source::Packages(build_packages(sh, scratch.path())?),
    ];
    // One folder for every build, so that the registry's crates compile once.
    let _target = sh.push_env("CARGO_TARGET_DIR", scratch.path().join("target"));
    // Optimising would take minutes, and change nothing that is checked here.
    let _quickly = sh.push_env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    for source in &sources {
        let _outside = sh.push_dir(sh.create_dir(scratch.path().join(source.name()))?);
        consumer::check(sh, source)?;
        install::check(sh, source)?;
    }
    println!("Every package works, from git and from its archive.");
    Ok(())
}

/// Packages the published crates, and unpacks them into `scratch`.
fn build_packages(sh: &Shell, scratch: &Path) -> Result<Vec<Package>> {
    let metadata = cmd!(sh, "cargo metadata --format-version 1 --no-deps").read()?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let members = metadata["packages"].as_array().context("cargo's metadata has no packages")?;
    let text = |member: &serde_json::Value, key| member[key].as_str().unwrap_or("").to_owned();
    let published = members.iter().filter(|member| member["publish"].is_null());
    let selection = published.clone().map(|member| format!("--package={}", text(member, "name")));

    // The checks below build every package, so cargo need not.
    cmd!(sh, "cargo package {selection...} --quiet --no-verify --allow-dirty").run()?;

    let unpack = |member| {
        let (name, version) = (text(member, "name"), text(member, "version"));
        let archive = crate::target_dir(sh).join(format!("package/{name}-{version}.crate"));
        cmd!(sh, "tar -xzf {archive} -C {scratch}").quiet().run()?;
        let unpacked = scratch.join(format!("{name}-{version}"));
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            let length = sh.read_file(unpacked.join(file))?.len();
            anyhow::ensure!(length > 500, "{name}'s {file} is only {length} bytes long");
        }
        Ok(Package { name, version, unpacked })
    };
    published.map(unpack).collect()
}

impl Source {
    fn name(&self) -> &'static str {
        match self {
            Self::Git(_) => "git",
            Self::Packages(_) => "packages",
        }
    }

    /// The flags that make cargo take our crates from here.
    fn patches(&self) -> Vec<String> {
        let Self::Packages(packages) = self else { return Vec::new() };
        let patch = |Package { name, unpacked, .. }: &Package| {
            format!("--config=patch.crates-io.{name}.path={:?}", unpacked.display())
        };
        packages.iter().filter(|package| package.name != install::BINARY).map(patch).collect()
    }
}

impl Package {
    fn find<'p>(packages: &'p [Self], name: &str) -> Result<&'p Self> {
        let found = packages.iter().find(|package| package.name == name);
        found.with_context(|| format!("{name} was not packaged"))
    }
}
