//! `heterodox puzzles`

use serde_json::{Value, json};

use crate::{json, stdout};

fn puzzles(arguments: &[&str]) -> Vec<Value> {
    let text = stdout(&[&["puzzles", "--json"], arguments].concat());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_puzzle_of_self_play_has_one_key_and_no_quicker_mate() {
    let found = puzzles(&["-v", "oz-septimal", "--count", "2"]);
    assert_eq!(found.len(), 2);
    for puzzle in &found {
        let (fen, turns) = (puzzle["fen"].as_str().unwrap(), puzzle["turns"].as_u64().unwrap());
        let stipulation = format!("#{turns}");
        let report = json(&[
            "solve",
            "--json",
            "-v",
            "oz-septimal",
            "--fen",
            fen,
            "--stipulation",
            &stipulation,
        ]);
        assert_eq!(report["solutions"], json!([puzzle["solution"]]));
        assert_eq!(report["none_within"], 2 * turns - 2);
    }
}

#[test]
fn a_record_gives_its_best_puzzle_if_it_has_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    // The second game's series mates in two ways, with the Queen or with the Bishop.
    let games = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]\n\n1. Ra6 bxa6 2. b7# 1-0\n\n\
        [Variant \"scottish\"]\n\n1. e4 2. a6 a5 *\n";
    std::fs::write(&file, games).unwrap();
    let file = file.to_str().unwrap();
    let found = puzzles(&[file]);
    assert_eq!(Vec::from_iter(found.iter().map(|it| &it["solution"])), [&json!(["a1a6"])]);
    let pgn = stdout(&["puzzles", file]);
    assert!(pgn.contains("[Event \"White mates in 2\"]") && pgn.contains("1. Ra6 "), "{pgn}");
}

#[test]
fn the_pages_puzzles_are_sound() {
    use any_game::engine::Solver;
    use any_game::{AnyPosition, Puzzle};

    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("web/puzzles");
    let files = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    assert_eq!(files.len(), 5);
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        assert!(text.lines().count() >= 100, "{}", file.display());
        for line in text.lines().step_by(4) {
            let stored: Value = serde_json::from_str(line).unwrap();
            let [variant, fen] = ["variant", "fen"].map(|field| stored[field].as_str().unwrap());
            let position = AnyPosition::from_fen(variant.parse().unwrap(), fen).unwrap();
            let puzzle = Puzzle::find(&position, &mut Solver::new()).expect(line);
            assert_eq!(
                json!(Vec::from_iter(puzzle.line.iter().map(|mv| mv.uci()))),
                stored["line"]
            );
        }
    }
}
