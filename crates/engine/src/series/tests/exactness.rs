//! No pruning loses a mate. `PROPTEST_CASES` makes these tests longer.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;

use board_core::cpu::Portable;
use board_core::{MoveKind, Role, UnitKind, Variant, attacks};
use progressive::{Bitboard, Legal, Move, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::compositions::compositions;
use super::{after, is_mate};
use crate::series::net::Leads;
use crate::{Engine, Finding, Limits, Problem, Verdict};

/// Every line of exactly `plies` more plies that ends in mate, with nothing pruned.
fn all_mates(position: &Position, plies: u32, line: &mut Vec<Move>, mates: &mut Vec<Vec<Move>>) {
    if plies == 0 {
        mates.extend(is_mate(position).then(|| line.clone()));
        return;
    }
    for mv in position.legal_moves().iter() {
        line.push(mv.to_move());
        all_mates(&mv.play(), plies - 1, line, mates);
        line.pop();
    }
}

fn sorted(mut lines: Vec<Vec<Move>>) -> Vec<Vec<Move>> {
    lines.sort_by_cached_key(|line| line.iter().map(|mv| mv.to_bits()).collect::<Vec<_>>());
    lines
}

/// How many of the mates that a test has seen were of each hard kind.
#[derive(Default)]
struct Tally(RefCell<BTreeMap<&'static str, u32>>);

impl Tally {
    fn add(&self, start: &Position, line: &[Move]) {
        let count = |kind| *self.0.borrow_mut().entry(kind).or_default() += 1;
        for (mv, plies_after) in line.iter().zip((0..line.len()).rev()) {
            match (mv.kind(), plies_after % 2 == 0) {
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
        let checkers = checkers(&after(start, line));
        if checkers.several() {
            count("double check");
        } else if line.last().is_some_and(|mv| !checkers.contains(mv.target())) {
            count("discovered check");
        }
    }

    /// A test that met few hard mates would pass for no good reason.
    fn assert_rich(self, kinds: usize) {
        let counts = self.0.into_inner();
        assert!(counts.values().filter(|&&mates| mates >= 10).count() >= kinds, "{counts:?}");
    }
}

fn checkers(position: &Position) -> Bitboard {
    let (side, king) = (position.side(), position.king(position.side()));
    let of_role = |&role: &Role| {
        attacks::of(role, side, king, position.occupied()) & position.squares_of(role.of(!side))
    };
    Role::ALL.iter().map(of_role).collect()
}

/// Runs a property from a fixed seed, on `scale` times the usual number of cases.
fn check<S: Strategy>(scale: u32, inputs: S, test: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let usual = Config::default();
    let config = Config { cases: usual.cases * scale, failure_persistence: None, ..usual };
    let seeded = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    TestRunner::new_with_rng(config, seeded).run(&inputs, test).unwrap();
}

#[test]
fn the_shortest_mates_are_those_of_an_unpruned_search() {
    /// The longest search is the first with more lines than this.
    const LINES: u64 = 5_000;
    let tally = Tally::default();
    check(8, compositions(10), |position| {
        let longest = (1..7).find(|&plies| position.perft(plies) > LINES).unwrap_or(7).into();
        for plies in [longest - 1, longest] {
            let mut expected = Vec::new();
            for length in (2 - plies % 2..=plies).step_by(2) {
                if expected.is_empty() {
                    all_mates(&position, length, &mut Vec::new(), &mut expected);
                }
            }
            let (problem, mut found) = (Problem::helpmate(&position, plies)?, Vec::new());
            let solution = Engine::new().solve_reporting(&problem, &Limits::NONE, |finding| {
                if let Finding::Mate(line) = finding {
                    found.push(line.to_vec());
                }
                Continue(())
            });
            let verdict = found.first().cloned().map_or(Verdict::None, Verdict::Mate);
            prop_assert_eq!(solution.verdict(), &verdict);
            expected.iter().for_each(|line| tally.add(&position, line));
            prop_assert_eq!(sorted(found), sorted(expected), "{} plies from {}", plies, position);
        }
        Ok(())
    });
    // The loser seldom needs a capture en passant. The next test makes it play some.
    tally.assert_rich(8);
}

/// Whole searches of five and six plies are too slow to run often. So this plays some moves at
/// random, finds every mate two plies later, and asks the bound about each move of those lines.
#[test]
fn the_bound_admits_every_move_of_every_mate() {
    let tally = Tally::default();
    check(40, (compositions(14), vec(any::<[Index; 2]>(), 0..=4)), |(start, choices)| {
        let mut line = Vec::new();
        for choice in choices {
            line.extend(choose(&after(&start, &line), choice));
        }
        let mut mates = Vec::new();
        all_mates(&after(&start, &line), 2, &mut line, &mut mates);
        for mate in mates {
            tally.add(&start, &mate);
            let end = after(&start, &mate);
            let (winner, grave) = (!end.side(), end.king(end.side()));
            let mut position = start;
            for (&mv, plies) in mate.iter().zip((1..=mate.len() as u32).rev()) {
                // Other graves would admit more moves, and hide a fault.
                let leads = Leads::find(Portable, &position, winner, plies, grave.into());
                let mv = position.legal(mv)?;
                let is_admitted = leads.targets().contains(mv.target()) && leads.admits(mv);
                prop_assert!(
                    leads.graves.any() && is_admitted,
                    "{} of {:?} in {}",
                    mv,
                    mate,
                    position
                );
                position = mv.play();
            }
        }
        Ok(())
    });
    tally.assert_rich(9);
}

/// A move, which is more often than by chance of a rare kind, a capture or a King's.
fn choose(position: &Position, [sort, index]: [Index; 2]) -> Option<Move> {
    let is_wanted = |mv: &Legal| match sort.index(6) {
        0 | 1 => matches!(mv.kind(), MoveKind::Castle | MoveKind::EnPassant),
        2 => mv.kind() != MoveKind::Plain,
        3 => mv.is_capture(),
        4 => mv.role() == Some(Role::King),
        _ => true,
    };
    let (wanted, others): (Vec<_>, _) = position.legal_moves().iter().partition(is_wanted);
    let moves = if wanted.is_empty() { others } else { wanted };
    (!moves.is_empty()).then(|| index.get(&moves).to_move())
}
