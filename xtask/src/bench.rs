//! `cargo xtask bench`: builds the racers with one set of flags, and runs them.

use anyhow::Result;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only this variant's rows
    #[arg(short, long)]
    variant: Option<String>,
    /// Build everything with target-cpu=native, and cozy-chess with its pext feature
    #[arg(long)]
    native: bool,
    /// With --native, leave cozy-chess its magics, which are faster where PEXT is slow
    #[arg(long, requires = "native")]
    magics: bool,
    /// Passed on to the racer: --quick, --solver, --rounds N
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    rest: Vec<String>,
}

pub(crate) fn run(sh: &Shell, options: Options) -> Result<()> {
    let Options { variant, native, magics, rest } = options;
    let mut target = crate::target_dir(sh);
    if native {
        target.push("native");
        sh.set_var("RUSTFLAGS", "-C target-cpu=native");
    }
    sh.set_var("CARGO_TARGET_DIR", &target);

    let scope = match variant {
        Some(variant) => ["--variant".into(), variant.into()],
        None => {
            cmd!(sh, "cargo build --release --package heterodox").run()?;
            ["--binary".into(), target.join("release/heterodox").into_os_string()]
        }
    };
    let features = (native && !magics).then_some("--features=pext");
    cmd!(sh, "cargo bench --package heterodox-bench {features...} -- {scope...} {rest...}")
        .run()?;
    Ok(())
}
