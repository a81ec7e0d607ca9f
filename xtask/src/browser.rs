//! The page's types and lints, and its tests in headless browsers.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::node::Tools;

const TESTS: &str = "tests/browser";

#[derive(Clone, Copy, ValueEnum)]
enum Browser {
    Chromium,
    Firefox,
}

/// What stands behind the page.
#[derive(Clone, Copy, ValueEnum)]
enum Backend {
    /// `heterodox serve`
    Server,
    /// The static site; needs Rust's WebAssembly target
    Site,
}

#[derive(Default, clap::Args)]
pub(crate) struct Options {
    /// Run only the tests whose names match this pattern, and neither tsc nor ESLint
    filter: Option<String>,
    /// Run them in this browser only
    #[arg(long)]
    only: Option<Browser>,
    /// Run them against this only
    #[arg(long)]
    against: Option<Backend>,
}

pub(crate) fn run(sh: &Shell, Options { filter, only, against }: Options) -> Result<()> {
    let tools = Tools::install(sh)?;
    if filter.is_none() {
        tools.tsc(sh).args(["--project", TESTS]).run()?;
        tools.lint(sh, &["crates/heterodox/web", TESTS])?;
    }

    let filter = &filter.map(|pattern| format!("--test-name-pattern={pattern}"));
    for backend in chosen(&against) {
        let (variable, path) = backend.build(sh)?;
        let _folder = sh.push_dir(TESTS);
        for browser in chosen(&only).iter().map(name) {
            cmd!(sh, "node --test-reporter=spec {filter...} main.js")
                .env(variable, &path)
                .env("HETERODOX_BROWSER", &browser)
                .run()
                .with_context(|| format!("the {} failed in {browser}", name(backend)))?;
        }
    }
    Ok(())
}

fn chosen<T: ValueEnum>(only: &Option<T>) -> &[T] {
    only.as_ref().map_or(T::value_variants(), std::slice::from_ref)
}

fn name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map_or_else(String::new, |value| value.get_name().into())
}

impl Backend {
    /// Builds it. Returns the variable by which the tests find it, and its path.
    fn build(self, sh: &Shell) -> Result<(&'static str, PathBuf)> {
        let target = crate::target_dir(sh);
        match self {
            Self::Server => {
                // Selected as `cargo xtask test` selects, so that its build is reused.
                cmd!(sh, "cargo test --workspace --locked --test cli --no-run").run()?;
                Ok(("HETERODOX", target.join(format!("debug/heterodox{EXE_SUFFIX}"))))
            }
            Self::Site => {
                crate::site::write(sh, &target.join("site"))?;
                Ok(("HETERODOX_SITE", target.join("site")))
            }
        }
    }
}
