//! The suites that draw random positions, and shrink the first that fails.

use board_core::laws;
use rayon::prelude::*;

use super::comparison::{self, Sequels};
use super::refusals;
use crate::family::Scope;
use crate::sampling::Dice;
use crate::subjects::Subject;
use crate::{Failure, Fault, Plan, Row, Suite, Tally, shrink};

/// Cases are drawn in batches with a seed each, so the threads do not change which they are.
const BATCH: u64 = 500;
/// How many rows' worth of cases a row of mixed rules gets.
const MIXED_WEIGHT: u64 = 5;

pub(super) fn run<V: Subject>(
    scope: Scope<V>,
    suite: Suite,
    plan: &Plan,
) -> Result<Tally, Failure> {
    if let Some(fen) = &plan.fen {
        let rules = scope.rules.unwrap_or_default();
        if suite != Suite::Refusals {
            V::from_fen(rules, fen).map_err(|error| Fault::new(error).at(rules, fen))?;
        }
        return check_fen::<V>(suite, rules, fen)
            .map_err(|fault| shrunk::<V>(suite, rules, fen, fault));
    }
    let cases = suite.share_of(plan.cases) * if scope.rules.is_some() { 1 } else { MIXED_WEIGHT };
    let batches = (0..cases.div_ceil(BATCH)).into_par_iter().map(|batch| {
        let mut dice = Dice::seeded((plan.seed, scope.label(), suite.to_string(), batch));
        run_batch(scope, suite, BATCH.min(cases - batch * BATCH), &mut dice)
    });
    batches.try_reduce(Tally::default, |a, b| Ok(a + b))
}

fn run_batch<V: Subject>(
    scope: Scope<V>,
    suite: Suite,
    cases: u64,
    dice: &mut Dice,
) -> Result<Tally, Failure> {
    let mut tally = Tally::default();
    // A position that no oracle can judge is not counted. A run of them must still end.
    for _ in 0..cases * 20 {
        let rules = dice.rules::<V>(scope.rules);
        let line: Vec<V> = match suite {
            Suite::Games => dice.game(rules),
            Suite::Laws => vec![dice.position(rules)],
            Suite::Across if dice.one_in(2) => vec![dice.position(rules)],
            _ => dice.set_up(rules),
        };
        for position in line {
            let verdict = if suite == Suite::Refusals {
                let fen = refusals::damage(&position, dice);
                check_fen::<V>(suite, rules, &fen).map_err(|fault| (fen, fault))
            } else {
                Fault::catching(|| check(suite, &position, Sequels::Some))
                    .map_err(|fault| (position.fen(), fault))
            };
            tally =
                tally + verdict.map_err(|(fen, fault)| shrunk::<V>(suite, rules, &fen, fault))?;
            if tally.cases == cases {
                return Ok(tally);
            }
        }
    }
    Err(Fault::new(format_args!("only {} of {cases} cases could be judged", tally.cases)).into())
}

fn check<V: Subject>(suite: Suite, position: &V, sequels: Sequels) -> Result<Tally, Fault> {
    match suite {
        Suite::Laws => check_laws(position).map(|()| Tally::of(1)),
        Suite::Across => position.check_across().map(|is_judged| Tally::of(is_judged.into())),
        _ => comparison::check(position, sequels),
    }
}

pub(super) fn check_laws<V: Subject>(position: &V) -> Result<(), Fault> {
    laws::all(position)?;
    laws::actions_are_distinct(position)?;
    Ok(position.mirrored_rules().map_or(Ok(()), |rules| laws::colors_mirror(position, rules))?)
}

/// Checks a FEN in full. One that is no position has no fault, but in the suite of refusals.
fn check_fen<V: Subject>(suite: Suite, rules: V::Rules, fen: &str) -> Result<Tally, Fault> {
    Fault::catching(|| match (suite, V::from_fen(rules, fen)) {
        (Suite::Refusals, _) => refusals::check::<V>(rules, fen).map(|()| Tally::of(1)),
        (_, Ok(position)) => check(suite, &position, Sequels::All),
        (_, Err(_)) => Ok(Tally::default()),
    })
}

fn shrunk<V: Subject>(suite: Suite, rules: V::Rules, fen: &str, fault: Fault) -> Failure {
    match shrink(fen, |fen| check_fen::<V>(suite, rules, fen).map(drop)) {
        Some((fen, fault)) => {
            let repeat = format!("--variant '{rules}' --suite {suite} --fen '{fen}'");
            Failure { repeat: Some(repeat), ..fault.at(rules, fen) }
        }
        // The fault is in how play reached the position, so only the seed repeats it.
        None => fault.at(rules, fen),
    }
}
