//! Prose among the moves of a sheet, and between its games.

use crate::{Progressive, assert_reads_back, texts};

/// Each game's main line, with its result if it has one, and then its warnings or its error.
pub(crate) fn summary(input: &str) -> String {
    let game = |text: game_record::GameText| match text.parse::<Progressive>(Default::default()) {
        Ok(reading) => {
            let record = reading.record();
            assert_reads_back(record);
            let mut words: Vec<_> = record.mainline().map(|ply| ply.legal().san()).collect();
            words.extend(Some(record.result().to_string()).filter(|result| result != "*"));
            words.extend(reading.warnings().iter().map(|warning| format!("[{}]", warning.doubt())));
            words.join(" ")
        }
        Err(error) => format!("error {error}"),
    };
    let summary = texts(input).into_iter().map(game).collect::<Vec<_>>().join(" | ");
    summary
        .replace("is read as play, but may be part of a remark", "played")
        .replace("is kept as a comment, and not played", "not played")
}

#[track_caller]
pub(crate) fn check(cases: &[(&str, &str)]) {
    let failure = |&(input, expected): &(&str, &str)| {
        let read = summary(input);
        (read != expected)
            .then(|| format!("{input:?}\n    reads as {read}\n    expected {expected}"))
    };
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn prose_is_a_remark_if_the_due_number_follows_or_nothing_does() {
    const READ: &str = "e4 e5 Nf3 Nc6";
    check(&[
        ("1. e4 e5\noops\n2. Nf3 Nc6", READ),
        ("1. e4 e5\n\nA long think;\nthen, after 40 minutes:\n\n2. Nf3 Nc6", READ),
        ("1. e4\nThe best by test.\n1... e5 2. Nf3 Nc6", READ),
        ("1. e4\nThe best by test.\n* e5\n2. Nf3 Nc6", READ),
        ("1. e4 What else? e5 2. Nf3 Nc6", READ),
        ("1. e4 e5 Well met! 2. Nf3 Nc6", READ),
        ("1. e4 e5 -- a classic\n2. Nf3 Nc6", READ),
        ("1. e4 e5\nWhite hesitated\n2. Nf3 Nc6", READ),
        ("1. e4 e5\nWhite: 5 minutes left\n2. Nf3 Nc6", READ),
        ("1. e4 e5\nComment: all book.\n2. Nf3 Nc6", READ),
        ("1. e4 e5\nI nearly resigned.\n2. Nf3 Nc6", READ),
        ("1. e4 e5\n1-0 would be fair now\n2. Nf3 Nc6", READ),
        ("1. e4 e5\nHe had won our last game 1-0\n2. Nf3 Nc6", READ),
        ("1. e4 e5\n2 days passed.\n2. Nf3 Nc6", READ),
        ("1. e4 e5\n12.03.1997 18:30\n2. Nf3 Nc6", READ),
        ("1. e4 e5\n* a footnote\n2. Nf3 Nc6", READ),
        ("1. e4 e5 (as ever,\nwith us) 2. Nf3 Nc6", READ),
        ("1. e4 e5\nAs in game 2: equal.\n2. Nf3 Nc6", READ),
        (
            "1. e4 e5\nrnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\n2. Nf3 Nc6",
            READ,
        ),
        ("e4 e5\nAll book.\nNf3 Nc6", "e4 e5 Nf3 Nc6 [\"Nf3\" played]"),
        ("e4 e5 <-- book\nNf3 Nc6", READ),
        ("1. e4 e5 2. Nf3 Nc6 a gift\n0-1 (time)", "e4 e5 Nf3 Nc6 0-1"),
        ("1. e4 e5 2. Nf3 Nc6\nRESULT: 0-1\n[Event \"b\"] 1. d4", "e4 e5 Nf3 Nc6 0-1 | d4"),
        ("RESULT: 0-1\n1. e4 e5 2. Nf3 Nc6\nRESULT: 0-1", "e4 e5 Nf3 Nc6 0-1"),
        ("1. e4 e5 [%clk 0:05:00] 2. Nf3 [2. f4 exf4 3. Nf3] Nc6", READ),
        ("1. e4 e5\n[White to move]\n2. Nf3 Nc6", READ),
        ("1. e4 e5 1/2 hour later\n2. Nf3 Nc6", READ),
        ("1. e4 e5 resign is no option\n2. Nf3 Nc6", READ),
        ("1. e4 e5 If 1... c5 then 2. c3. 2. Nf3 Nc6", "e4 e5 Nf3 Nc6 [\"2. c3\" not played]"),
        ("1. e4 e5 2. Nf3 Nc6\nTo do:\n1. Develop\n2. Castle\n3. Attack", READ),
        ("1. e4 e5 2. Nf3 Nc6 slow\nRESULT: 0-1\nNext time:\nBb5", "e4 e5 Nf3 Nc6 0-1"),
        (
            "1. e4 e5 2. Nf3 Nc6\nBlack resigned in view of 3. Bb5 1-0",
            "e4 e5 Nf3 Nc6 1-0 [\"3. Bb5\" not played]",
        ),
        ("e4\nAll book.\ne5 Nf3 Nc6", READ),
        ("1. e4 e5 2. Nf3 Nc6\n\nRegards,\nEd", READ),
        ("1. e4 e5 2. Nf3 Nc6\n-- \nAnn Lee, +44 20 7946 0000", READ),
        ("1. e4 e5 2. Nf3 Nc6\nI will not resign yet.\n3 days off now.", READ),
        ("1. e4 e5 2. Nf3 Nc6\nIf Black resigns I shall be surprised.", READ),
        ("1. e4 e5 2. Nf3 Nc6\nBlack agreed", READ),
        ("1. e4 e5 2. Nf3 Nc6\n3.\nOver to you", READ),
        ("[Event \"a\"]\n1. e4 e5 2. Nf3 Nc6 *\nThanks; bye", READ),
    ]);
}

#[test]
fn a_missing_ply_or_a_garbled_move_is_an_error() {
    check(&[
        ("1. e4 oops 2. Nf3", "error 1:7: \"oops\" is not a move"),
        ("1. e4\nHe thought.\n2. Nf3 Nc6", "error 2:1: \"He\" is not a move"),
        ("1. e4 e5\nSome prose.\n3. Bb5 a6", "error 2:1: \"Some\" is not a move"),
        ("1. e4 e5\nSome prose.\n2. oops Nc6", "error 3:4: \"oops\" is not a move"),
        (
            "1. e4 e5\nSome prose.\n2. Ke3",
            "error 3:4: Ke3 is illegal: the King on e1 cannot reach e3",
        ),
        ("1. e4 Kz2\n1... e5", "error 1:7: \"Kz2\" is not a move"),
        ("1. e4 Sf9", "error 1:7: Sf9 is illegal: the board has no such square"),
        ("1. e4 d5 2. exd5 QxP", "error 1:18: \"QxP\" is not a move"),
        ("1. e4 Nf", "error 1:7: \"Nf\" is not a move"),
        ("1. e4 e5 2. N f3", "error 1:13: \"N\" is not a move"),
        ("1. e4 e5 2. 44 Nc6", "error 1:13: \"44\" is not a move"),
        ("1. e4 e5 2. 0 Nc6", "error 1:13: \"0\" is not a move"),
        ("1. e4 00", "error 1:7: 00 is illegal: castling is blocked on f8"),
        (
            "1. e4 ed",
            "error 1:7: ed is illegal: no Black Pawn on the e-file can capture on the d-file",
        ),
    ]);
}

#[test]
fn moves_in_a_remark_stay_there_if_a_later_line_has_the_due_number() {
    const READ: &str = "e4 e5 Nc3 Nc6";
    let unplayed = |text| format!("{READ} [\"{text}\" not played]");
    check(&[
        ("1. e4 e5\nIf 2. f4 exf4 3. Nf3, then g5.\n2. Nc3 Nc6", &unplayed("2. f4")),
        ("1. e4 e5 Beware! 2. f4 exf4\n2. Nc3 Nc6", &unplayed("2. f4")),
        (
            "1. e4 e5\nSharper is 1... c5 2. Nf3 d6\n3. d4 with play.\n2. Nc3 Nc6",
            &unplayed("2. Nf3"),
        ),
        ("1. e4 e5\n1... c5 is sharper.\n2. Nc3 Nc6", READ),
        ("1. e4 e5\nNf3 is usual here.\n2. Nc3 Nc6", READ),
        ("1. e4 e5 Nf3 is usual\n2. Nc3 Nc6", READ),
        ("1. e4 e5\nNotice that 1. d4 d5 2. c4 is another story.\n2. Nc3 Nc6", &unplayed("1. d4")),
        ("1. e4 e5 (2. f4 is the gambit) 2. Nc3 Nc6", &unplayed("2. f4")),
        ("1. e4 e5 2. Nc3\nQuieter than 2. f4.\n2. Nc3 Nc6", READ),
        ("1. e4 e5 2. Nc3 Nc6\n1... c5 was possible.", READ),
        ("I always play 1. d4 but not today.\n1. e4 e5 2. Nc3 Nc6", &unplayed("1. d4")),
        ("He erred with 12. Nf3 in this game:\n1. e4 e5 2. Nc3 Nc6", READ),
        ("d4 is my favourite\n1. e4 e5 2. Nc3 Nc6", READ),
    ]);
}

#[test]
fn a_warning_says_which_way_doubtful_moves_were_read() {
    check(&[
        ("1. e4 e5 he feared 2. f4 exf4", "e4 e5 f4 exf4 [\"2. f4\" played]"),
        (
            "1. e4 e5 he feared 2. f4 and so played 2. Nc3",
            "e4 e5 Nc3 [\"2. f4\" not played] [\"2. Nc3\" played]",
        ),
        ("1. e4 e5 good 2. Nf3 Nc6\n3. Bb5", "e4 e5 Nf3 Nc6 Bb5"),
        ("1. e4 e5\nI plan 2. Nf3.", "e4 e5 [\"2. Nf3\" not played]"),
        ("1. e4 e5\nIf 2. f4 exf4 then I win.", "e4 e5 [\"2. f4\" not played]"),
        ("1. e4\nI expect e5 from you.", "e4 [\"e5\" not played]"),
        ("1. e4 oops e5 2. Nf3", "e4 e5 Nf3 [\"e5\" played]"),
        ("1. e4 e5\n2. f4 is the gambit.\n2. Nc3 Nc6", "e4 e5 Nc3 Nc6 [\"2. f4\" not played]"),
        (
            "1. e4 e5\nWhite could try\n2. f4 but it is risky\n2. Nc3 solid",
            "e4 e5 f4 [\"2. f4\" played]",
        ),
        ("1. e4 e5\nHe feared 2. f4 exf4\n3. Nf3 g5\n2. Nc3", "e4 e5 Nc3 [\"2. f4\" not played]"),
        ("1. e4 e5\nand then we played 1. d4 d5\n2. c4", "e4 e5 c4 [\"1. d4\" not played]"),
        ("1. e4 e5; 2. Nf3 Nc6\n*", "e4 e5 [\"2. Nf3\" not played]"),
        ("1. e4 e5 2. f4 would be a mistake.", "e4 e5 f4 [\"2. f4\" played]"),
        ("1. e4\n1-0 for Ann last time\n1... e5", "e4 1-0 [\"1... e5\" not played]"),
        ("1. f3 e5 and White resigned in view of 2. g4 Qh4#", "f3 e5 0-1 [\"2. g4\" not played]"),
        (
            "1. e4 e5\nSo I won 1-0",
            "e4 e5 1-0 [1-0 is read as the result, but may be part of a remark]",
        ),
        ("I open with 1. e4 and wish you luck.", "e4 [\"1. e4\" played]"),
        ("1. e4 1-0\nI prefer 1. d4 d5", "e4 1-0 [\"1. d4\" not played]"),
        ("Ann: e4 e5 1-0\n1. d4", "d4 [\"e4\" not played]"),
    ]);
}

#[test]
fn the_next_game_begins_at_a_header_a_title_or_a_line() {
    const BOTH: &str = "e4 e5 | d4 d5";
    check(&[
        ("1. e4 e5\n1. d4 d5", BOTH),
        ("1. e4 e5\n1. d4 d5 *", "e4 e5 | d4 d5"),
        ("[Event \"a\"]\n1. e4 e5\n1. d4 d5 *", BOTH),
        ("Game 1: 1. e4 e5\nGame 2: 1. d4 d5", BOTH),
        ("Game 1: 1. e4 e5 Game 2: 1. d4 d5", BOTH),
        ("Game 1 1. e4 e5\nGame 2 1. d4 d5", BOTH),
        ("Game 1: e4 e5\nGame 2: d4 d5", BOTH),
        ("Round 1\ne4 e5\n\nRound 2\nd4 d5", BOTH),
        ("* 1. e4 e5\n* 1. d4 d5", BOTH),
        ("**Game 1** 1. e4 e5\n**Game 2** 1. d4 d5", BOTH),
        ("first game 1. e4 e5\nsecond game 1. d4 d5", BOTH),
        ("1) 1. e4 e5\n2) 1. d4 d5", BOTH),
        ("Ann - Bo 1. e4 e5\nBo - Ann 1. d4 d5", BOTH),
        ("Ann v Bo, 1997: 1. e4 e5\nThe rematch: 1.d4 d5", BOTH),
        ("1. e4 e5\nWhite: Bo  Black: Ann  1. d4 d5", BOTH),
        ("1. e4 e5\nWhite Bo\n1. d4 d5", BOTH),
        ("1. e4\n1. d4", "e4 | d4"),
        ("1. e4\n1. e5\n2. Nf3 good\n2. Nc6", "e4 e5 Nf3 Nc6"),
        ("1. e4 e5\nGame 2: 1. d4 d5\n2. c4", "e4 e5 | d4 d5 c4"),
        ("1. e4 e5 2. f4 f5\nthen came 1. d4 d5\n2. c4", "e4 e5 f4 f5 | d4 d5 c4"),
        (
            "1. e4 e5\nAnn - Bo 0-1\n1. d4 d5 1-0",
            "e4 e5 0-1 [0-1 is read as the result, but may be part of a remark] | d4 d5 1-0",
        ),
        ("1. e4 e5\n\nAnn - Bo 0-1\n1. d4 d5", BOTH),
        ("1. e4 e5\nGame 2, won 0-1\n\n1. d4 d5", BOTH),
        ("1. e4 e5 1-0\nGame 2: forfeit 0-1\nGame 3: 1. d4 d5", "e4 e5 1-0 | d4 d5"),
        (
            "1. f3 e5 2. g4 Qh4# and next 1. f4 e5 2. g4 Qh4#",
            "f3 e5 g4 Qh4# 0-1 | f4 e5 g4 Qh4# 0-1",
        ),
        ("1. f3 e5 2. g4 Qh4++ 1. d4 d5", "f3 e5 g4 Qh4# 0-1 | d4 d5"),
        ("1. e4 e5 2. f4 f5\nCompare: 1. d4 d5\n3. Nf3", "e4 e5 f4 f5 Nf3 [\"1. d4\" not played]"),
    ]);
}

#[test]
fn a_title_goes_with_its_own_game() {
    let games = texts(
        "1. e4 e5 1-0\nWell played.\n\nAnn - Bo\n1. d4 *\nGame 3\n-----\n1. c4 Game 4: 1. f4",
    );
    let expected = [
        "1. e4 e5 1-0\nWell played.\n\n",
        "Ann - Bo\n1. d4 *\n",
        "Game 3\n-----\n1. c4 ",
        "Game 4: 1. f4",
    ];
    assert_eq!(games.iter().map(|text| text.as_str()).collect::<Vec<_>>(), expected);
}

#[test]
fn a_position_may_stand_before_its_moves() {
    const FEN: &str = "4k3/8/8/8/8/8/4P3/R3K3 w Q -";
    for form in [
        "F 0 1\n1. Ra7 Kd8",
        "F\nRa7 Kd8",
        "F 0 1 1. Ra7 Kd8",
        "F 0 1 Ra7 Kd8",
        "F 0 30\n\n30. Ra7 Kd8",
        "F bm Ra7; id \"a 1. e4\";\n1. Ra7 Kd8",
        "F bm Ra7; 1. Ra7 Kd8",
        "F bm Ra7\nRa7 Kd8",
        "position fen F 0 1 moves a1a7 e8d8",
        "A study\nF 0 1\nWhite to play\n1. Ra7 Kd8",
        "FEN: F 0 1 1. Ra7 Kd8",
        "[FEN \"F fmvn 9;\"]\n9. Ra7 Kd8 *",
    ] {
        let input = form.replace("F ", &format!("{FEN} ")).replace("F\n", &format!("{FEN}\n"));
        check(&[(&input, "Ra7 Kd8"), (&format!("1. e4 1-0\n\n{input}"), "e4 1-0 | Ra7 Kd8")]);
    }
    let end = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    check(&[
        (&format!("The end:\n{end}\n\n1. e4 e5"), "e4 e5"),
        (&format!("1. e4 e5 1-0\n{end}\n\n1. d4"), "e4 e5 1-0 | d4"),
    ]);
    check(&[(&format!("{FEN} bm Ra7;\n{FEN} bm e4;\n"), " | ")]);
}

#[test]
fn a_null_move_ends_its_variation_and_is_an_error_in_the_game() {
    let error = "is a null move, which only a variation may have";
    check(&[
        ("1. e4 (1. d4 -- 2. c4 (2. Zz9)) e5", "e4 e5"),
        ("1. e4 (1. -- e5) e5 *", "e4 e5"),
        ("1. e4 (1. d4 0000) e5", "e4 e5"),
        ("1. e4 -- 2. d4", &format!("error 1:7: -- {error}")),
        ("[Event \"a\"] 1. Z0 e5 *", &format!("error 1:16: Z0 {error}")),
    ]);
    for input in ["1. e4 (1. d4 Z0 2. c4 {x}) e5 *", "1. e4 (1. d4 Z0 2. c4 {x}) e5"] {
        let expected = "1. e4 (1. d4 { Z0 2. c4 ｛x｝ }) 1... e5 *";
        assert_eq!(crate::movetext(&crate::record(input)), expected);
    }
}

#[test]
fn several_headers_may_share_a_line() {
    for (line, white, black) in [
        ("White: Ann   Black: Bo", "Ann", "Bo"),
        ("WHITE: Ann Lee, BLACK: Bo; RESULT: *", "Ann Lee", "Bo"),
        ("White Ann Lee Black Bo", "Ann Lee", "Bo"),
        ("black: Bo - white: Ann", "Ann", "Bo"),
        ("White: Joe Black\tBlack: Ann White", "Joe Black", "Ann White"),
        ("Game 1 White: Ann | Black: Bo", "Ann", "Bo"),
    ] {
        let record = crate::record(format!("{line}\n1. e4"));
        assert_eq!(
            record.tags().collect::<Vec<_>>(),
            [("White", white), ("Black", black)],
            "{line}"
        );
    }
}

#[test]
fn one_number_may_cover_a_series() {
    let input = "1. a3, a4\nA remark on b6.\n2. d6 d5 3. e6 a5\n\nGame 2: 1. b3 b4 2. a6";
    let games = texts(input);
    let read = |index: usize| games[index].parse::<crate::toy::Toy>(Default::default()).unwrap();
    assert_eq!((games.len(), read(1).record().plies(), read(0).warnings()), (2, 3, &[][..]));
    let expected = "1. a3 a4 { A remark on b6. } 2. d6 d5 3. e6 a5 *";
    assert_eq!(crate::movetext(read(0).record()), expected);
    assert_reads_back(read(0).record());
}
