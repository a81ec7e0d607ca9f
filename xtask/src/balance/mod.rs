//! `cargo xtask balance`: plays the matches of docs/balance.tsv, and draws docs/balance.md from them.
//!
//! The data file is both the plan and the results. To ask a new question, add a row with no
//! results; to settle a close one, raise its number of games.

mod chart;
mod page;
mod rows;

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use self::rows::{Results, Row};

const DATA: &str = "docs/balance.tsv";
const CHART: &str = "docs/balance.svg";
const PAGE: &str = "docs/balance.md";
/// Wider than a match's default, so that an interval covers more than the engine's favourite openings.
const VARIETY: &str = "--variety=100";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Forget every result and kept game first, as is right after a change to the engine
    #[arg(long)]
    afresh: bool,
    /// Play nothing, and draw the results that there are
    #[arg(long, conflicts_with = "afresh")]
    draw_only: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<u16>,
}

pub(crate) fn run(sh: &Shell, options: &Options) -> Result<()> {
    if options.afresh {
        update(sh, |row| row.results = None)?;
        sh.remove_path(crate::target_dir(sh).join("balance"))?;
    }
    let unplayed = || anyhow::Ok(read(sh)?.into_iter().find(|row| !row.is_played()));
    if !options.draw_only && unplayed()?.is_some() {
        let binary = crate::heterodox(sh)?;
        // The file is read again for each row, so that the plan can be edited during a long run.
        while let Some(row) = unplayed()? {
            let results = play(sh, &binary, &row, options.threads)?;
            update(sh, |other| {
                if other.name() == row.name() {
                    other.results = Some(results);
                }
            })?;
        }
        eprintln!("The results have changed: check the answers in {PAGE} against them.");
    }
    let rows = read(sh)?;
    sh.write_file(CHART, chart::draw(&rows)?)?;
    Ok(sh.write_file(PAGE, page::refresh(&sh.read_file(PAGE)?, &rows)?)?)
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

/// Plays a row's match. Its games are kept under `target`, and a later run resumes from them.
fn play(sh: &Shell, binary: &Path, row: &Row, threads: Option<u16>) -> Result<Results> {
    let target = crate::target_dir(sh);
    let pgn = sh.create_dir(target.join("balance"))?.join(format!("{}.pgn", row.name()));
    let (start, nodes, games) =
        (row.start.split(' '), row.nodes.to_string(), row.games.to_string());
    let threads = threads.map(|threads| format!("--threads={threads}"));
    let variety = (!row.start.contains("--variety")).then_some(VARIETY);
    eprintln!("{}: {games} games at {nodes} nodes", row.start);
    let command = cmd!(
        sh,
        "{binary} match -v {start...} --nodes {nodes} --games {games} {variety...} --pgn {pgn} --json {threads...}"
    );
    let output =
        std::process::Command::from(command).stderr(std::process::Stdio::inherit()).output()?;
    anyhow::ensure!(output.status.success(), "the match of {} failed", row.start);
    Results::from_report(&serde_json::from_slice(&output.stdout)?).context("an unexpected report")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_and_chart_show_the_data() -> Result<()> {
        let sh = Shell::new()?;
        sh.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        let (rows, page) = (read(&sh)?, sh.read_file(PAGE)?);
        assert!(rows.iter().all(|row| row.is_played() && row.games >= 200));
        assert_eq!(rows::write(&rows), sh.read_file(DATA)?);
        assert_eq!(chart::draw(&rows)?, sh.read_file(CHART)?);
        assert_eq!(page::refresh(&page, &rows)?, page);
        Ok(())
    }
}
