//! The positions that another implementation is asked about.

use std::iter::{once, repeat_with};

use anyhow::{Result, anyhow};

use crate::family::Scope;
use crate::sampling::Dice;
use crate::subjects::Subject;
use crate::suites::{examples, vectors};
use crate::{Failure, Fault, Plan, Row, Suite};

/// A position, and the plies to count from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Case<V> {
    pub(super) position: V,
    pub(super) depth: u8,
}

type Many<T> = Box<dyn Iterator<Item = T>>;

pub(super) fn of_suite<V: Subject>(
    scope: Scope<V>,
    suite: Suite,
    plan: &Plan,
) -> Result<Many<Case<V>>, Failure> {
    let depth = plan.depth;
    let case = move |position| Case { position, depth };
    if let Some(position) = given(scope, plan) {
        return Ok(Box::new(once(case(position?))));
    }
    let claim = |variant: &str| scope.claim(&V::with_moves_of(variant)?.to_string());
    let cases: Many<Case<V>> = match suite {
        Suite::Rules => Box::new(examples::positions(claim)?.into_iter().map(case)),
        Suite::Vectors => {
            let rows = vectors::positions(claim, plan)?.into_iter();
            Box::new(rows.map(|(position, depth)| Case { position, depth }))
        }
        _ => Box::new(random(scope, suite, plan.seed).map(case).take(count(plan))),
    };
    Ok(Box::new(cases.filter(|case| case.position.is_plausible())))
}

/// One position in three is from a game, and the rest from set-ups.
pub(crate) fn for_export<V: Subject>(scope: Scope<V>, plan: &Plan) -> Result<Many<V>> {
    if let Some(position) = given(scope, plan) {
        return Ok(Box::new(once(position.map_err(|failure| anyhow!(failure.fault.problem))?)));
    }
    let [games, set_ups] = [Suite::Games, Suite::SetUps].map(|it| random(scope, it, plan.seed));
    let from_games = count(plan) / 3;
    Ok(Box::new(games.take(from_games).chain(set_ups.take(count(plan) - from_games))))
}

fn count(plan: &Plan) -> usize {
    plan.cases.try_into().unwrap_or(usize::MAX)
}

/// The position of `--fen`.
fn given<V: Subject>(scope: Scope<V>, plan: &Plan) -> Option<Result<V, Failure>> {
    let (rules, fen) = (scope.rules.unwrap_or_default(), plan.fen.as_ref()?);
    Some(V::from_fen(rules, fen).map_err(|error| Fault::new(error).at(rules, fen)))
}

/// One position of each game or set-up, since neighbours would ask much the same.
fn random<V: Subject>(scope: Scope<V>, suite: Suite, seed: u64) -> Many<V> {
    let mut dice = Dice::seeded((seed, scope.label(), suite.to_string()));
    let positions = repeat_with(move || {
        let rules = dice.rules::<V>(scope.rules);
        let line: Vec<V> =
            if suite == Suite::Games { dice.game(rules) } else { dice.set_up(rules) };
        if line.is_empty() { V::start(rules) } else { dice.pick(&line) }
    });
    Box::new(positions.filter(V::is_plausible))
}
