//! A game that cannot be read says where and why, and no move is dropped in silence.

use game_record::{ReadError, Reader};

use crate::{Progressive, text, texts};

#[track_caller]
fn check(input: &str, expected: &str) {
    match text(input).parse::<Progressive>(Default::default()) {
        Ok(reading) => panic!("{input:?} is read as\n{}", reading.record().pgn()),
        Err(error) => assert_eq!(error.to_string(), expected, "from {input:?}"),
    }
}

#[test]
fn a_bad_move_is_located_in_characters() {
    check("{é}\n{é} 1. e5", "2:8: e5 is illegal: no White Pawn can go to e5");
    check("1. d4 d5 2. Nf3 e6 3. Nd2", "1:23: Nd2 is ambiguous: it could be Nbd2 or Nfd2");
    check("1. e4 (1. d4 Ke7)", "1:14: Ke7 is illegal: e7 holds a unit of the same side");
    check("e5 e6\nd4 d5", "1:1: e5 is illegal: no White Pawn can go to e5");
    check(
        "[Event \"a\"]\n1. f3 e5 2. g4 Qh4# 3. a3",
        "2:24: a3 comes after the end of the game: Black wins by checkmate",
    );
}

#[test]
fn a_word_where_a_move_is_due_is_an_error() {
    for (input, place, word) in [
        ("1. e4 e5 2. oops Nc6", "1:13", "oops"),
        ("1. e4 e5 Nz3 Nc6", "1:10", "Nz3"),
        ("1. e4 * oops 2. Nf3", "1:9", "oops"),
        ("1. oops e5\n2. Nf3 Nc6", "1:4", "oops"),
        ("1. oops e5", "1:4", "oops"),
        ("l. e4 e5\n2. Nf3 Nc6", "1:1", "l."),
        ("Zz4 e5\nNf3 Nc6", "1:1", "Zz4"),
        ("[Event \"a\"]\n1. e4 oops 2. Nf3 *", "2:7", "oops"),
        ("1. e4 e5 2. \x1b]0;x", "1:13", "\\u{1b}"),
        ("1. e4 $256", "1:7", "$256"),
    ] {
        check(input, &format!("{place}: \"{word}\" is not a move"));
    }
}

#[test]
fn broken_structure_is_named() {
    check("1. e4 {oops e5", "1:7: the comment that \"{\" opens is not closed");
    check("1. e4 (1. d4 (1. c4) 1-0", "1:7: the variation that \"(\" opens is not closed");
    check("1. e4 e5)", "1:9: \")\" closes no variation");
    check(
        "1. e4 ((1. d4))",
        "1:8: the variation that \"(\" opens follows no move that it could replace",
    );
    check(
        "[Variant \"relay]\n1. e4",
        "1:1: [Variant \"relay] is not a whole tag, which reads [Name \"value\"]",
    );
    check(
        "[Event \"a\"]\nhello world *",
        "2:1: the game has no moves, but has the text \"hello world *\"",
    );
}

#[test]
fn a_bad_start_is_named() {
    check("\n[Variant \"Crazyhouse\"]\n1. e4", "2:1: unknown variant \"Crazyhouse\"");
    check(
        "VARIANT: progresive\n1. e4",
        "1:1: unknown variant \"progresive\"; did you mean progressive?",
    );
    check(
        "[FEN \"8/8 w - -\"]",
        "1:1: the FEN tag is refused: the board should have 8 ranks, but has 2",
    );
    check(
        "[Variant \"poc\"]\n[Variant \"relay\"]",
        "2:1: [Variant \"relay\"] contradicts another tag",
    );
}

#[test]
fn a_text_with_no_game_says_so() {
    for input in
        ["", " \n\n", "Dear Bill,\nno move today.", "1. Buy milk", "{a comment}", "1-0", "-----"]
    {
        check(input, "1:1: no game found: there is neither a tag nor a move");
    }
    let mut gzip = Reader::new(&b"\x1f\x8b\x08\0\0\0\0\0\0\x03"[..]);
    assert!(matches!(gzip.next(), Some(Err(ReadError::NotText))));
    assert!(gzip.next().is_none());
}

#[test]
fn an_open_comment_does_not_swallow_the_next_game() {
    let games = texts("[Round \"1\"]\n1. e4 {oops e5 *\n\n[Round \"2\"]\n1. d4 {fine} d5 *");
    let [first, second] = [0, 1].map(|index| games[index].parse::<Progressive>(Default::default()));
    assert_eq!(first.unwrap_err().read_so_far().unwrap().plies(), 1);
    assert_eq!(second.unwrap().record().plies(), 2);
}
