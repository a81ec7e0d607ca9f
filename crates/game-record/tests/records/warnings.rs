//! What the board contradicts is a warning, and the game is still read.

use board_core::Variant;
use game_record::GameResult;

use crate::{Progressive, movetext, reading};

fn warnings<V: Variant>(input: &str) -> Vec<String> {
    reading::<V>(input).warnings().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn check(input: &str, expected: &[&str]) {
    assert_eq!(warnings::<Progressive>(input), expected, "from {input:?}");
}

#[test]
fn a_misplaced_star_names_the_series() {
    let star = "has the Black player's star, but series";
    check("1. e4 * e5 2. * f4 * f5", &[&format!("1:20: f5 {star} 3 is the White player's")]);
    let black_starts = "VARIANT: progressive+black-starts\n1. * e4 * e5";
    check(black_starts, &[&format!("2:9: e5 {star} 2 is the White player's")]);
}

#[test]
fn signs_are_held_to_the_board() {
    check("1. Nxf3", &["1:4: Nxf3 is written as a capture, but captures nothing"]);
    check("1. e4+", &["1:4: e4+ is written as a check, but gives none"]);
    check("1. e4 f5 2. Qh5#", &["1:13: Qh5# is written as mate, but is not mate"]);
    check("1. e4 f5 2. Qh5 ++ g6", &["1:17: Qh5 ++ is written as mate, but is not mate"]);
    check("1. f3 e5 2. g4 Qh4+", &[]);

    let double_check = "FEN: 4k3/8/8/8/4N3/8/8/K3R3 w - -\n1. Nf6++";
    check(&format!("{double_check} Kf7"), &[]);
    check(double_check, &["2:4: Nf6++ is written as mate, but is not mate"]);
}

#[test]
fn a_wrong_number_is_reported_once() {
    check("1. e4 e5 3. f4 f5 4. d4", &["1:10: the move number is 3, but this is move 2"]);
    check("1. e4 e5 1. f4", &["1:10: the move number is 1, but this is move 2"]);
}

#[test]
fn the_board_decides_the_result_and_the_claim_is_kept() {
    let input = "1. f3 e5 2. g4 Qh4# 1-0";
    check(input, &["1:21: the record gives 1-0, but on the board Black wins by checkmate (0-1)"]);
    let record = reading::<Progressive>(input).into_record();
    assert_eq!(movetext(&record), "1. f3 e5 2. g4 Qh4# { Recorded as 1-0 } 0-1");

    check("RESULT: 1-0\n1. e4 0-1", &["2:7: the record gives both 1-0 and 0-1; 0-1 is taken"]);
    check(
        "RESULT: adjourned\n1. e4",
        &["1:1: \"adjourned\" is not a result, and is kept as a comment"],
    );
}

#[test]
fn a_move_that_is_not_played_is_reported() {
    let kept = "is kept as a comment, and not played";
    check("1. e4 e5 oops 2. Ke3 d6", &[&format!("1:15: \"2. Ke3\" {kept}")]);
    check("1. e4 e5 oops Nc6", &[&format!("1:10: \"oops Nc6\" {kept}")]);
    check("1. e4 oops e5", &[&format!("1:7: \"oops e5\" {kept}")]);
    check("[Event \"a\"] 1. e4 Nfe *", &[&format!("1:19: \"Nfe\" {kept}")]);
    check("1. e4 e5 *\n2. f4 f5", &[&format!("2:1: \"2. f4\" {kept}")]);
    check("[Event \"a\"]\n1. e4 1-0 e5", &[&format!("2:11: \"e5\" {kept}")]);
    check(
        "1. e4 {a e5 2. f4 {b} f5",
        &["1:7: the comment holds a second \"{\"; is a \"}\" missing?"],
    );
}

#[test]
fn reading_goes_on_past_an_automatic_draw() {
    let fivefold = "Nf3 Nf6 Ng1 Ng8\n".repeat(4);
    assert_eq!(reading::<relay::Position>(&fivefold).record().result(), GameResult::Draw);
    assert_eq!(reading::<Progressive>(&fivefold).record().result(), GameResult::Unknown);

    let longer = format!("{fivefold}e4 e5");
    let expected = "5:1: e4 comes after the game was drawn by fivefold repetition";
    assert_eq!(warnings::<relay::Position>(&longer), [expected]);
    let record = reading::<relay::Position>(&longer).into_record();
    assert_eq!((record.plies(), record.result()), (18, GameResult::Unknown));
    assert_eq!(record.to_game().unwrap().moves().len(), 18);
}

#[test]
fn warnings_past_a_hundred_are_counted() {
    let warnings = warnings::<Progressive>(&"Nf3+ Nf6+ Ng1+ Ng8+\n".repeat(30));
    assert_eq!(warnings[100..], ["26:1: 20 more warnings, from here on, are not listed"]);
}
