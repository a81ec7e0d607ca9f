//! The series games with orthodox units, in which the solver proves the mates.

mod bare_king;
mod finder;

use std::sync::Arc;

use board_core::{OrthodoxMoves, Role};
use search::alpha_beta::Profile;
use search::series::NewMateFinder;
use search::{Analysis, Request};
use solver::Prover;

use self::bare_king::Verdict;
use self::finder::Planned;
use super::shipped::{Shipped, Taught, shipped};
use crate::knowledge::Knowledge;
use crate::task::Task;

/// The share of the nodes that go to a mate of the player's own, while there may be one.
const ATTACK_PERCENT: u64 = 70;
/// From this series of Progressive Orthodox on, a defence seldom holds, and the attack has nearly all.
const DECISIVE_SERIES: u32 = 8;
const DECISIVE_ATTACK_PERCENT: u64 = 95;
const FIRST_LEVEL_WITH_TABLES: u8 = 6;

pub(super) static ORTHODOX: Taught<::progressive::Position> =
    Taught { knowledge, network: |_| &ORTHODOX_NETWORK };
pub(super) static ORDINARY: Taught<::progressive::ordinary::Position> =
    Taught { knowledge, network: |_| &ORDINARY_NETWORK };

static ORTHODOX_NETWORK: Shipped<::progressive::Position> = shipped!("progressive.nn");
static ORDINARY_NETWORK: Shipped<::progressive::ordinary::Position> = shipped!("scottish.nn");

fn knowledge<V: OrthodoxMoves>(rules: V::Rules) -> Knowledge<V> {
    let value = |role| match role {
        Role::Pawn => 100,
        Role::Knight => 300,
        Role::Bishop => 330,
        Role::Rook => 500,
        Role::Queen => 1000,
        Role::King => 0,
    };
    let profile = Profile::new(&rules, value);
    Knowledge::in_series(play, rules, profile)
}

fn play<V: OrthodoxMoves>(knowledge: &Knowledge<V>, mut task: Task<'_, V>) -> Analysis<V> {
    let Request { game, root_moves, budget, report, .. } = &mut task.request;
    let position = game.position();
    let verdict = (task.level.number() >= FIRST_LEVEL_WITH_TABLES && root_moves.is_all())
        .then(|| bare_king::verdict(position, task.table_bytes, budget))
        .flatten();
    if let Some(Verdict::Line(line)) = verdict {
        let analysis = Analysis::new(vec![line], budget);
        report(&|| analysis.clone());
        return analysis;
    }
    let is_decisive = V::SIDES_ALTERNATE && position.series_number() >= Some(DECISIVE_SERIES);
    let finder: NewMateFinder<V> = Arc::new(|bytes| Box::new(Planned(Prover::new(bytes, 1))));
    let percent = if is_decisive { DECISIVE_ATTACK_PERCENT } else { ATTACK_PERCENT };
    let evaluator = knowledge.evaluator_at(task.level);
    if verdict.is_none() {
        return task.over_series(evaluator, &finder, percent);
    }
    // The search still chooses, so as to leave the opponent room to go wrong.
    let (request, level) = (task.request, |found: Analysis<V>| found.with_estimates(0));
    let outer = request.report;
    let report = &mut |progress: &dyn Fn() -> _| outer(&|| level(progress()));
    let task = Task { request: Request { report, ..request }, ..task };
    level(task.over_series(evaluator, &finder, percent))
}
