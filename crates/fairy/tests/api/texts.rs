//! FEN, SAN and coordinates, where they go beyond orthodox chess.

use fairy::board_core::RuleSet;
use fairy::{Large, Position, Rules, RulesOn};

use crate::{game, position};

/// The coordinates and SAN of a move, and the FEN after it.
fn forms(rules: &str, fen: &str, text: &str) -> [String; 3] {
    let before = position(rules, fen);
    let mv = before.parse_move(text).unwrap();
    [mv.uci(), mv.san(), mv.play().fen()]
}

#[test]
fn chess960_castles_onto_the_rook_and_names_its_file() {
    let fen = "1r4kr/7p/8/8/8/8/8/1R4KR w KQkq - 0 1";
    assert_eq!(
        forms("chess960", fen, "O-O"),
        ["g1h1", "O-O", "1r4kr/7p/8/8/8/8/8/1R3RK1 b hb - 1 1"]
    );
    // In a crowd the King may also just join the Rook.
    let crowded = "[mine:zero-relay]\nchess960 = true";
    assert_eq!(forms(crowded, fen, "g1h1")[..2], ["g1h1", "O-O"]);
    assert_eq!(forms(crowded, fen, "Kh1")[..2], ["Kg1h1", "Kh1"]);
}

#[test]
fn a_promoted_form_has_a_plus_in_fen_and_coordinates_and_its_own_letter_in_san() {
    let expected = ["a9a10+", "a10=E", "+P7/8/8/7k/8/8/8/8/8/K7 b - - 0 1"];
    for text in ["a9a10+", "a10=E", "a9a10e"] {
        assert_eq!(forms("wolf", "8/P7/8/7k/8/8/8/8/8/K7 w - - 0 1", text), expected);
    }
    assert_eq!(forms("wolf", "+P1E5/8/8/7k/8/8/8/8/8/K7 w - - 0 1", "a10b10")[1], "Eab10+");
}

#[test]
fn another_pawn_is_named_with_the_square_that_it_skipped() {
    let [_, san, fen] = forms("berolina", "k7/8/8/8/3p4/8/2P3P1/7K w - - 0 1", "c2e4");
    assert_eq!([san.as_str(), &fen], ["c2e4", "k7/8/8/8/3pP3/8/6P1/7K b - d3e4 0 1"]);
    assert_eq!(forms("berolina", &fen, "d4d3")[1..], ["dxd3", "k7/8/8/8/8/3p4/6P1/7K w - - 0 2"]);
}

#[test]
fn checks_are_read_as_left_or_as_given() {
    let board = "4k3/8/8/8/8/8/8/R3K3 w - -";
    assert_eq!(position("3check", &format!("{board} 0 1 +2+0")).fen(), format!("{board} 1+3 0 1"));
    assert_eq!(position("3check", &format!("{board} 0 1")).fen(), format!("{board} 3+3 0 1"));
    assert_eq!(forms("3check", &format!("{board} 1+3 0 1"), "Ra8")[1], "Ra8#");
}

#[test]
fn a_road_is_in_the_fen_only_if_it_shifts() {
    let fen = |rules, moves| game(rules, "", moves).position().fen();
    assert!(fen("oz-octal", "").ends_with(" w KQkq - 0 1"));
    assert!(fen("oz-septimal", "Yd4-d5").ends_with(" b c4,d5,e3 b 1 1"));
    assert!(
        fen("[mine:oz-octal]\nroadShifts = true", "Yd4-d5")
            .ends_with(" b KQkq - 1 1 c3,d5,e4,f5/b")
    );
}

#[test]
fn a_fen_that_is_no_position_says_why() {
    for (rules, fen, expected) in [
        (
            "chess",
            "4k3/8/8/8/8/8/8/4KR2 w K -",
            "the castling right K lacks its King or its partner",
        ),
        ("chess", "4k3/8/8/8/8/8/8/4KA2 w - -", "the A on f1 is in neither army"),
        (
            "chess",
            "4k3/8/8/8/8/8/8/4K3 w - e6",
            "no Pawn has just stepped over the en passant square e6",
        ),
        (
            "chess",
            "4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1",
            "checks left are given, but these rules do not count checks",
        ),
        (
            "chess",
            "4k3/8/8/4p3/8/8/8/4K3 w - e5",
            "no Pawn has just stepped over the en passant square e5",
        ),
        ("horde", "4k3/8/8/8/8/8/8/4K3 w - -", "White has no King in this game"),
        (
            "scottish",
            "4k3/8/8/8/8/8/8/4K3 w - - 0 2",
            "the move number is the series, and series 2 is Black's",
        ),
        ("oz-septimal", "k6/7/7/7/7/7/K6 w c4,d4 -", "the Road should have 3 squares, but has 2"),
    ] {
        assert_eq!(
            Position::<Large>::from_fen(rules.parse().unwrap(), fen).unwrap_err().to_string(),
            expected
        );
    }
}

#[test]
fn kinds_are_named_by_their_keys_or_their_moves() {
    let rules: RulesOn<Large> =
        "[mine:berolina]\ncustomPiece2 = l:L\ncustomPiece3 = x:fD\ncustomPiece4 = z:NQ"
            .parse()
            .unwrap();
    let names = ['L', 'X', 'Z', 'P', 'Y'].map(|letter| rules.kind_name(letter));
    assert_eq!(
        names,
        [Some("Camel"), Some("Piece X"), Some("Amazon"), Some("Berolina Pawn"), None]
    );
}

#[test]
fn the_words_follow_the_keys() {
    let words = |name: &str| name.parse::<Rules>().unwrap().to_words();
    let own = |name, parent| {
        words(name).into_iter().filter(|it| !words(parent).contains(it)).collect::<Vec<_>>()
    };
    assert_eq!(own("misere", "chess"), ["A side that is checkmated wins."]);
    assert_eq!(own("3check", "chess"), ["A side wins with its check number 3."]);
    assert_eq!(own("nocastle", "chess"), ["There is no castling."]);
}
