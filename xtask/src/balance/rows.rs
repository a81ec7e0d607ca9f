//! The rows of docs/balance.tsv.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const PLAN: [&str; 5] = ["topic", "start", "nodes", "games", "value_games"];
/// The columns of counts, which have the names of a report's keys for one strength.
const COUNTS: [&str; 6] =
    ["white_wins", "draws", "black_wins", "adjudicated", "duplicates", "openings"];
const OTHERS: [&str; 8] =
    ["median_plies", "score", "low", "high", "search_nodes", "best_move", "best_score", "values"];

/// One report, at one strength: its plan, and its results once it has been played.
#[derive(Clone)]
pub(super) struct Row(Vec<String>);

fn columns() -> impl Iterator<Item = &'static str> {
    PLAN.into_iter().chain(COUNTS).chain(OTHERS)
}

impl Row {
    /// The cell of a column, which is empty if the row has no results yet.
    pub(super) fn cell(&self, name: &str) -> &str {
        let index = columns().position(|column| column == name).expect("it is a column");
        self.0.get(index).map_or("", String::as_str)
    }

    /// The same as a number.
    pub(super) fn number(&self, name: &str) -> f64 {
        self.cell(name).parse().unwrap_or(0.0)
    }

    pub(super) fn plan(&self) -> &[String] {
        &self.0[..PLAN.len()]
    }

    pub(super) fn is_played(&self) -> bool {
        COUNTS[..3].iter().map(|count| self.number(count)).sum::<f64>() == self.number("games")
    }

    pub(super) fn forget_results(&mut self) {
        self.0.truncate(PLAN.len());
    }

    /// The row with the results in what `heterodox report --json` writes.
    pub(super) fn with_results(&self, report: &Value) -> Option<Self> {
        let (strength, best) = (&report["strengths"][0], &report["openings"][0]);
        let estimate = |it: &Value, write: fn(f64) -> String| {
            ["value", "low", "high"].iter().map(|end| it[end].as_f64().map(write)).collect()
        };
        let value = |piece: &Value| {
            let ends: Option<Vec<_>> = estimate(&piece["value"], |pawns| format!("{pawns:.1}"));
            Some(format!("{}:{}", piece["letter"].as_str()?, ends?.join(":")))
        };
        let score = match best["score"]["cp"].as_f64() {
            Some(centipawns) => format!("{:+.2}", centipawns / 100.0),
            None => format!("#{}", best["score"]["mate"]),
        };
        let mut cells = self.plan().to_vec();
        cells.extend(COUNTS.map(|count| strength[count].to_string()));
        cells.push(strength["plies"]["median"].to_string());
        cells.extend(estimate(&strength["white_score"], |share| format!("{:.1}", 100.0 * share))?);
        cells.extend([report["search_nodes"].to_string(), best["move"].as_str()?.into(), score]);
        let values = Vec::from_iter(report["pieces"].as_array()?.iter().filter_map(value));
        cells.extend((!values.is_empty()).then(|| values.join(" ")));
        Some(Self(cells))
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Row>> {
    let row = |(number, line): (usize, &str)| {
        let cells = Vec::from_iter(line.split('\t').map(String::from));
        ensure!(cells.len() >= PLAN.len(), "line {number} lacks one of {}", PLAN.join(", "));
        for count in &cells[2..PLAN.len()] {
            count.parse::<u64>().with_context(|| format!("line {number} has \"{count}\""))?;
        }
        Ok(Row(cells))
    };
    (1..).zip(text.lines()).skip(1).filter(|(_, line)| !line.is_empty()).map(row).collect()
}

pub(super) fn write(rows: &[Row]) -> String {
    let lines = rows.iter().map(|row| row.0.join("\t"));
    [Vec::from_iter(columns()).join("\t")]
        .into_iter()
        .chain(lines)
        .map(|line| line + "\n")
        .collect()
}
