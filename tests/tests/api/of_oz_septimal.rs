//! What only the Oz crate has.

use oz_septimal::board_core::{State, Variant};
use oz_septimal::{Bitboard, Color, Position, Road, Rules, Square};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn road(text: &str) -> Road {
    text.parse().unwrap()
}

fn squares(names: &str) -> Bitboard {
    names.split(' ').map(|name| name.parse::<Square>().unwrap()).collect()
}

#[test]
fn a_road_is_saved_as_text() {
    assert_eq!(serde_json::to_string(&Road::DEFAULT).unwrap(), r#""c4,d4,e3""#);
    assert_eq!(serde_json::from_str::<Road>(r#""c4,d4,e3""#).unwrap(), Road::DEFAULT);
    assert!(serde_json::from_str::<Road>(r#""c4,d4""#).is_err());
    assert_eq!(format!("{:?}", Road::DEFAULT), "c4,d4,e3");
}

#[test]
fn the_recommended_roads_come_in_order() {
    let roads: Vec<_> = Road::recommended().collect();
    assert_eq!(roads.len(), 128);
    assert!(roads.is_sorted_by(|one, next| one < next) && roads.contains(&Road::DEFAULT));
    for other in ["a2,b3,c4", "a3,a4,b4", "a3,b3,d3"] {
        assert!(!road(other).is_recommended(), "{other}");
    }
}

#[test]
fn a_game_starts_on_any_road() {
    let start = Position::start_with_road(Rules::DEFAULT, road("a4,b4,c4")).unwrap();
    assert_eq!(start.fen(), "rnbbknr/ppppppp/7/7/7/PPPPPPP/RNKBBNR w a4,b4,c4 - 0 1");
    assert_eq!(start.terrain(), squares("a4 b4 c4"));
}

#[test]
fn each_option_has_its_constant() {
    let rules = [Rules::NO_ROUND_TRIP, Rules::REST_PER_PLAYER, Rules::CONTIGUOUS_ROAD];
    let options = ["no-round-trip", "rest-per-player", "contiguous-road"];
    assert_eq!(rules.map(|it| it.to_string()), options.map(|it| format!("oz-septimal+{it}")));
}

#[test]
fn a_bar_is_told_and_marked() {
    let position = position("6k/7/7/7/7/7/K6 w c4,d4,e3 w 0 1");
    assert_eq!(Color::ALL.map(|side| position.is_barred(side)), [true, false]);
    let marks: Vec<_> = State::<Position>::marks(&position.state(), Color::White).collect();
    let expected = [("we may not shift", Bitboard::FULL), ("they may not shift", Bitboard::EMPTY)];
    assert_eq!(marks, expected);
}

#[test]
fn a_pass_is_a_turn_that_ends_a_bar() {
    let passed = |fen| position(fen).pass().map(|it| it.fen());
    let expected = "6k/7/7/7/7/7/K6 b c4,d4,e3 - 1 1";
    assert_eq!(passed("6k/7/7/7/7/7/K6 w c4,d4,e3 w 0 1").as_deref(), Some(expected));
    assert_eq!(passed("6k/7/7/7/7/7/K5r w c4,d4,e3 - 0 1"), None);
}

#[test]
fn tornadoes_and_attacks_are_told() {
    let position = position("6k/7/1p5/7/2p4/4N2/K6 w c4,e2,g5 - 0 1");
    assert_eq!(position.tornadoes_from(Square::E2), squares("c3"));
    assert_eq!(position.attacks_from(Square::E2), squares("a2 a4 b1 b5 d1 d5 e4"));
    assert_eq!(position.attacks_from(Square::B5), squares("a4 c4"));
    assert_eq!(position.tornadoes_for(position.parse_move("Nxb5").unwrap()), Ok(squares("c3")));
}

#[test]
fn a_unit_of_the_side_that_waits_has_tornadoes_too() {
    let position = position("6k/7/7/3p3/2P1n2/7/K6 w c4,d4,g5 - 0 1");
    assert_eq!(position.tornadoes_from(Square::D4), squares("c3"));
}
