//! What only the progressive crate has.

use progressive::board_core::Variant;
use progressive::{Color, Counters, Position, Rules, Square, ordinary};

fn scottish(fen: &str) -> ordinary::Position {
    ordinary::Position::from_fen(ordinary::Rules::SCOTTISH, fen).unwrap()
}

#[test]
fn series_n_has_n_plies() {
    for (rules, first) in [(Rules::DEFAULT, Color::White), (Rules::BLACK_STARTS, Color::Black)] {
        let mut position = Position::from_fen(rules, "4k3/8/8/8/8/8/8/4K3 w - - 0 1").unwrap();
        for number in 1..300 {
            let player = if number % 2 == 1 { first } else { !first };
            for plies_left in (1..=number).rev() {
                let series = position.series();
                assert_eq!((series.number(), series.player()), (number, player));
                assert_eq!([series.plies_left(), Variant::plies_left(&position)], [plies_left; 2]);
                assert_eq!(position.series_number(), Some(number));
                position = position.legal_moves().get(0).unwrap().play();
            }
        }
    }
}

#[test]
fn the_last_possible_ply_has_a_series() {
    // 63,245 × 63,246 / 2 = 1,999,996,635, and the next series ends 63,246 plies later.
    let fen = format!("4k3/8/8/8/8/8/8/4K3 b - - 0 {}", Counters::LIMIT);
    let series = fen.parse::<Position>().unwrap().series();
    assert_eq!((series.number(), series.plies_left()), (63_246, 59_882));
}

#[test]
fn an_ordinary_series_is_one_move_number() {
    let first = scottish("4k3/8/8/8/8/8/8/R3K3 w - - 0 3");
    let second = first.parse_move("Ra2").unwrap().play();
    let told = |it: ordinary::Position| (it.series_number(), it.starts_move_number());
    assert_eq!([first, second].map(told), [(Some(3), true), (Some(3), false)]);
}

#[test]
fn a_search_tells_one_series_from_another() {
    let fens = ["4k3/8/8/8/8/8/8/R3K3 w - - 0 3", "4k3/8/8/8/8/8/8/R3K3 w - - 0 5"];
    let [early, late] = fens.map(|fen| fen.parse::<Position>().unwrap().search_key());
    assert_ne!(early, late);
    let [early, late] = fens.map(|fen| scottish(fen).search_key());
    assert_ne!(early, late);
}

#[test]
fn insufficient_material_is_known() {
    for (board, in_orthodox, in_scottish) in [
        ("4k3/8/8/8/8/8/8/4K3", true, true),
        ("4k3/8/8/8/8/8/8/1N2K3", true, true),
        ("4k3/8/8/8/8/8/8/2B1K3", true, true),
        ("4kb2/8/8/8/8/8/8/2B1K3", true, false),
        ("2b1k3/8/8/8/8/8/8/4KB2", true, false),
        ("2b1k3/8/8/8/8/8/8/2B1K3", false, false),
        ("1n2k3/8/8/8/8/8/8/2B1K3", false, false),
        ("1n2k3/8/8/8/8/8/8/1N2K3", false, false),
        ("4k3/8/8/8/8/8/P7/4K3", false, false),
        ("4k3/8/8/8/8/8/8/R3K3", false, false),
        ("4k3/8/8/8/8/8/8/3QK3", false, false),
    ] {
        let fen = format!("{board} w - - 0 1");
        let orthodox: Position = fen.parse().unwrap();
        assert_eq!(Variant::is_insufficient_material(&orthodox), in_orthodox, "{fen}");
        assert_eq!(Variant::is_insufficient_material(&scottish(&fen)), in_scottish, "{fen}");
    }
}

#[test]
fn an_ordinary_position_names_its_rules_and_checkers() {
    let position = scottish("4k3/8/8/8/8/8/8/r3K3 w - - 0 3");
    assert_eq!(position.rules().to_string(), "scottish-progressive");
    assert_eq!(position.checkers(), Square::A1.into());
}

#[test]
fn ordinary_rights_are_mirrored() {
    let setup = scottish("4k3/8/8/8/Pp6/8/8/4K2R w K a3 0 3 1").setup().mirrored();
    let image = setup.with_counters(Counters::new(0, 4).unwrap()).build().unwrap();
    assert_eq!(image.fen(), "4k2r/8/8/pP6/8/8/8/4K3 b k a6 0 4 1");
}

#[test]
fn no_series_has_as_many_moves_made_as_a_counter_can_hold() {
    let fen = format!("4k3/8/8/8/8/8/8/4K3 w - - 0 3 {}", Counters::LIMIT);
    let error = fen.parse::<ordinary::Position>().unwrap_err().to_string();
    assert!(error.contains("the moves made in this series"), "{error}");
}
