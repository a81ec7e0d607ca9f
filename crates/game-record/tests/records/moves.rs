//! The forms of a move and of a position that people write.

use board_core::{Bitboard, Letters, UnitKind, Variant, WrittenMove, strategies};
use proptest::strategy::{Just, Strategy};

use crate::Progressive;
use crate::toy::Toy;

fn position<V: Variant>(variant: &str, fen: &str) -> V {
    V::from_fen(variant.parse().unwrap(), fen).unwrap()
}

/// Each text reads as the SAN, or is refused with the message, that stands beside it.
#[track_caller]
fn check<V: Variant>(position: V, cases: &[(&str, &str)]) {
    for &(text, expected) in cases {
        let read = position.parse_move(text).map_or_else(|error| error.to_string(), |mv| mv.san());
        assert_eq!(read, expected, "from {text}");
    }
}

#[test]
fn text_with_no_promotion_is_the_plain_move() {
    let toy = Toy::start(Default::default());
    check(toy, &[("e6", "e6"), ("e5e6", "e6"), ("E5-E6", "e6"), ("e6Q", "e6=Q")]);
    assert_eq!(board_core::laws::text_reads_back(&toy).map_err(|it| it.to_string()), Ok(()));
}

#[test]
fn castling_is_read_as_zeros_and_onto_the_corner() {
    check(
        position::<Progressive>("poc", "r3k2r/8/8/8/8/8/8/R3K2R w KQk - 0 1"),
        &[("00", "O-O"), ("000!", "O-O-O"), ("e1h1", "O-O"), ("Ke1-a1", "O-O-O"), ("E1H1", "O-O")],
    );
    check(
        position::<Progressive>("poc", "r3k2r/8/8/8/8/8/8/R3K2R b KQk - 0 1"),
        &[
            ("e8a8", "e8a8 is illegal: Black has no right to castle long"),
            ("Kh8", "Kh8 is illegal: the King on e8 cannot reach h8"),
            ("0000", "\"0000\" is not a move"),
        ],
    );
    let clobberers = "4k3/8/8/8/8/8/8/D3K3 w Q - 0 1";
    let clobberers = position::<relay::Position>("zero-relay+white=clobberers", clobberers);
    check(clobberers, &[("e1a1", "O-O-O")]);
}

#[test]
fn a_pawn_captures_by_files_where_one_can() {
    check(
        position::<Progressive>("poc", "1n5k/P7/8/2pPp1p1/5P2/6p1/5P2/K7 w - c6 0 1"),
        &[
            ("fe", "fxe5"),
            ("fxe!", "fxe5"),
            ("f:e", "fxe5"),
            ("FE", "fxe5"),
            ("dc", "dxc6"),
            ("dc e.p.", "dxc6"),
            ("ab=N", "axb8=N"),
            ("abQ", "axb8=Q+"),
            ("ab", "ab needs a promotion: axb8=B or axb8=N or axb8=Q+ or axb8=R+"),
            ("fg", "fg is ambiguous: it could be fxg3 or fxg5"),
            ("feQ", "feQ is illegal: the move does not promote"),
            ("ed", "ed is illegal: no White Pawn on the e-file can capture on the d-file"),
            ("Fe", "\"Fe\" is not a move"),
            ("feb", "\"feb\" is not a move"),
            ("fh", "\"fh\" is not a move"),
            ("f4*e5", "fxe5"),
            ("f*e5", "\"f*e5\" is not a move"),
        ],
    );
}

#[test]
fn s_is_a_knight_unless_an_officer_in_play_has_it() {
    let start = Progressive::default();
    let illegal = "Sf4 is illegal: no White Knight can go to f4";
    check(start, &[("Sf3", "Nf3"), ("sg1-f3", "Nf3"), ("Sf4", illegal)]);
    check(position::<Progressive>("poc", "7k/P7/8/8/8/8/8/K7 w - -"), &[("a8=S", "a8=N")]);
    check(relay::Position::default(), &[("Sf3", "Nf3")]);
    let rookies = relay::Position::start("zero-relay+black=rookies".parse().unwrap());
    check(rookies, &[("Sf3", "Sf3 is illegal: no White Short Rook can go to f3")]);
}

#[test]
fn other_letters_are_read_when_they_are_told() {
    let board = position::<Progressive>("poc", "8/1P6/6k1/8/8/8/8/RNBQK3 w - - 0 1");
    for (letters, texts) in [
        (Letters::German, "Kf1 Dd2 Ta2 Lb2 Sc3 b8D"),
        (Letters::Spanish, "Rf1 Dd2 Ta2 Ab2 Cc3 b8=D"),
        (Letters::French, "Rf1 Dd2 ♖a2 Fb2 cc3 b7b8d"),
        (Letters::Italian, "rf1 Dd2 Ta2 Ab2 Cc3 b8(D)"),
        (Letters::Dutch, "Kf1 Dd2 Ta2 Lb2 Pc3 b8D"),
        (Letters::Portuguese, "Rf1 Qd2 Ta2 Bb2 Cc3 b8D"),
    ] {
        let read = |text| {
            let written = WrittenMove::new::<Progressive>(text).unwrap().with_letters(letters);
            written.resolve(&board).unwrap().uci()
        };
        let moves: Vec<_> = texts.split(' ').map(read).collect();
        assert_eq!(moves, ["e1f1", "d1d2", "a1a2", "c1b2", "b1c3", "b7b8q"], "{letters}");
    }
    check(board, &[("Dd2", "Dd2 is illegal: no unit of this game has the letter D")]);
}

/// Plain SAN has a short way to its move, which any sign after it closes. Both must agree.
fn both_ways_agree<V: Variant>(cases: u32, rules: impl Strategy<Value = V::Rules>) {
    let positions = rules.prop_flat_map(strategies::positions::<V>);
    crate::properties::check(cases, positions, |position| {
        for (origin, piece) in position.pieces().filter(|it| it.1.color() == position.side()) {
            let (role, origins) = (piece.role(), Bitboard::from(origin) | origin.file());
            for target in Bitboard::FULL {
                let listed = position.legal_moves_to(target.into());
                let fits = |mv: &board_core::Legal<V>| {
                    mv.role() == Some(role) && origins.contains(mv.origin())
                };
                let fitting: Vec<_> = listed.iter().filter(fits).collect();
                let only = fitting.first().copied().filter(|_| fitting.len() == 1);
                assert_eq!(position.find_move(role, origins, target), only, "{role} to {target}");
            }
        }
        for mv in position.legal_moves() {
            let (file, rank, target) =
                (mv.origin().file().letter(), mv.origin().rank(), mv.target());
            let letter = mv.role().map_or('Y', UnitKind::letter);
            for head in [
                String::new(),
                "x".into(),
                format!("{file}"),
                format!("{file}x"),
                format!("{rank}"),
            ] {
                for text in [format!("{head}{target}"), format!("{letter}{head}{target}+")] {
                    let judged = position.parse_move(&format!("{text}!"));
                    assert_eq!(position.parse_move(&text).ok(), judged.ok(), "{text}");
                }
            }
        }
    });
}

#[test]
fn plain_san_is_read_as_any_other_text_is() {
    both_ways_agree::<Progressive>(250, strategies::rules());
    both_ways_agree::<relay::Position>(150, Just(relay::Rules::CHESS));
    both_ways_agree::<relay::Position>(40, strategies::rules());
    both_ways_agree::<oz_septimal::Position>(20, strategies::rules());
}

#[test]
fn the_start_is_its_fen() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    assert_eq!(Progressive::default(), position("poc", fen));
}

#[test]
fn epd_is_read_wherever_a_fen_is() {
    const FIELDS: &str = "4k3/8/8/8/8/8/4P3/R3K3 w Q -";
    for (operations, counters) in [
        (" bm Ra7; id \"one\";", "0 1"),
        (" bm Ra7", "0 1"),
        (";", "0 1"),
        (" fmvn 12; hmvc 7;", "7 12"),
        (" c0 \"a; hmvc 9; b\"; hmvc 3", "3 1"),
        (" draw_claim; fmvn 60;", "0 60"),
        (" Private 1 2 3;", "0 1"),
        (" 5 20 ;D1 20 ;D2 400", "5 20"),
        (" 5 20 bm Ra7; ce 310;", "5 20"),
    ] {
        let read = position::<Progressive>("poc", &format!("{FIELDS}{operations}"));
        assert_eq!(read.fen(), format!("{FIELDS} {counters}"), "{operations}");
    }
    for (rest, expected) in [(" hmvc -1;", "clock is \"-1\""), (" x 1", "clock is \"x\"")] {
        let error = format!("{FIELDS}{rest}").parse::<Progressive>().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let oz = position::<oz_septimal::Position>("oz", "4k2/7/7/7/7/7/K6 w c4,d4,e3 w fmvn 9;");
    assert_eq!(oz.fen(), "4k2/7/7/7/7/7/K6 w c4,d4,e3 w 0 9");
}

/// The files `acd` and `ce` spell opcodes of EPD.
#[test]
fn unmoved_files_are_never_taken_for_an_operation() {
    let read = |fen: &str| position::<relay::Position>("unmoved-zero-relay+mildew", fen).fen();
    const FIELDS: &str = "4k3/pppppppp/8/8/8/8/8/(QR)3K3 w - - 0 1";
    for set in 1..256 {
        let files: String =
            ('a'..='h').filter(|&file| set >> (file as u8 - b'a') & 1 == 1).collect();
        for mildew in ["-", "a1:2"] {
            let fen = format!("{FIELDS} {files} {mildew}");
            for operations in ["", ";", "; bm Qa7;", " bm Qa7;", " ce -30; acd 12;"] {
                assert_eq!(read(&format!("{fen}{operations}")), fen);
            }
        }
        assert_eq!(read(&format!("{FIELDS} {files} bm Qa7;")), format!("{FIELDS} {files} -"));
    }
    for operations in ["acd 12;", "ce -30", "ce +5; acd 1;"] {
        assert_eq!(read(&format!("{FIELDS} {operations}")), format!("{FIELDS} abcdefgh -"));
    }
}
