use crate::game;

#[test]
fn a_refused_move_names_its_rule() {
    let pen = "[pen:chess]\nmobilityRegionWhiteKnight = *1 *2";
    let stuck = "[stuck:chess]\nimmobilityIllegal = true\npromotionPawnTypes = -";
    for (rules, fen, moves, refused, reason) in [
        ("chess", "", "", "Ze4", "no unit of this game has the letter Z"),
        ("chess", "", "", "Ye4", "no unit of this game has the letter Y"),
        ("chess", "", "", "Nd2", "d2 holds a unit of the same side"),
        ("chess", "", "e4 e5 Qh5", "f6", "it would leave the King in check"),
        ("gardner", "", "", "f3", "the board has no such square"),
        ("capablanca", "", "", "O-O", "castling is blocked on g1"),
        ("capablanca", "", "", "f1i1", "castling is blocked on g1"),
        ("chess", "4kr2/8/8/8/8/8/8/4K2R w K -", "", "O-O", "f1 is attacked"),
        ("antichess", "", "e4 d5", "e5", "a capture is possible, so one must be made"),
        ("racingkings", "", "", "Nc3", "it would give check, which this game forbids"),
        ("italian", "", "e4 e6 d5 d4", "Bb5", "only the last move of a series may"),
        (pen, "", "", "Nf3", "f3 is outside the region"),
        (stuck, "7k/P7/8/8/8/8/8/K7 w - -", "", "a8", "could never move again from a8"),
        (
            "grand",
            "9k/10/10/P9/10/10/10/10/10/KQ8 w - -",
            "",
            "a8=Q",
            "as many units of that kind as it may promote to: 1",
        ),
        ("zero-relay", "", "Qc2 Nc6", "Pxh7", "a Pawn may not take a lone Pawn"),
        ("zero-relay", "", "Qc2 Nc6", "Pc2d1", "may not take a Pawn to an end rank"),
        ("zero-relay", "", "Qe1 Nc6 e4 e5", "Ke3", "this kind may not borrow"),
        (
            "oz-octal",
            "",
            "e4 a6",
            "e5",
            "the unit on e4 is on the Road, and no Tornado leads to e5",
        ),
        ("oz-octal", "", "", "Yd4-d5", "the Road does not shift"),
        ("oz-septimal", "", "Yd4-d5", "Yd5-d4", "the Road rests after a shift"),
    ] {
        let error = game(rules, fen, moves).play_text(refused).unwrap_err().to_string();
        assert!(error.contains(reason), "{rules}: {error}");
    }
}
