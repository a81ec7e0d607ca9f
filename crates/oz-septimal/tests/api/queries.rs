use oz_septimal::board_core::{State, Variant};
use oz_septimal::{Bitboard, Color, Position, Rules, Square};

use super::{position, squares};

#[test]
fn a_move_names_the_tornadoes_that_it_can_use() {
    let position = position("oz", "4k2/7/7/2B4/4N2/2P4/K6 w c4,d4,e3 - 0 1");
    assert_eq!(position.tornadoes_from(Square::E3), squares("c2 c4"));
    assert_eq!(position.tornadoes_from(Square::C2), squares(""));
    assert_eq!(position.tornadoes_from(Square::D4), squares(""));
    for (text, tornadoes) in
        [("Nb6", "c4"), ("Ne1", "c2"), ("Na3", "c2 c4"), ("Kb1", ""), ("Yd4-d5", "")]
    {
        let mv = position.parse_move(text).unwrap();
        assert_eq!(position.tornadoes_for(mv), Ok(squares(tornadoes)), "{text}");
    }
    let elsewhere = Position::default().parse_move("Ne3").unwrap().to_move();
    assert!(position.tornadoes_for(elsewhere).is_err());
}

#[test]
fn a_unit_on_the_road_attacks_by_its_second_leg() {
    for (board, origin, attacked) in [
        // Not d3: a unit there would be the Tornado.
        ("k6/7/7/3R3/7/3P3/K6", Square::D4, "a2 b2 c2 e2 f2 g2 d1 d5 d6 d7"),
        ("k6/7/7/2B4/4N2/7/K6", Square::E3, "a3 a5 b2 b6 d2 d6 e5"),
        // The Knight is no Tornado for a Pawn of its own side.
        ("k6/7/2n1N2/3P3/7/7/K6", Square::D4, "b6 d6"),
        ("k6/7/7/3K3/7/7/7", Square::D4, "c4 e3"),
        ("k6/7/7/3r3/2Pp3/7/K6", Square::D3, "c2 e2"),
        ("k6/7/7/3r3/2P4/7/K6", Square::D4, ""),
        ("k6/7/7/3r2P/7/7/K6", Square::D4, "a4 b4 c4 g1 g2 g3 g5 g6 g7"),
        ("k6/7/7/7/7/7/K6", Square::D4, ""),
    ] {
        let position = position("oz", &format!("{board} w c4,d4,e3 - 0 1"));
        assert_eq!(position.attacks_from(origin), squares(attacked), "{board}");
    }
}

#[test]
fn a_shift_bars_one_side_until_it_has_moved() {
    let barred = |position: &Position| Color::ALL.map(|side| position.is_barred(side));
    let play = |position: Position, text| position.parse_move(text).unwrap().play();

    let shifted = play(Position::default(), "Yd4-d5");
    assert_eq!(barred(&shifted), [false, true]);
    assert_eq!(barred(&play(shifted, "a5")), [false, false]);

    let shifted = play(Position::start(Rules::REST_PER_PLAYER), "Yd4-d5");
    assert_eq!(barred(&shifted), [true, false]);
    let twice = play(shifted, "Yd5-d4");
    assert_eq!(barred(&twice), [true, true]);
    assert_eq!(barred(&play(twice, "a3")), [false, true]);
}

#[test]
fn a_bar_is_marked() {
    let position = position("oz", "6k/7/7/7/7/7/K6 w c4,d4,e3 w 0 1");
    let marks: Vec<_> = State::<Position>::marks(&position.state(), Color::White).collect();
    let expected = [("we may not shift", Bitboard::FULL), ("they may not shift", Bitboard::EMPTY)];
    assert_eq!(marks, expected);
}

#[test]
fn a_pass_is_a_turn_that_ends_a_bar() {
    let passed = |fen| position("oz", fen).pass().map(|it| it.fen());
    let expected = "6k/7/7/7/7/7/K6 b c4,d4,e3 - 1 1";
    assert_eq!(passed("6k/7/7/7/7/7/K6 w c4,d4,e3 w 0 1").as_deref(), Some(expected));
    assert_eq!(passed("6k/7/7/7/7/7/K5r w c4,d4,e3 - 0 1"), None);
}

#[test]
fn each_option_has_its_constant() {
    let rules = [Rules::NO_ROUND_TRIP, Rules::REST_PER_PLAYER, Rules::CONTIGUOUS_ROAD];
    let options = ["no-round-trip", "rest-per-player", "contiguous-road"];
    assert_eq!(rules.map(|it| it.to_string()), options.map(|it| format!("oz-septimal+{it}")));
}

#[test]
fn the_road_is_the_terrain() {
    let position = position("oz", "6k/7/7/7/7/7/K6 w a4,b4,c4 - 0 1");
    assert_eq!(position.terrain(), squares("a4 b4 c4"));
}
