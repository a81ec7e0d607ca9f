//! What the solver says when it finishes, and when it does not.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use progressive::{Color, Position, Rules};
use search::{Limits, Stop};

use super::{after, is_mate, position};
use crate::{Finding, Mates, Problem, Solver, Verdict};

fn from_start(plies: u32) -> Problem<Position> {
    Problem::helpmate(&Position::default(), plies).unwrap()
}

fn count_mates(problem: &Problem<Position>) -> u32 {
    let mut count = 0;
    let solution = Solver::new().solve_reporting(problem, &Limits::NONE, |finding| {
        count += u32::from(matches!(finding, Finding::Mate(_)));
        Continue(())
    });
    assert!(solution.is_exhaustive());
    count
}

/// The numbers of games that end in mate at plies 4 and 5 are well known.
#[test]
fn the_start_has_8_mates_by_black_and_347_by_white() {
    assert_eq!(count_mates(&from_start(4)), 8);
    assert_eq!(count_mates(&from_start(5)), 347);
    assert_eq!(count_mates(&from_start(32)), 8, "only the shortest count");
}

#[test]
fn a_full_table_loses_no_mate() {
    let problem = Problem::helpmate(&position("8/8/8/3k4/8/8/1P6/K7 w - - 0 1"), 15).unwrap();
    let solve = |memory| Solver::new().with_memory(memory).solve(&problem, &Limits::NONE);
    let Verdict::Mate(line) = solve(1).verdict().clone() else { panic!("there is a mate") };
    assert!(is_mate(&after(problem.position(), &line)));
    assert_eq!(solve(64).verdict(), &Verdict::Mate(line));
}

/// Every mate that a solver reports, in a fixed order.
fn listed(solver: &mut Solver, problem: &Problem<Position>) -> Vec<String> {
    let mut mates = Vec::new();
    let solution = solver.solve_reporting(problem, &Limits::NONE, |finding| {
        if let Finding::Mate(line) = finding {
            mates.push(format!("{line:?}"));
        }
        Continue(())
    });
    assert!(solution.is_exhaustive());
    mates.sort();
    mates
}

/// In 1 MiB the plans of six plies do not fit, so the first moves are tried one by one.
#[test]
fn threads_and_memory_change_no_answer() {
    let problem = from_start(6).with_mates(Mates::All);
    for (threads, memory) in [(1, 64), (3, 64), (1, 1), (2, 1)] {
        let mut mates =
            listed(&mut Solver::new().with_threads(threads).with_memory(memory), &problem);
        // As many games end in mate at plies 4 and 6.
        assert_eq!(mates.len(), 8 + 10_828);
        mates.dedup();
        assert_eq!(mates.len(), 8 + 10_828);
    }
}

#[test]
fn a_solver_keeps_what_it_has_refuted() {
    let problem =
        Problem::helpmate(&position("rnb1k1n1/pppp4/8/8/8/8/4PPPP/1N2KBN1 w q - 0 1"), 5).unwrap();
    let mut solver = Solver::new();
    let [first, again] = [(); 2].map(|()| solver.solve(&problem, &Limits::NONE));
    assert_eq!((first.verdict(), again.verdict()), (&Verdict::None, &Verdict::None));
    assert!(again.nodes() * 10 < first.nodes());
}

#[test]
fn a_search_in_small_steps_gives_the_same_answer() {
    for plies in [13, 15] {
        let problem =
            Problem::helpmate(&position("8/8/8/3k4/8/8/1P6/K7 w - - 0 1"), plies).unwrap();
        let length = |verdict: &Verdict<Position>| match verdict {
            Verdict::Mate(line) => Some(line.len()),
            _ => None,
        };
        let mut solver = Solver::new();
        let mut spells =
            (1..).map(|spell| solver.solve(&problem, &Limits::NONE.with_nodes(50 * spell)));
        let last = spells.find(|solution| solution.verdict() != &Verdict::Unknown).unwrap();
        assert_eq!(
            length(last.verdict()),
            length(Solver::new().solve(&problem, &Limits::NONE).verdict())
        );
    }
}

#[test]
fn a_locked_board_is_proved_mateless_at_once() {
    let solve = |fen| {
        Solver::new().solve(
            &Problem::helpmate(&position(fen), 31).unwrap(),
            &Limits::NONE.with_nodes(100_000),
        )
    };
    assert_eq!(solve("4k3/8/8/p1p1p1p1/P1P1P1P1/8/2B5/4K3 w - - 0 1").verdict(), &Verdict::None);
    // Behind the same wall, Black's own units can shut its King in for a Bishop.
    assert!(matches!(
        solve("6bk/7p/7P/p1p1p3/P1P1P3/B7/8/4K3 w - - 0 1").verdict(),
        Verdict::Mate(_)
    ));
}

#[test]
fn a_stopped_search_never_says_none() {
    let problem = Problem::helpmate(&position("rnb1k1n1/pppp4/8/8/8/8/4PPPP/1N2KBN1 w q - 0 1"), 5);
    let solve = |limits: Limits| Solver::new().solve(&problem.unwrap(), &limits);
    let whole = solve(Limits::NONE);
    assert_eq!((whole.verdict(), whole.none_within()), (&Verdict::None, 5));
    assert_eq!(solve(Limits::NONE.with_nodes(whole.nodes())).verdict(), &Verdict::None);

    let stop = Stop::new();
    stop.raise();
    let others = [
        Limits::NONE.with_stop(stop),
        Limits::NONE.with_time(Duration::ZERO),
        Limits::NONE.with_depth(4),
    ];
    for limits in (0..whole.nodes()).map(|nodes| Limits::NONE.with_nodes(nodes)).chain(others) {
        let solution = solve(limits);
        assert_eq!(solution.verdict(), &Verdict::Unknown);
        assert!(solution.none_within() < 5 && !solution.is_exhaustive());
    }
}

#[test]
fn a_report_can_end_the_search() {
    let solution = Solver::new().solve_reporting(&from_start(6), &Limits::NONE, |_| Break(()));
    assert_eq!((solution.verdict(), solution.none_within()), (&Verdict::Unknown, 3));
}

#[test]
fn a_series_is_solved_for_its_player() {
    // Ply 7 is White's move, and the first of four by the Black player.
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 4";
    let problem = Problem::rest_of_series(&position(fen));
    assert_eq!((problem.winner(), problem.plies()), (Color::Black, 4));
    assert_eq!(count_mates(&problem), 8);

    let problem = Problem::rest_of_series(&Position::from_fen(Rules::BLACK_STARTS, fen).unwrap());
    assert_eq!((problem.winner(), problem.plies()), (Color::White, 4));
    assert_eq!(count_mates(&problem), 0);
}

#[test]
fn a_series_of_more_than_32_plies_is_not_proved_mateless() {
    let verdict = |move_number| {
        let problem =
            Problem::rest_of_series(&position(&format!("k7/8/8/8/8/8/8/K7 w - - 0 {move_number}")));
        (problem.plies(), Solver::new().solve(&problem, &Limits::NONE).verdict().clone())
    };
    assert_eq!(verdict(249), (32, Verdict::None));
    assert_eq!(verdict(391), (40, Verdict::Unknown));
    assert!([0, 33].iter().all(|&plies| Problem::helpmate(&Position::default(), plies).is_err()));
}
