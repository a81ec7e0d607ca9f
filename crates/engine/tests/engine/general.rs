//! The evaluation of defined games that are like chess.

use board_core::{Game, Variant};
use engine::matches::{Match, Tally};
use engine::{DerivedEvaluator, Engine, Limits};
use fairy::{Large, Position, Small};

use crate::game;

fn score_against_derived<V: Variant>(rules: &str) -> f64 {
    let start = game::<V>(rules, "", "");
    let derived = DerivedEvaluator::<V>::new(start.position().rules());
    let contest = Match::new(start).with_nodes(300).with_random_plies(4);
    let contest = contest.with_engines(Engine::new(), Engine::new().with_evaluator(derived));
    let tally: Tally = (1..=30).map(|number| contest.play(number)).collect();
    tally.engine_score().value()
}

#[test]
fn it_beats_the_derived_evaluation_on_other_boards() {
    assert!(score_against_derived::<Position<Large>>("capablanca") > 0.7);
    assert!(score_against_derived::<Position<Small>>("losalamos") > 0.55);
}

#[test]
fn it_leaves_a_game_from_corner_to_corner_to_the_derived_evaluation() {
    let start = game::<Position<Small>>("legan", "", "");
    let derived = DerivedEvaluator::<Position<Small>>::new(start.position().rules());
    let [plain, given] = [Engine::new(), Engine::new().with_evaluator(derived)]
        .map(|mut engine| engine.analyse(&start, &Limits::NONE.with_depth(4)).unwrap().score());
    assert_eq!(plain, given);
}

#[test]
fn it_needs_neither_a_royal_king_nor_one_kind_of_pawn() {
    let array = |pawns: &str| {
        format!("startFen=rnbqkbnr/{pawns}/8/8/8/8/{}/RNBQKBNR", pawns.to_uppercase())
    };
    for rules in [
        format!("[renamed:chess] pawn=s; {}", array("ssssssss")),
        format!(
            "[hoplites:chess] pawn=-; customPiece1=h:fmFfcW; pawnTypes=h; {}",
            array("hhhhhhhh")
        ),
        format!("[two-kinds:chess] customPiece1=s:fK; pawnTypes=ps; {}", array("pspppppp")),
        format!("[pawnless:chess] pawn=-; fers=f; wazir=w; {}", array("fwfwwfwf")),
        "[mortal:nocastle] king=-; commoner=k; extinctionValue=loss; extinctionPieceTypes=k".into(),
    ] {
        let score = score_against_derived::<Position<Small>>(&rules);
        assert!(score > 0.6, "{score} in {rules}");
    }
}

#[test]
fn neither_colour_is_favoured_on_a_board_that_does_not_fill_its_size() {
    let score = |position: Position<Large>| {
        let found =
            Engine::new().with_memory(1).analyse(&Game::new(position), &Limits::NONE.with_nodes(0));
        found.unwrap().score()
    };
    let round = Match::new(game::<Position<Large>>("capablanca", "", "")).with_nodes(100).play(1);
    for position in round.game().moves().map(|mv| mv.position()) {
        let mirrored = position.setup().mirrored().build().unwrap();
        assert_eq!(score(position.clone()), score(mirrored), "{position:?}");
    }
}

#[test]
fn a_game_that_is_won_by_losing_units_is_known_and_played_so() {
    let is_won_by_losing = |name: &&str| match name.parse() {
        Ok(rules) => DerivedEvaluator::<Position<Small>>::new(rules).is_won_by_losing_units(),
        Err(_) => false,
    };
    let names = fairy::SHIPPED.iter().map(|term| term.name());
    assert_eq!(
        Vec::from_iter(names.filter(is_won_by_losing)),
        ["losers", "giveaway", "antichess", "codrus"]
    );

    let start = game::<Position<Small>>("antichess", "", "");
    let grasping = DerivedEvaluator::<Position<Small>>::new(start.position().rules());
    let contest = Match::new(start).with_nodes(300);
    let contest = contest.with_engines(Engine::new(), Engine::new().with_evaluator(grasping));
    assert!(Tally::from_iter((1..=10).map(|number| contest.play(number))).engine_wins() >= 9);
}

#[test]
fn a_short_search_sees_a_quiet_mate_in_reply() {
    let camels = "[camels:chess] amazon=a; customPiece1=c:C; startFen=rcbakbcr/pppppppp/8/8/8/8/PPPPPPPP/RCBAKBCR";
    for limits in [Limits::NONE.with_depth(2), Limits::NONE.with_nodes(1000)] {
        // b5 wins the Camel, but for Cd5#.
        let mut game = game::<Position<Small>>(camels, "", "Ca4");
        let best = Engine::new().analyse(&game, &limits).unwrap().best()[0];
        game.play(best).unwrap();
        assert!(
            game.position().legal_moves().iter().all(|mv| mv.play().outcome().is_none()),
            "{best}"
        );
    }
}
