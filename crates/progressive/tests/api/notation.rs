use progressive::Position;

const BUSY: &str = "r3k2r/1P6/8/2pP4/1b6/2N3N1/8/R3K2R w KQkq c6 0 1";

fn read(fen: &str, text: &str) -> Result<String, String> {
    let position: Position = fen.parse().unwrap();
    position.parse_move(text).map(|mv| mv.uci()).map_err(|error| error.to_string())
}

#[test]
fn every_spelling_names_the_same_move() {
    for (uci, spellings) in [
        ("e1g1", &["O-O", "0-0", "o-o", "OO", "O–O!", "e1g1", "Ke1-g1"][..]),
        ("e1c1", &["O-O-O", "0-0-0+"]),
        (
            "d5c6",
            &["dxc6", "dxc6e.p.", "dxc6 e.p.", "dc6", "d5:c6", "d×c6", "Pd5xc6", "DXC6", "xc6"],
        ),
        ("b7a8q", &["bxa8=Q+", "bxa8Q", "ba8(Q)", "b7a8q", "b:a8/Q", "bxa8=♕", "BXA8Q"]),
        ("g3e4", &["Ne4", "Nge4", "Ng3e4", "♘e4", "ne4", "Ng3-e4!?", "Nxe4", "G3E4"]),
    ] {
        for text in spellings {
            assert_eq!(read(BUSY, text).as_deref(), Ok(uci), "{text}");
        }
    }
}

#[test]
fn a_small_b_is_a_file_before_it_is_a_bishop() {
    let both = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1";
    assert_eq!(read(both, "bxc3").as_deref(), Ok("b2c3"));
    assert_eq!(read(both, "Bxc3").as_deref(), Ok("d2c3"));
    assert_eq!(read(both, "be3").as_deref(), Ok("d2e3"));
    assert_eq!(read(both, "BXC3").unwrap_err(), "BXC3 is ambiguous: it could be Bxc3 or bxc3");
}

#[test]
fn each_refusal_gives_its_reason() {
    #[rustfmt::skip]
    let cases = [
        (BUSY, "hello", "\"hello\" is not a move"),
        (BUSY, "e4\u{1b}[2J", "\"e4\\u{1b}[2J\" is not a move"),
        (BUSY, "Nb5", "Nb5 is illegal: it would leave the King in check"),
        (BUSY, "Ng3g5", "Ng3g5 is illegal: the Knight on g3 cannot reach g5"),
        (BUSY, "Nh8", "Nh8 is illegal: no White Knight can go to h8"),
        (BUSY, "Nh1", "Nh1 is illegal: h1 holds a unit of the same side"),
        (BUSY, "b4a5", "b4a5 is illegal: White is to move, and has no unit on b4"),
        (BUSY, "Ze4", "Ze4 is illegal: no unit of this game has the letter Z"),
        (BUSY, "Ra9", "Ra9 is illegal: the board has no such square"),
        (BUSY, "b8", "b8 needs a promotion: b8=B or b8=N or b8=Q+ or b8=R+"),
        (BUSY, "b8=K", "b8=K is illegal: a Pawn may not promote to that"),
        (BUSY, "d6=Q", "d6=Q is illegal: the move does not promote"),
        (BUSY, "c6", "c6 is illegal: only a Pawn's capture or castling reaches c6, and it must be written as one"),
        ("4k3/8/8/8/8/8/8/RN2K2R w Q -", "O-O", "O-O is illegal: White has no right to castle short"),
        ("4k3/8/8/8/8/8/8/RN2K2R w Q -", "O-O-O", "O-O-O is illegal: castling is blocked on b1"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "O-O", "O-O is illegal: the King may not castle from, across or into check, and f1 is attacked"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "e1g1", "e1g1 is illegal: the King may not castle from, across or into check, and f1 is attacked"),
        ("6k1/8/8/8/Q7/8/8/Q2Q2K1 w - -", "Qd4", "Qd4 is ambiguous: it could be Q4d4 or Qa1d4 or Qdd4"),
    ];
    for (fen, text, message) in cases {
        assert_eq!(read(fen, text).unwrap_err(), message);
    }
}

#[test]
fn a_move_is_written_in_three_forms() {
    let position: Position = BUSY.parse().unwrap();
    for (uci, san, long) in [
        ("b7a8r", "bxa8=R+", "b7:a8=R+"),
        ("d5c6", "dxc6", "d5:c6"),
        ("g3e4", "Ne4", "Ng3-e4"),
        ("e1c1", "O-O-O", "O-O-O"),
    ] {
        let mv = position.parse_move(uci).unwrap();
        assert_eq!([mv.uci(), mv.san(), mv.long()], [uci, san, long]);
    }
}
