//! Several lines, root moves, bounds and threads.

use std::collections::HashSet;

use board_core::{Game, Legal, Variant};
use engine::{Analysis, Bound, Engine, Limits, Line, Score};
use progressive::Position as Progressive;
use relay::Position as Relay;

use crate::game;

fn analyse<V: Variant>(game: &Game<V>, lines: usize, limits: &Limits) -> Analysis<V> {
    Engine::new().with_memory(2).with_lines(lines).analyse(game, limits).unwrap()
}

fn first_san<V: Variant>(line: &Line<V>) -> String {
    line.moves().next().unwrap().san()
}

/// The position at the end of each line's own turn.
fn ends<V: Variant>(analysis: &Analysis<V>) -> HashSet<V> {
    analysis
        .lines()
        .iter()
        .map(|line| line.moves().nth(line.best().len() - 1).unwrap().play())
        .collect()
}

fn only<V: Variant>(game: &Game<V>, moves: &str, limits: Limits) -> Limits {
    limits.with_root_moves(
        moves.split(' ').map(|text| game.position().parse_move(text).unwrap().to_move()),
    )
}

#[test]
fn lines_come_in_the_order_of_their_worth() {
    let game = game::<Relay>("different-armies", "7k/1r3n2/8/3B4/2p5/8/4PPPP/R5K1 w - - 0 1", "");
    let analysis = analyse(&game, 3, &Limits::NONE.with_depth(4));
    assert_eq!(first_san(&analysis.lines()[0]), "Bxb7");
    assert!(analysis.lines().is_sorted_by(|a, b| a.score() >= b.score()));
    assert!(analysis.lines().iter().all(|line| (line.depth(), line.bound()) == (4, Bound::Exact)));
    assert_eq!(ends(&analysis).len(), 3);
}

#[test]
fn there_are_no_more_lines_than_moves_whatever_the_limit() {
    for nodes in [0, 10, 1_000] {
        let analysis = analyse(
            &game::<Relay>("different-armies", "", ""),
            99,
            &Limits::NONE.with_nodes(nodes),
        );
        assert_eq!((analysis.lines().len(), ends(&analysis).len()), (20, 20));
    }
}

#[test]
fn series_have_different_ends() {
    let analysis = analyse(
        &game::<Progressive>("progressive", "", "e4 e5 Nf3"),
        4,
        &Limits::NONE.with_nodes(100_000),
    );
    assert_eq!(ends(&analysis).len(), 4);
    assert!(analysis.lines().iter().all(|line| line.best().len() == 3 && line.depth() >= 7));
}

#[test]
fn series_that_mate_have_different_ends() {
    let game = game::<Progressive>("progressive", "", "b3 e5 c3 Ba3 Bxa3 f6");
    let analysis = analyse(&game, 3, &Limits::NONE.with_nodes(100_000));
    // Black needs f5 and Qh4, and White g4 and either f3 or f4: four lines, but two ends.
    assert_eq!((analysis.lines().len(), ends(&analysis).len()), (2, 2));
    assert!(analysis.lines().iter().all(|line| line.score() == Score::Mate(4)));
}

#[test]
fn only_root_moves_are_chosen() {
    let mate_in_one = game::<Relay>("different-armies", "", "f3 e5 g4");
    for nodes in [0, 2_000] {
        let analysis =
            analyse(&mate_in_one, 5, &only(&mate_in_one, "a6 d5", Limits::NONE.with_nodes(nodes)));
        assert_eq!(analysis.lines().iter().map(first_san).collect::<Vec<_>>(), ["d5", "a6"]);
    }
    let elsewhere = only(&Game::<Relay>::default(), "e4", Limits::NONE.with_depth(2));
    assert_eq!(analyse(&mate_in_one, 1, &elsewhere).score(), Score::Mate(1));
}

#[test]
fn a_series_begins_with_a_root_move() {
    let game = game::<Progressive>("progressive", "", "b3 e5 c3 Ba3 Bxa3 f6");
    for (first, nodes, mates) in [("g4", 50_000, true), ("Bb2", 50_000, false), ("Bb2", 0, false)] {
        let analysis = analyse(&game, 2, &only(&game, first, Limits::NONE.with_nodes(nodes)));
        assert!(analysis.lines().iter().all(|line| first_san(line) == first));
        assert_eq!((analysis.score() == Score::Mate(4), analysis.best().len()), (mates, 4));
    }
}

#[test]
fn the_other_lines_are_in_order_wherever_the_search_stops() {
    let game = game::<Relay>("different-armies", "", "e4 e5");
    for nodes in (500..8_000).step_by(250) {
        let analysis = analyse(&game, 4, &Limits::NONE.with_nodes(nodes));
        assert!(analysis.lines()[1..].is_sorted_by(|a, b| a.score() >= b.score()), "{nodes} nodes");
    }
}

#[test]
fn a_search_that_stops_outside_its_window_says_so() {
    let mut bounds = HashSet::new();
    for moves in ["e4 e5", "e4 e5 f4 exf4", "d4 d5 c4 e5", "e4 e5 Nf3 f6", "g4 d5 Bg2 Bxg4"] {
        let game = game::<Relay>("different-armies", "", moves);
        for nodes in (200..12_000).step_by(150) {
            let analysis = analyse(&game, 1, &Limits::NONE.with_nodes(nodes));
            assert!(analysis.bound() != Bound::Exact || analysis.line().len() > 1, "{nodes} nodes");
            bounds.insert(analysis.bound());
        }
    }
    assert_eq!(bounds.len(), 3);
}

#[test]
fn moves_display_as_text_that_reads_back() {
    let game = game::<Relay>("zero-relay", "", "Qc2 a6");
    let analysis = analyse(&game, 1, &only(&game, "Qc3", Limits::NONE.with_depth(1)));
    assert_eq!(analysis.best()[0].to_string(), "Qc2c3");
    assert_eq!(analysis.line().next().unwrap().to_move().to_string(), "Qc2c3");
}

#[test]
fn helper_threads_count_against_the_limit_on_nodes() {
    let game = game::<Relay>("different-armies", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "");
    let mut engine = Engine::new().with_threads(3);
    let mate = engine.analyse(&game, &Limits::NONE).unwrap();
    assert_eq!(
        (mate.score(), mate.line().next().map(Legal::san)),
        (Score::Mate(3), Some("Ra6".into()))
    );
    let nodes = engine
        .analyse(&Game::<Relay>::default(), &Limits::NONE.with_nodes(50_000))
        .unwrap()
        .nodes();
    assert!((50_000..53_000).contains(&nodes), "{nodes}");
}
