use oz_septimal::{MoveError, Position};

use super::position;

#[track_caller]
fn check(variant: &str, fen: &str, refused: &[(&str, &str)]) {
    let position = position(variant, fen);
    for &(text, expected) in refused {
        match position.parse_move(text) {
            Err(MoveError::Illegal { reason, .. }) => assert_eq!(reason.to_string(), expected),
            other => panic!("{text}: {other:?}"),
        }
    }
}

#[test]
fn leaving_the_road() {
    check(
        "oz+no-round-trip",
        "6k/7/7/2P4/4N2/1P5/K6 w c4,d4,e3 - 0 1",
        &[
            ("Ng4", "the Knight on e3 is on the Road, and no Tornado leads to g4"),
            ("c5", "the Pawn on c4 is on the Road, and no Tornado leads to c5"),
            ("Nc4", "c4 is a Tornado for the Knight on e3, which must go on from there"),
            ("g5", "no White Pawn can go to g5"),
            ("Ne3", "the Knight on e3 may not make a round trip under these rules"),
            ("Nb2", "b2 holds a unit of the same side"),
            ("Ka3", "the King on a1 cannot reach a3"),
        ],
    );
}

#[test]
fn leaving_the_king_in_check() {
    let by_tornado =
        "it would leave the King in check from the Knight on e3, by way of the Tornado on d5";
    let start = "rnbbknr/ppppppp/7/7/4N2/PPPPPPP/RNKBB1R b c4,d4,e3 - 1 1";
    check("oz", start, &[("d5", by_tornado)]);
    check("oz", "3k3/7/3P3/7/4N2/7/K6 b c4,d4,e3 - 0 1", &[("Ke7", by_tornado)]);
    let pinned = "r5k/7/7/7/7/N6/K6 w c4,d4,e3 - 0 1";
    check("oz", pinned, &[("Nc3", "it would leave the King in check")]);
}

#[test]
fn shifting() {
    check(
        "oz+contiguous-road",
        "6k/7/3P3/7/4N2/7/K6 w c4,d4,e3 - 0 1",
        &[
            ("Ya4-a5", "a4 is not on the Road"),
            ("Yc4-d4", "d4 is on the Road already"),
            ("Yc4-a4", "the Road shifts by one King's step, and a4 is not beside c4"),
            ("Yc4-d5", "the Road shifts only between empty squares, and d5 is occupied"),
            ("Ye3-e4", "the Road shifts only between empty squares, and e3 is occupied"),
            ("Yc4-b4", "the Road's squares would no longer be joined by King's steps"),
        ],
    );
    let resting = "the Road rests after a shift, so White may not shift it this turn";
    check("oz", "6k/7/7/7/7/7/K6 w c4,d4,e3 w 0 1", &[("Yc4-b4", resting)]);
    let in_check = "the King is in check, and a shift never answers a check";
    check("oz", "r5k/7/7/7/7/7/K6 w c4,d4,e3 - 0 1", &[("Yc4-b4", in_check)]);
}

#[test]
fn positions() {
    for (fen, message) in [
        ("6k/7/7/7/7/7/KQ5 w c4,d4,e3 - 0 1", "the Queen on b1 is in neither army"),
        ("6k/7/7/7/7/7/K6 w - - 0 1", "the Road should have three squares, but has 0"),
        ("6k/7/7/7/7/7/K6 w c4,d4,e3 e3 0 1", "the sides barred from shifting: -, w, b or wb"),
        ("7/7/7/3k3/3K3/7/7 w c4,d4,e3 - 0 1", "Black is in check, but is not the side to move"),
    ] {
        let error = fen.parse::<Position>().unwrap_err().to_string();
        assert!(error.ends_with(message), "{fen}: {error}");
    }
}
