//! Conformance for an implementation that is not ours: `--against` and `--export`.

mod cases;
mod descent;
mod export;
mod program;

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

pub(crate) use cases::for_export;
pub(crate) use export::export;
pub use program::Program;

use crate::family::{Scope, row_of};
use crate::subjects::Subject;
use crate::suites::comparison::tally;
use crate::table::Table;
use crate::{Failure, Plan, Row, Suite, Tally, rows};

/// The suites that have positions to put to a program, with the simplest first.
const SUITES: [Suite; 4] = [Suite::Rules, Suite::Vectors, Suite::Games, Suite::SetUps];

/// Checks the program that `command` starts, up to its first wrong answer.
pub(crate) fn check(plan: &Plan, command: &str, out: &mut dyn Write) -> Result<Vec<Failure>> {
    if let Some(suite) = plan.suites.iter().find(|suite| !SUITES.contains(suite)) {
        bail!("--against has no suite {suite}: it has rules, vectors, games and set-ups");
    }
    let suites: Vec<_> = match plan.fen {
        Some(_) => vec![Suite::SetUps],
        None => SUITES.into_iter().filter(|&suite| plan.includes(suite)).collect(),
    };
    let mut program = Program::start(command, Duration::from_secs(plan.timeout))
        .with_context(|| format!("cannot check `{command}`"))?;
    let rows = rows_for(&program, plan)?;

    let mut table = Table::new(out, &rows, &suites)?;
    for row in &rows {
        let mut verdicts: Vec<Result<Tally, Failure>> = Vec::new();
        for &suite in &suites {
            if verdicts.iter().all(Result::is_ok) {
                verdicts.push(row.put_to(&mut program, suite, plan));
            }
        }
        table.add(&**row, verdicts)?;
        if table.has_failures() {
            break;
        }
    }
    let (cases, failures) = table.finish()?;
    failures.iter().try_for_each(|failure| write!(out, "\n{failure}"))?;
    if failures.is_empty() {
        ensure!(cases > 0, "there was nothing to check");
        writeln!(out, "All {cases} cases hold (seed {}).", plan.seed)?;
    }
    Ok(failures)
}

/// The row that `--variant` names, or else those that the program offers.
fn rows_for(program: &Program, plan: &Plan) -> Result<Vec<Box<dyn Row>>> {
    match (plan.variant.as_deref(), program.variants()) {
        (Some(variant), None) if variant.ends_with('*') => {
            bail!("{variant} is many rule sets, and the program has no option UCI_Variant")
        }
        (Some(variant), _) => rows(Some(variant)),
        (None, None) => rows(Some("chess")),
        (None, Some([])) => rows(None),
        (None, Some(names)) => {
            let mut rows: Vec<Box<dyn Row>> = Vec::new();
            for row in names.iter().filter_map(|name| row_of(name)) {
                if rows.iter().all(|listed| listed.label() != row.label()) {
                    rows.push(row);
                }
            }
            ensure!(!rows.is_empty(), "its UCI_Variant offers none of our games: give --variant");
            Ok(rows)
        }
    }
}

pub(crate) fn put_to<V: Subject>(
    program: &mut Program,
    scope: Scope<V>,
    suite: Suite,
    plan: &Plan,
) -> Result<Tally, Failure> {
    let mut total = Tally::default();
    for case in cases::of_suite(scope, suite, plan)? {
        if let Err((case, fault)) = descent::examine(program, case) {
            let (rules, fen) = (case.position.rules(), case.position.fen());
            let command = plan.against.as_deref().unwrap_or_default().replace('\'', r"'\''");
            let repeat = format!(
                "--against '{command}' --variant '{rules}' --fen '{fen}' --depth {}",
                case.depth
            );
            return Err(Failure { repeat: Some(repeat), ..fault.at(rules, fen) });
        }
        total = total + if suite.is_random() { tally(&case.position) } else { Tally::of(1) };
    }
    Ok(total)
}
