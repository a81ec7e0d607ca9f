//! `cargo xtask networks`: makes the engine's weights and networks again, by their recipe.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

/// It has the recipe, and what that makes.
const SHIPPED: &str = "crates/engine/networks";

/// A line of the recipe.
#[derive(Debug)]
struct Step<'r> {
    /// Games depend on the engine that plays them, so each step names its own.
    commit: &'r str,
    file: &'r str,
    program: Program,
    arguments: Vec<&'r str>,
}

#[derive(Clone, Copy, Debug)]
enum Program {
    Heterodox,
    /// The engine's example at that commit, which fits the handcrafted weights.
    Tune,
}

pub(crate) fn run(sh: &Shell) -> Result<()> {
    let recipe = sh.read_file(Path::new(SHIPPED).join("recipe.txt"))?;
    let work = sh.create_dir(crate::target_dir(sh).join("networks"))?;
    for step in steps(&recipe)? {
        let (made, stamp) = (work.join(step.file), work.join(format!("{}.done", step.file)));
        let terms = format!("{step:?}");
        if sh.read_file(&stamp).ok().as_ref() != Some(&terms) {
            step.run(sh, &work)?;
            sh.write_file(stamp, terms)?;
        }
        let shipped = Path::new(SHIPPED).join(step.file);
        if let Ok(before) = sh.read_binary_file(&shipped) {
            let is_same = before == sh.read_binary_file(&made)?;
            println!("{} {}", shipped.display(), if is_same { "is as it was" } else { "is new" });
            if !is_same {
                sh.copy_file(made, shipped)?;
            }
        }
    }
    Ok(())
}

fn steps(recipe: &str) -> Result<Vec<Step<'_>>> {
    let lines = recipe.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    lines.map(Step::parse).collect()
}

impl<'r> Step<'r> {
    fn parse(line: &'r str) -> Result<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let (commit, file, program, arguments) = match words[..] {
            [commit, file, "heterodox", ref rest @ ..] => (commit, file, Program::Heterodox, rest),
            [commit, file, "tune", ref rest @ ..] => (commit, file, Program::Tune, rest),
            _ => bail!("this is not a commit, a file and a command: {line}"),
        };
        Ok(Self { commit, file, program, arguments: arguments.to_vec() })
    }

    fn run(&self, sh: &Shell, work: &Path) -> Result<()> {
        let (program, Self { file, arguments, .. }) = (self.build(sh, work)?, self);
        let _work = sh.push_dir(work);
        match self.program {
            Program::Heterodox => cmd!(sh, "{program} {arguments...} --out {file}").run()?,
            Program::Tune => {
                sh.write_file(file, cmd!(sh, "{program} {arguments...}").output()?.stdout)?;
            }
        }
        Ok(())
    }

    /// Builds the program as it was at the commit, unless that has been done.
    fn build(&self, sh: &Shell, work: &Path) -> Result<PathBuf> {
        let (selection, folder, name) = match self.program {
            Program::Heterodox => ("--bin", "release", "heterodox"),
            Program::Tune => ("--example", "release/examples", "tune"),
        };
        let kept = work.join(format!("{name}-{}{EXE_SUFFIX}", self.commit));
        if !kept.exists() {
            let _tree = sh.push_dir(crate::history::unpack(sh, self.commit, work)?);
            let target = work.join("target");
            cmd!(sh, "cargo build --release --locked {selection} {name} --target-dir {target}")
                .run()?;
            std::fs::rename(target.join(folder).join(format!("{name}{EXE_SUFFIX}")), &kept)?;
        }
        Ok(kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_recipe_makes_every_shipped_file_and_all_that_it_reads() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(SHIPPED);
        let recipe = std::fs::read_to_string(folder.join("recipe.txt")).unwrap();
        let mut made = vec!["recipe.txt"];
        for step in steps(&recipe).unwrap() {
            let mut inputs = step.arguments.iter().filter(|word| word.contains('.'));
            assert!(inputs.all(|input| made.contains(input)), "{step:?}");
            made.push(step.file);
        }
        for entry in folder.read_dir().unwrap() {
            let name = entry.unwrap().file_name();
            assert!(made.contains(&name.to_str().unwrap()), "{name:?}");
        }
    }
}
