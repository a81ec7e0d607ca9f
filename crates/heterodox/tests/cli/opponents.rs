//! `heterodox match` as a tester uses it: against another program, by time, or until it is sure.

use crate::{failure, json, stdout};

/// This program's `uci`, as `--opponent` takes it.
fn ourselves() -> String {
    format!("'{}' uci", env!("CARGO_BIN_EXE_heterodox"))
}

#[test]
fn an_outside_program_is_played_in_every_game() {
    let (folder, opponent) = (tempfile::tempdir().unwrap(), ourselves());
    for variant in ["progressive", "chess", "zero-relay+white=rookies", "oz-septimal"] {
        let pgn = folder.path().join(variant);
        let args = [
            "match",
            "-v",
            variant,
            "--games",
            "2",
            "--nodes",
            "2000",
            "--json",
            "--pgn",
            pgn.to_str().unwrap(),
            "--opponent",
            &opponent,
            "--opponent-option",
            "level=1",
        ];
        let report = json(&args);
        assert!(report["engine_wins"] == 2 && report["elo"].is_object(), "{report}");
        let text = std::fs::read_to_string(&pgn).unwrap();
        assert!(
            ["White", "Black"]
                .iter()
                .all(|tag| text.contains(&format!("[{tag} \"{opponent} with level=1\"]"))),
            "{text}"
        );

        // A game that was cut short is played again, though it cannot be checked by that.
        std::fs::write(&pgn, &text[..text.len() - 20]).unwrap();
        assert_eq!(json(&args), report);
    }
}

#[test]
fn a_file_is_resumed_with_the_same_options_in_any_order_and_case() {
    let (folder, opponent) = (tempfile::tempdir().unwrap(), ourselves());
    let pgn = folder.path().join("games.pgn");
    let args = |options: [&'static str; 2]| {
        let fixed = "match -v oz-septimal --games 1 --nodes 20 --json --opponent".split(' ');
        let options = options.into_iter().flat_map(|option| ["--opponent-option", option]);
        fixed.chain([&opponent, "--pgn", pgn.to_str().unwrap()]).chain(options).collect::<Vec<_>>()
    };
    assert_eq!(json(&args(["Level=1", "Hash=2"])), json(&args(["hash=2", "Level=1"])));
    let error = failure(1, &args(["Level=2", "Hash=2"]));
    assert!(error.contains("has option level 1, but this match has option level 2"), "{error}");
}

#[cfg(unix)]
#[test]
fn an_opponent_that_fails_ends_the_match_with_the_cause() {
    let cheat = r#"sh -c 'while read a b; do case $a in uci) echo uciok;; isready) echo readyok;; go) echo bestmove a1a8;; quit) exit;; esac; done'"#;
    let ourselves = ourselves();
    let pinned = format!("{ourselves} -v progressive");
    for (flags, cause) in [
        (&["no-such-engine"][..], "cannot start no-such-engine"),
        (&["true"], "it ended before it said \"uciok\""),
        (&["'open"], "a quote in the command is not closed"),
        (&[cheat], "the Black player failed at ply 10: in "),
        (&[&ourselves, "--opponent-option", "Luck=1"], "it has no option \"Luck\""),
        (&[&ourselves, "--opponent-option", "Level=9"], "its Level is a number from 1 to 8"),
        (&[&pinned], "it was started with -v progressive, and plays only that"),
        (&[&ourselves, "--opponent-option", "EvalFile=no  file"], "cannot use no"),
    ] {
        let fixed = ["match", "-v", "chess", "--games", "1", "--nodes", "10", "--opponent"];
        let error = failure(1, &[&fixed, flags].concat());
        assert!(error.contains(cause), "{error}");
    }
    // Every game of Progressive is legal in chess, so no move would give such a program away.
    let error = failure(1, &["match", "-v", "progressive", "--opponent", cheat]);
    assert!(error.contains("so it plays chess and not progressive"), "{error}");
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_any_number_of_threads() {
    let test = |flags: &str| {
        let fixed = "match -v oz-septimal --nodes 200 --json --sprt -10,150";
        json(&format!("{fixed} {flags}").split(' ').collect::<Vec<_>>())
    };
    let report = test("--opponent-level 1 --threads 1");
    assert!(report["sprt"]["verdict"] == "H1" && report["games"].as_u64() < Some(20), "{report}");
    assert_eq!(report["pentanomial"][4].as_u64().unwrap() * 2, report["games"]);
    assert_eq!(test("--opponent-level 1 --threads 4"), report);
    assert_eq!(test("--level 1 --opponent-level 8")["sprt"]["verdict"], "H0");
    assert!(test("--games 2")["sprt"]["verdict"].is_null());
    assert!(failure(2, &["match", "--sprt", "5,0"]).contains("the first is the lower"));
}

#[test]
fn a_match_can_be_played_by_time() {
    let said = stdout(&["match", "-v", "oz-septimal", "--games", "1", "--movetime", "1"]);
    assert!(said.starts_with("oz-septimal: level 8, 1 ms a turn, seed 0\n"), "{said}");
}
