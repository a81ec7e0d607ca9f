//! What only the relay crate has.

use relay::board_core::{RuleSet, State, Variant};
use relay::{Color, Position, Role, Rules, Square, UnitKind};

fn position(variant: &str, fen: &str) -> Position {
    Position::from_fen(variant.parse().unwrap(), fen).unwrap()
}

fn lenders(position: &Position, square: Square, role: Role) -> Vec<String> {
    position.lenders(square, role).map(|(at, unit)| format!("{}{at}", unit.letter())).collect()
}

#[test]
fn lenders_are_named() {
    let fen = "4k3/8/8/8/8/8/(KNP)7/R7 w - - 0 1";
    let wild = position("wild-zero-relay", fen);
    assert_eq!(lenders(&wild, Square::A2, Role::Pawn), ["Na2", "Ra1"]);
    assert_eq!(lenders(&wild, Square::A2, Role::Knight), ["Ra1"]);
    for no_borrower in [Role::King, Role::Bishop] {
        assert!(lenders(&wild, Square::A2, no_borrower).is_empty());
    }
    assert_eq!(
        lenders(&position("wild-zero-relay+mates=no", fen), Square::A2, Role::Pawn),
        ["Ra1"]
    );

    // A Bishight slides forward only.
    let forward = position("relay+white=forward-fides", "4k3/8/5V2/8/3P4/8/1V6/7K w - - 0 1");
    assert_eq!(lenders(&forward, Square::D4, Role::Pawn), ["Vb2"]);
}

#[test]
fn a_move_is_borrowed_unless_it_is_the_units_own() {
    let position = position("zero-relay", "4k3/8/8/8/8/8/(RP)7/4K3 w - - 0 1");
    let is_borrowed = |text| position.is_borrowed(position.parse_move(text).unwrap()).unwrap();
    assert_eq!(["Pa2a4", "Pa2a5", "Ra2a5"].map(is_borrowed), [false, true, false]);
}

#[test]
fn like_units_are_counted() {
    let position = position("zero-relay", "4k3/(pp)7/8/8/8/8/(PPP)P6/4K3 w - - 0 1");
    let count = |role: Role, color| position.count_of(role.of(color));
    assert_eq!(Color::ALL.map(|color| count(Role::Pawn, color)), [4, 2]);
    assert_eq!([Role::Rook, Role::Bede].map(|role| count(role, Color::White)), [0, 0]);
}

#[test]
fn a_pass_changes_only_the_turn() {
    let passed = |fen| position("zero-relay", fen).pass().map(|it| it.fen());
    let expected = "4k3/8/8/3pP3/8/8/8/4K2R b K - 1 9";
    assert_eq!(passed("4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 9").as_deref(), Some(expected));
    assert_eq!(passed("4k3/8/8/8/8/8/8/r3K3 w - - 0 1"), None);
}

#[test]
fn mildew_is_told_and_marked() {
    let fen = "4k3/8/8/8/8/8/(RP)(NP)(BP)5/4K3 w - - 0 1 a2:1,b2:2,c2:3";
    let position = position("zero-relay+mildew", fen);
    assert_eq!(position.mildew().to_string(), "a2:1,b2:2,c2:3");
    let marks: Vec<_> = State::<Position>::marks(&position.state(), Color::White).collect();
    for (name, square) in [("mildew 1", Square::A2), ("mildew 2", Square::B2), ("chip", Square::C2)]
    {
        assert!(marks.contains(&(name, square.into())), "{marks:?}");
    }
}

#[test]
fn a_search_tells_the_balanced_first_move_apart() {
    let key = |number| {
        position("balanced-zero-relay", &format!("4k3/8/8/8/8/8/8/3QK3 w - - 0 {number}"))
            .search_key()
    };
    assert_ne!(key(1), key(2));
    assert_eq!(key(2), key(3));
}

#[test]
fn roles_and_rules_describe_themselves() {
    assert_eq!([Role::Pawn, Role::King, Role::Bede].map(Role::is_officer), [false, false, true]);
    assert_eq!(Role::Bishop.description(), "Slides diagonally.");
    assert!(!Position::is_in_play(Rules::DEFAULT, Role::Bede));
    assert_eq!([Rules::DEFAULT, Rules::RELAY].map(RuleSet::has_crowds), [true, false]);

    let no_lending: Rules = "all-go-together+balanced".parse().unwrap();
    assert_eq!(format!("{no_lending:?}"), "zero-relay+mates=no+balanced");
}

/// Each Pawn promotes backwards, to any of eight officers: more sets than `random_move` keeps.
#[test]
fn a_random_move_reaches_every_move_where_there_are_very_many_sets() {
    let fen = "7k/8/8/8/8/K7/(GP)(GP)(GP)(GP)(GP)(GP)(GP)P/8 w - - 0 1";
    let position = position("zero-relay+wilder+white=nutty-knights+black=clobberers", fen);
    board_core::laws::random_move_matches_list(&position).unwrap();
}
