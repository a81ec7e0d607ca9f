//! What the solver says when it finishes, and when it does not.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use progressive::{Color, Position, Rules};

use super::{after, is_mate, position};
use crate::{Engine, Finding, Limits, Problem, Stop, Verdict};

fn from_start(plies: u32) -> Problem {
    Problem::helpmate(&Position::default(), plies).unwrap()
}

fn count_mates(engine: &Engine, problem: &Problem) -> u32 {
    let mut count = 0;
    let solution = engine.solve_reporting(problem, &Limits::NONE, |finding| {
        count += u32::from(matches!(finding, Finding::Mate(_)));
        Continue(())
    });
    assert!(solution.is_exhaustive());
    count
}

/// The numbers of games that end in mate at plies 4 and 5 are well known.
#[test]
fn the_start_has_8_mates_by_black_and_347_by_white() {
    assert_eq!(count_mates(&Engine::new(), &from_start(4)), 8);
    assert_eq!(count_mates(&Engine::new(), &from_start(5)), 347);
    assert_eq!(count_mates(&Engine::new(), &from_start(32)), 8, "only the shortest count");
}

#[test]
fn a_full_table_loses_no_mate() {
    let problem = Problem::helpmate(&position("8/8/8/3k4/8/8/1P6/K7 w - - 0 1"), 15).unwrap();
    let solve = |memory| Engine::new().with_memory(memory).solve(&problem, &Limits::NONE);
    let Verdict::Mate(line) = solve(1).verdict().clone() else { panic!("there is a mate") };
    assert!(is_mate(&after(problem.position(), &line)));
    assert_eq!(solve(64).verdict(), &Verdict::Mate(line));
}

#[test]
fn a_stopped_search_never_says_none() {
    let problem = Problem::helpmate(&position("rnb1k1n1/pppp4/8/8/8/8/4PPPP/1N2KBN1 w q - 0 1"), 5);
    let solve = |limits: Limits| Engine::new().solve(&problem.unwrap(), &limits);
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
    let solution = Engine::new().solve_reporting(&from_start(6), &Limits::NONE, |_| Break(()));
    assert_eq!((solution.verdict(), solution.none_within()), (&Verdict::Unknown, 3));
}

#[test]
fn a_series_is_solved_for_its_player() {
    // Ply 7 is White's move, and the first of four by the Black player.
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 4";
    let problem = Problem::series(&position(fen));
    assert_eq!((problem.winner(), problem.plies()), (Color::Black, 4));
    assert_eq!(count_mates(&Engine::new(), &problem), 8);

    let problem = Problem::series(&Position::from_fen(Rules::BLACK_STARTS, fen).unwrap());
    assert_eq!((problem.winner(), problem.plies()), (Color::White, 4));
    assert_eq!(count_mates(&Engine::new(), &problem), 0);
}

#[test]
fn a_series_of_more_than_32_plies_is_not_proved_mateless() {
    let verdict = |move_number| {
        let problem =
            Problem::series(&position(&format!("k7/8/8/8/8/8/8/K7 w - - 0 {move_number}")));
        (problem.plies(), Engine::new().solve(&problem, &Limits::NONE).verdict().clone())
    };
    assert_eq!(verdict(249), (32, Verdict::None));
    assert_eq!(verdict(391), (40, Verdict::Unknown));
    assert!([0, 33].iter().all(|&plies| Problem::helpmate(&Position::default(), plies).is_err()));
}
