//! No pruning loses a mate. `PROPTEST_CASES` makes these tests longer.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;

use board_core::{Color, Legal, Move, MoveKind, OrthodoxMoves, Role, UnitKind, Variant, attacks};
use progressive::{Bitboard, ordinary};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use search::Limits;

use super::compositions::compositions;
use super::{after, check, is_mate};
use crate::halt::Halt;
use crate::order::Order;
use crate::plans::{Plan, PlanSink, Planner, Progress};
use crate::stipulation::Aim;
use crate::{Finding, Mates, Problem, Solver, Verdict};

type Line<V> = Vec<Move<V>>;

/// Every line of exactly `plies` more plies that ends in mate, with nothing pruned.
fn all_mates<V: OrthodoxMoves>(
    position: &V,
    plies: u32,
    line: &mut Line<V>,
    mates: &mut Vec<Line<V>>,
) {
    for mv in position.legal_moves().iter() {
        let next = mv.play();
        line.push(mv.to_move());
        if plies == 1 {
            mates.extend((is_mate(&next) && next.side() != position.side()).then(|| line.clone()));
        } else if V::SIDES_ALTERNATE || next.side() == position.side() {
            all_mates(&next, plies - 1, line, mates);
        }
        line.pop();
    }
}

fn sorted<V: OrthodoxMoves>(mut lines: Vec<Line<V>>) -> Vec<Line<V>> {
    lines.sort_by_cached_key(|line| line.iter().map(|mv| mv.to_bits()).collect::<Vec<_>>());
    lines
}

/// How many of the mates that a test has seen were of each hard kind.
#[derive(Default)]
struct Tally(RefCell<BTreeMap<&'static str, u32>>);

impl Tally {
    fn add<V: OrthodoxMoves>(&self, start: &V, line: &[Move<V>]) {
        let count = |kind| *self.0.borrow_mut().entry(kind).or_default() += 1;
        for (mv, plies_after) in line.iter().zip((0..line.len()).rev()) {
            match (mv.kind(), !V::SIDES_ALTERNATE || plies_after % 2 == 0) {
                (MoveKind::Castle, true) => count("the winner castles"),
                (MoveKind::Castle, false) => count("the loser castles"),
                (MoveKind::EnPassant, true) => count("the winner takes en passant"),
                (MoveKind::EnPassant, false) => count("the loser takes en passant"),
                (MoveKind::Promotion(Role::Knight), true) => count("the winner makes a Knight"),
                (MoveKind::Promotion(_), true) => count("the winner promotes"),
                (MoveKind::Promotion(_), false) => count("the loser promotes"),
                _ => {}
            }
        }
        let end = after(start, line);
        let checkers = checkers(&end);
        if checkers.several() {
            count("double check");
        } else if line.last().is_some_and(|mv| !checkers.contains(mv.target())) {
            count("discovered check");
        }
        if end.is_italian()
            && ordinary::Position::from_fen(ordinary::Rules::SCOTTISH, &end.fen())
                .is_ok_and(|end| !is_mate(&end))
        {
            count("Italian mate");
        }
    }

    /// A test that met few hard mates would pass for no good reason.
    fn assert_rich(self, kinds: usize) {
        let counts = self.0.into_inner();
        assert!(counts.values().filter(|&&mates| mates >= 10).count() >= kinds, "{counts:?}");
    }
}

fn checkers(position: &impl OrthodoxMoves) -> Bitboard {
    let side = position.side();
    let king = position.squares_of(Role::King.of(side)).first().unwrap();
    let of_role = |&role: &Role| {
        attacks::of(role, side, king, position.occupied()) & position.squares_of(role.of(!side))
    };
    Role::ALL.iter().map(of_role).collect()
}

/// The same units in Scottish or Italian, with `moves` left in the series. The side that is not to
/// move has just made a double step with each Pawn that could be taken for it.
fn in_series(
    position: &progressive::Position,
    is_italian: bool,
    moves: u32,
) -> Option<ordinary::Position> {
    let rules = if is_italian { ordinary::Rules::ITALIAN } else { ordinary::Rules::SCOTTISH };
    let (fen, side) = (position.fen(), position.side());
    let fields = fen.split(' ').take(3).collect::<Vec<_>>().join(" ");
    let made = u32::from((moves % 2 == 1) != (side == Color::White));
    let with = |skipped: &[String]| {
        let skipped = if skipped.is_empty() { "-".into() } else { skipped.join(",") };
        ordinary::Position::from_fen(
            rules,
            &format!("{fields} {skipped} 0 {} {made}", moves + made),
        )
        .ok()
    };
    let squares = ('a'..='h').map(|file| format!("{file}{}", side.pick(6, 3)));
    with(
        &squares
            .filter(|square| made == 0 && with(std::slice::from_ref(square)).is_some())
            .collect::<Vec<_>>(),
    )
}

/// The longest search that a test makes is the first with more lines than this.
const LINES: u64 = 5_000;

/// Asks for one mate, the shortest and all, of one solver, and compares each answer.
fn agrees<V: OrthodoxMoves>(
    solver: &mut Solver,
    problem: Problem<V>,
    tally: &Tally,
) -> Result<(), TestCaseError> {
    let (position, mut all) = (*problem.position(), Vec::new());
    for plies in 1..=problem.plies() {
        all_mates(&position, plies, &mut Vec::new(), &mut all);
    }
    all.retain(|line| after(&position, line).side() != problem.winner());
    all.iter().for_each(|line| tally.add(&position, line));
    let shortest: Vec<_> = all.iter().filter(|line| line.len() == all[0].len()).cloned().collect();
    match solver.solve(&problem, &Limits::NONE).verdict() {
        Verdict::Mate(line) => {
            prop_assert!(shortest.contains(line), "{:?} in {}", line, position.fen())
        }
        verdict => prop_assert!(verdict == &Verdict::None && all.is_empty(), "{}", position.fen()),
    }
    for (mates, expected) in [(Mates::Shortest, shortest), (Mates::All, all)] {
        let mut found = Vec::new();
        solver.solve_reporting(&problem.with_mates(mates), &Limits::NONE, |finding| {
            if let Finding::Mate(line) = finding {
                found.push(line.to_vec());
            }
            Continue(())
        });
        prop_assert_eq!(
            sorted(found),
            sorted(expected),
            "{} plies from {}",
            problem.plies(),
            position.fen()
        );
    }
    Ok(())
}

#[test]
fn the_helpmates_are_those_of_an_unpruned_search() {
    let (tally, solver) = (Tally::default(), RefCell::new(Solver::new().with_memory(1)));
    check(6.0, compositions(10), |position| {
        let longest = (1..7).find(|&plies| position.perft(plies) > LINES).unwrap_or(7).into();
        [longest - 1, longest].into_iter().try_for_each(|plies| {
            agrees(&mut solver.borrow_mut(), Problem::helpmate(&position, plies)?, &tally)
        })
    });
    // The loser seldom needs a capture en passant. A later test makes it play some.
    tally.assert_rich(8);
}

#[test]
fn the_series_mates_are_those_of_an_unpruned_search() {
    let (tally, solver) = (Tally::default(), RefCell::new(Solver::new().with_memory(1)));
    check(2.0, (compositions(12), any::<bool>()), |(position, is_italian)| {
        let is_long = |start: &ordinary::Position| start.perft(start.plies_left() as u8) > LINES;
        match (3..=7).filter_map(|moves| in_series(&position, is_italian, moves)).find(is_long) {
            Some(start) => {
                agrees(&mut solver.borrow_mut(), Problem::rest_of_series(&start), &tally)
            }
            None => Ok(()),
        }
    });
    tally.assert_rich(7);
}

/// Whole searches of six plies and more are too slow to run often. So these play some moves at
/// random, find every mate two plies later, and look for a plan that admits the whole of each.
#[test]
fn every_helpmate_has_a_plan() {
    let tally = Tally::default();
    check(24.0, (compositions(14), vec(any::<[Index; 2]>(), 1..=7)), |(start, choices)| {
        have_plans(&start, &choices, &tally)
    });
    tally.assert_rich(9);
}

#[test]
fn every_series_mate_has_a_plan() {
    let tally = Tally::default();
    let inputs = (compositions(14), any::<bool>(), vec(any::<[Index; 2]>(), 1..=7));
    check(16.0, inputs, |(position, is_italian, choices)| {
        let start = in_series(&position, is_italian, choices.len() as u32 + 2);
        start.map_or(Ok(()), |start| have_plans(&start, &choices, &tally))
    });
    tally.assert_rich(6);
}

fn have_plans<V: OrthodoxMoves>(
    start: &V,
    choices: &[[Index; 2]],
    tally: &Tally,
) -> Result<(), TestCaseError> {
    let (mut line, mut mates) = (Vec::new(), Vec::new());
    for &choice in choices {
        line.extend(choose(&after(start, &line), choice, line.is_empty()));
    }
    all_mates(&after(start, &line), 2, &mut line, &mut mates);
    // Mates that share all but two plies are much alike.
    let some = mates.iter().step_by(mates.len().div_ceil(3).max(1));
    for mate in some.filter(|mate| mate[0].kind() != MoveKind::EnPassant) {
        let end = after(start, mate);
        let king = end.squares_of(Role::King.of(end.side())).first();
        let planner = Planner::new(
            start,
            (!end.side(), Aim::Mate),
            Order::Game.plies_by_color::<V>(start.side(), mate.len() as u32),
        );
        let mut admits = Admits { start, mate, steps_left: Admits::<V>::STEPS };
        // The plans of other squares would admit more moves, and hide a fault.
        let mut parts = (0..planner.parts()).filter(|&part| Some(planner.king(part)) == king);
        let listing = parts.try_for_each(|part| planner.list(part, &mut admits));
        prop_assert!(listing.is_err(), "{:?} in {}", mate, start.fen());
        if listing == Err(Halt::EnoughMates) {
            tally.add(start, mate);
        }
    }
    Ok(())
}

/// Ends a listing at the first plan that admits each move of a mate.
struct Admits<'a, V> {
    start: &'a V,
    mate: &'a [Move<V>],
    steps_left: u32,
}

impl<V> Admits<'_, V> {
    /// A mate with many plies to spare has too many plans to list in a test, and is passed over.
    const STEPS: u32 = 30_000;
}

impl<V: OrthodoxMoves> PlanSink for Admits<'_, V> {
    fn step(&mut self) -> Result<(), Halt> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Halt::OutOfBudget)?;
        Ok(())
    }

    fn take(&mut self, plan: Plan<'_>) -> Result<(), Halt> {
        let (mut position, mut progress) = (*self.start, Progress::new(self.start));
        for (played, pair) in (1..).zip(self.mate.windows(2)) {
            (progress, position) =
                (progress.after(&position, pair[0]), after(&position, &pair[..1]));
            let left =
                Order::Game.plies_by_color::<V>(position.side(), self.mate.len() as u32 - played);
            let slack = progress.slack(plan, left, position.side());
            if !slack.is_some_and(|it| it.movers.contains(progress.unit_on(pair[1].origin()))) {
                return Ok(());
            }
        }
        Err(Halt::EnoughMates)
    }
}

/// A move that keeps the series going, and is more often than by chance of a rare kind, a capture
/// or a King's.
fn choose<V: OrthodoxMoves>(
    position: &V,
    [sort, index]: [Index; 2],
    is_first: bool,
) -> Option<Move<V>> {
    let is_wanted = |mv: &Legal<'_, V>| match sort.index(6) {
        0 | 1 => matches!(mv.kind(), MoveKind::Castle | MoveKind::EnPassant),
        2 => mv.kind() != MoveKind::Plain,
        3 => mv.is_capture(),
        4 => mv.role() == Some(Role::King),
        _ => true,
    };
    let mut moves = position.legal_moves();
    moves.retain(|mv| V::SIDES_ALTERNATE || mv.play().side() == position.side());
    moves.retain(|mv| !is_first || mv.kind() != MoveKind::EnPassant);
    let (wanted, others): (Vec<_>, _) = moves.iter().partition(is_wanted);
    let moves = if wanted.is_empty() { others } else { wanted };
    (!moves.is_empty()).then(|| index.get(&moves).to_move())
}
