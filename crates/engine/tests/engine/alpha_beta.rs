//! The search of Relay and Oz.

use std::collections::HashMap;
use std::time::Duration;

use board_core::{Game, RuleSet, Variant};
use engine::matches::Match;
use engine::{Analysis, Bound, Engine, Level, Limits, Score, Stop};
use oz_septimal::Position as Oz;
use relay::Position as Relay;

use crate::game;

fn engine() -> Engine {
    Engine::new().with_memory(1)
}

fn analyse<V: Variant>(game: &Game<V>, limits: Limits) -> Analysis<V> {
    engine().analyse(game, &limits).unwrap()
}

fn line<V: Variant>(analysis: &Analysis<V>) -> Vec<String> {
    analysis.line().map(|mv| mv.san()).collect()
}

/// Whether the side to move can force mate within `plies`, by trying everything.
fn mates<V: Variant>(position: &V, plies: i32) -> bool {
    plies >= 1 && position.legal_moves().iter().any(|mv| is_mated(&mv.play(), plies - 1))
}

fn is_mated<V: Variant>(position: &V, plies: i32) -> bool {
    if !position.has_moves() {
        return position.is_check();
    }
    plies >= 2 && position.legal_moves().iter().all(|mv| mates(&mv.play(), plies - 1))
}

/// Proves a mate of any length against every defence. An engine only says which attack to try first.
struct Prover<V> {
    adviser: Engine,
    known: HashMap<(V, i32), bool>,
}

impl<V: Variant> Prover<V> {
    fn mates(&mut self, position: &V, plies: i32) -> bool {
        let ends_at_once = mates(position, plies.min(1));
        if ends_at_once || plies < 3 {
            return ends_at_once;
        } else if let Some(&known) = self.known.get(&(position.clone(), plies)) {
            return known;
        }
        let limits = Limits::NONE.with_depth(plies.unsigned_abs());
        let advice = self.adviser.analyse(&Game::new(position.clone()), &limits).ok();
        let advised = advice.iter().filter_map(|analysis| analysis.line().next());
        let mut attacks = advised
            .map(|mv| mv.play())
            .chain(position.legal_moves().into_iter().map(|mv| mv.play()));
        let is_proved = attacks.any(|next| self.is_mated(&next, plies - 1));
        self.known.insert((position.clone(), plies), is_proved);
        is_proved
    }

    fn is_mated(&mut self, position: &V, plies: i32) -> bool {
        if !position.has_moves() {
            return position.is_check();
        }
        position.legal_moves().iter().all(|mv| self.mates(&mv.play(), plies - 1))
    }
}

/// The last positions of weak players' games, where mates abound, under each named rule set.
fn endings<V: Variant>(games: usize) -> Vec<V> {
    let mut positions = Vec::new();
    for (number, name) in (1..).zip(V::Rules::NAMES.iter().cycle().take(games)) {
        let contest = Match::new(game::<V>(name.name(), "", ""));
        let round = contest.with_levels(Level::MIN, Level::new(2).unwrap()).play(number);
        positions.extend(round.game().moves().rev().take(6).map(|mv| mv.position().clone()));
    }
    positions
}

#[test]
fn no_level_misses_a_mate_in_one_even_with_no_time() {
    fn check<V: Variant>() {
        let positions: Vec<_> = endings::<V>(20).into_iter().filter(|at| mates(at, 1)).collect();
        assert!(positions.len() >= 8, "only {} positions", positions.len());
        for (position, level) in positions.iter().flat_map(|at| Level::all().map(move |l| (at, l)))
        {
            for limits in [Limits::NONE, Limits::NONE.with_time(Duration::ZERO)] {
                let mut engine = engine().with_level(level).with_variety(1000);
                let analysis = engine.analyse(&Game::new(position.clone()), &limits).unwrap();
                assert_eq!(analysis.score(), Score::Mate(1), "level {level} in {position:?}");
                assert!(is_mated(&position.legal(analysis.best()[0]).unwrap().play(), 0));
            }
        }
    }
    check::<Relay>();
    check::<Oz>();
}

#[test]
fn short_mates_are_found_and_announced_mates_are_forced() {
    fn check<V: Variant>() {
        let (mut announced, mut long, mut prover) =
            (0, 0, Prover { adviser: engine(), known: HashMap::new() });
        for position in endings::<V>(42) {
            let score = analyse(&Game::new(position.clone()), Limits::NONE.with_depth(7)).score();
            assert_eq!(score >= Score::Mate(3), mates(&position, 3), "{position:?}");
            let Score::Mate(plies) = score else { continue };
            let is_forced = match plies {
                1.. => prover.mates(&position, plies),
                _ => prover.is_mated(&position, -plies),
            };
            assert!(is_forced, "{score:?} in {position:?}");
            announced += 1;
            long += u32::from(plies.abs() > 4);
        }
        assert!(announced >= 60 && long >= 10, "only {announced} mates, {long} of them long");
    }
    check::<Relay>();
    check::<Oz>();
}

#[test]
fn a_mating_line_ends_in_mate() {
    fn check<V: Variant>() {
        let mut longer_than_the_depth = 0;
        let mut check = |analysis: &Analysis<V>| {
            let (Score::Mate(plies), Bound::Exact) = (analysis.score(), analysis.bound()) else {
                return;
            };
            assert_eq!(analysis.line().len(), plies.unsigned_abs() as usize, "{analysis:?}");
            assert!(is_mated(&analysis.line().last().unwrap().play(), 0), "{analysis:?}");
            longer_than_the_depth += u32::from(plies.unsigned_abs() > analysis.depth());
        };
        // The positions of a game share an engine, so that mates come from its table too.
        let (mut engine, limits) = (engine(), Limits::NONE.with_nodes(3_000));
        for position in endings::<V>(30) {
            let analysis = engine.analyse_reporting(&Game::new(position), &limits, &mut check);
            check(&analysis.unwrap());
        }
        assert!(longer_than_the_depth >= 20, "only {longer_than_the_depth} long mates");
    }
    check::<Relay>();
    check::<Oz>();
}

#[test]
fn a_longer_mate_does_not_hide_a_shorter_one() {
    let fen = "6R/4kpp/3N3/5B1/3p3/1K2PPP/2R4 w c3,c4,g4 w 1 32";
    let analysis = analyse(&game::<Oz>("oz-septimal", fen, ""), Limits::NONE.with_depth(8));
    assert_eq!(analysis.score(), Score::Mate(3));
}

#[test]
fn a_quiet_threat_of_mate_is_seen_from_a_position_that_is_won_anyway() {
    let game = game::<Oz>("oz-septimal", "5k1/7/n2PB1p/1N3PP/2K4/7/7 w c2,f7,g4 - 0 75", "");
    assert_eq!(analyse(&game, Limits::NONE.with_depth(5)).score(), Score::Mate(3));
}

#[test]
fn a_mate_ends_a_search_that_has_no_limits() {
    // Morphy's problem: the key gives up a Rook, and threatens nothing.
    let game = game::<Relay>("different-armies", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "");
    let analysis = analyse(&game, Limits::NONE);
    assert_eq!((line(&analysis)[0].as_str(), analysis.score()), ("Ra6", Score::Mate(3)));
}

#[test]
fn the_table_sees_through_a_blocked_pawn_ending() {
    // Lasker and Reichhelm's study, in which only Kb1 wins a Pawn, over twenty plies later.
    let game = game::<Relay>("different-armies", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1", "");
    assert_eq!(line(&analyse(&game, Limits::NONE.with_depth(32)))[0], "Kb1");
}

#[test]
fn a_crowd_is_a_better_catch_than_any_of_its_units() {
    let game = game::<Relay>("zero-relay", "6r1/1(nnb)6/7k/3B4/8/8/7P/R4K2 w - - 0 1", "");
    assert_eq!(line(&analyse(&game, Limits::NONE.with_depth(1)))[0], "Bxb7");
}

#[test]
fn a_lost_side_takes_the_third_repetition() {
    let fen = "6k1/8/8/8/8/8/q7/6NK b - - 0 1";
    let score = |moves| {
        analyse(&game::<Relay>("different-armies", fen, moves), Limits::NONE.with_depth(3)).score()
    };
    assert!(score("Kh8 Nf3 Kg8") < Score::Centipawns(-300));
    assert_eq!(score("Kh8 Nf3 Kg8 Ng1 Kh8 Nf3 Kg8"), Score::Centipawns(0));
}

#[test]
fn a_repetition_counts_across_pawn_moves() {
    let fen = "6k1/4qqq1/8/8/8/8/(RP)(RR)6/7K b - - 0 1";
    let moves = "Kf8 Pa2b2 Kg8 Pb2a2 Kf8 Pa2b2 Kg8";
    let analysis =
        analyse(&game::<Relay>("zero-relay+captures=none", fen, moves), Limits::NONE.with_depth(1));
    assert_eq!((line(&analysis)[0].as_str(), analysis.score()), ("Pa2", Score::Centipawns(0)));
}

#[test]
fn the_hundredth_ply_draws_unless_it_mates() {
    let score = |fen| {
        analyse(&game::<Relay>("different-armies", fen, ""), Limits::NONE.with_depth(4)).score()
    };
    assert_eq!(score("7k/8/5K2/8/8/8/8/R7 w - - 99 80"), Score::Centipawns(0));
    assert_eq!(score("7k/8/6K1/8/8/8/8/R7 w - - 99 80"), Score::Mate(1));
}

#[test]
fn a_seed_and_a_node_limit_repeat_a_search() {
    let game = game::<Oz>("oz-septimal", "", "");
    let limits = Limits::NONE.with_nodes(2_000);
    let found = |engine: &mut Engine| {
        let analysis = engine.analyse(&game, &limits).unwrap();
        (line(&analysis), analysis.score(), analysis.nodes())
    };
    for level in Level::all() {
        let mut engine = engine().with_level(level).with_seed(9);
        let first = found(&mut engine);
        engine.clear();
        assert_eq!(found(&mut engine), first);
    }
    let of_seed = |seed| found(&mut engine().with_variety(40).with_seed(seed)).0;
    assert!((1..10).any(|seed| of_seed(seed)[0] != of_seed(0)[0]));
}

#[test]
fn the_table_keeps_rule_sets_apart() {
    let limits = Limits::NONE.with_depth(5);
    // Where guards lend, the Pawn borrows the Rook's power and promotes in two moves.
    let score = |engine: &mut Engine, rules| {
        let game = game::<Relay>(rules, "7k/8/8/8/8/8/P7/R3K3 w - - 0 1", "");
        engine.analyse(&game, &limits).unwrap().score()
    };
    let Score::Centipawns(alone) = score(&mut engine(), "different-armies") else { panic!() };
    let (mut shared, a_piece_more) = (engine(), Score::Centipawns(alone + 300));
    assert!(score(&mut shared, "relay") > a_piece_more);
    assert!(score(&mut shared, "different-armies") < a_piece_more);
}

#[test]
fn limits_are_kept_and_each_depth_is_reported() {
    let game = game::<Relay>("wild-zero-relay", "", "");
    for nodes in [0, 1, 5_000] {
        let analysis = analyse(&game, Limits::NONE.with_nodes(nodes));
        assert_eq!((analysis.nodes(), analysis.best().len()), (nodes, 1));
    }
    let mut depths = Vec::new();
    let limits = Limits::NONE.with_depth(4);
    engine().analyse_reporting(&game, &limits, |report| depths.push(report.depth())).unwrap();
    assert_eq!(depths, [1, 2, 3, 4]);
}

#[test]
fn the_stop_flag_ends_a_search() {
    let stop = Stop::new();
    let limits = Limits::NONE.with_stop(stop.clone());
    let stop_at_depth_5 = |report: &Analysis<Oz>| {
        if report.depth() == 5 {
            stop.raise();
        }
    };
    let analysis = engine().analyse_reporting(&Game::default(), &limits, stop_at_depth_5).unwrap();
    assert!((5..=6).contains(&analysis.depth()));
}

#[test]
fn there_is_nothing_to_search_after_mate() {
    let game = game::<Relay>("different-armies", "", "f3 e5 g4 Qh4#");
    let error = engine().analyse(&game, &Limits::NONE).unwrap_err();
    assert_eq!(error.to_string(), "the game is over: Black wins by checkmate");
}
