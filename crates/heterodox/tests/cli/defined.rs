//! Games by definition, in every command.

use std::fs;

use tempfile::TempDir;

use crate::{failure, heterodox, json, stdout};

const FILE: &str = "\
# Three games
[camels:chess]
customPiece1 = l:L
startFen = rlbqkblr/pppppppp/8/8/8/8/PPPPPPPP/RLBQKBLR w KQkq - 0 1

[misspelt:chess]
mustCaptrue = true

[Black Hole:gardner]
road = b3 c3 d3
";

/// A folder that holds `mine.ini`, and the paths of files in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.with("mine.ini", FILE);
        folder
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn with(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let listing = stdout(&["variants", "--variants", &folder.path("mine.ini")]);
    let verdicts = Vec::from_iter(listing.lines().map(|line| line.rsplit("  ").next().unwrap()));
    assert_eq!(
        verdicts,
        [
            "loads: 8×8, KBLNQRP",
            "refused: line 7: mustCaptrue: there is no such key; did you mean mustCapture?",
            "loads: 5×5, KBNQRP",
            "2 of 3 load."
        ]
    );
    let windows = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let latin1 = [b"# Jo\xe3o", FILE.as_bytes()].concat();
    for bytes in [windows.into_bytes(), utf16, latin1] {
        assert_eq!(stdout(&["variants", "--variants", &folder.with("other.ini", bytes)]), listing);
    }
}

#[test]
fn a_section_is_a_name_and_the_last_is_the_default() {
    let folder = Folder::new();
    let file = &folder.path("mine.ini");
    assert_eq!(json(&["show", "--json", "--variants", file])["variant"], "Black Hole");
    // Sixteen moves of Pawns, and two of each Camel.
    assert_eq!(stdout(&["perft", "1", "--variants", file, "-v", "Camels"]), "20\n");
    assert_eq!(json(&["show", "--json", "-v", FILE])["variant"], "Black Hole");
    for (name, cause) in [
        ("misspelt", "mine.ini: line 7: mustCaptrue"),
        ("camles", "did you mean camels?"),
        ("capablanca+wilder", "capablanca has no option \"wilder\""),
        ("amazon = a", "a definition starts with a header"),
        (file, "give it as --variants"),
    ] {
        let error = failure(1, &["show", "--variants", file, "-v", name]);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_match_file_holds_its_definition() {
    let folder = Folder::new();
    let (file, pgn) = (&folder.path("mine.ini"), &folder.path("games.pgn"));
    let flags = ["match", "--nodes", "30", "--games", "2", "--json", "--pgn", pgn];
    let played = json(&[&flags[..], &["--variants", file]].concat());
    assert_eq!(json(&[&flags[..], &["-v", FILE]].concat()), played);
    let other = failure(1, &[&flags[..], &["-v", "[Black Hole:gardner]"]].concat());
    assert!(other.contains("another definition of it"), "{other}");

    let (text, ends) = (fs::read_to_string(pgn).unwrap(), stdout(&["replay", "--json", pgn]));
    let sheet = folder.with("games.txt", stdout(&["replay", "--to", "sheet", pgn]));
    assert_eq!(stdout(&["replay", "--to", "pgn", &sheet]), text);

    // Other programs write only the name.
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("[VariantDefinition"));
    let named = &folder.with("named.pgn", String::from_iter(lines));
    assert!(failure(1, &["replay", named]).contains("unknown variant \"Black Hole\""));
    assert_eq!(stdout(&["replay", "--json", "--variants", file, named]), ends);

    let renamed = folder.with("renamed.pgn", text.replace("\"Black Hole\"", "\"gardner\""));
    assert!(failure(1, &["replay", &renamed]).contains("[Variant \"gardner\"] contradicts"));
}

#[test]
fn a_record_of_lichess_keeps_its_name_for_the_game() {
    let text = "[Variant \"King of the Hill\"]\n\n1. e3 e6 2. Ke2 Ke7 3. Kd3 Kd6 4. Ke4# 1-0\n";
    let run = heterodox(&["replay", "--to", "pgn", "-"]).write_stdin(text).assert().success();
    let written = String::from_utf8_lossy(&run.stderr("").get_output().stdout).into_owned();
    let tags = "[Variant \"King of the Hill\"]\n[VariantDefinition \"[kingofthehill] ";
    assert!(written.contains(tags) && written.ends_with("4. Ke4# 1-0\n\n"), "{written}");
}

#[test]
fn each_pair_of_games_has_an_opening_of_its_own() {
    let folder = Folder::new();
    let starts = [
        "rkr5/8/8/8/8/8/8/RKR5 w CAca -",
        "5rkr/8/8/8/8/8/8/5RKR w HFhf -",
        "k7/8/8/8/8/8/8/KQ6 b - -",
    ];
    let lines = format!(
        "\u{feff}{} id \"1\";\r\n\r\n# Two more\r\n{}",
        starts[0],
        starts[1..].join("\r\n")
    );
    let (openings, pgn) = (&folder.with("starts.epd", lines), &folder.path("games.pgn"));
    let flags = ["match", "-v", "chess960", "--nodes", "5", "--games", "6", "--json", "--pgn", pgn];
    let played = json(&[&flags[..], &["--openings", openings]].concat());
    let text = fs::read_to_string(pgn).unwrap();
    assert_eq!(starts.map(|fen| text.matches(&format!("[FEN \"{fen} 0 1\"]")).count()), [2; 3]);
    assert_eq!(json(&[&flags[..], &["--openings", openings]].concat()), played);

    for (lines, cause) in [
        (starts[0].to_owned(), "but this match has openings"),
        (format!("{}\n8/8 w", starts[0]), "line 2: not a position of fischerandom"),
        ("k7/8/8/8/8/8/8/K7 w - -".into(), "line 1: the game is over"),
        ("\n".into(), "it has no position"),
    ] {
        let error =
            failure(1, &[&flags[..], &["--openings", &folder.with("starts.epd", lines)]].concat());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_position_may_be_the_end_of_a_record() {
    let folder = Folder::new();
    let one = &folder.with("one.txt", "1. e4 e5 2. Sf3 1-0\n");
    let shown = json(&["show", "--json", "--pgn", one, "--letters", "de", "Sc6"]);
    assert_eq!(shown, json(&["show", "--json", "-v", "chess", "e4 e5 Nf3 Nc6"]));

    let two = &folder.with("two.pgn", "1. d4 *\n\n[Variant \"poc\"]\n\n1. f3 e5 2. g4 *\n");
    assert!(failure(1, &["analyse", "--pgn", two]).contains("choose one with --game"));
    assert!(failure(1, &["show", "--pgn", two, "--game", "3"]).contains("it has no game 3"));
    assert_eq!(
        json(&["solve", "--json", "--pgn", two, "--game", "2", "--plies", "1"])["solutions"][0][0],
        "d8h4"
    );
}

#[test]
fn the_engine_plans_a_whole_series() {
    let fen = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 7";
    let rules = "[long:gardner]\nseries = orthodox";
    let mut game = any_game::AnyGame::from_fen(rules.parse().unwrap(), fen).unwrap();
    let player = game.position().player();
    let found = json(&["analyse", "--json", "-v", rules, "--fen", fen, "--depth", "1"]);
    for mv in found["best"].as_array().unwrap() {
        game.play_text(mv.as_str().unwrap()).unwrap();
    }
    assert!(game.plies() > 1 && (game.position().player() != player || game.outcome().is_some()));
}

#[test]
fn a_network_judges_only_the_definition_that_it_learnt() {
    let folder = Folder::new();
    // Its board is not square, and its text has a plus sign.
    let rules = "[checks:gardner]\nmaxFile = 4\ncheckCounting = true\nstartFen = rnbk/pppp/4/PPPP/RNBK w - - 9+9 0 1";
    let network = &folder.path("checks.nn");
    let budget = ["--positions", "1500", "--nodes", "1", "--epochs", "1"];
    stdout(&[&["train", "-v", rules, "--out", network], &budget[..]].concat());
    stdout(&["analyse", "-v", rules, "--network", network, "--depth", "2"]);
    for (other, cause) in [
        ("gardner", "it is a network for checks, not for gardner"),
        ("[checks:gardner]", "for another definition of that name"),
    ] {
        assert!(failure(1, &["analyse", "-v", other, "--network", network]).contains(cause));
    }
    let (games, out) = (&folder.path("checks.nn.games"), &folder.path("other.nn"));
    let error = failure(1, &["train", "-v", "gardner", "--games", games, "--out", out]);
    assert!(error.contains("its games are of another definition"), "{error}");
}

#[test]
fn uci_takes_its_options_in_any_order() {
    let folder = Folder::new();
    let commands = format!(
        "setoption name UCI_Variant value camels
        setoption name VariantPath value {}
        uci
        position startpos moves b1c4
        d
        setoption name UCI_Chess960 value true
        setoption name UCI_Variant value chess
        position fen rk5r/8/8/8/8/8/8/RK5R w HAha - 0 1 moves b1h1
        d\n",
        folder.path("mine.ini")
    );
    let run = heterodox(&["uci"]).write_stdin(commands).assert().success();
    let answers = String::from_utf8_lossy(&run.get_output().stdout);
    for part in [" var camels var Black Hole\n", "/2L5/", "Fen: rk5r/8/8/8/8/8/8/R4RK1 b ha"] {
        assert!(answers.contains(part), "{part} is not in {answers}");
    }
}
