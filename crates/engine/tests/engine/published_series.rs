//! The solver and the player on `tests/vectors/series.tsv`, the series starts of published games.

use engine::{Analysis, Engine, Limits, Problem, Score, Solver, Stop, Verdict};
use progressive::{Game, Move, Outcome, Position, Win};

use crate::after;

/// About what the player visits in a second. Nodes, unlike time, are the same on a busy machine.
const ONE_SECOND: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shortest {
    NoMate,
    Exactly(usize),
    AtMost(usize),
}

fn rows() -> Vec<(Position, Shortest)> {
    let lines = include_str!("../../../../tests/vectors/series.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let parse = |line: &str| {
        let [fen, series, shortest] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {line}")
        };
        let position: Position = fen.parse().unwrap();
        let whole = (position.series().number(), position.series().plies_left());
        assert_eq!(whole, (series.parse().unwrap(), series.parse().unwrap()), "{line}");
        let shortest = match shortest.strip_prefix("<=") {
            Some(bound) => Shortest::AtMost(bound.parse().unwrap()),
            None if shortest == "0" => Shortest::NoMate,
            None => Shortest::Exactly(shortest.parse().unwrap()),
        };
        (position, shortest)
    };
    let rows: Vec<_> = lines.map(parse).collect();
    assert_eq!(rows.len(), 70);
    rows
}

fn is_won(start: &Position, line: &[Move]) -> bool {
    after(start, line).outcome() == Some(Outcome::Win(start.player(), Win::Checkmate))
}

fn solve(position: &Position) -> Verdict<Position> {
    Solver::new().solve(&Problem::rest_of_series(position), &Limits::NONE).verdict().clone()
}

#[test]
fn the_solver_finds_each_shortest_mate() {
    for (position, shortest) in rows() {
        let is_right = match (solve(&position), shortest) {
            (Verdict::None, Shortest::NoMate) => true,
            (Verdict::Mate(line), Shortest::Exactly(plies)) => {
                line.len() == plies && is_won(&position, &line)
            }
            (Verdict::Mate(line), Shortest::AtMost(plies)) => {
                line.len() <= plies && is_won(&position, &line)
            }
            _ => false,
        };
        assert!(is_right, "{position}: {:?}, not {shortest:?}", solve(&position));
    }
}

#[test]
fn the_player_takes_each_mate_up_to_series_7() {
    for (position, _) in rows().into_iter().filter(|row| matches!(row.1, Shortest::Exactly(_))) {
        let limits = Limits::NONE.with_nodes(ONE_SECOND);
        let analysis = Engine::new().analyse(&Game::new(position), &limits).unwrap();
        assert!(is_won(&position, analysis.best()), "{position}");
        assert_eq!(analysis.score(), Score::Mate(analysis.best().len() as i32));
    }
}

/// The search is stopped at the first series that it has proved safe, since the rest of its time
/// only goes to finding a better one.
#[test]
fn the_player_leaves_no_mate_after_series_4_and_5() {
    let is_early = |position: &Position| position.series().number() <= 5;
    for (position, _) in rows().iter().filter(|row| row.1 == Shortest::NoMate && is_early(&row.0)) {
        let stop = Stop::new();
        let limits = Limits::NONE.with_nodes(ONE_SECOND).with_stop(stop.clone());
        let both_series = 2 * position.series().number() + 1;
        let stop_if_proved = |found: &Analysis<Position>| {
            if found.depth() >= both_series {
                stop.raise();
            }
        };
        let game = Game::new(*position);
        let analysis = Engine::new().analyse_reporting(&game, &limits, stop_if_proved).unwrap();
        assert_eq!(solve(&after(position, analysis.best())), Verdict::None, "{position}");
    }
}
