//! `cargo xtask compat`: proves that what worked with release 1, and what it saved, still works.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

/// The commit that is release 1.
pub(crate) const RELEASE: &str = "c665fc2";
/// Its libraries, by folder.
const LIBRARIES: [&str; 6] =
    ["board-core", "progressive", "relay", "oz-septimal", "game-record", "engine"];
/// Its samples.
const SAMPLES: &str = "tests/release-1";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The parts to check [default: all]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// The libraries' public API; needs cargo-semver-checks
    Api,
    /// A program that uses all six libraries, and loads what they saved
    Program,
    /// Commands, routes and game files
    Commands,
    /// The page's stored games; needs what `cargo xtask browser` needs
    Page,
}

pub(crate) fn run(sh: &Shell, Options { parts }: Options) -> Result<()> {
    let scratch = crate::target_dir(sh).join("compat");
    let wants = |part| parts.is_empty() || parts.contains(&part);
    if wants(Part::Api) {
        check_api(sh, &scratch)?;
    }
    if wants(Part::Program) {
        check_program(sh, &scratch)?;
    }
    if wants(Part::Commands) {
        // Selected as `cargo xtask test` selects, so that its build is reused.
        let tests = cmd!(sh, "cargo test --workspace --locked --test cli release_1");
        run_tests(tests, "running 0 tests")?;
    }
    if wants(Part::Page) {
        let tests = cmd!(sh, "cargo xtask browser --only chromium --against server");
        run_tests(tests.arg("release 1"), " pass 0\n")?;
    }
    println!("Release 1 still holds.");
    Ok(())
}

/// Runs tests that are chosen by name. Their runner prints `none` if that name has lost them all.
fn run_tests(tests: Cmd<'_>, none: &str) -> Result<()> {
    let tests = tests.ignore_status();
    let output = tests.output()?;
    let [report, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    println!("{errors}{report}");
    ensure!(output.status.success(), "`{tests}` failed");
    ensure!(!report.contains(none), "`{tests}` found no test");
    Ok(())
}

fn check_api(sh: &Shell, scratch: &Path) -> Result<()> {
    cmd!(sh, "cargo semver-checks --version")
        .run()
        .context("this needs `cargo install --locked cargo-semver-checks`")?;
    let released = crate::history::unpack(sh, RELEASE, scratch)?;
    let before = describe(sh, &released, &scratch.join("before"))?;
    let after = describe(sh, &sh.current_dir(), &scratch.join("after"))?;
    for file in LIBRARIES.map(|folder| folder.replace('-', "_") + ".json") {
        let (before, after) = (before.join(&file), after.join(&file));
        // Whatever the version numbers say, nothing may break.
        cmd!(sh, "cargo semver-checks --release-type minor")
            .args(["--baseline-rustdoc".as_ref(), before.as_os_str()])
            .args(["--current-rustdoc".as_ref(), after.as_os_str()])
            .run()?;
    }
    Ok(())
}

/// Has rustdoc describe a tree's libraries in JSON, and returns the folder.
///
/// cargo-semver-checks would do this itself, but with a build of the dependencies for each library.
fn describe(sh: &Shell, tree: &Path, target: &Path) -> Result<PathBuf> {
    const FLAGS: &str = "-Z unstable-options --output-format=json --cap-lints=allow \
                         --document-private-items --document-hidden-items";
    let _tree = sh.push_dir(tree);
    let packages = LIBRARIES.map(|folder| format!("--package=heterodox-{folder}"));
    cmd!(sh, "cargo doc --quiet --locked --lib --no-deps --all-features {packages...}")
        .envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTDOCFLAGS", FLAGS)])
        .env("CARGO_TARGET_DIR", target)
        .run()?;
    Ok(target.join("doc"))
}

fn check_program(sh: &Shell, scratch: &Path) -> Result<()> {
    let (sample, project) = (Path::new(SAMPLES).join("consumer"), scratch.join("consumer"));
    for folder in ["src", "saved"] {
        let copy = sh.create_dir(project.join(folder))?;
        sh.read_dir(sample.join(folder))?.iter().try_for_each(|file| sh.copy_file(file, &copy))?;
    }
    // Inside a TOML string, where Windows takes forward slashes too.
    let checkout = sh.current_dir().display().to_string().replace('\\', "/");
    let manifest = sh.read_file(sample.join("Cargo.toml"))?.replace("CHECKOUT", &checkout);
    sh.write_file(project.join("Cargo.toml"), manifest)?;
    // With our versions of the dependencies, so that only a change of ours can fail it.
    sh.copy_file("Cargo.lock", &project)?;

    let _project = sh.push_dir(&project);
    let printed = cmd!(sh, "cargo run --quiet --target-dir target").read()?;
    ensure!(printed == "ok", "release 1's program printed {printed:?}");
    Ok(())
}
