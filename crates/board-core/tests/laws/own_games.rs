//! What a game gets from the shared code, where it is not orthodox chess.

use board_core::{
    Color, Game, MoveError, Outcome, PositionError, Reason, UnitKind, Win, Wing, laws, strategies,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::hill::{Hill, Rules, Square};

fn reason(position: &Hill, text: &str) -> Reason<Hill> {
    match position.parse_move(text) {
        Err(MoveError::Illegal { reason, .. }) => reason,
        other => panic!("{text} in {position}: {other:?}"),
    }
}

fn hill(fen: &str) -> Hill {
    fen.parse().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1984),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_default_reason_is_a_check_just_where_the_unit_could_else_go(
        position in strategies::set_ups(Just(board_core::Setup::<Hill>::new(Rules::default()))),
    ) {
        let own = position.pieces().filter(|(_, piece)| piece.color() == position.side());
        for (origin, piece) in own {
            let reach = position.reach(origin, piece.role());
            for target in reach | (board_core::attacks::king(origin) ^ Square::E4) {
                let text = format!("{}{origin}{target}", piece.role().letter());
                if let Err(MoveError::Illegal { reason, .. }) = position.parse_move(&text) {
                    let unreachable = Reason::Unreachable { role: piece.role(), name: piece.role().to_string(), origin, target };
                    let truth = if reach.contains(target) { Reason::KingInCheck } else { unreachable };
                    prop_assert_eq!(reason, truth, "{}", text);
                }
            }
        }
    }
}

#[test]
fn the_default_reason_tells_a_check_from_a_rule_and_from_a_wrong_move() {
    let fen = "k3q5/10/10/10/10/10/10/10/4N5/4K3N1 w - - 0 1";
    assert_eq!(reason(&hill(fen), "Nc3"), Reason::KingInCheck);
    assert!(matches!(reason(&hill(fen), "Ne2-c4"), Reason::Unreachable { .. }));
    let shy = Hill::from_fen(Rules { shy_knights: true }, fen).unwrap();
    assert_eq!(reason(&shy, "Nh3"), Reason::Forbidden);

    let opposition = hill("10/10/10/10/10/10/10/k9/10/K9 w - - 0 1");
    assert_eq!(reason(&opposition, "Ka2"), Reason::KingInCheck);
    // One Pawn may take en passant, and the other is pinned.
    let pinned = hill("2r2k3r/10/10/10/2PpP5/10/10/10/10/2K7 w k d7 0 1");
    assert!(pinned.parse_move("exd7").is_ok());
    assert_eq!(reason(&pinned, "cxd7"), Reason::KingInCheck);
}

#[test]
fn the_default_reason_against_castling_is_the_true_one() {
    let position = hill("2k3r3/10/10/10/10/10/10/10/10/RN3K3R w KQ - 0 1");
    assert_eq!(reason(&position, "O-O"), Reason::CastlingAttacked(Square::G1));
    assert_eq!(reason(&position, "f1h1"), Reason::CastlingAttacked(Square::G1));
    assert_eq!(reason(&position, "O-O-O"), Reason::CastlingBlocked(Square::B1));
    let no_right = Reason::NoCastlingRight { side: Color::White, wing: Wing::Short };
    assert_eq!(reason(&hill("2k7/10/10/10/10/10/10/10/10/R4K3R w Q - 0 1"), "O-O"), no_right);
}

#[test]
fn a_double_step_skips_the_rank_before_the_pawns() {
    let mut game = Game::<Hill>::default();
    for text in ["a5", "j7", "a6", "b6"] {
        game.play_text(text).unwrap();
    }
    assert!(game.position().fen().ends_with(" w KQkq b7 0 3"));
    laws::text_reads_back(game.position()).unwrap();
    let on_the_third = "k9/10/10/10/10/10/Pp8/10/10/K9 b - a3 0 1".parse::<Hill>();
    assert_eq!(on_the_third, Err(PositionError::EnPassantRank(Square::A3)));
}

#[test]
fn a_game_ends_by_its_own_rule() {
    let mut game = Game::new(hill("k9/10/10/10/10/10/4K5/10/10/10 w - - 0 1"));
    game.play_text("Ke5").unwrap();
    let outcome = Outcome::Win(Color::White, Win::Rule);
    assert_eq!(game.outcome(), Some(outcome));
    assert!(matches!(game.play_text("Ka9"), Err(MoveError::GameOver { .. })));
    assert_eq!((game.reopen(), game.outcome()), (None, Some(outcome)));

    let saved = serde_json::to_string(&game).unwrap();
    assert!(saved.ends_with(r#""result":"1-0","ending":"rule"}"#), "{saved}");
    assert_eq!(serde_json::from_str::<Game<Hill>>(&saved).unwrap(), game);
}

#[test]
fn a_promotion_that_is_declined_is_saved_and_loaded() {
    let mut game = Game::new(hill("k9/10/4P5/10/10/10/10/10/10/K9 w - - 0 1"));
    laws::all(game.position()).unwrap();
    assert_eq!(game.play_text("e9").unwrap().promotion(), None);
    let saved = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<Game<Hill>>(&saved).unwrap(), game);
}
