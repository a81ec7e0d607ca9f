use relay::board_core::{State, Variant};
use relay::{Color, Position, Square};

use super::position;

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
