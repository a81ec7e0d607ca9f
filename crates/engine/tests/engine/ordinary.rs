//! The solver and the player where a player moves one colour.

use board_core::Game;
use engine::{Engine, Level, Limits, Problem, Score, Solver, Verdict};
use progressive::ordinary::{Position, Rules};

use crate::{after, is_mate};

fn shortest(rules: Rules, fen: &str) -> Option<usize> {
    let start = Position::from_fen(rules, fen).unwrap();
    match Solver::new().solve(&Problem::rest_of_series(&start), &Limits::NONE).verdict() {
        Verdict::Mate(line) if is_mate(&after(&start, line)) => Some(line.len()),
        Verdict::None => None,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_italian_mate_takes_the_whole_series() {
    let back_rank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 5";
    assert_eq!(
        (shortest(Rules::SCOTTISH, back_rank), shortest(Rules::ITALIAN, back_rank)),
        (Some(1), Some(5))
    );
}

#[test]
fn a_promoted_pawn_moves_again() {
    // A Queen on b8 would check too soon, so the Pawn becomes a Knight and goes to f7.
    let smothered = "6rk/1P4pp/8/8/8/8/8/K7 w - - 0 5 1";
    assert_eq!(shortest(Rules::SCOTTISH, smothered), Some(4));
    assert_eq!(shortest(Rules::SCOTTISH, "6rk/1P4pp/8/8/8/8/8/K7 w - - 0 3"), None);
}

#[test]
fn the_player_leaves_no_mate_where_it_can() {
    // After most series of two, White mates on f7 in three.
    for rules in [Rules::SCOTTISH, Rules::ITALIAN] {
        let mut game = Game::new(Position::start(rules));
        game.play_text("e4").unwrap();
        for seed in 0..8 {
            let analysis = Engine::new()
                .with_seed(seed)
                .analyse(&game, &Limits::NONE.with_nodes(5000))
                .unwrap();
            assert_eq!(shortest(rules, &after(game.position(), analysis.best()).fen()), None);
        }
    }
}

#[test]
fn the_player_mates_with_moves_to_spare() {
    for (rules, plies) in [(Rules::SCOTTISH, 1), (Rules::ITALIAN, 9)] {
        let game =
            Game::new(Position::from_fen(rules, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 9").unwrap());
        let mut engine = Engine::new().with_level(Level::MAX);
        assert_eq!(engine.analyse(&game, &Limits::NONE).unwrap().score(), Score::Mate(plies));
    }
}
