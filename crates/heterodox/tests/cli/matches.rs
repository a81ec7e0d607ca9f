//! `heterodox match`

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::stored::sample;
use crate::{failure, heterodox, json, stdout};

/// The arguments of a tiny match of Oz that is kept in `file`.
fn tiny<'a>(file: &'a Path, more: &[&'a str]) -> Vec<&'a str> {
    let args = ["match", "-v", "oz-septimal", "--level", "2", "--json", "--pgn"];
    [&args[..], &[file.to_str().unwrap()], more].concat()
}

/// The file's games, in an order that does not depend on which ended first.
fn games(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let mut games: Vec<_> = text.split("[Event ").skip(1).map(|game| game.trim().into()).collect();
    games.sort();
    games
}

#[test]
fn every_game_of_each_variant_is_counted_once() {
    for variant in ["progressive", "zero-relay+white=rookies", "oz-septimal"] {
        let report = json(&["match", "-v", variant, "--games", "3", "--nodes", "200", "--json"]);
        let count = |key: &str| report[key].as_u64().unwrap();
        assert_eq!((count("games"), count("duplicates")), (3, 0));
        assert_eq!(count("white_wins") + count("black_wins") + count("draws"), 3);
        assert_eq!(count("engine_wins") + count("opponent_wins") + count("draws"), 3);
        assert_eq!(report["last_series"] != json!({}), variant == "progressive");
    }
}

#[test]
fn the_report_gives_scores_levels_and_series() {
    let args = ["match", "--games", "4", "--opponent-level", "2", "b3 e5 c3 Ba3 Bxa3 f6 f4 f5 g4"];
    assert_eq!(
        stdout(&args),
        "\
progressive: level 8 against level 2, 100000 nodes a turn, seed 0
  Games               4
  White wins          0
  Black wins          4
  Draws by rule       0
  Adjudicated draws   0
  Duplicate games     3
  White's score       0.0% (95% interval 0.0% to 86.8%)
  Level 8 wins        2
  Level 2 wins        2
  Pairs by points     0, 0, 2, 0, 0 (0 to 2 for Level 8)
  Level 8's Elo lead  +0 (95% interval -576 to +576)
  Length in plies     median 10, from 10 to 10
  Ended in series 4   4
"
    );
}

#[test]
fn threads_and_interruptions_change_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole.pgn", "resumed.pgn"].map(|name| folder.path().join(name));
    let expected = json(&tiny(&whole, &["--games", "5", "--threads", "1"]));
    json(&tiny(&resumed, &["--games", "2"]));
    assert_eq!(json(&tiny(&resumed, &["--games", "5", "--threads", "3"])), expected);
    assert_eq!((games(&resumed), games(&whole).len()), (games(&whole), 5));

    // Asking for fewer games than the file holds loses none.
    assert_eq!(json(&tiny(&resumed, &["--games", "1"]))["games"], 1);
    assert_eq!(games(&resumed), games(&whole));
}

#[test]
fn a_game_that_was_cut_short_is_played_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let args = tiny(&file, &["--games", "2", "--threads", "1"]);
    let (expected, text) = (json(&args), fs::read_to_string(&file).unwrap());
    let second = text.rfind("[Event ").unwrap();
    for length in [3, second + 3, second + 100, text.len() - 30, text.len() - 1] {
        fs::write(&file, &text[..length]).unwrap();
        assert_eq!(json(&args), expected);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn an_adjudicated_game_resumes_as_adjudicated() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let fen = "7k/8/8/8/8/8/1q6/K7 w - - 0 1";
    let args = ["match", "--fen", fen, "--games", "2", "--json", "--pgn", file.to_str().unwrap()];
    let report = json(&args);
    assert_eq!(report["adjudications"], json!({ "no mating material": 2 }));
    assert_eq!(json(&args), report);
    heterodox(&["replay", file.to_str().unwrap()]).assert().success();
}

#[test]
fn a_file_that_holds_something_else_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    json(&tiny(&file, &["--games", "1"]));
    let own = fs::read_to_string(&file).unwrap();
    let other_game = fs::read_to_string(sample("release-1/files/match-progressive.pgn")).unwrap();
    let cases: [(&str, &[&str], &str); 7] = [
        (&own, &["--seed", "1"], "the game at line 1 has seed 0, but this match has seed 1"),
        (&own, &["--road", "a3,b3,c3"], "c4,d4,e3 - 0 1, but this match has the start rnb"),
        (&own, &["a3"], "has from ply 1, but this match has from ply 2"),
        (&other_game, &[], "has the variant progressive, but this match has the variant oz-"),
        (&own[..own.len() - 30], &["--nodes", "1"], "cannot resume"),
        ("[White \"Ann\"]\n\n1. a3 *\n", &[], "line 1 is not a game of this match"),
        ("milk, eggs\n", &[], "line 1 is not a game of this match"),
    ];
    for (text, more, expected) in cases {
        fs::write(&file, text).unwrap();
        let error = failure(1, &tiny(&file, more));
        assert!(error.contains(expected), "{error}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_match_needs_games_levels_and_a_game_that_is_not_over() {
    failure(2, &["match", "--games", "0"]);
    assert!(failure(2, &["match", "--level", "9"]).contains("a level is a number from 1 to 8"));
    let error = failure(1, &["match", "f3 e5 g4 Qh4"]);
    assert!(error.contains("over before the match begins: Black wins by checkmate"), "{error}");
}
