//! `heterodox solve`

use serde_json::json;

use crate::{failure, json, stdout};

#[test]
fn it_finds_the_mate_in_what_is_left_of_a_series() {
    let moves = "b3 e5 c3 Ba3 Bxa3 f6 f4 f5 g4";
    assert_eq!(
        stdout(&["solve", moves]),
        "5... Qh4#\nMate by Black in at most 1 ply: yes, the shortest takes 1 ply.\n"
    );
    let report = json(&["solve", "--json", moves]);
    assert_eq!((&report["status"], &report["solutions"]), (&json!("mate"), &json!([["d8h4"]])));
}

#[test]
fn all_lists_every_shortest_helpmate() {
    let report = json(&["solve", "--plies", "6", "--all", "--json"]);
    let solutions = report["solutions"].as_array().unwrap();
    assert_eq!((solutions.len(), &report["exhaustive"]), (8, &json!(true)));
    assert!(solutions.contains(&json!(["f2f3", "e7e5", "g2g4", "d8h4"])));

    let text = stdout(&["solve", "--plies", "6", "--all"]);
    assert!(text.contains("1. f3 e5 2. g4 Qh4#\n"), "{text}");
    assert!(text.ends_with("the shortest takes 4 plies. There are 8 such mates.\n"), "{text}");
}

#[test]
fn a_proof_says_none_and_a_stopped_search_unknown() {
    assert_eq!(stdout(&["solve", "--plies", "3"]), "Mate by White in at most 3 plies: none.\n");
    let report = |status, none_within, exhaustive| {
        json!({
            "status": status, "solutions": [], "winner": "white", "plies": 3,
            "none_within": none_within, "exhaustive": exhaustive,
        })
    };
    assert_eq!(json(&["solve", "--plies", "3", "--json"]), report("none", 3, true));
    for limit in ["--movetime=0", "--nodes=0"] {
        assert_eq!(json(&["solve", "--plies", "3", "--json", limit]), report("unknown", 0, false));
    }
}

#[test]
fn it_says_when_the_game_is_over() {
    let text = stdout(&["solve", "f3 e5 g4 Qh4"]);
    assert!(text.contains(": none. The game is over"), "{text}");
}

#[test]
fn it_refuses_other_games_and_lengths_past_the_limit() {
    assert!(failure(1, &["solve", "-v", "oz-septimal"]).contains("solve is for progressive"));
    for plies in ["0", "33", "4294967297"] {
        assert!(failure(1, &["solve", "--plies", plies]).contains("from 1 to 32 plies"));
    }
}
