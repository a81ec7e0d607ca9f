//! The files that each release wrote.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::{heterodox, stdout};

pub(crate) fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored").join(name)
}

/// Each game of a file, as its plies, final FEN and result.
fn replayed(path: &Path) -> Vec<Value> {
    let report = stdout(&["replay", "--json", path.to_str().unwrap()]);
    let games = report.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    games.map(|game| json!([game["plies"], game["fen"], game["result"]])).collect()
}

#[test]
fn files_replay_as_they_did() {
    let table = fs::read_to_string(sample("release-1/expected.tsv")).unwrap();
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    let rows: Vec<Vec<_>> = rows.map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 18);
    for file in rows.chunk_by(|a, b| a[0] == b[0]) {
        let games = file.iter().map(|row| json!([row[2].parse::<u32>().unwrap(), row[3], row[4]]));
        assert_eq!(
            replayed(&sample(&format!("release-1/{}", file[0][0]))),
            games.collect::<Vec<_>>(),
            "{}",
            file[0][0]
        );
    }
}

#[test]
fn a_saved_game_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    for (name, mv) in [("progressive", "c6"), ("relay", "a6"), ("oz", "a3")] {
        let (saved, copy) =
            (sample(&format!("release-1/files/play-{name}.pgn")), folder.path().join(name));
        fs::write(&copy, fs::read(&saved).unwrap()).unwrap();
        let mut play = heterodox(&["play", "--friend", "--save", copy.to_str().unwrap()]);
        play.write_stdin(format!("{mv}\n")).assert().success().stderr("");
        let plies = [saved, copy].map(|path| replayed(&path)[0][0].as_u64().unwrap());
        assert_eq!(plies[1], plies[0] + 1, "{name}");
    }
}

#[test]
fn a_match_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    for (name, variant) in [("progressive", "progressive"), ("oz", "oz-septimal")] {
        let (saved, copy) =
            (sample(&format!("release-1/files/match-{name}.pgn")), folder.path().join(name));
        let before = fs::read(&saved).unwrap();
        fs::write(&copy, &before).unwrap();
        let terms = ["match", "-v", variant, "--nodes", "200", "--seed", "1", "--games", "3"];
        let report =
            crate::json(&[&terms[..], &["--json", "--pgn", copy.to_str().unwrap()]].concat());
        assert_eq!((&report["games"], replayed(&copy).len()), (&json!(3), 3), "{name}");
        assert!(fs::read(&copy).unwrap().starts_with(&before), "{name}");
        assert_eq!(
            (&report["engines_mixed"], &report["versions"]["0.1.0"]),
            (&json!(true), &json!(2))
        );

        // Its last game was cut short.
        fs::write(&copy, &before[..before.len() - 20]).unwrap();
        let report = stdout(&[&terms[..], &["--pgn", copy.to_str().unwrap()]].concat());
        assert!(report.contains("Engines mixed       1 by 0.1.0, 2 by "), "{report}");
    }
}
