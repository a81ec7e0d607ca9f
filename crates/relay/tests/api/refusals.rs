use relay::{MoveError, Position};

use super::position;

#[test]
fn each_refused_move_gives_its_reason() {
    const CROWDS: &str = "6k1/2p4p/8/8/7n/8/2(QP)4(NR)/(KR)7 w - - 0 1";
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    #[rustfmt::skip]
    let cases = [
        ("zero-relay", CROWDS, "Pxh7", "a Pawn may not take a lone Pawn with a borrowed power"),
        ("unmoved-zero-relay", CROWDS, "Pxh7", "a Pawn may not take a lone unmoved Pawn with a borrowed power"),
        ("mild-zero-relay", CROWDS, "Pxc7", "a Pawn may not capture with a borrowed power"),
        ("very-mild-zero-relay", CROWDS, "Nxh4", "no unit may capture with a borrowed power"),
        ("zero-relay", CROWDS, "Pc1", "a borrowed power may not take a Pawn to the first or eighth rank"),
        ("zero-relay", CROWDS, "Ka5", "a King may not borrow a power"),
        ("zero-relay", CROWDS, "Kb3", "the King on a1 cannot reach b3"),
        ("all-go-together", CROWDS, "Pc2-c6", "the Pawn on c2 cannot reach c6"),
        ("balanced-zero-relay", START, "Qc2", "White may not move from d1 to c2 at move 1"),
        ("relay", START, "Qc2", "c2 holds a unit of the same side"),
        ("relay", START, "a2b2", "b2 holds a unit of the same side"),
        ("zero-relay", START, "O-O", "castling is blocked on f1"),
        // The Knight stands between the Rook and the Bishop that it would lend to.
        ("relay", "6k1/8/8/r1N1b3/8/8/8/4K3 w - - 0 1", "Nb3", "it would leave the King in check"),
        ("relay", "6k1/8/8/r4n2/8/8/8/4K2R w K - 0 1", "O-O", "the King may not castle from, across or into check, and f1 is attacked"),
        ("zero-relay+white=clobberers", "1r4k1/8/8/8/8/8/8/D3K3 w Q - 0 1", "O-O-O", "the King may not castle from, across or into check, and b1 is attacked"),
    ];
    for (variant, fen, text, expected) in cases {
        let Err(MoveError::Illegal { reason, .. }) = position(variant, fen).parse_move(text) else {
            panic!("{text} should be illegal in {variant}");
        };
        assert_eq!(reason.to_string(), expected, "{text} in {variant}");
    }
}

#[test]
fn each_refused_position_gives_its_reason() {
    #[rustfmt::skip]
    let cases = [
        ("zero-relay", "4k3/8/8/8/8/8/P7/4K3 w - - 0 1 A", "unmoved squares (a FEN's seventh field) are given, but these rules have none"),
        ("unmoved-zero-relay", "4k3/8/8/8/8/8/P7/4K3 w - - 0 1 Ab", "b7 is given as unmoved, but is not a home square with a Pawn of its side"),
        ("unmoved-zero-relay", "4k3/8/8/8/8/8/P7/4K3 w - - 0 1 AA", "the FEN's field after the move number is \"AA\", but should be unmoved squares by file (some of ABCDEFGHabcdefgh), or -"),
        ("zero-relay+white=rookies", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "White has the right to castle long, but no Short Rook on a1"),
        ("zero-relay", "4k3/8/8/8/8/8/(PPPPPPPPPPPPPPPP)7/4K3 w - - 0 1", "White has 17 units, but an army has only 16"),
        ("zero-relay", "8/8/8/8/8/8/4k3/4K3 w - - 0 1", "Black is in check, but is not the side to move"),
        ("relay", "4k3/8/8/8/8/8/8/R3N2K w - - 0 1", "Black is in check, but is not the side to move"),
    ];
    for (variant, fen, expected) in cases {
        let error = Position::from_fen(variant.parse().unwrap(), fen).unwrap_err();
        assert_eq!(error.to_string(), expected);
    }
}
