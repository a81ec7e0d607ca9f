//! `heterodox analyse`

use serde_json::json as object;

use crate::{failure, json, stdout};

/// Six plies of a published game. The Black player has four, and mates with them.
pub(crate) const BEFORE_SERIES_4: &str = "b3 e5 c3 Ba3 Bxa3 f6";

fn moves(list: &serde_json::Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}

#[test]
fn a_series_mate_is_scored_for_the_player_and_in_plies() {
    let report = json(&["analyse", "--json", "--nodes", "1000000", BEFORE_SERIES_4]);
    assert_eq!((&report["score"], &report["player"]), (&object!({"mate": 4}), &object!("black")));
    let end = json(&["show", "--json", BEFORE_SERIES_4, &moves(&report["best"]).join(" ")]);
    assert_eq!(end["result"], "0-1");
}

#[test]
fn the_best_is_the_rest_of_the_turn_and_at_most_32_plies() {
    let late = "4k3/8/8/8/8/8/8/4K3 w - - 0 100100";
    for (position, plies) in [
        (&["e4"][..], 2),
        (&["e4 e5 Nf3 Nc6"], 2),
        (&["--fen", late, "--level", "1"], 32),
        (&["-v", "zero-relay"], 1),
        (&["-v", "oz-septimal", "--road", "b4,d4,f4"], 1),
    ] {
        let report = json(&[&["analyse", "--json", "--nodes", "0"], position].concat());
        assert_eq!(moves(&report["best"]).len(), plies, "{position:?}");
        assert!(report["score"]["cp"].is_i64(), "{report}");
    }
}

#[test]
fn a_loss_is_a_negative_mate() {
    let fen = "k7/8/1K6/8/8/8/8/7R b - - 0 1";
    let text = stdout(&["analyse", "-v", "different-armies", "--fen", fen, "--depth", "4"]);
    let expected = "Black to move.\nBest:  1... Kb8\n\
        Score: mated in 2 plies, for the Black player\nLine:  1... Kb8 2. Rh8#\n";
    assert_eq!(text, expected);
}

#[test]
fn a_node_limit_holds_and_repeats() {
    for variant in ["progressive", "zero-relay", "oz-septimal"] {
        let args = ["analyse", "--json", "-v", variant, "--nodes", "3000", "--level", "7"];
        let report = json(&args);
        assert!((1..=3000).contains(&report["nodes"].as_u64().unwrap()), "{report}");
        assert_eq!(report, json(&args));
    }
}

#[test]
fn a_finished_game_has_a_result_and_no_move() {
    let report = json(&["analyse", "--json", "f3 e5 g4 Qh4#"]);
    assert_eq!((&report["best"], &report["result"]), (&object!([]), &object!("0-1")));
    assert_eq!(stdout(&["analyse", "f3 e5 g4 Qh4#"]), "0-1: Black wins by checkmate.\n");
}

#[test]
fn a_level_out_of_range_is_wrong_usage() {
    assert!(failure(2, &["analyse", "--level", "9"]).contains("from 1 to 8"));
}

#[test]
fn several_lines_begin_with_the_best() {
    for (variant, moves) in [("zero-relay", "e4"), ("progressive", "e4 e5 Nf3")] {
        let args = ["analyse", "-v", variant, moves, "--nodes", "5000", "--lines", "3"];
        let report = json(&[&args[..], &["--json"]].concat());
        let [first, second, third] = &report["lines"].as_array().unwrap()[..] else {
            panic!("{report}")
        };
        assert!(["best", "score", "line"].iter().all(|key| first[key] == report[key]), "{report}");
        assert!(first["best"] != second["best"] && second["best"] != third["best"], "{report}");
        assert_eq!(stdout(&args).matches("\nNext:  ").count(), 2);
    }
}
