//! The same lines work in all three variant crates, with no trait in scope but `UnitKind`.

fn is_shareable_error<E: std::error::Error + Send + Sync + 'static>() {}

fn is_shareable<T: Clone + std::fmt::Debug + Send + Sync>() {}

macro_rules! in_every_crate {
    ($($name:ident),*) => {$(
        mod $name {
            use ::$name::{
                Color, Game, GameError, Move, MoveError, Outcome, Position, PositionError, Role, Rules,
                RulesError, Setup, Square, UnitKind,
            };

            use super::{is_shareable, is_shareable_error};

            #[test]
            fn a_position_is_built_asked_and_edited() -> Result<(), Box<dyn std::error::Error>> {
                let rook = Role::Rook.of(Color::Black);
                let position = Setup::new(Rules::DEFAULT)
                    .with_piece(Square::A1, Role::King.of(Color::White))
                    .with_piece(Square::G7, Role::King.of(Color::Black))
                    .with_piece(Square::A2, rook)
                    .build()?;
                assert_eq!(position.king(Color::White), Square::A1);
                assert_eq!([position.checkers(), position.squares_of(rook)], [Square::A2.into(); 2]);
                assert_eq!(position.pieces_at(Square::A2).collect::<Vec<_>>(), [rook]);
                assert_eq!((position.pieces().count(), position.count_moves()), (3, 2));
                assert!(position.is_check() && position.has_moves());
                assert!(position.parse_move("Kxa2")?.captured().eq([(Square::A2, rook)]));

                let edited = position.setup().without_pieces_at(Square::A2).build()?;
                assert_eq!((edited.pieces().count(), edited.is_check()), (2, false));
                assert_eq!(edited.to_string().parse::<Position>(), Ok(edited));

                let passed = position.setup().with_side(Color::Black).build();
                assert_eq!(passed, Err(PositionError::OppositeCheck(Color::White)));
                Ok(())
            }

            #[test]
            fn the_small_types_are_saved_as_text() -> Result<(), serde_json::Error> {
                let outcome = Game::default().resign(Color::White).unwrap();
                let values = (Color::Black, Square::E4, Rules::DEFAULT, outcome);
                let saved = serde_json::to_string(&values)?;
                let ending = r#"{"result":"0-1","ending":"resignation"}"#;
                assert_eq!(saved, format!(r#"["black","e4","{}",{ending}]"#, Rules::DEFAULT));
                let load = |text: &str| serde_json::from_str::<(Color, Square, Rules, Outcome)>(text);
                assert_eq!(load(&saved)?, values);
                for (right, wrong) in [("black", "red"), ("e4", "e9"), ("0-1", "1/2-1/2")] {
                    assert!(load(&saved.replace(right, wrong)).is_err(), "{wrong}");
                }
                assert!(serde_json::from_str::<Rules>(r#""draughts""#).is_err());
                Ok(())
            }

            // Checked by the compiler.
            const _: [fn(); 7] = [
                is_shareable::<Game>,
                is_shareable::<Move>,
                is_shareable::<Setup>,
                is_shareable_error::<GameError>,
                is_shareable_error::<MoveError>,
                is_shareable_error::<PositionError>,
                is_shareable_error::<RulesError>,
            ];
        }
    )*};
}
in_every_crate!(progressive, relay, oz_septimal);

#[test]
fn an_oz_septimal_road_is_saved_as_text() {
    use ::oz_septimal::Road;
    assert_eq!(serde_json::to_string(&Road::DEFAULT).unwrap(), r#""c4,d4,e3""#);
    assert_eq!(serde_json::from_str::<Road>(r#""c4,d4,e3""#).unwrap(), Road::DEFAULT);
    assert!(serde_json::from_str::<Road>(r#""c4,d4""#).is_err());
    assert_eq!(format!("{:?}", Road::DEFAULT), "c4,d4,e3");
}

/// Each Pawn promotes backwards, to any of eight officers: more sets than `random_move` keeps.
#[test]
fn a_random_relay_move_reaches_every_move_where_there_are_very_many_sets() {
    let fen = "7k/8/8/8/8/K7/(GP)(GP)(GP)(GP)(GP)(GP)(GP)P/8 w - - 0 1";
    let rules = "zero-relay+wilder+white=nutty-knights+black=clobberers".parse().unwrap();
    let position = ::relay::Position::from_fen(rules, fen).unwrap();
    board_core::laws::random_move_is_uniform(&position, 200).unwrap();
}

#[test]
fn a_random_move_is_uniform_where_many_candidates_are_illegal() {
    fn check<V: board_core::Variant>(rules: &str, fen: &str) {
        let position = V::from_fen(rules.parse().ok().unwrap(), fen).ok().unwrap();
        board_core::laws::random_move_is_uniform(&position, 5_000).unwrap();
    }
    let pinned_queen = "4r2k/8/8/8/8/8/4Q3/4K3 w - - 0 1";
    let in_check = "4r1k1/8/8/8/8/1N6/R6Q/4K3 w - - 0 1";
    for rules in ["chess", "zero-relay", "wild-zero-relay"] {
        check::<::relay::Position>(rules, pinned_queen);
        check::<::relay::Position>(rules, in_check);
    }
    check::<::oz_septimal::Position>("oz-septimal", "1r1r2k/7/7/7/7/7/2K4 w c4,d4,e3 - 0 1");
}
