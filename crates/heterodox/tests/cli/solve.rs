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
    assert!(failure(1, &["solve", "-v", "oz-septimal"]).contains("no series to solve"));
    assert!(failure(1, &["solve", "-v", "italian", "--plies", "3"]).contains("helpmate"));
    for plies in ["0", "33", "4294967297"] {
        assert!(failure(1, &["solve", "--plies", plies]).contains("from 1 to 32 plies"));
    }
}

#[test]
fn a_stipulation_sets_who_starts_and_marks_shorter_mates() {
    let solve = |stipulation, fen| stdout(&["solve", "--stipulation", stipulation, "--fen", fen]);
    assert_eq!(solve("h#1", "1k6/8/1K6/8/8/8/8/2R5"), "1. Ka8 Rc8#\nh#1: one solution.\n");
    assert_eq!(
        solve("H#1", "1k6/8/1K6/8/8/8/8/2R5 w - - 0 1"),
        solve("h#1", "1k6/8/1K6/8/8/8/8/2R5")
    );
    assert_eq!(solve("h#1", "8/8/3k4/8/8/8/8/K1R5"), "h#1: no solution.\n");

    let text = solve("h#1.5", "k7/8/1K6/8/8/8/8/2R5");
    assert!(text.starts_with("1... Rc8#  (shorter)\n1... "), "{text}");
    assert!(text.ends_with(" solutions, and 1 shorter.\n"), "{text}");
    let report =
        json(&["solve", "--json", "--stipulation", "h#1.5", "--fen", "k7/8/1K6/8/8/8/8/2R5"]);
    assert_eq!(report["shorter"], json!([["c1c8"]]));
    let solutions = report["solutions"].as_array().unwrap();
    assert!(solutions.contains(&json!(["c1h1", "a8b8", "h1h8"])));
    assert_eq!(solutions.len(), text.lines().count() - 2);

    for stipulation in ["s#3", "h#0", "h#17", "h#2.3", "#2"] {
        assert!(
            failure(2, &["solve", "--stipulation", stipulation])
                .contains("not a helpmate's stipulation")
        );
    }
}

#[test]
fn it_finds_the_series_mates_of_scottish_and_italian() {
    // The Bishop goes to c4 and the Queen to f3 or h5, in either order, and then either takes on f7.
    for variant in ["scottish", "italian"] {
        let report =
            json(&["solve", "-v", variant, "--all", "--json", "--threads", "2", "e4 a6 a5"]);
        let solutions = report["solutions"].as_array().unwrap();
        assert_eq!(solutions.len(), 2 * 2 * 2, "{report}");
        assert!(solutions.contains(&json!(["f1c4", "d1h5", "h5f7"])));
        assert!(stdout(&["solve", "-v", variant, "e4"]).ends_with(": none.\n"));
    }
}
