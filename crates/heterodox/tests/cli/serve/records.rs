//! Opening and saving games.

use serde_json::{Value, json};

use super::{Server, column};
use crate::heterodox;

#[test]
fn a_record_is_saved_as_replay_would_write_it() {
    let server = Server::start();
    let game = "[White \"A \\\"B\\\" <c>\"]\n[Variant \"pure-zero-relay\"]\n\n{Hello} 1. Qc2! {a crowd} \
                ({or} 1. e4 e5 (1... c5 $14 2. Nf3 (2. c3)) (1... e6) 2. d4) (1. Qc2 a6) 1... Qc8 \
                2. Pxh7 (2. Pce4) ; a } brace\n1-0";
    let batch = server.post("read/progressive/0/100", game).json();
    let saved = server.ask("pgn", &batch["games"][0]["record"]).body;
    assert!(saved.contains("{ or } 1. e4"), "{saved}");
    heterodox(&["replay", "-", "--to", "pgn"]).write_stdin(game).assert().stdout(saved);
}

#[test]
fn a_text_that_names_no_rules_finds_those_that_fit() {
    let server = Server::start();
    let first = |text| server.post("read/progressive/0/100", text).json()["games"][0].take();
    for (text, variant, warnings) in [
        ("\u{feff} 4k3/8/8/8/8/8/8/R3K3 w Q -\r\n", "progressive", 0),
        ("4k3/8/8/8/8/8/(RP)7/4K3 w - - 0 1", "zero-relay", 1),
        ("3k3/7/7/3R3/3P3/7/K6 b c4,d4,e3 - 0 1", "oz-septimal", 1),
        ("1. Qd1-c2 Bf8-g7", "zero-relay", 2),
    ] {
        let game = first(text);
        assert_eq!(game["record"]["variant"], variant, "{text}");
        assert_eq!(game["warnings"].as_array().unwrap().len(), warnings, "{text}");
    }
    server
        .post("read/relay/0/100", "8/8/8/8/8/8/8/8 w")
        .assert_refused(400, "not a position of relay");
}

#[test]
fn a_bad_game_is_located_and_the_rest_are_read() {
    let server = Server::start();
    let file = "[Round \"1\"]\n1. e4 e5 2. Ke6 *\n[Variant \"Crazyhouse\"]\n1. e4 *\n[Round \"3\"]\n1. d4 *";
    let games = server.post("read/progressive/0/100", file).json()["games"].take();
    assert!(games[0]["error"].as_str().unwrap().starts_with("2:13: Ke6"), "{games}");
    assert_eq!(column(&games[0]["record"]["entries"], "parent"), [&Value::Null, &json!(0)]);
    assert!(games[1]["error"].as_str().unwrap().contains("Crazyhouse"));
    assert_eq!(games[2]["error"], Value::Null);
    let nothing = server.post("read/progressive/0/100", "").json();
    assert!(nothing["games"][0]["error"].as_str().unwrap().contains("no game"), "{nothing}");
}

#[test]
fn a_long_file_comes_in_batches() {
    let server = Server::start();
    let file: String = (1..=130).map(|round| format!("[Round \"{round}\"]\n1. e4 *\n")).collect();
    let [first, rest] =
        [0, 100].map(|skip| server.post(&format!("read/relay/{skip}/100"), &file).json());
    assert_eq!([&first["more"], &rest["more"]], [30, 0]);
    assert_eq!(rest["games"][0]["record"]["tags"], json!([["Round", "101"]]));

    let counted = server.post("read/relay/5/120", &file).json();
    assert_eq!((counted["games"].as_array().unwrap().len(), &counted["more"]), (120, &json!(5)));
}

#[test]
fn a_tree_that_is_not_one_is_refused() {
    let entry =
        json!({ "parent": 0, "ply": { "uci": "e2e4" }, "before": "", "comment": "", "nags": [] });
    let tree =
        json!({ "variant": "relay", "tags": [], "comment": "", "entries": [entry], "result": "*" });
    Server::start().ask("pgn", &tree).assert_refused(400, "entry 0 precedes its parent");
}

#[test]
fn a_misprint_is_found_where_the_error_is_at_a_correct_move() {
    let server = Server::start();
    let relay = "[Variant \"zero-relay\"]\n\n1. e4 e5 2. Nh3 Nc6\n3. Nxe5 Nxe5 4. d4 *";
    for (text, variant, error, warning) in [
        ("1. Qc2 a6 2. Pg6 hxg6 3. Ke4 e5", "zero-relay", "1:26: Ke4", "Read as zero-relay"),
        ("1. e4 2. e5 Nf6 3. Bc4 Qh5 Ke4 4. d5", "scottish-progressive", "1:28: Ke4", "Read as"),
        // Two misprints in chess, or one in Zero Relay.
        ("1. e4 e5 2. Nd2 Nc6 3. Bb5 a6 4. Ke4", "chess", "1:13: Nd2", "1:34: in zero-relay"),
        // Nf3 for Nd2 mends all.
        ("1. e4 e5 2. Nd2 Nc6 3. Nxe5 a6", "chess", "1:13: Nd2", ""),
        (relay, "zero-relay", "4:4: Nxe5", "2. Nh3 is a misprint for Nf3"),
        (&relay.replace("Nxe5 N", "Ke4 N"), "zero-relay", "4:4: Ke4", ""),
    ] {
        let game = server.post("read/auto/0/1", text).json()["games"][0].take();
        assert_eq!(game["record"]["variant"], variant, "{game}");
        assert!(game["error"].as_str().unwrap().starts_with(error), "{game}");
        let told = game["warnings"][0].as_str().unwrap_or_default();
        assert!(told.contains(warning) && told.is_empty() == warning.is_empty(), "{game}");
    }
}
