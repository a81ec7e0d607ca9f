//! `cargo xtask balance`: makes the reports of docs/balance.tsv, and the tables of docs/balance.md.
//!
//! The data file is both the plan and the results. To ask a new question, add a row with no
//! results; to settle a close one, raise its number of games.

mod page;
mod rows;

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use self::rows::Row;

const DATA: &str = "docs/balance.tsv";
const PAGE: &str = "docs/balance.md";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Forget every result and kept game first, as is right after a change to the engine
    #[arg(long)]
    afresh: bool,
}

pub(crate) fn run(sh: &Shell, options: &Options) -> Result<()> {
    let folder = crate::target_dir(sh).join("balance");
    if options.afresh {
        update(sh, Row::forget_results)?;
        sh.remove_path(&folder)?;
    }
    let unplayed = || anyhow::Ok(read(sh)?.into_iter().find(|row| !row.is_played()));
    if unplayed()?.is_some() {
        let (binary, folder) = (crate::heterodox(sh)?, sh.create_dir(folder)?);
        // The file is read again for each row, so that the plan can be edited during a long run.
        while let Some(row) = unplayed()? {
            let played = play(sh, &binary, &folder, &row)?;
            update(sh, |other| {
                if other.plan() == row.plan() {
                    other.clone_from(&played);
                }
            })?;
        }
        eprintln!("The results have changed: check the answers in {PAGE} against them.");
    }
    Ok(sh.write_file(PAGE, page::refresh(&sh.read_file(PAGE)?, &read(sh)?)?)?)
}

fn read(sh: &Shell) -> Result<Vec<Row>> {
    rows::parse(&sh.read_file(DATA)?).context(DATA)
}

/// Changes the data file in one step, so that an interrupted run loses no result.
fn update(sh: &Shell, change: impl FnMut(&mut Row)) -> Result<()> {
    let mut rows = read(sh)?;
    rows.iter_mut().for_each(change);
    let [data, draft] = [DATA, &format!("{DATA}.new")].map(|path| sh.current_dir().join(path));
    sh.write_file(&draft, rows::write(&rows))?;
    Ok(std::fs::rename(draft, data)?)
}

/// Makes a row's report. Its page and its games are kept in `folder`, and a later run resumes.
fn play(sh: &Shell, binary: &Path, folder: &Path, row: &Row) -> Result<Row> {
    let [start, nodes, games, value_games] =
        ["start", "nodes", "games", "value_games"].map(|name| row.cell(name));
    let name = start.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let page = folder.join(format!("{}-{nodes}.html", name.trim_matches('-')));
    let start = shlex::split(start).with_context(|| format!("{start} has an open quote"))?;
    let budget = ["--nodes", nodes, "--games", games, "--value-games", value_games];
    let command = cmd!(sh, "{binary} report -v {start...} {budget...} --out {page} --json");
    eprintln!("$ {command}");
    let output =
        std::process::Command::from(command).stderr(std::process::Stdio::inherit()).output()?;
    anyhow::ensure!(output.status.success(), "the report failed");
    row.with_results(&serde_json::from_slice(&output.stdout)?).context("an unexpected report")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_shows_the_data() -> Result<()> {
        let sh = Shell::new()?;
        sh.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        let (rows, page) = (read(&sh)?, sh.read_file(PAGE)?);
        assert!(rows.iter().all(|row| row.is_played() && row.number("games") >= 200.0));
        assert_eq!(rows::write(&rows), sh.read_file(DATA)?);
        assert_eq!(page::refresh(&page, &rows)?, page);
        Ok(())
    }
}
