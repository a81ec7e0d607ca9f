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

    for (stipulation, cause) in [
        ("r#3", "not a stipulation"),
        ("h#2.3", "not a stipulation"),
        ("h#0", "out of range"),
        ("#129", "out of range"),
    ] {
        assert!(failure(2, &["solve", "--stipulation", stipulation]).contains(cause));
    }
}

/// Paul Morphy's two-mover.
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7";

#[test]
fn direct_play_has_tries_keys_and_variations() {
    let text = "\
Set play:
  1... Bh2, Bg3, Bf4, Be5, Bd6, Bc7 2. Rxa7#
1. Ra5? zugzwang
  1... Bh2, Bg3, Bf4, Be5, Bd6, Bc7 2. Rxa7#
  but 1... a6!
1. Ra6! zugzwang
  1... Bh2, Bg3, Bf4, Be5, Bd6, Bc7 2. Rxa7#
  1... bxa6 2. b7#
#2*: one solution.
";
    let solve = |more: &[&str]| {
        stdout(&[&["solve", "--stipulation", "#2*", "--fen", MORPHY], more].concat())
    };
    assert_eq!(solve(&[]), text);
    assert_eq!(solve(&["--threads", "2", "-v", "chess"]), text);
    assert_eq!(solve(&["--nodes", "0"]), "#2*: unknown. The search was stopped.\n");

    let report = json(&["solve", "--json", "--stipulation", "#2", "--fen", MORPHY]);
    assert_eq!(report["solutions"], json!([["a1a6"]]));
    assert_eq!(report["tree"]["tries"][0]["refutation"], "a7a6");
    let variations = report["tree"]["keys"][0]["replies"].as_array().unwrap();
    let capture = variations.iter().find(|it| it["move"] == "b7a6").unwrap();
    assert_eq!(capture["replies"][0]["move"], "b6b7");
}

#[test]
fn self_and_series_play_and_stalemates_are_solved() {
    // The selfmate is Wolfgang Pauly's.
    for (stipulation, fen, expected) in [
        (
            "s#2",
            "KB3S2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b",
            "1. c8=N! zugzwang\n  1... Bxg2#\n  1... e6 2. g8=B Bxg2#\n",
        ),
        ("=1", "7k/8/8/8/8/8/8/K5Q1 w - - 0 1", "1. Qg6!\n=1: one solution.\n"),
        ("ser-#2", "k7/8/1K6/8/8/8/7P/7R", "1. Rc1 2. Rc8#\n"),
        ("ser-h#2*", "2k5/8/1K6/8/8/8/8/7R", "1. Kb8 2. Ka8 Rh8#\n"),
        ("ser-s#1", "8/8/8/8/8/kp6/p2R4/K7", "1. Rd4 b2#\n"),
        ("h=1", "1k6/8/2K5/8/8/8/8/6Q1", "1. Ka8 Qb6\n"),
    ] {
        let text = stdout(&["solve", "--stipulation", stipulation, "--fen", fen]);
        assert!(text.contains(expected), "{stipulation}: {text}");
    }
}

#[test]
fn twins_change_the_diagram() {
    let solve = |twins: &[&str], more: &[&str]| {
        let twins = twins.iter().flat_map(|&twin| ["--twin", twin]);
        let arguments = ["solve", "--stipulation", "#2", "--fen", MORPHY].into_iter().chain(twins);
        Vec::from_iter(arguments.chain(more.iter().copied()).map(String::from))
    };
    let run =
        |arguments: Vec<String>| stdout(&Vec::from_iter(arguments.iter().map(String::as_str)));
    let twins = ["mirror a1<-->h1", "+remove h1, add wSc3"];
    let lines = run(solve(&twins, &["--json"])) + &run(solve(&["move a1 b2"], &["--json"]));
    let boards = lines
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["fen"].take());
    let expected = [
        MORPHY,
        "5Kbk/6pp/6P1/8/8/8/8/7R",
        "5Kbk/6pp/6P1/8/8/2N5/8/8",
        MORPHY,
        "kbK5/pp6/1P6/8/8/8/1R6/8",
    ];
    assert!(boards.eq(expected.map(|board| json!(format!("{board} w - - 0 1")))), "{lines}");
    assert!(run(solve(&twins[..1], &[])).contains("b) mirror a1<-->h1\n1. Rh5? zugzwang"));

    let refusal = |code, twin| {
        failure(code, &["solve", "--stipulation", "#2", "--fen", MORPHY, "--twin", twin])
    };
    assert!(
        refusal(1, "remove e4")
            .contains("b) remove e4: the twin cannot be made: there is no unit on e4")
    );
    assert!(refusal(1, "add wGa3").contains("the game has no unit G"));
    assert!(refusal(1, "mirror a1 b1").contains("not two corners"));
    assert!(refusal(2, "rotate 45").contains("rotate takes 90, 180 or 270"));
}

#[test]
fn a_board_turns_with_its_road_and_keeps_only_the_castling_that_it_allows() {
    let fen_after = |variant, fen, twin| {
        let text = stdout(&[
            "solve",
            "--json",
            "-v",
            variant,
            "--stipulation",
            "#1",
            "--fen",
            fen,
            "--twin",
            twin,
        ]);
        serde_json::from_str::<serde_json::Value>(text.lines().last().unwrap()).unwrap()["fen"]
            .take()
    };
    assert_eq!(
        fen_after("oz-septimal", "k6/7/7/7/7/7/5RK", "rotate 90"),
        "6K/6R/7/7/7/7/k6 w d3,d4,e5 - 0 1"
    );
    assert_eq!(
        fen_after("chess", "r3k2r/8/8/8/8/8/8/R3K2R", "move h1 h2"),
        "r3k2r/8/8/8/8/8/7R/R3K3 w Qkq - 0 1"
    );
    assert_eq!(
        fen_after("zero-relay", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "add Sa1"),
        "4k3/8/8/8/8/8/8/(NR)3K3 w - - 0 1"
    );
}

#[test]
fn problems_are_set_in_any_game() {
    // The Rook mates on a1 by its own power, and on a3 by the Knight's.
    let relay =
        ["solve", "-v", "zero-relay", "--stipulation", "#1", "--fen", "k7/2K5/8/8/8/8/8/1(RS)6"];
    assert!(stdout(&relay).contains("1. Ra3#!"), "{}", stdout(&relay));
    let hill =
        ["solve", "-v", "kingofthehill", "--stipulation", "#2", "--fen", "k7/8/8/8/8/8/4K3/8"];
    assert!(stdout(&hill).contains("1. Ke3! threat: 2. K"), "{}", stdout(&hill));
    let series = ["solve", "-v", "[mine:chess]\nseries = scottish", "--all", "e4 a6 a5"];
    assert!(stdout(&series).ends_with("There are 8 such mates.\n"));
    assert!(
        failure(1, &["solve", "-v", "scottish", "--stipulation", "#2"]).contains("move by turns")
    );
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
