//! Running the suites, and counting what they did.

use std::io::Write;
use std::ops::Add;

use anyhow::{Result, ensure};
use board_core::cpu::Path;
use clap::ValueEnum;
use rayon::prelude::*;

use crate::suites::structure;
use crate::table::Table;
use crate::{Failure, Fault, Plan, Row, Suite, outside, rows};

/// Something that random positions must have often enough for a comparison to mean much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Feature {
    Check,
    NoMove,
    Crowd,
    RoadUnit,
    Castling,
    EnPassant,
    Promotion,
}

/// How many cases passed, and how many of those that met a model had each [`Feature`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The number of cases.
    pub cases: u64,
    features: [u64; Feature::Promotion as usize + 1],
}

impl Tally {
    pub(crate) fn of(cases: u64) -> Self {
        Self { cases, ..Self::default() }
    }

    pub(crate) fn note(&mut self, feature: Feature, is_present: bool) {
        self.features[feature as usize] += u64::from(is_present);
    }

    /// The number of positions that had `feature`.
    pub fn with(&self, feature: Feature) -> u64 {
        self.features[feature as usize]
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let features = std::array::from_fn(|index| self.features[index] + other.features[index]);
        Self { cases: self.cases + other.cases, features }
    }
}

/// Carries out a plan, writes the table and any failures to `out`, and returns the failures.
///
/// # Errors
///
/// If the plan names no known variant or leaves nothing to check, or if writing fails.
pub fn run(plan: &Plan, out: &mut dyn Write) -> Result<Vec<Failure>> {
    plan.cpu.map(Path::select).transpose()?;
    if let Some(command) = &plan.against {
        return outside::check(plan, command, out);
    }
    let rows = rows(plan.variant.as_deref())?;
    if let Some(file) = &plan.export {
        return outside::export(plan, &rows, file, out).map(|()| Vec::new());
    }
    if let Some(steps) = plan.most_moves {
        for row in rows.iter().filter(|row| !row.label().ends_with('*')) {
            let (fen, moves) = row.most_moves(steps, plan.seed);
            writeln!(out, "{}\t{fen}\t{moves}", row.label())?;
        }
        return Ok(Vec::new());
    }

    let (mut cases, mut failures) = write_table(plan, &rows, out)?;
    if plan.includes(Suite::Structure) && plan.variant.is_none() {
        match structure::run() {
            Ok(checks) => {
                writeln!(out, "Structure: {checks} checks.")?;
                cases += checks;
            }
            Err(failure) => {
                failures.push(Failure { repeat: Some("--suite structure".into()), ..failure });
            }
        }
    }
    for failure in &failures {
        write!(out, "\n{failure}")?;
    }
    if failures.is_empty() {
        ensure!(cases > 0, "there was nothing to check");
        writeln!(out, "All {cases} cases hold (seed {}, {} path).", plan.seed, Path::current())?;
    }
    Ok(failures)
}

/// Returns the number of cases that held, and the failures.
fn write_table(
    plan: &Plan,
    rows: &[Box<dyn Row>],
    out: &mut dyn Write,
) -> Result<(u64, Vec<Failure>)> {
    let suites = Suite::value_variants().iter().copied();
    let suites: Vec<_> = suites.filter(|&it| it != Suite::Structure && plan.includes(it)).collect();
    if suites.is_empty() {
        return Ok((0, Vec::new()));
    }
    let mut table = Table::new(out, rows, &suites)?;
    for row in rows {
        table
            .add(&**row, suites.par_iter().map(|&suite| run_cell(&**row, suite, plan)).collect())?;
    }
    Ok(table.finish()?)
}

fn run_cell(row: &dyn Row, suite: Suite, plan: &Plan) -> Result<Tally, Failure> {
    let verdict = Fault::catching(|| Ok(row.run(suite, plan))).unwrap_or_else(|it| Err(it.into()));
    verdict.map_err(|failure| {
        let variant = format!("--variant '{}'", row.label());
        let words = failure.repeat.clone().unwrap_or_else(|| match (&plan.perft, &plan.fen) {
            (Some(file), _) => {
                format!("{variant} --perft '{}' --nodes {}", file.display(), plan.nodes)
            }
            (_, Some(fen)) => format!("{variant} --suite {suite} --fen '{fen}'"),
            _ if suite.is_random() => {
                format!("{variant} --suite {suite} --cases {} --seed {}", plan.cases, plan.seed)
            }
            _ => format!("{variant} --suite {suite} --nodes {}", plan.nodes),
        });
        Failure { repeat: Some(format!("{words} --cpu {}", Path::current())), ..failure }
    })
}
