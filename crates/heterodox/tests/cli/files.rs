//! The files of `play --save` and `match --pgn` lose nothing: to a second process, to another
//! program, or to a kill.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::{failure, heterodox, stdout};

const LOCKED: &str = "a game or match that is still running writes to it";

fn spawn(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_heterodox"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn plies(file: &Path) -> u64 {
    crate::json(&["replay", "--json", file.to_str().unwrap()])["plies"].as_u64().unwrap()
}

/// Progressive has no draw by repetition, so these go on for ever.
fn shuffle() -> impl Iterator<Item = &'static str> {
    ["Nf3\n", "Nf6\n", "Ng1\n", "Ng8\n"].into_iter().cycle()
}

#[test]
fn a_second_game_on_one_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("game.pgn"), folder.path().join("link.pgn"));
    let mut first = spawn(&["play", "--friend", "--save", file.to_str().unwrap()]);
    let mut lines = BufReader::new(first.stdout.take().unwrap()).lines();
    lines.next();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    for (command, flag, path) in [("play", "--save", &file), ("match", "--pgn", &link)] {
        let error = failure(1, &[command, flag, path.to_str().unwrap()]);
        assert!(error.contains(path.to_str().unwrap()) && error.contains(LOCKED), "{error}");
    }
    writeln!(first.stdin.take().unwrap(), "e4").unwrap();
    assert!(lines.count() > 0 && first.wait().unwrap().success());
    assert_eq!(plies(&file), 1);
}

#[test]
fn a_killed_game_has_every_announced_move_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    for announced in 1..=20 {
        let file = folder.path().join(format!("{announced}.pgn"));
        let mut game = spawn(&["play", "--friend", "--save", file.to_str().unwrap()]);
        let moves: String = shuffle().take(200).collect();
        game.stdin.as_ref().unwrap().write_all(moves.as_bytes()).unwrap();
        let lines = BufReader::new(game.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        assert!(lines.filter(|line| line.contains(" plays ")).nth(announced - 1).is_some());
        game.kill().and_then(|()| game.wait()).unwrap();
        assert!(plies(&file) >= announced as u64);
        assert_eq!(folder.path().read_dir().unwrap().count(), announced);
    }
}

#[test]
fn a_long_game_stays_whole_and_locked_as_it_grows_shrinks_and_ends() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    let args = ["play", "--friend", "--save", file.to_str().unwrap()];
    let tags: String = (0..300).map(|number| format!("[Note{number} \"x\"]\n")).collect();
    fs::write(&file, format!("{tags}\n*\n")).unwrap();
    fs::write(folder.path().join("game.pgn.heterodox-draft"), "left by a kill").unwrap();

    let mut game = spawn(&args);
    let typed: String = shuffle().take(8).chain(["undo\n", "resign\n"]).collect();
    game.stdin.as_ref().unwrap().write_all(typed.as_bytes()).unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("by resignation")));
    assert!(failure(1, &args).contains(LOCKED));
    drop(game.stdin.take());
    assert!(game.wait().unwrap().success());

    let text = fs::read_to_string(&file).unwrap();
    assert_eq!((plies(&file), text.matches("[Note").count()), (7, 300));
    assert_eq!(stdout(&["replay", "--to", "pgn", file.to_str().unwrap()]), text);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

const GAMES: usize = 300;

fn contest(file: &Path) -> Vec<&str> {
    let terms = ["match", "--games", "300", "--nodes", "300", "--threads", "1", "--json", "--pgn"];
    [&terms[..], &[file.to_str().unwrap()]].concat()
}

/// Runs a match, and holds it still after its first games while `meddle` is called.
fn meddled_with(file: &Path, meddle: impl FnOnce()) -> std::process::Output {
    let child = spawn(&contest(file));
    while !fs::read_to_string(file).is_ok_and(|text| text.contains("[Round \"2\"]")) {
        std::thread::sleep(Duration::from_millis(1));
    }
    let signal = |name: &str| Command::new("kill").args([name, &child.id().to_string()]).status();
    signal("-STOP").unwrap();
    meddle();
    signal("-CONT").unwrap();
    child.wait_with_output().unwrap()
}

/// The file holds each round once, and so resumes with nothing to play.
fn assert_whole(file: &Path) {
    let text = fs::read_to_string(file).unwrap();
    assert_eq!(text.matches("[Round ").count(), GAMES);
    let run = heterodox(&contest(file)).assert().success();
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!((&report["games"], fs::read_to_string(file).unwrap()), (&GAMES.into(), text));
}

#[test]
fn a_second_match_on_one_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let mut error = String::new();
    assert!(meddled_with(&file, || error = failure(1, &contest(&file))).status.success());
    assert!(error.contains("games.pgn") && error.contains(LOCKED), "{error}");
    assert_whole(&file);
}

#[test]
fn a_match_whose_file_is_replaced_emptied_or_removed_loses_no_game() {
    let as_sed_does = |file: &Path| {
        let edited = fs::read_to_string(file).unwrap().replace("[Site \"?\"]", "[Site \"Home\"]");
        fs::write(file.with_extension("new"), edited).unwrap();
        fs::rename(file.with_extension("new"), file).unwrap();
    };
    let meddlers: [fn(&Path); 3] =
        [as_sed_does, |file| fs::write(file, "").unwrap(), |file| fs::remove_file(file).unwrap()];
    for (index, meddle) in meddlers.into_iter().enumerate() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("games.pgn");
        let run = meddled_with(&file, || meddle(&file));
        let warning = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.success() && warning.contains("games.pgn was changed"), "{warning}");
        assert_eq!(fs::read_to_string(&file).unwrap().contains("Home"), index == 0);
        assert_whole(&file);
    }
}

#[test]
fn a_match_whose_file_becomes_something_else_goes_on_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let [file, other] = ["games.pgn", "notes"].map(|name| folder.path().join(name));
    fs::write(&other, "Buy milk\n").unwrap();
    let run = meddled_with(&file, || fs::rename(&other, &file).unwrap());
    let error = String::from_utf8(run.stderr).unwrap();
    assert!(run.status.code() == Some(1) && error.contains("games.1.pgn"), "{error}");
    assert_eq!(fs::read_to_string(&file).unwrap(), "Buy milk\n");
    assert_whole(&folder.path().join("games.1.pgn"));
}
