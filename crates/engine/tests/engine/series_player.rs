//! What the player promises at any level and within any limits.

use std::collections::HashSet;
use std::time::Duration;

use engine::{Analysis, Engine, Level, Limits, Score, Stop};
use progressive::{Color, Draw, Game, Move, Outcome, Position, Variant, ordinary};

use crate::{after, is_mate};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn analyse(engine: Engine, start: &Position, limits: &Limits) -> Analysis<Position> {
    { engine }.analyse(&Game::new(*start), limits).unwrap()
}

fn at_level(level: Level, seed: u64) -> Engine {
    Engine::new().with_level(level).with_seed(seed)
}

fn nodes(count: u64) -> Limits {
    Limits::NONE.with_nodes(count)
}

fn start_at(move_number: u32) -> Position {
    position(&format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 {move_number}"))
}

#[test]
fn it_takes_the_shortest_mate() {
    let analysis = analyse(Engine::new(), &start_at(15), &Limits::NONE);
    assert_eq!((analysis.score(), analysis.best().len()), (Score::Mate(4), 4));
    assert!(is_mate(&after(&start_at(15), analysis.best())));
}

#[test]
fn it_finds_a_long_mate_in_few_nodes() {
    // Series 15. A Pawn has to promote, and Black's King to walk to the edge.
    let start = position("8/pp6/8/3k4/8/8/1P3PP1/K7 b - - 0 53");
    let end = after(&start, analyse(Engine::new(), &start, &nodes(10_000)).best());
    assert!(is_mate(&end) && end.side() == Color::Black);
}

#[test]
fn no_level_above_the_first_misses_a_mate_in_one() {
    let start = position("6k1/5ppp/8/8/8/8/q7/1R4K1 w - - 0 6");
    for level in Level::all().skip(1) {
        for limits in [nodes(0), nodes(1000)] {
            assert_eq!(analyse(at_level(level, 1), &start, &limits).score(), Score::Mate(1));
        }
    }
}

#[test]
fn it_mates_itself_only_when_it_must() {
    // The White player has two plies. If the Knight takes the Queen, each of Black's moves mates.
    let tempted = position("k7/P7/1PP5/8/8/5p1p/3q1PPP/1N4BK w - - 0 3");
    for (level, limits) in Level::all().flat_map(|level| [(level, nodes(0)), (level, nodes(500))]) {
        let analysis = analyse(at_level(level, 2), &tempted, &limits);
        assert!(!is_mate(&after(&tempted, analysis.best())), "level {level}");
    }
    let forced = tempted.parse_move("Nxd2").unwrap().play();
    assert_eq!(analyse(Engine::new(), &forced, &Limits::NONE).score(), Score::Mate(-1));
}

#[test]
fn any_limit_gives_a_whole_series_of_at_most_32_plies() {
    let stop = Stop::new();
    stop.raise();
    let none = || Limits::NONE;
    let limits = [none().with_stop(stop), none().with_time(Duration::ZERO), none().with_depth(0)];
    // Series 1, 20 and 40, in a position where neither colour can ever mate.
    for (move_number, plies) in [(1, 1), (96, 20), (391, 32)] {
        let start = position(&format!("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 {move_number}"));
        for limits in limits.iter().cloned().chain([nodes(1), nodes(5000)]) {
            let analysis = analyse(Engine::new().with_memory(1), &start, &limits);
            assert_eq!(analysis.best().len(), plies);
            assert!(analysis.nodes() <= limits.nodes().unwrap_or(u64::MAX));
        }
    }
}

#[test]
fn it_takes_a_stalemate_when_all_else_loses() {
    // The White player ends series 3 with a move for Black.
    let start = position("7k/8/8/8/8/1q6/r7/7K b - - 0 3");
    let analysis = analyse(Engine::new(), &start, &nodes(300_000));
    assert_eq!(analysis.score(), Score::Centipawns(0));
    assert_eq!(after(&start, analysis.best()).outcome(), Some(Outcome::Draw(Draw::Stalemate)));
}

#[test]
fn a_seed_repeats_a_series_and_other_seeds_vary_it() {
    let start = position("rnbqkbnr/pppp1ppp/8/4p3/8/1PP5/P2PPPPP/RNBQKBNR b KQkq - 0 2");
    let series = |seed| -> Vec<Move> {
        analyse(at_level(Level::MAX, seed).with_variety(100), &start, &nodes(5000)).best().to_vec()
    };
    assert_eq!(series(3), series(3));
    assert!((0..8).map(series).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn the_last_report_is_the_answer() {
    let mut reports = Vec::new();
    let game = Game::new(position("rnbqkbnr/pppp1ppp/8/4p3/8/1PP5/P2PPPPP/RNBQKBNR b KQkq - 0 2"));
    let report = |analysis: &Analysis<Position>| reports.push(analysis.best().to_vec());
    let answer = Engine::new().analyse_reporting(&game, &nodes(20_000), report).unwrap();
    assert!(reports.len() > 1);
    assert_eq!(reports.last().unwrap(), answer.best());
}

/// The winner of a game between two levels, if it has one within twelve series.
fn winner<V: Variant>(mut position: V, white: Level, black: Level, seed: u64) -> Option<Color> {
    while position.outcome().is_none() && position.series_number() <= Some(12) {
        let level = position.player().pick(white, black);
        // The upper levels differ mostly in their nodes, which one limit for all would hide.
        let limits = nodes(400 << level.number());
        let analysis =
            at_level(level, seed).analyse(&board_core::Game::new(position.clone()), &limits);
        position = after(&position, analysis.unwrap().best());
    }
    position.outcome()?.winner()
}

#[test]
#[ignore = "it plays many whole games; `cargo xtask release` runs it"]
fn each_level_beats_the_one_two_below_it() {
    ladder(Position::default());
    ladder(ordinary::Position::start(ordinary::Rules::SCOTTISH));
    ladder(ordinary::Position::start(ordinary::Rules::ITALIAN));
    let scottish = |parent| format!("[own:{parent}]\nseries = scottish");
    ladder(fairy::Position::<fairy::Small>::start(scottish("zero-relay").parse().unwrap()));
    ladder(fairy::Position::<fairy::Large>::start(scottish("capablanca").parse().unwrap()));
}

fn ladder<V: Variant>(start: V) {
    for (weak, strong) in Level::all().zip(Level::all().skip(2)) {
        let lead = |seed| {
            let color = Color::ALL[seed as usize % 2];
            let winner =
                winner(start.clone(), color.pick(strong, weak), color.pick(weak, strong), seed);
            winner.map_or(0, |winner| if winner == color { 1 } else { -1 })
        };
        assert!(
            (0..10).map(lead).sum::<i32>() > 0,
            "level {strong} against {weak} in {}",
            start.rules()
        );
    }
}

/// The points that players went on to get after a score below each of these, and after a higher one.
fn points_by_score<V: Variant>(start: &V, bounds: [i32; 4]) -> [(f64, usize); 5] {
    let mut bands = [(0.0, 0); 5];
    for seed in 0..200 {
        let mut engine = Engine::new().with_seed(seed).with_variety(100);
        let (mut game, mut scores) = (board_core::Game::new(start.clone()), Vec::new());
        while game.outcome().is_none() && game.claimable_draw().is_none() {
            let found = engine.analyse(&game, &nodes(100_000)).unwrap();
            if let Score::Centipawns(score) = found.score() {
                scores.push((game.position().player(), score));
            }
            found.best().iter().for_each(|&mv| game.play(mv).unwrap());
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        for (player, score) in scores {
            let (points, count) = &mut bands[bounds.partition_point(|&bound| bound <= score)];
            *points += winner.map_or(0.5, |winner| f64::from(winner == player));
            *count += 1;
        }
    }
    bands.map(|(points, count)| (points / count as f64, count))
}

#[test]
#[ignore = "it plays many whole games; `cargo xtask release` runs it"]
fn scores_foretell_results() {
    let bounds = [-500, -150, 150, 500];
    let scottish = ordinary::Position::start(ordinary::Rules::SCOTTISH);
    for bands in [points_by_score(&scottish, bounds), points_by_score(&Position::default(), bounds)]
    {
        println!("between {bounds:?} centipawns, the points and the series: {bands:.2?}");
        let points = bands.map(|(points, _)| points);
        assert!(points.is_sorted() && points[0] < 0.25 && points[4] > 0.75);
    }
}
