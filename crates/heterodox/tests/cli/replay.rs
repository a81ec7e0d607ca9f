//! `heterodox replay`

use std::io::Write;

use serde_json::{Value, json};

use crate::{failure, heterodox};

/// The exit status, standard output and standard error of a replay of `input`.
fn replay(flags: &[&str], input: &str) -> (i32, String, String) {
    let run = heterodox(&["replay", "-"]).args(flags).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (run.status.code().unwrap(), text(run.stdout), text(run.stderr))
}

fn lines(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

const MIXED: &str = "[Variant \"Wizard of Oz Septimal Chess\"]\n1. Ne3 Yd4-d5 *\n
[Event \"No variant\"]\n1. Qd1-c2 1-0\n
[Variant \"progressive\"]\n1. f3 * e5 2. * g4 Qh4++\n";

#[test]
fn a_game_is_a_line_of_json() {
    let (status, stdout, stderr) = replay(&["--json"], "1. * e4 1-0");
    let warning = "<stdin>:1:4: e4 has the Black player's star, but series 1 is the White player's";
    let expected = json!({
        "variant": "progressive",
        "plies": 1,
        "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
        "result": "1-0",
        "error": null,
        "warnings": [warning],
    });
    assert_eq!(
        (status, lines(&stdout), stderr),
        (0, vec![expected], format!("warning: {warning}\n"))
    );
}

#[test]
fn a_tag_decides_the_variant_and_else_the_flag_does() {
    let (status, stdout, _) = replay(&["--json", "-v", "pure-zero-relay"], MIXED);
    let summary = |game: &Value| json!([game["variant"], game["plies"], game["result"]]);
    let expected =
        json!([["oz-septimal", 2, "*"], ["pure-zero-relay", 1, "1-0"], ["progressive", 4, "0-1"]]);
    assert_eq!((status, lines(&stdout).iter().map(summary).collect()), (0, expected));
}

#[test]
fn an_orthodox_game_is_chess_unless_progressive_is_asked_for() {
    let read = |flags: &[&str], text: &str| {
        let game = lines(&replay(&[&["--json"], flags].concat(), text).1).remove(0);
        format!("{} {}", game["variant"].as_str().unwrap(), game["result"].as_str().unwrap())
    };
    const MOVES: &str = "1. e4 e5 2. Nf3 Resigns";
    assert_eq!(read(&[], MOVES), "chess 1-0");
    assert_eq!(read(&[], "1. e4 * e5 2. * Nf3 Resigns"), "progressive 0-1");
    assert_eq!(read(&["-v", "relay"], MOVES), "relay 1-0");
    for name in ["Standard", "chess", "normal", "From Position"] {
        let text = format!("[Variant \"{name}\"]\n{MOVES}");
        for flags in
            [&[][..], &["-v", "chess"], &["-v", "relay"], &["-v", "oz"], &["-v", "scottish"]]
        {
            assert_eq!(read(flags, &text), "chess 1-0", "{name} {flags:?}");
        }
        assert_eq!(read(&["-v", "progressive"], &text), "progressive 0-1");
    }
}

#[test]
fn chess_is_written_with_the_tag_that_it_came_with_or_none() {
    for (head, expected) in [
        ("[Variant \"Standard\"]", Some("[Variant \"Standard\"]")),
        ("[variant \"From Position\"]", Some("[Variant \"From Position\"]")),
        ("[Variant \"different-armies\"]", None),
        ("[Variant \"fromPosition\"]", None),
        ("VARIANT: chess", None),
        ("", None),
    ] {
        let text = format!("{head}\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#");
        let pgn = replay(&["--to", "pgn"], &text).1;
        assert_eq!(pgn.lines().find(|line| line.contains("Variant")), expected);
        assert_eq!(replay(&["--to", "pgn"], &replay(&["--to", "sheet"], &text).1).1, pgn);

        let run = heterodox(&["review", "-", "--nodes", "500"]).write_stdin(text).output().unwrap();
        let reviewed = String::from_utf8(run.stdout).unwrap();
        assert_eq!(reviewed.lines().find(|line| line.contains("Variant")), expected);
        assert!(reviewed.contains("Qxf7# 1-0"), "{reviewed}");

        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("{head}\n1. e4 *")).unwrap();
        let play = ["play", "--friend", "--save", file.path().to_str().unwrap()];
        heterodox(&play).write_stdin("e5\n").assert().success();
        let saved = std::fs::read_to_string(&file).unwrap();
        assert_eq!(saved.lines().find(|line| line.contains("Variant")), expected);
        assert!(saved.contains("1. e4 e5 *"), "{saved}");
    }
}

#[test]
fn a_bad_game_is_located_and_the_rest_are_read() {
    let (status, stdout, stderr) = replay(&["--json"], MIXED);
    let error = "<stdin>:5:4: Qd1-c2 is illegal: c2 holds a unit of the same side; \
        the game is legal in zero-relay, so try -v zero-relay";
    let errors: Value = lines(&stdout).iter().map(|game| game["error"].clone()).collect();
    assert_eq!((status, errors), (1, json!([null, error, null])));
    assert_eq!(stderr, format!("error: {error}\nerror: 1 of 3 games could not be read\n"));
}

#[test]
fn only_an_untagged_game_gets_a_hint() {
    assert!(replay(&[], "1. Ne3 Yd4-d5").2.contains("try -v oz-septimal"));
    assert!(replay(&[], "1. Qc2 Qc8 2. Pc2:h7").2.contains("try -v pure-zero-relay"));
    assert!(!replay(&[], "[Variant \"progressive\"] 1. Qc2").2.contains("try -v"));
    assert!(!replay(&[], "1. Ke5").2.contains("try -v"));
}

#[test]
fn a_scottish_game_is_pointed_to_scottish() {
    for moves in ["1. e4 2. e5 Nf6", "1. e4 2. e5 Nf6 3. Bc4 Qh5 Qxf7# 1-0"] {
        let tagged = replay(&[], &format!("[Variant \"Progressive\"]\n{moves}")).2;
        assert!(
            tagged.ends_with("in scottish-progressive, so make that its Variant tag\n"),
            "{tagged}"
        );
        assert!(replay(&[], moves).2.ends_with("try -v scottish-progressive\n"));
    }
    assert!(!replay(&[], "[Variant \"Progressive\"]\n1. e4 e5 2. Nf6").2.contains("scottish"));
}

#[test]
fn other_letters_are_suggested_and_read() {
    let game = "1. e4 e5 2. Sf3 Sc6 3. Lb5 a6 4. De2 Tb8";
    let (status, _, stderr) = replay(&["--json"], game);
    assert!(stderr.ends_with("legal in German letters, so try --letters de\n"), "{stderr}");
    let (told, stdout, _) = replay(&["--json", "--letters", "de"], game);
    assert_eq!((status, told), (1, 0));
    let end = "1rbqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPPQPPP/RNB1K2R w KQk - 2 5";
    assert_eq!(lines(&stdout)[0]["fen"], end);
    assert!(failure(2, &["replay", "-", "--letters", "xx"]).contains("de, es, fr, it, nl, pt"));

    let review = ["review", "-", "--letters", "FR", "--nodes", "50"];
    let run = heterodox(&review).write_stdin("1. Cf3").assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("1. Nf3"));
}

#[test]
fn another_variant_is_refused_by_name() {
    let (status, _, stderr) = replay(&[], "[Event \"a\"]\n[Variant \"Crazyhouse\"]\n1. e4");
    assert_eq!(
        (status, stderr.as_str()),
        (1, "error: <stdin>:2:1: unknown variant \"Crazyhouse\"\n")
    );
    assert!(replay(&[], "[Variant \"zero-rely\"]").2.contains("did you mean zero-relay?"));
}

#[test]
fn rewritten_games_read_as_the_same_games() {
    let pgn = replay(&["--to", "pgn", "-v", "zero-relay"], MIXED).1;
    let sheet = replay(&["--to", "sheet"], &pgn).1;
    assert!(
        pgn.contains("\n1. Qc2 1-0\n") && sheet.contains("\n2.  * g4         Qh4++\n"),
        "{sheet}"
    );
    assert_eq!(replay(&["--to", "pgn"], &sheet), (0, pgn, String::new()));
}

#[test]
fn the_final_board_is_drawn() {
    let (_, stdout, _) = replay(&[], "WHITE: Ann\x1b[2J\n1. f3 e5 2. g4 Qh4");
    assert!(stdout.starts_with("Game 1: Ann␛[2J against ?, 4 plies, 0-1\n"), "{stdout}");
    assert!(stdout.contains(" 4  .  .  .  .  .  .  P  q"), "{stdout}");
    assert!(stdout.ends_with("Black wins by checkmate.\n"), "{stdout}");
}

#[test]
fn a_bad_file_is_named_and_the_rest_are_read() {
    let mut prose = tempfile::NamedTempFile::new().unwrap();
    writeln!(prose, "Dear Bill,").unwrap();
    let path = prose.path().to_str().unwrap();
    assert!(failure(1, &["replay", path]).starts_with(&format!("error: {path}: no game found")));

    let run =
        heterodox(&["replay", "--json", "no-such.pgn", "-"]).write_stdin("e4").assert().code(1);
    let text = |bytes| String::from_utf8_lossy(bytes);
    assert!(text(&run.get_output().stderr).starts_with("error: no-such.pgn: "));
    assert_eq!(lines(&text(&run.get_output().stdout))[0]["plies"], 1);
}

#[test]
fn wrong_usage_is_not_bad_input() {
    failure(2, &["replay"]);
    failure(2, &["replay", "-", "--json", "--to", "pgn"]);
    failure(1, &["replay", "-", "-v", "checkers"]);
}

#[test]
fn threads_keep_the_games_and_their_messages_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("long.pgn");
    let game = |number: usize| {
        let moves =
            if number % 997 == 1 { "e4 Ke3".into() } else { "Nf3 Nf6 Ng1 Ng8 ".repeat(number % 3) };
        format!("[Round \"{number}\"]\n\n{moves} {{{}}} *\n\n", "filler ".repeat(40))
    };
    std::fs::write(&file, String::from_iter((0..3000).map(game))).unwrap();
    for form in ["--json", "--to=pgn"] {
        let run = |threads| {
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_heterodox"));
            command.args(["replay", form, "--threads", threads]).arg(&file).output().unwrap()
        };
        let (one, three) = (run("1"), run("3"));
        assert!(
            one.stdout.len() > 100_000
                && one.stderr.ends_with(b"4 of 3000 games could not be read\n")
        );
        assert!(one == three, "{form}");
    }
}
