use fairy::{Betza, Large, Position, Role, Square, UnitKind, Variant};

use crate::{game, position};

fn sans_from(position: &Position<Large>, origin: &str) -> String {
    let moves = position.legal_moves();
    let mut sans: Vec<_> =
        moves.iter().filter(|mv| mv.origin().to_string() == origin).map(|mv| mv.san()).collect();
    sans.sort();
    sans.join(" ")
}

/// The counts of the Chess Programming Wiki, which cover castling, pins and en passant.
#[test]
fn perft_has_the_published_counts() {
    for (rules, fen, depth, count) in [
        ("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97_862),
        ("chess", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 43_238),
        (
            "chess960",
            "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9",
            4,
            326_672,
        ),
    ] {
        assert_eq!(position(rules, fen).perft(depth), count, "{fen}");
    }
}

#[test]
fn directions_are_read_as_xboard_has_them() {
    for (short, long) in [
        ("fhN", "ffNfsN"),
        ("vW", "fWbW"),
        ("fsW", "fWlWrW"),
        ("K", "FW"),
        ("fF", "flFfrF"),
        ("N", "hlNhrN"),
        ("R1", "W"),
        ("W0", "R"),
    ] {
        assert_eq!(short.parse::<Betza>().unwrap(), long.parse().unwrap(), "{short}");
    }
    let rules = "[mine:chess]\ncustomPiece1 = x:frNrfC";
    assert_eq!(sans_from(&position(rules, "k7/8/8/8/3X4/8/8/K7 w - -"), "d4"), "Xe7 Xf5");
    assert_eq!(sans_from(&position(rules, "k7/8/8/8/3x4/8/8/7K b - -"), "d4"), "Xb3 Xc1");
}

#[test]
fn a_unit_may_not_become_or_remove_a_screen_against_its_king() {
    let cannon = |fen| sans_from(&position("[mine:chess]\ncannon = c", fen), "d3");
    assert!(!cannon("k3c3/8/8/8/8/3R4/8/4K3 w - -").contains("Re3"));
    assert_eq!(cannon("k3c3/8/4p3/8/8/3R4/8/4K3 w - -"), "Re3");
    // A cannon of janggi spares its own kind, but not a King that has taken one.
    let janggi = position("[mine:chess]\njanggiCannon = c", "k7/8/8/8/8/8/6PP/c1N3cK w - -");
    assert_eq!(sans_from(&janggi, "h1"), "");
    let promoted = "[mine:chess]\njanggiCannon = c\npromotedPieceType = n:c";
    assert_eq!(sans_from(&position(promoted, "k7/8/8/8/8/8/7K/C+N6 w - -"), "a1"), "");
    // The Nightrider on h7 pins by way of g5 and f3.
    assert_eq!(sans_from(&position("nightrider", "1k6/7n/8/8/8/5B2/8/4K3 w - -"), "f3"), "");
}

#[test]
fn a_road_unit_neither_castles_nor_steps_twice_nor_takes_en_passant() {
    let rules = "[mine:chess]\nroad = h1 a2 e5";
    let at = position(rules, "4k3/8/8/3pP3/8/8/P7/R3K2R w KQ d6");
    assert_eq!((sans_from(&at, "a2"), sans_from(&at, "e5")), (String::new(), String::new()));
    assert!(at.parse_move("O-O-O").is_ok() && at.parse_move("O-O").is_err());
    let mv = at.parse_move("Rhe4").unwrap();
    assert_eq!(Position::tornadoes(mv), Square::E1.into());
}

#[test]
fn knights_alone_lend_in_knight_relay() {
    let start = game("[knight-relay:relay]\nlenders = n", "", "");
    let start = start.position();
    assert_eq!(sans_from(start, "d2"), "Pdb3 Pdc4 Pde4 Pdf3 d3 d4");
    assert!(Position::is_borrowed(start.parse_move("Pdc4").unwrap()));
    assert!(start.lenders(Square::D2, Role::PAWN).map(|(at, _)| at).eq([Square::B1]));
}

#[test]
fn in_a_series_en_passant_lapses_when_any_pawn_leaves_the_square() {
    let fen = |moves| {
        game("[mine:all-go-together]\nseries = scottish", "7k/8/8/8/3pP3/8/4P3/K7 w - - 0 3", moves)
            .position()
            .fen()
    };
    assert_eq!(fen("e4 Kb1 Ka1"), "7k/8/8/8/3p(PP)3/8/8/K7 b - e3 0 4");
    assert_eq!(fen("e4 e5 Kb1"), "7k/8/8/4P3/3pP3/8/8/1K6 b - - 0 4");
}

#[test]
fn a_position_for_a_thread_is_equal() {
    let start = Position::<Large>::default();
    assert_eq!((start.for_thread(), start.for_thread().perft(2)), (start, 400));
}
