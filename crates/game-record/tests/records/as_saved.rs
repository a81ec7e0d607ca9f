//! Games as people write them give what the clean form gives.

use game_record::GameResult;

use crate::{Progressive, assert_reads_back, movetext, record, texts};

#[track_caller]
fn check(input: &str, expected: &str) {
    let record = record(input);
    assert_eq!(movetext(&record), expected, "from {input:?}");
    assert_reads_back(&record);
}

#[test]
fn move_numbers_take_any_form() {
    for input in [
        "e4 e5 Nf3",
        "1.e4 e5 2.Nf3",
        "1 e4 e5 2 Nf3",
        "1: e4 e5\n2: Nf3",
        "1) e4 e5\n2) Nf3",
        "1e4 e5 2Nf3",
        "1. e4 1... e5 2. Nf3",
        "1. e4 1…e5 2. Nf3",
        "1. e4\n1 ... e5\n2. Nf3",
        "1. e4 ...\n1. ... e5\n2. Nf3 ...\n3.\n4.",
        "1.\u{a0}e4\u{202f}e5\t2.\u{200b}Nf3",
        "1. e4, e5, 2. Nf3.",
        "1. e4 e5; 2. Nf3",
        "> 1. e4 e5\n> > 2. Nf3",
        "1. e4 *e5 2.* Nf3",
        "1. e4 *\ne5 * 2. Nf3 *",
        "1. E2–E4 e7—e5 2. ♘f3",
    ] {
        check(input, "1. e4 e5 2. Nf3 *");
    }
}

#[test]
fn signs_may_stand_on_or_apart_from_their_move() {
    check("1. e4! e5 ?? 2. f4 (!?) f5⁈", "1. e4 $1 1... e5 $4 2. f4 $5 2... f5 $6 *");
    check(
        "1. e4+- e5 +/− 2. f4!± f5 = $140",
        "1. e4 $18 1... e5 $16 2. f4 $1 $16 2... f5 $10 $140 *",
    );
    check("1. e4 f5 2. Qh5 + g6", "1. e4 f5 2. Qh5+ g6 *");
    check("1. e4 (1. d4 =) e5 (1... c5=)", "1. e4 (1. d4 $10) 1... e5 (1... c5 $10) *");
    for capture in ["a:b6 e.p.", "axb6ep", "axb6 (e.p.)", "axb6e.p."] {
        check(&format!("a4 h6 a5 b5 {capture} h5"), "1. a4 h6 2. a5 b5 3. axb6 h5 *");
    }
    let start = "FEN: r3k3/6P1/8/8/8/8/8/4K2R w Kq - 0 1\n";
    for promotion in ["g8Q", "g8(Q)", "g8=q", "g7-g8/Q"] {
        check(&format!("{start}1. 0-0 0–0–0 2. {promotion}"), "1. O-O O-O-O 2. g8=Q *");
    }
}

#[test]
fn remarks_become_comments() {
    check("1. e4 :-) e5 ;) 2. f4 🙂 f5", "1. e4 { :-) } 1... e5 { ;) } 2. f4 { 🙂 } 2... f5 *");
    check(
        "1. e4 (best) e5 (0:15) 2. f4 +0.35",
        "1. e4 { (best) } 1... e5 { (0:15) } 2. f4 { +0.35 } *",
    );
    check("1. e4 8-) e5", "1. e4 { 8-) } 1... e5 *");
    check("1. e4 <-- d4 is safer\ne5", "1. e4 { d4 is safer } 1... e5 *");
    check("1. e4 e5← hm :( 2. f4", "1. e4 e5 { hm :( } 2. f4 *");
    check("1. e4 e5 3 Pawns are next\n2. f4", "1. e4 e5 { 3 Pawns are next } 2. f4 *");
    check("1. e4 e5 (1... c5 is sharper) 2. f4", "1. e4 e5 (1... c5 { is sharper }) 2. f4 *");
    check("1. e4 e5 too dull 1/2-1/2", "1. e4 e5 { too dull } 1/2-1/2");
    check("[Event \"a\"] 1. e4 ; c5 is feared\ne5", "1. e4 { c5 is feared } 1... e5 *");
    check("% a note\n1. e4 ; a } brace\ne5", "{ a note } 1. e4 { a ｝ brace } 1... e5 *");
}

#[test]
fn titles_rules_and_diagrams_may_surround_an_unfinished_game() {
    for text in [
        "Game 3 (1997), a win: 1-0 in 23",
        "Nc6 was a surprise",
        "Dear Bill,",
        "White to play and win",
        "[POC] round 2",
        "1. Pieces are orthodox.\n2. So are moves.",
    ] {
        check(
            &format!("{text}\n\n1. e4 e5"),
            &format!("{{ {} }} 1. e4 e5 *", text.replace('\n', " ")),
        );
    }
    for drawing in [
        "=====",
        "* * *",
        "+---+---+",
        "8 | r | n | b | q | k | b | n | r |",
        "1 R N B Q K B N R",
        "a b c d e f g h",
        "rnbqkbnr",
        "pppp.ppp",
        ". . . . O . . .",
        "P P (QP) P P P P P",
        "♜ ♞ ♝ ♛ ♚ ♝ ♞ ♜",
    ] {
        let expected = format!("{{ {drawing} }} 1. e4 {{ {drawing} }} 1... e5 {{ {drawing} }} *");
        check(&format!("{drawing}\n1. e4\n{drawing}\n1... e5\n{drawing}\n"), &expected);
    }
}

#[test]
fn headers_and_tags_take_any_form() {
    for head in [
        "WHITE: Ann Lee\nBLACK: Bo\nRESULT: 0-1",
        "white : Ann Lee\nblack Bo\n\nresult 0–1",
        "White Ann Lee\nBlack Bo\n0-1",
        "[White \"Ann Lee\"][Black \"Bo\"] [Result \"0-1\"]",
        "[ white  “Ann Lee” ]\n[Black Bo]\n[Result '0-1']",
    ] {
        let record = record(format!("{head}\n1. e4"));
        assert_eq!(record.tags().collect::<Vec<_>>(), [("White", "Ann Lee"), ("Black", "Bo")]);
        assert_eq!(movetext(&record), "1. e4 0-1", "{head}");
    }
    for (written, value) in
        [(r#"a \"b\" \\ [c]"#, r#"a "b" \ [c]"#), (r#"a "b""#, r#"a "b""#), (r"C:\", r"C:\")]
    {
        let record = record(format!("[Event \"{written}\"]\n1. e4"));
        assert_eq!(record.tag("event"), Some(value));
        assert_reads_back(&record);
    }
}

#[test]
fn endings_take_any_form() {
    use GameResult::*;
    for (ending, result) in [
        ("1–0", WhiteWins),
        ("1 - 0", WhiteWins),
        ("(0:1)", BlackWins),
        ("½-½", Draw),
        ("1/2", Draw),
        ("\nResult: 0-1", BlackWins),
        ("White resigns.", BlackWins),
        ("\nBlack Resigns", WhiteWins),
        // The fourth series is the Black player's, though White is to move.
        ("4. * resigns", WhiteWins),
        ("(resigns)", WhiteWins),
        ("resigns 0-1", BlackWins),
        ("*\nSent from a train", Unknown),
        ("\nComments:\n3. d4 was better.\nWhite should know.", Unknown),
        ("1-0\n\n3. Bc4 Nf6 4. Zz9 (wins", WhiteWins),
    ] {
        let record = record(format!("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 {ending}"));
        assert_eq!((record.plies(), record.result()), (6, result), "{ending}");
        assert_reads_back(&record);
    }
    let mate = "1. f3 e5 2. g4 Qh4";
    check(&format!("{mate} mate 0-1"), "1. f3 e5 2. g4 Qh4# { mate } 0-1");
    check(&format!("{mate}\n2. e4 holds"), "1. f3 e5 2. g4 Qh4# { 2. e4 holds } 0-1");
    check(&format!("{mate} (2... d5)"), "1. f3 e5 2. g4 Qh4# (2... d5) 0-1");
    check(&format!("{mate} (2. e4 holds)"), "1. f3 e5 2. g4 Qh4# { (2. e4 holds) } 0-1");
}

#[test]
fn games_are_told_apart() {
    for (input, plies) in [
        ("1. e4 e5 1-0 1. d4 * 1. c4 c5 *", &[2, 1, 2][..]),
        ("1. e4 e5\n\n1. d4", &[2, 1]),
        ("1. e4 e5 2. f4\n1. d4", &[3, 1]),
        ("1. f3 e5 2. g4 Qh4\nA title\n1. d4", &[4, 1]),
        ("f3 e5 g4 Qh4#\nd4 d5 1-0\nc4 c5 b3", &[4, 2, 3]),
        ("[Event \"a\"]\n1. e4 1-0\u{feff}[Event \"b\"]\n1. d4 d5", &[1, 2]),
        ("[Event \"a\"]\n\n[Event \"b\"]\n1. d4", &[0, 1]),
        ("[Event \"a\"] *\n[Site \"b\"]\n1. d4", &[0, 1]),
        ("1. e4\nRESULT: 1-0\n\nWHITE: A\n1. d4 d5", &[1, 2]),
        ("1. e4\n\nRESULT: 1-0\nWHITE: A\n1. d4 d5", &[1, 2]),
        ("1. e4 {\n\n[Event \"quoted\"]\n\n1. d4 } e5", &[2]),
        ("1. e4 (\n1. d4 d5\n) e5 2. f4\n1... c5 <-- a wrong number", &[4]),
    ] {
        let read = |text: game_record::GameText| {
            text.parse::<Progressive>(Default::default()).unwrap().record().plies()
        };
        assert_eq!(texts(input).into_iter().map(read).collect::<Vec<_>>(), plies, "{input:?}");
    }
}

#[test]
fn control_characters_are_made_visible() {
    let record = record("[White \"\x1b[2J\"]\n1. e4 {\x07\u{9b}}");
    assert_eq!(record.tag("White"), Some("␛[2J"));
    assert_eq!(movetext(&record), "1. e4 { ␇\u{fffd} } *");
}
