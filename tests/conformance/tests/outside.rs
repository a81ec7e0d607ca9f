//! `--against` and `--export`.

use std::process::Command;

use conformance::models::{Model, Oz, Relay};
use serde_json::Value;

fn conformance(arguments: &[&str]) -> (bool, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_conformance")).args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn model(flags: &str) -> String {
    format!("{} {flags}", shlex::try_quote(env!("CARGO_BIN_EXE_model")).unwrap())
}

/// The report's problem, and its facts by their labels.
fn failure(arguments: &[&str]) -> impl Fn(&str) -> String + use<> {
    let (holds, text) = conformance(arguments);
    assert!(!holds, "{text}");
    move |label| {
        let fact = text.lines().find_map(|line| line.trim().strip_prefix(label));
        fact.unwrap_or_else(|| panic!("no {label} in:\n{text}")).trim().to_owned()
    }
}

#[test]
fn a_right_program_passes_every_suite() {
    for variant in ["wild-zero-relay", "oz-septimal+*", "italian-progressive", "chess"] {
        let arguments = ["--against", &model(""), "-v", variant, "--cases=6", "--nodes=2000"];
        let (holds, text) = conformance(&[&arguments[..], &["--depth=1"]].concat());
        let totals = text.lines().find_map(|line| line.strip_prefix("total"));
        let totals: Vec<_> = totals.unwrap().split_whitespace().collect();
        assert!(holds && totals[1] != "0" && totals[2..] == ["6", "6"], "{text}");
    }
}

#[test]
fn a_missing_move_is_found_in_the_smallest_position_and_can_be_repeated() {
    let report =
        failure(&["--against", &model("--fault no-knight"), "-v", "chess", "--suite=games"]);
    assert!(report("FAILED:").starts_with("it lacks the move, but "));
    assert!(report("move").ends_with('n'));
    let board = report("FEN").split(' ').next().unwrap().replace(|c: char| !c.is_alphabetic(), "");
    assert!(board.len() <= 4, "{board}");

    let words = shlex::split(&report("repeat")).unwrap();
    let again = failure(&words.iter().skip(3).map(String::as_str).collect::<Vec<_>>());
    assert_eq!(again("repeat"), report("repeat"));
    assert!(report("repeat").ends_with("--depth 1"));
}

#[test]
fn an_illegal_move_gets_our_reason() {
    let fen = "--fen=4k3/8/8/p7/8/8/(RP)7/4K3 w - - 0 1";
    let report =
        failure(&["--against", &model("--fault pure-relay"), "-v", "zero-relay", fen, "--depth=3"]);
    let position = relay::Position::from_fen(Default::default(), &report("FEN")).unwrap();
    let reason = position.parse_move(&report("move")).unwrap_err();
    assert_eq!(report("FAILED:"), format!("it lists the move, but {reason}"));
}

#[test]
fn a_fault_in_playing_a_move_keeps_that_move() {
    let fen = "--fen=4k2r/8/8/8/1p6/8/P6P/4K3 w k - 0 1";
    let report =
        failure(&["--against", &model("--fault no-en-passant"), "-v", "chess", fen, "--depth=3"]);
    assert_eq!(report("FAILED:"), "after a2a4, it lacks the move, but bxa3 is legal, en passant");
    assert_eq!(report("FEN"), "4k3/8/8/8/1p6/8/P7/4K3 w - - 0 1");
}

#[cfg(unix)]
#[test]
fn a_program_that_hangs_dies_or_prints_nonsense_is_reported() {
    let fen = "--fen=7k/8/8/8/8/8/1r6/K7 w - - 0 1";
    for (answer, expected) in [
        ("exec sleep 60", "did not say \"Nodes searched\" in 1 s"),
        ("exec yes thinking", "in 1 s (--timeout); its last line was \"thinking\""),
        ("exec yes a1b2: 1", "it listed over 10000 moves"),
        ("exit 3", "it ended (exit status: 3) before it said"),
        ("printf \"\\033[2J\\n\"", "its last line was \"\\u{1b}[2J\""),
        ("echo a1b2: many", "it said \"a1b2: many\", which ends in no count"),
        ("echo Kxb2 1; echo Nodes searched: 1", "no line of the form"),
        ("echo a1b2: 1; echo Nodes searched: 2", "its counts add up to 1"),
        ("echo a1b2: 1; echo a1b2: 1; echo Nodes searched: 2", "it lists the move twice"),
        ("echo a1b2: 7; echo Nodes searched: 7", "it counts 7 for the move, and not 1"),
    ] {
        let command = format!("sh -c 'read _; echo uciok; read _; read _; {answer}'");
        let report =
            failure(&["--against", &command, "-v", "chess", fen, "--depth=1", "--timeout=1"]);
        assert!(report("FAILED:").contains(expected), "{answer}: {}", report("FAILED:"));
        assert_eq!(shlex::split(&report("repeat")).unwrap()[4], command);
    }
    assert!(failure(&["--against=true"])("error:").contains("before it said \"uciok\""));
    assert!(failure(&["--against=no-such-program"])("error:").contains("no-such-program"));
}

fn holds<M: Model>(case: &Value) {
    let text = |key: &str| case[key].as_str().unwrap();
    let model = M::read(text("variant"), text("fen")).unwrap();
    let mut moves: Vec<_> =
        model.legal_moves().into_iter().map(|mv| (mv.to_string(), mv)).collect();
    moves.sort_by(|a, b| a.0.cmp(&b.0));
    let names: Vec<_> = moves.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names.join(" "), text("moves"));
    assert_eq!(
        (&case["check"], &case["perft2"]),
        (&model.is_check().into(), &model.perft(2).into())
    );
    let after = case["after"].as_object().unwrap();
    assert_eq!(after.is_empty(), moves.is_empty());
    for (name, fen) in after {
        let (_, mv) = moves.iter().find(|(listed, _)| listed == name).unwrap();
        assert_eq!(model.after(*mv).fen(), *fen);
    }
}

#[test]
fn exported_cases_are_right_and_their_seed_decides_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.jsonl");
    let export = |variant, seed| {
        let (holds, text) =
            conformance(&["--export", path.to_str().unwrap(), "-v", variant, "--cases=9", seed]);
        (holds, text, std::fs::read_to_string(&path).unwrap())
    };
    for (variant, holds) in
        [("zero-relay+*", holds::<Relay> as fn(&Value)), ("oz-septimal", holds::<Oz>)]
    {
        let (.., cases) = export(variant, "--seed=1");
        assert_eq!(cases.lines().count(), 9);
        cases.lines().for_each(|line| holds(&serde_json::from_str(line).unwrap()));
        assert_eq!(export(variant, "--seed=1").2, cases);
        assert_ne!(export(variant, "--seed=2").2, cases);
    }

    std::fs::write(&path, "my notes").unwrap();
    let (holds, text, kept) = export("oz-septimal", "--seed=1");
    assert!(!holds && text.contains("left as it is") && kept == "my notes", "{text}");
}
