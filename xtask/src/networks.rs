//! `cargo xtask networks`: makes the engine's networks by their recipe.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

/// It has the recipe, and the networks.
pub(crate) const SHIPPED: &str = "crates/engine/networks";
/// The network of defined games, which a program of its own fits.
const GENERAL: &str = "general.bin";
/// What a stage has for a checksum until it has been run.
const NEW: &str = "........";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Run only the stages that have no checksum yet, from the shipped networks
    #[arg(long)]
    new: bool,
}

/// A line of the recipe: one run of training, from the network of the file's last stage.
struct Stage<'r> {
    line: &'r str,
    file: &'r str,
    checksum: &'r str,
    flags: Vec<&'r str>,
}

pub(crate) fn run(sh: &Shell, options: &Options) -> Result<()> {
    let (shipped, program) = (sh.current_dir().join(SHIPPED), crate::heterodox(sh)?);
    let recipe_file = shipped.join("recipe.txt");
    let recipe = sh.read_file(&recipe_file)?;
    let work = sh.create_dir(crate::target_dir(sh).join("networks"))?;
    let mut latest = HashMap::<&str, PathBuf>::new();
    for stage in stages(&recipe)? {
        if options.new && stage.checksum != NEW {
            latest.insert(stage.file, shipped.join(stage.file));
            continue;
        }
        let made = stage.run(sh, &program, &work, latest.get(stage.file))?;
        let checksum = checksum_of(&made)?;
        let verdict = if checksum == stage.checksum { "is as it was" } else { "is new" };
        println!("{} {checksum} {verdict}", stage.file);
        if checksum != stage.checksum {
            let line = stage.line.replacen(stage.checksum, &checksum, 1);
            sh.copy_file(&made, shipped.join(stage.file))?;
            sh.write_file(&recipe_file, sh.read_file(&recipe_file)?.replace(stage.line, &line))?;
        }
        latest.insert(stage.file, made);
    }
    Ok(())
}

fn stages(recipe: &str) -> Result<Vec<Stage<'_>>> {
    let lines = recipe.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    lines.map(Stage::parse).collect()
}

impl<'r> Stage<'r> {
    fn parse(line: &'r str) -> Result<Self> {
        let [file, checksum, ref flags @ ..] = line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            bail!("this is not a file, a checksum and flags: {line}");
        };
        Ok(Self { line, file, checksum, flags: flags.to_vec() })
    }

    /// Trains the network in `work`, unless that has been done, and returns its path.
    fn run(
        &self,
        sh: &Shell,
        program: &Path,
        work: &Path,
        before: Option<&PathBuf>,
    ) -> Result<PathBuf> {
        let origin = before.map_or(Ok("nothing".into()), |network| checksum_of(network))?;
        let made = work.join(format!("{origin}{}.nn", self.flags.join("_")));
        let flags = &self.flags;
        if made.exists() {
            return Ok(made);
        } else if self.file == GENERAL {
            let fit = cmd!(sh, "cargo run --release -p heterodox-engine --example fit_general");
            fit.args(flags).arg(&made).args(before).run()?;
        } else {
            let start = match before {
                Some(network) if flags.ends_with(&["--games"]) => {
                    vec![network.with_extension("nn.games").into_os_string()]
                }
                Some(network) => vec!["--network".into(), network.into()],
                None => vec!["--from-nothing".into()],
            };
            cmd!(sh, "{program} train {flags...} {start...} --out {made}").run()?;
        }
        Ok(made)
    }
}

/// A network's file ends in its checksum.
fn checksum_of(network: &Path) -> Result<String> {
    let bytes = std::fs::read(network).with_context(|| network.display().to_string())?;
    Ok(format!("{:08x}", u32::from_le_bytes(*bytes.last_chunk().context("it is empty")?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shipped_network_is_that_of_its_last_stage() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(SHIPPED);
        let recipe = std::fs::read_to_string(folder.join("recipe.txt")).unwrap();
        let stages = stages(&recipe).unwrap();
        let last: HashMap<_, _> = stages.iter().map(|it| (it.file, it.checksum)).collect();
        for (file, checksum) in &last {
            assert_eq!(checksum_of(&folder.join(file)).unwrap(), *checksum, "{file}");
        }
        assert_eq!(folder.read_dir().unwrap().count(), last.len() + 1);
    }
}
