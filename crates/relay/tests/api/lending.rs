use relay::{Piece, Position, Role, Square};

use super::position;

/// A Knight and a Pawn on d4, guarded by a Rook on d1 and a Queen on g7. Black has a crowd too.
const FEN: &str = "1k6/(np)5Q1/8/8/3(NP)4/8/8/3(KR)4 w - - 0 1";

fn named(lenders: impl Iterator<Item = (Square, Piece)>) -> String {
    let names: Vec<_> = lenders.map(|(at, lender)| format!("{}{at}", lender.letter())).collect();
    names.join(" ")
}

#[test]
fn lenders_follow_the_switches() {
    for (variant, square, role, expected) in [
        ("zero-relay", Square::D4, Role::Pawn, "Nd4"),
        ("zero-relay", Square::D4, Role::Knight, ""),
        ("zero-relay", Square::A7, Role::Pawn, "na7"),
        ("wild-zero-relay", Square::D4, Role::Pawn, "Nd4 Qg7 Rd1"),
        ("wild-zero-relay", Square::D4, Role::Knight, "Qg7 Rd1"),
        ("wild-zero-relay", Square::D4, Role::Bishop, ""),
        ("wild-zero-relay", Square::D1, Role::King, ""),
        ("wild-zero-relay", Square::D2, Role::Pawn, ""),
        ("wild-zero-relay+mates=no", Square::D4, Role::Pawn, "Qg7 Rd1"),
        ("all-go-together", Square::D4, Role::Pawn, ""),
    ] {
        let lenders = named(position(variant, FEN).lenders(square, role));
        assert_eq!(lenders, expected, "{role} on {square} in {variant}");
    }
}

#[test]
fn a_guard_lends_only_in_the_directions_that_it_moves() {
    let lenders =
        |fen| named(position("relay+white=nutty-knights", fen).lenders(Square::D4, Role::Pawn));
    assert_eq!(lenders("k7/8/8/8/3P4/8/8/3G3K w - - 0 1"), "Gd1");
    assert_eq!(lenders("k7/3G4/8/8/3P4/8/8/7K w - - 0 1"), "");
}

#[test]
fn a_move_names_the_lenders_whose_power_makes_it() {
    let position = position("wild-zero-relay", FEN);
    for (uci, san, expected) in [
        ("Pd4d5", "d5", ""),
        ("Pd4d6", "Pd6", "Qg7 Rd1"),
        ("Pd4e3", "Pe3", "Qg7"),
        ("Pd4f3", "Pf3", "Nd4"),
        ("Nd4f3", "Nf3", ""),
        ("Kd1d2", "Kd2", ""),
    ] {
        let mv = position.parse_move(uci).unwrap();
        assert_eq!((&*mv.san(), &*named(position.lenders_for(mv).unwrap())), (san, expected));
        assert_eq!(position.is_borrowed(mv), Ok(!expected.is_empty()), "{uci}");
    }
    let elsewhere = Position::default().parse_move("Qc2").unwrap().to_move();
    assert!(position.is_borrowed(elsewhere).is_err() && position.lenders_for(elsewhere).is_err());
}

#[test]
fn a_borrower_is_among_the_checkers_where_it_could_take_the_king() {
    // The Rook lends to the Pawn on a5, and the Bishop checks by its own power.
    let (inside, on_end_rank) =
        ("8/8/8/P3k3/8/8/7B/R6K b - - 0 1", "4k3/8/8/1P5B/8/8/8/5B1K b - - 0 1");
    for (variant, fen, expected) in [
        ("relay", inside, "h2 a5"),
        ("wild-mild-zero-relay", inside, "h2"),
        ("zero-relay", inside, "h2"),
        ("relay", on_end_rank, "h5"),
    ] {
        let checkers = position(variant, fen).checkers().into_iter().map(|at| at.to_string());
        assert_eq!(checkers.collect::<Vec<_>>().join(" "), expected, "{variant}: {fen}");
    }
}
