//! Games and evaluators of the user's own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use board_core::{Color, Game, Legal, Role, Variant};
use engine::matches::{Match, Tally};
use engine::training::{Dataset, SelfPlay, Trainer};
use engine::{DerivedEvaluator, Engine, Evaluator, Level, Limits, Score};
use oz_septimal::Position as Oz;
use relay::Position as Relay;

use crate::game;
use crate::hill::Hill;

fn found<V: Variant>(game: &Game<V>, depth: u32) -> (Score, String) {
    let analysis =
        Engine::new().with_memory(1).analyse(game, &Limits::NONE.with_depth(depth)).unwrap();
    (analysis.score(), analysis.line().map(|mv| mv.san()).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_win_of_the_games_own_is_found_whatever_the_material() {
    let (score, line) = found(&game::<Hill>("hill", "knn6/nn7/9/9/9/9/6K2/9/9 w - - 0 1", ""), 4);
    assert_eq!(score, Score::Mate(3));
    assert!(line.starts_with("Kf4 ") && line.ends_with(" Ke5"), "{line}");
}

#[test]
fn an_ending_can_be_a_loss_for_the_side_that_brings_it_about() {
    let game = game::<Hill>("pit", "k8/9/9/9/9/4K4/9/9/9 w - - 0 1", "");
    let analysis = Engine::new().with_lines(8).analyse(&game, &Limits::NONE.with_depth(2)).unwrap();
    let worst = analysis.lines().last().unwrap();
    assert_eq!(
        (worst.best()[0].target().to_string(), worst.score()),
        ("e5".into(), Score::Mate(-1))
    );
    assert!(matches!(analysis.score(), Score::Centipawns(_)));
}

#[test]
fn a_player_who_moves_twice_is_not_taken_for_the_opponent() {
    let fen = |ply| format!("k8/9/9/9/9/9/6K2/9/9 w - - 0 {ply}");
    assert_eq!(
        found(&game::<Hill>("double-hill", &fen(1), ""), 3),
        (Score::Mate(2), "Kf4 Ke5".into())
    );
    assert_eq!(found(&game::<Hill>("double-hill", &fen(2), ""), 5).0, Score::Mate(4));
}

#[test]
fn the_clock_and_repetition_draw_only_where_the_game_says_so() {
    let fen = |clock| format!("k8/9/9/9/9/9/9/9/6RRK b - - {clock} 1");
    let repeated = "Kb9 Ki2 Ka9 Ki1 Kb9 Ki2 Ka9 Ki1";
    for (fen, moves) in [(fen(99), ""), (fen(0), repeated)] {
        assert_eq!(found(&game::<Hill<true>>("pit", &fen, moves), 2).0, Score::Centipawns(0));
        assert!(found(&game::<Hill<false>>("pit", &fen, moves), 2).0 < Score::Centipawns(-800));
    }
}

#[test]
fn a_higher_engine_wins_the_match() {
    // The evaluation knows nothing of the hill, so it takes a deep search to guard that.
    for (rules, level) in [("pit", Level::new(6).unwrap()), ("hill", Level::MAX)] {
        let contest = Match::new(game::<Hill>(rules, "", "")).with_nodes(5_000);
        let contest = contest.with_levels(level, Level::MIN);
        let tally: Tally = (1..=4).map(|number| contest.play(number)).collect();
        assert!(tally.engine_wins() >= 3 && tally.opponent_wins() == 0, "{rules}: {tally:?}");
    }
}

#[test]
fn a_network_is_learnt_and_plays_on_a_board_of_over_64_squares() {
    let self_play = SelfPlay::<Hill>::new(Default::default()).unwrap().with_nodes(50);
    let dataset: Dataset<_> = (0..100).map(|number| self_play.play(number)).collect();
    let mut engine =
        Engine::new().with_network(Trainer::new(&dataset).unwrap().with_epochs(2).run());
    let game = game::<Hill>("hill", "knn6/nn7/9/9/9/9/6K2/9/9 w - - 0 1", "");
    let mut score = |depth| engine.analyse(&game, &Limits::NONE.with_depth(depth)).unwrap().score();
    assert!(score(1) < Score::Centipawns(0));
    assert_eq!(score(4), Score::Mate(3));
}

#[test]
fn the_derived_values_of_orthodox_units_are_the_usual_ones() {
    use relay::Role::{Bishop, Knight, Pawn, Queen, Rook};
    let chess = DerivedEvaluator::<Relay>::new(relay::Rules::DIFFERENT_ARMIES);
    for (role, usual) in [(Pawn, 100), (Knight, 300), (Bishop, 325), (Rook, 500), (Queen, 950)] {
        let value = chess.piece_value(role).unwrap();
        assert!((value - usual).abs() <= usual / 5, "{chess:?}");
    }
}

#[test]
fn a_kind_that_the_start_lacks_has_its_value_too() {
    let hill = DerivedEvaluator::<Hill>::new(Default::default());
    assert!(hill.piece_value(Role::Queen) > hill.piece_value(Role::Rook), "{hill:?}");
}

#[test]
fn the_derived_evaluation_mates_with_a_rook() {
    let mut game = game::<Relay>("different-armies", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "");
    let mut engine =
        Engine::new().with_evaluator(DerivedEvaluator::<Relay>::new(Default::default()));
    while game.outcome().is_none() && game.claimable_draw().is_none() {
        let analysis = engine.analyse(&game, &Limits::NONE.with_nodes(5_000)).unwrap();
        game.play(analysis.best()[0]).unwrap();
    }
    assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(Color::White));
}

/// Keeps the line that it is told of, and checks that each position that it judges is at its end.
#[derive(Clone, Default)]
struct Follower {
    line: Vec<Oz>,
    judged: Arc<AtomicU32>,
    passes: Arc<AtomicU32>,
}

impl Evaluator<Oz> for Follower {
    fn evaluate(&mut self, position: &Oz) -> i32 {
        assert_eq!(self.line.last(), Some(position));
        self.judged.fetch_add(1, Ordering::Relaxed);
        let count = |side| position.occupied_by(side).len() as i32;
        100 * (count(position.side()) - count(!position.side()))
    }

    fn reset(&mut self, root: &Oz) {
        self.line = vec![*root];
    }

    fn push(&mut self, mv: Option<Legal<'_, Oz>>, next: &Oz) {
        let last = self.line.last().unwrap();
        assert!(mv.is_none_or(|mv| mv.position() == last));
        assert_eq!(mv.map_or_else(|| last.pass(), |mv| Some(mv.play())), Some(*next));
        self.passes.fetch_add(mv.is_none().into(), Ordering::Relaxed);
        self.line.push(*next);
    }

    fn pop(&mut self) {
        self.line.pop();
    }
}

#[test]
fn an_evaluator_is_told_of_every_step_on_every_thread() {
    let follower = Follower::default();
    let mut engine = Engine::new().with_threads(2).with_evaluator(follower.clone());
    for _ in 0..2 {
        engine.analyse(&Game::<Oz>::default(), &Limits::NONE.with_nodes(20_000)).unwrap();
    }
    assert!(
        follower.judged.load(Ordering::Relaxed) > 5_000
            && follower.passes.load(Ordering::Relaxed) > 0
    );
}

#[test]
fn no_evaluation_passes_for_a_mate() {
    #[derive(Clone)]
    struct Extreme;
    impl Evaluator<Relay> for Extreme {
        fn evaluate(&mut self, position: &Relay) -> i32 {
            position.side().pick(i32::MAX, i32::MIN)
        }
        fn piece_value(&self, _: relay::Role) -> Option<i32> {
            Some(i32::MAX)
        }
    }
    let game = game::<Relay>("zero-relay", "", "e4 d5");
    for depth in 0..5 {
        let analysis =
            Engine::new().with_evaluator(Extreme).analyse(&game, &Limits::NONE.with_depth(depth));
        assert!(matches!(analysis.unwrap().score(), Score::Centipawns(24_000..=26_000)));
    }
}
