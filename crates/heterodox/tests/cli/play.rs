//! `heterodox play`, with its input from a pipe.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::analyse::BEFORE_SERIES_4;
use crate::{failure, heterodox, json};

/// The standard output and error of a session in which these lines are typed.
fn session(args: &[&str], typed: &str) -> (String, String) {
    let mut command = heterodox(&["play", "--nodes", "2000", "--seed", "1"]);
    let run = command.args(args).write_stdin(typed).assert().success();
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

/// What `replay` reads in the file that such a session saves.
fn saved(args: &[&str], typed: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    session(&[args, &["--save", name(&file)]].concat(), typed);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "no draft is left behind");
    json(&["replay", "--json", name(&file)])
}

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_session_ends_as_its_lines_say() {
    const FRIEND: &[&str] = &["--friend"];
    const CHESS: &[&str] = &["--friend", "-v", "different-armies"];
    const ONE_SHORT: &str = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1\n";
    let ahead = ["-v", "different-armies", "--fen", "4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1"];
    let behind = ["-v", "different-armies", "--fen", "qq2k3/8/8/8/8/8/8/4K3 w - - 0 1"];
    for (args, typed, plies, result) in [
        (FRIEND, "f3\ne5 g4\n2... Qh4#\n", 4, "0-1"),
        (FRIEND, "f3\ne5 g4\nQh4\nundo\n", 3, "*"),
        (FRIEND, "e4\nquit\ne5\n", 1, "*"),
        // The Black player is to move a White piece, and it is the player who resigns.
        (FRIEND, "e4 e5\nresign\n", 2, "1-0"),
        (FRIEND, "e4 e5\nresign\nundo\n", 2, "*"),
        (FRIEND, "e4\ndraw\nyes\n", 1, "1/2-1/2"),
        (FRIEND, "e4\ndraw\nno\nyes\n", 1, "*"),
        (FRIEND, "e4\ndraw\ne5\nyes\n", 2, "*"),
        (FRIEND, &format!("{ONE_SHORT}Ng8\nclaim\n"), 8, "*"),
        (CHESS, &format!("{ONE_SHORT}Ng8\nclaim\n"), 8, "1/2-1/2"),
        (CHESS, &format!("{ONE_SHORT}claim Ng8\n"), 8, "1/2-1/2"),
        (CHESS, &format!("{ONE_SHORT}claim\nclaim e5\n"), 7, "*"),
        (&[], "e4\n", 3, "*"),
        (&[], "e4\nundo\nundo\n", 0, "*"),
        (&[], "e4 e5\n", 0, "*"),
        (&["--as", "black"], "undo\n", 1, "*"),
        (&["--as", "black", "-v", "oz-septimal"], "resign\n", 1, "1-0"),
        (&["--level", "8", "f3 e5 g4 a6 a3 a5"], "", 8, "0-1"),
        (&ahead, "draw\n", 0, "1/2-1/2"),
        (&behind, "draw\n", 0, "*"),
    ] {
        let game = saved(args, typed);
        assert_eq!((&game["plies"], &game["result"]), (&plies.into(), &result.into()), "{typed}");
    }
}

#[test]
fn the_engine_claims_a_draw_only_when_it_stands_no_better() {
    for (board, result) in [("4k3/8/8/8/8/8/8/QQ2K3", "1/2-1/2"), ("qq2k3/7p/8/8/8/8/8/4K3", "*")] {
        let fen = format!("{board} b - - 100 80");
        assert_eq!(saved(&["-v", "different-armies", "--fen", &fen], "")["result"], result);
    }
}

#[test]
fn a_refused_line_says_why_and_changes_nothing() {
    let (out, errors) = session(&["--friend"], "Ke2\ne4 e5 Ke3\nhlep\nresign now\n\x1b[2J\nd4");
    let expected = "error: Ke2 is illegal: e2 holds a unit of the same side\n\
        error: Ke3 is illegal: the King on e1 cannot reach e3, so none of the line is played\n\
        error: \"hlep\" is not a move; help lists what else you can type\n\
        error: resign takes nothing after it\n\
        error: \"\\u{1b}[2J\" is not a move; help lists what else you can type\n";
    assert_eq!(errors, expected);
    assert!(out.ends_with("\n1. d4 *\n"), "a game that is not saved is written out: {out}");
}

#[test]
fn a_hint_is_a_whole_series_and_is_not_played() {
    let (out, _) = session(&["--friend", "f3 e5 g4 a6 a3 a5"], "hint\n");
    assert!(out.contains(" Qh4# (mate in 2 plies)\n") && out.ends_with("3. a3 a5 *\n"), "{out}");
}

#[test]
fn a_saved_game_is_resumed_with_its_variant_seats_and_tags() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    let first = ["-v", "oz-septimal", "--road", "b4,d4,f4", "--as", "black", "--level", "2"];
    session(&[&first[..], &["--save", name(&file)]].concat(), "a5\n");
    let named = fs::read_to_string(&file).unwrap().replace("[Black \"?\"]", "[Black \"Ann\"]");
    fs::write(&file, named).unwrap();

    let (out, _) = session(&["--save", name(&file)], "undo\nb5\n");
    assert!(out.starts_with("oz-septimal: you are the Black player, against level 2"), "{out}");
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains("[Black \"Ann\"]") && text.contains(" b5 2. "), "{text}");

    session(&[&first[..], &["--save", name(&file)]].concat(), "");
    for other in [&["-v", "progressive"][..], &["--road", "c4,d4,e3"]] {
        let error = failure(1, &[&["play", "--save", name(&file)], other].concat());
        assert!(error.contains("is left as it is: its game"), "{error}");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn a_file_that_holds_something_else_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes");
    for (contents, reason) in [
        (&b"Buy milk\n"[..], "something other than a saved game"),
        (b"[package]\nname = \"x\"\n", "something other than a saved game"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03", "not text"),
        (b"[Event \"a\"]\n\n1. e4 *\n\n[Event \"b\"]\n\n1. d4 *\n", "more than one game"),
        (b"1. e4 { best by test } *", "notes that saving the game would lose"),
        (b"1. e4 (1. d4) *", "notes that saving the game would lose"),
        (b"1. e4 e4 *", "1:7: e4 is illegal"),
    ] {
        fs::write(&file, contents).unwrap();
        let error = failure(1, &["play", "--save", name(&file)]);
        assert!(error.contains("left as it is") && error.contains(reason), "{error}");
        let (_, error) = session(&[], &format!("save {}\ne4\n", name(&file)));
        assert!(error.contains("it is not empty"), "{error}");
        assert_eq!(fs::read(&file).unwrap(), contents);
    }
    assert!(failure(1, &["play", "--save", name(folder.path())]).contains("not an ordinary file"));
    let homeless = folder.path().join("missing/game.pgn");
    assert!(failure(1, &["play", "--save", name(&homeless)]).contains("cannot save the game in"));
}

#[test]
fn each_move_is_saved_at_once_until_something_else_changes_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    let mut command = Command::new(env!("CARGO_BIN_EXE_heterodox"));
    command.args(["play", "--friend", "--save", name(&file), BEFORE_SERIES_4]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);

    writeln!(child.stdin.as_ref().unwrap(), "f4").unwrap();
    assert!(lines.any(|line| line.starts_with("Series 4, ply 2")));
    assert!(fs::read_to_string(&file).unwrap().contains("4. f4 *"));

    fs::write(&file, "Buy milk").unwrap();
    writeln!(child.stdin.take().unwrap(), "f5").unwrap();
    assert!(lines.last().unwrap().ends_with("4. f4 f5 *"), "the game is written out instead");
    let run = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&run.stderr).contains("something else has changed it"));
    assert_eq!((run.status.code(), fs::read(&file).unwrap()), (Some(1), b"Buy milk".to_vec()));
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_link_and_respects_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["game.pgn", "link.pgn"].map(|name| folder.path().join(name));
    fs::write(&file, "").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    session(&["--friend", "--save", name(&link)], "e4\n");
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().contains("1. e4"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(failure(1, &["play", "--save", name(&link)]).contains("it is read-only"));
}
