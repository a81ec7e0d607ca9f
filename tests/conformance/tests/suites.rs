//! The default run of the suites, and proof that they can fail.

use std::io::Write;
use std::process::Command;

use board_core::cpu::Path;
use clap::{Parser, ValueEnum};
use conformance::{
    Fault, Feature, Plan, Suite, Tally, check_packages, rows, shared_with_crates, shrink,
};
use serde_json::json;

/// Whether the program succeeds, and all that it writes. Each run is a process of its own, because
/// the CPU path is chosen for a whole process.
fn conformance(arguments: &[&str]) -> (bool, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_conformance")).args(arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.success(), text)
}

fn assert_holds(arguments: &[&str]) -> String {
    let (holds, text) = conformance(arguments);
    assert!(holds, "{text}");
    text
}

fn assert_fails(arguments: &[&str], expected: &str) {
    let (holds, text) = conformance(arguments);
    assert!(!holds && text.contains(expected), "{expected:?} is not the failure in:\n{text}");
}

#[test]
fn the_default_run_holds() {
    let table = assert_holds(&[]);
    for row in rows(None).unwrap() {
        let line = table.lines().find(|line| line.split(' ').next() == Some(&row.label()));
        let random_suites: Vec<_> = line.unwrap().split_whitespace().skip(1).take(5).collect();
        assert!(random_suites.iter().all(|cases| cases.parse::<u64>().is_ok()), "{table}");
    }
}

#[test]
fn the_other_cpu_paths_hold() {
    for path in Path::supported().filter(|&path| path != Path::current()) {
        let path = path.to_string();
        let table = assert_holds(&["--cpu", &path, "--cases=40", "--seed=1", "--nodes=1000000"]);
        assert!(table.ends_with(&format!("(seed 1, {path} path).\n")), "{table}");
    }
}

#[test]
fn set_ups_are_rich_and_their_seed_decides_them() {
    let tally = |variant, seed| -> Tally {
        let plan = Plan::parse_from(["conformance", "--cases=1500", "--seed", seed]);
        rows(Some(variant)).unwrap()[0].run(Suite::SetUps, &plan).unwrap()
    };
    let (relay, oz) = (tally("zero-relay", "1"), tally("oz-septimal", "1"));
    for &feature in Feature::value_variants() {
        let tally = if feature == Feature::RoadUnit { oz } else { relay };
        let least = if feature == Feature::NoMove { 5 } else { 30 };
        assert!(tally.with(feature) >= least, "too few with {feature:?}: {tally:?}");
    }
    assert_eq!(tally("oz-septimal", "1"), oz);
    assert_ne!(tally("oz-septimal", "2"), oz);
}

#[test]
fn a_failure_shrinks_to_what_causes_it() {
    let fen = "r3k2r/p1ppqpb1/bn2pnp1/3(NP)4/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 7 30";
    let dislikes = |uci: &'static str| {
        move |fen: &str| match relay::Position::from_fen(Default::default(), fen) {
            Ok(position) if position.legal_moves().iter().any(|mv| mv.uci() == uci) => {
                Err(Fault::new("disliked").by(uci))
            }
            _ => Ok(()),
        }
    };
    let (smallest, fault) = shrink(fen, dislikes("Pd5f6")).unwrap();
    assert_eq!(smallest, "4k3/8/8/3(NP)4/8/8/8/4K3 w - - 0 1");
    assert_eq!(fault.uci.as_deref(), Some("Pd5f6"));
    assert_eq!(shrink(fen, dislikes("a1a8")), None);
}

#[test]
fn a_wrong_count_fails_with_its_place_and_a_command() {
    let fen = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap().to_owned();
    let arguments = ["--variant=progressive", "--cpu=portable", "--perft", &path];
    assert_fails(&arguments, "nothing to check");
    writeln!(file, "{fen} ;D1 5 ;D2 25").unwrap();
    assert_holds(&arguments);
    assert_fails(&arguments[1..], "give --variant");

    writeln!(file, "progressive\t{fen}\t5 26").unwrap();
    let expected = format!(
        "FAILED: {path}:2: perft 2 is 25, but should be 26
  variant progressive
  FEN     {fen}
  repeat  cargo xtask conformance --variant 'progressive' --perft '{path}' --nodes 20000000 --cpu portable
"
    );
    assert_fails(&arguments, &expected);
}

#[test]
fn one_position_can_be_checked_and_bad_input_is_named() {
    assert_holds(&["--variant=relay+white=rookies", "--fen=4k3/8/8/8/8/8/P7/S3K3 w Q - 0 1"]);
    assert_fails(&["--variant=relay", "--fen=8/8/8/8/8/8/8/8 w - - 0 1"], "should have one King");
    assert_fails(&["--variant=zero-rely"], "did you mean zero-relay?");
    assert_fails(&["--variant=oz-septimal+balanced"], "no option \"balanced\"");
    assert_fails(&["--cpu=abacus"], "this processor runs portable");
}

#[test]
fn the_search_for_most_moves_prints_a_row_that_holds() {
    let row = assert_holds(&["--variant=progressive", "--most-moves=20000"]);
    let moves: u32 = row.trim_end().rsplit('\t').next().unwrap().parse().unwrap();
    assert!(moves > 100, "{row}");
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(row.as_bytes()).unwrap();
    assert_holds(&["--perft", file.path().to_str().unwrap()]);
}

#[test]
fn a_forbidden_arrow_is_found() {
    let allows = |package: &str, name: &str, kind: Option<&str>| {
        let path = name.starts_with("heterodox").then_some("..");
        let dependency = json!({"name": name, "kind": kind, "optional": false, "path": path});
        let package = json!({"name": package, "dependencies": [dependency], "targets": []});
        check_packages(&json!({"packages": [package]}).to_string()).is_ok()
    };
    assert!(allows("heterodox-relay", "heterodox-board-core", None));
    assert!(allows("heterodox-game-record", "heterodox-relay", Some("dev")));
    assert!(allows("heterodox-progressive", "cozy-chess", Some("dev")));
    assert!(!allows("heterodox-board-core", "heterodox-relay", Some("dev")));
    assert!(!allows("heterodox-relay", "heterodox-progressive", Some("dev")));
    assert!(!allows("heterodox-game-record", "heterodox-relay", None));
    assert!(!allows("heterodox-engine", "heterodox", None));
    assert!(!allows("heterodox-relay", "serde", None));
    assert!(!allows("heterodox-engine", "cozy-chess", None));
}

#[test]
fn a_model_that_leans_on_a_crate_is_found() {
    for (source, expected) in [
        ("use crate::models::grid::Side; // as in board_core::Color", None),
        ("pub use self::relay::Relay;", None),
        ("use board_core::{Color, Square};", Some("board_core::")),
        ("let role = ::relay::Role::Pawn;", Some("::relay::Role::Pawn")),
        ("use crate::subjects::Subject;", Some("crate::subjects::Subject")),
    ] {
        assert_eq!(shared_with_crates(source), expected, "{source}");
    }
}
