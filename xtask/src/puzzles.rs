//! `cargo xtask puzzles`: writes the puzzles that come with the page.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

const FOLDER: &str = "crates/heterodox/web/puzzles";
const GAMES: [&str; 5] =
    ["progressive", "zero-relay", "oz-septimal", "scottish-progressive", "italian-progressive"];

pub(crate) fn run(sh: &Shell) -> Result<()> {
    let program = crate::heterodox(sh)?;
    for game in GAMES {
        let lines = cmd!(sh, "{program} puzzles -v {game} --count 120 --json").read()?;
        let file = Path::new(FOLDER).join(game).with_extension("jsonl");
        sh.write_file(&file, lines + "\n")?;
        println!("{} is written", file.display());
    }
    Ok(())
}
