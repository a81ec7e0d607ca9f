//! `heterodox report`

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{failure, heterodox, json, stdout};

/// The arguments of a small report that is the same on any machine.
fn small<'a>(variant: &'a str, games: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    let args = ["report", "-v", variant, "--nodes", "10,30", "--games", games, "--json"];
    let values: &[&str] =
        if more.contains(&"--value-games") { &[] } else { &["--value-games", "2"] };
    [&args[..], values, more].concat()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn its_games_are_those_of_a_match() {
    let report = json(&small("oz-septimal", "8", &[]));
    let contest =
        ["match", "-v", "oz-septimal", "--nodes", "30", "--games", "8", "--variety", "100"];
    let contest = json(&[&contest[..], &["--json"]].concat());
    for key in ["games", "white_wins", "draws", "black_wins", "white_score", "plies"] {
        assert_eq!(report["strengths"][1][key], contest[key], "{key}");
    }
    assert_eq!(report["verdict"]["worth_playing"], Value::Null);
}

#[test]
fn each_game_counts_its_own_rules() {
    let cases: [(_, &[_]); 4] = [
        ("chess", &[]),
        ("zero-relay", &["crowd", "loan"]),
        ("oz-septimal", &["shift", "tornado"]),
        ("progressive", &["help"]),
    ];
    for (variant, expected) in cases {
        let report = json(&small(variant, "2", &[]));
        let rules = report["strengths"][0]["own_rules"].as_object().unwrap();
        assert!(rules.keys().eq(expected), "{variant}: {rules:?}");
        assert!(rules.is_empty() || rules.values().any(|used| used["games"] == 2), "{rules:?}");
    }
}

/// Few nodes and games give wide intervals, but they hold the accepted values.
#[test]
fn the_pieces_of_chess_have_their_accepted_values() {
    let report = json(&small("chess", "1", &["--value-games", "300"]));
    assert_eq!(
        (&report["piece_values"]["P"], &report["value_unit"]),
        (&json!(1.0), &json!("Pawn"))
    );
    let accepted = [("Q", 9.5), ("R", 5.0), ("B", 3.3), ("N", 3.2)];
    for (letter, accepted) in accepted {
        let piece = report["pieces"].as_array().unwrap().iter().find(|it| it["letter"] == letter);
        let end = |name: &str| piece.unwrap()["value"][name].as_f64().unwrap();
        assert!((end("low")..end("high")).contains(&accepted) && end("low") > 1.5, "{piece:?}");
    }
}

#[test]
fn the_first_moves_are_in_the_order_of_their_scores() {
    for white_move in ["a4", "b3", "g3"] {
        let report = json(&small("chess", "2", &[white_move]));
        let openings = report["openings"].as_array().unwrap();
        let scores = Vec::from_iter(openings.iter().map(|it| it["score"]["cp"].as_i64().unwrap()));
        // They are White's scores, and Black chooses.
        assert!(scores.len() == 6 && scores.is_sorted(), "{white_move}: {scores:?}");
    }
}

#[test]
fn a_forced_win_decides() {
    let hill = "[near-hill:kingofthehill] startFen = 4k3/8/8/8/8/8/4K3/8";
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("hill.html");
    let report = json(&small(hill, "2", &["--out", text(&page)]));
    assert!(fs::read_to_string(page).unwrap().contains("startFen=4k3/8/8/8/8/8/4K3/8"));
    assert_eq!(report["forced_win"], json!({ "winner": "white", "plies": 3 }));
    assert_eq!(report["verdict"]["worth_playing"], false);
}

#[test]
fn it_resumes_and_a_changed_rule_starts_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("mine.html");
    let (out, mine) = (["--out", text(&page)], "oz-septimal");
    json(&small(mine, "2", &out));
    let changed = heterodox(&small("oz-septimal+no-round-trip", "2", &out)).assert().success();
    assert!(!String::from_utf8_lossy(&changed.get_output().stderr).contains("resuming"));

    let resumed = heterodox(&small(mine, "4", &out)).assert().success();
    assert!(resumed.get_output().stderr.starts_with(b"resuming after 6 games"));
    assert_eq!(
        resumed.get_output().stdout,
        stdout(&small(mine, "4", &["--threads", "1"])).as_bytes()
    );

    let html = fs::read_to_string(&page).unwrap();
    assert!(
        html.contains("<svg") && html.contains("Shifts of the Road") && html.ends_with("</html>")
    );
    assert!(!html.contains("<script") && !html.contains("href=") && !html.contains("src=\"http"));
}

#[test]
fn it_ends_when_its_minutes_do_and_says_that_it_knows_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["report", "-v", "chess", "--minutes", "0.002", "--nodes", "1000000000"];
    let run = heterodox(&args).current_dir(&folder).assert().success();
    assert!(
        run.get_output().stdout.starts_with(b"chess: The data do not decide: there are too few")
    );
    assert!(fs::read_to_string(folder.path().join("chess.html")).unwrap().contains("too few"));
}

#[test]
fn another_file_and_a_finished_game_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.html");
    fs::write(&notes, "<!DOCTYPE html>My notes").unwrap();
    let refusal = failure(1, &["report", "--out", text(&notes)]);
    assert!(refusal.contains("notes.html: it holds something other than a report"), "{refusal}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let refusal = failure(1, &["report", "-v", "chess", "--json", "f3 e5 g4 Qh4"]);
    assert!(refusal.contains("Black wins by checkmate"), "{refusal}");
}
