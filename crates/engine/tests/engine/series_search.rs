//! What the search over series sees beyond the player's own.

use board_core::{Game, Variant};
use engine::{Analysis, Bound, Engine, Level, Limits, Score};
use progressive::ordinary::Position as Ordinary;

use crate::{after, game, is_mate};

type Defined = fairy::Position<fairy::Small>;

const SCOTTISH: &str = "[own:chess]\nseries = scottish";

fn analyse<V: Variant>(engine: Engine, game: &Game<V>, nodes: u64) -> Analysis<V> {
    { engine }.analyse(game, &Limits::NONE.with_nodes(nodes)).unwrap()
}

/// The series of a line that ends in mate.
fn series_to_mate<V: Variant>(game: &Game<V>, found: &Analysis<V>) -> u32 {
    let line: Vec<_> = found.line().map(|mv| mv.to_move()).collect();
    assert!(
        matches!(found.score(), Score::Mate(plies) if plies.unsigned_abs() as usize == line.len())
    );
    assert!(is_mate(&after(game.position(), &line)) && found.bound() == Bound::Exact);
    let last = found.line().last().unwrap();
    1 + last.position().series_number().unwrap() - game.position().series_number().unwrap()
}

#[test]
fn a_score_is_that_after_the_reply() {
    // White can take the Queen, and the King takes back.
    let game = game::<Ordinary>("italian", "", "e4 e5 f6");
    let found = analyse(Engine::new(), &game, 200_000);
    assert_eq!(found.nodes(), 200_000);
    assert!(found.line().len() > found.best().len());
    assert!(matches!(found.score(), Score::Centipawns(-500..500)), "{}", found.score());
}

#[test]
fn a_mate_over_three_series_is_proved_with_the_tables_and_without() {
    const FEN: &str = "8/8/6k1/8/8/4q3/6K1/8 b - - 1 14";
    fn check<V: Variant>(game: Game<V>) {
        let found = analyse(Engine::new(), &game, 5_000_000);
        assert!(found.score() > Score::Centipawns(0), "{}", found.score());
        assert_eq!(series_to_mate(&game, &found), 3);
    }
    check(game::<Ordinary>("scottish", FEN, ""));
    check(game::<Defined>(SCOTTISH, FEN, ""));
}

#[test]
fn a_player_whose_every_series_loses_is_told_so() {
    const FEN: &str = "8/8/8/8/6k1/8/3q2K1/8 w - - 2 15";
    for level in [Level::new(5).unwrap(), Level::MAX] {
        let game = game::<Ordinary>("scottish", FEN, "");
        let found = analyse(Engine::new().with_level(level), &game, 1_000_000);
        assert!(found.score() < Score::Centipawns(0));
        assert_eq!(series_to_mate(&game, &found), 2);
    }
    let game = game::<Ordinary>("italian", FEN, "");
    assert_eq!(analyse(Engine::new(), &game, 1_000_000).score(), Score::Mate(-31));
}

#[test]
fn refuted_series_do_not_fill_the_tree_and_end_the_search() {
    // Thousands of White's series each allow some mate, and the smallest tree has room for few.
    let game = game::<Ordinary>("scottish", "Bnb2k1r/p3p2p/8/2p5/4P3/P7/2PK1q2/8 w - - 0 9", "");
    let found = analyse(Engine::new().with_memory(1), &game, 5_000_000);
    assert!(matches!(found.score(), Score::Mate(..0)), "{}", found.score());
}

#[test]
fn a_mate_that_a_claim_forestalls_is_not_announced() {
    fn score<V: Variant>(rules: &str, clock: u32) -> Score {
        let fen = format!("8/8/6k1/8/8/4q3/6K1/8 b - - {clock} 14");
        analyse(Engine::new(), &game::<V>(rules, &fen, ""), 600_000).score()
    }
    assert!(matches!(score::<Ordinary>("scottish", 8), Score::Mate(1..)));
    assert_eq!(score::<Ordinary>("scottish", 9), Score::Centipawns(0));
    assert!(matches!(score::<Defined>(SCOTTISH, 9), Score::Centipawns(-50..=0)));
}

#[test]
fn an_ending_that_cannot_be_won_is_scored_as_a_draw() {
    for side in ["w - - 0 11", "b - - 0 12"] {
        let game = game::<Ordinary>("scottish", &format!("8/8/8/4k3/8/8/8/RK6 {side}"), "");
        assert_eq!(analyse(Engine::new(), &game, 100_000).score(), Score::Centipawns(0));
    }
}

#[test]
fn lines_come_in_the_order_of_their_scores() {
    for (seed, moves) in (0..).zip(["e4", "e4 e5 f6", "d4 c5 cxd4 Qxd4 Qb6 Qxd8+"]) {
        let engine = Engine::new().with_lines(6).with_seed(seed).with_variety(100);
        let found = analyse(engine, &game::<Ordinary>("scottish", "", moves), 50_000);
        assert_eq!(found.lines().len(), 6);
        assert!(found.lines().is_sorted_by(|a, b| a.score() >= b.score()));
    }
}

#[test]
fn several_threads_share_the_nodes_and_prove_the_same_mate() {
    let engine = || Engine::new().with_threads(3);
    let opening = game::<Ordinary>("scottish", "", "e4 e5 f6");
    let found = analyse(engine(), &opening, 100_000);
    assert!((100_000..105_000).contains(&found.nodes()) && found.line().len() > 3);

    let ending = game::<Defined>(SCOTTISH, "8/8/8/8/6k1/8/3q2K1/8 w - - 2 15", "");
    assert_eq!(series_to_mate(&ending, &analyse(engine(), &ending, 5_000_000)), 2);
}

#[test]
fn a_limit_on_depth_ends_the_search() {
    let game = game::<Ordinary>("scottish", "", "e4");
    for depth in [1, 5, 9] {
        let found = Engine::new().analyse(&game, &Limits::NONE.with_depth(depth)).unwrap();
        assert!(found.depth() >= depth);
    }
}

#[test]
fn a_defined_game_finds_mates_without_the_solver() {
    // Series 5. The Queen and the Bishop go to f7, whatever else they do.
    let game = game::<Defined>(SCOTTISH, "", "a3 a6 b6 h3 Rh2 a4 a5 Ra7 Rb7 b5");
    assert_eq!(series_to_mate(&game, &analyse(Engine::new(), &game, 100_000)), 1);
}
