use progressive::Position;

#[test]
fn each_refusal_says_what_is_wrong_and_where() {
    #[rustfmt::skip]
    let cases = [
        ("", "the FEN ends before its board"),
        ("4k3/8/8/8/8/8/8/4K3", "the FEN ends before its side to move"),
        ("4k3/8/8/8/8/8/4K3 w - -", "the board should have 8 ranks, but has 7"),
        ("4k3/8/8/8/8/9/8/4K3 w - -", "rank 3 should have 8 squares, but has 9"),
        ("4k3/8/8/8/8/8/8/4K3R w - -", "rank 1 should have 8 squares, but has 9"),
        ("4k3/8/8/8/8/8/x7/4K3 w - -", "rank 2 has an unexpected 'x'"),
        ("4k3/8/8/8/8/8/()7/4K3 w - -", "rank 2 has an unexpected ')'"),
        ("4k3/8/8/8/8/8/7(R/4K3 w - -", "rank 2 has a '(' that is not closed"),
        ("4k3/8/8/8/8/8/(RP)7/4K3 w - -", "a2 holds several units, but these rules have no crowds"),
        ("4k3/8/8/8/8/8/(Rp)7/4K3 w - -", "a2 holds units of both colours"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", "the FEN's side to move is \"x\", but should be w or b"),
        ("4k3/8/8/8/8/8/8/4K2R w KK -", "the FEN's third field is \"KK\", but should be castling rights, or -"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "the FEN's fourth field is \"e9\", but should be an en passant square, or -"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "the FEN's fifty-move clock is \"-1\", but should be a number up to the limit of 1,000,000,000"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1000000001", "the FEN's move number is \"1000000001\", but should be a number up to the limit of 1,000,000,000"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 x", "the FEN's field after the move number is \"x\", but should be left out"),
        ("8/8/8/8/8/8/8/4K3 w - -", "Black should have one King, but has 0"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "White should have one King, but has 2"),
        ("4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w - -", "White has 17 units, but an army has only 16"),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", "the Pawn on a8 is on an end rank"),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", "Black is in check, but is not the side to move"),
        ("8/8/8/8/8/8/4k3/4K3 b - -", "White is in check, but is not the side to move"),
        ("4k3/8/8/8/8/8/8/4K2B w K -", "White has the right to castle short, but no Rook on h1"),
        ("r2k4/8/8/8/8/8/8/4K3 w q -", "Black has the right to castle long, but no King on e8"),
        ("4k3/8/8/8/4P3/8/8/4K3 w - e3", "the en passant square e3 is on the wrong rank for the side to move"),
        ("4k3/8/8/8/4P3/4N3/8/4K3 b - e3", "the en passant square e3 is occupied"),
        ("4k3/8/8/1P6/8/8/8/4K3 w - c6", "no Pawn has just stepped over the en passant square c6"),
    ];
    for (fen, message) in cases {
        assert_eq!(fen.parse::<Position>().unwrap_err().to_string(), message, "{fen}");
    }
    let long = format!("4k3/8/8/8/8/8/8/4K3 w - -{}", " ".repeat(1000));
    assert_eq!(long.parse::<Position>(), Err(progressive::PositionError::TooLong));
}

#[test]
fn what_is_read_loosely_is_written_strictly() {
    for (read, written) in [
        (" 4k3/8/8/8/8/8/8/R3K2R  w QK - 3 0\r\n", "4k3/8/8/8/8/8/8/R3K2R w KQ - 3 1"),
        ("4k3/8/8/8/4P3/8/8/4K3 b - e3", "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"),
        ("8/8/8/8/k2pP2R/8/8/4K3 b - e3", "8/8/8/8/k2pP2R/8/8/4K3 b - - 0 1"),
        ("8/8/8/8/k2pP3/8/8/4K3 b - e3", "8/8/8/8/k2pP3/8/8/4K3 b - e3 0 1"),
    ] {
        assert_eq!(read.parse::<Position>().unwrap().fen(), written);
    }
}

#[test]
fn counters_stop_at_their_limit() {
    let position: Position = "4k3/8/8/8/8/8/8/4K3 b - - 1000000000 1000000000".parse().unwrap();
    let next = position.parse_move("Ke7").unwrap().play();
    assert_eq!(next.fen(), "8/4k3/8/8/8/8/8/4K3 w - - 1000000000 1000000000");
}
