//! Games by definition.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Server, column};

#[test]
fn every_shipped_definition_is_shown_and_can_be_set_up() {
    let server = Server::start();
    let catalogue = server.get("/api/catalogue").json();
    for name in column(&catalogue["definitions"], "name") {
        let name = name.as_str().unwrap();
        let game = server.ask("definition", &json!(format!("[{name}:{name}]"))).json();
        let again = server.ask("definition", &game["text"]).json();
        assert_eq!(again["variant"], game["variant"]);
        // No two kinds look alike.
        let figures = Vec::from_iter(game["figures"].as_object().unwrap().values());
        assert_eq!(figures.len(), column(&game["kinds"], "name").len(), "{name}");
        assert!((1..figures.len()).all(|at| !figures[..at].contains(&figures[at])), "{name}");

        let start = server.ask("position", &json!({ "variant": game["variant"] })).json();
        let draft = json!({ "draft": { "variant": game["variant"], "fen": start["fen"] } });
        let draft = server.ask("draft", &draft).json();
        assert_eq!([&draft["fen"], &draft["terrain"]], [&start["fen"], &start["terrain"]]);
    }
}

#[test]
fn a_figure_is_chosen_by_what_the_piece_is() {
    let text = "[x:chess]\nking = k:N\namazon = c\ncannon = a\ncustomPiece1 = z:gQ\n\
                customPiece2 = y:mLcW\npromotedPieceType = y:c";
    let figures = Server::start().ask("definition", &json!(text)).json()["figures"].take();
    for (name, drawing, badge) in [
        ("King", "royal-knight", json!("K")),
        ("Queen", "Q", Value::Null),
        ("Amazon", "amazon", json!("C")),
        ("Cannon", "cannon", json!("A")),
        ("Grasshopper", "grasshopper", json!("Z")),
        ("Piece Y", "camel", json!("Y")),
        ("Promoted Piece Y", "amazon", json!("+Y")),
    ] {
        assert_eq!(figures[name], json!({ "drawing": drawing, "badge": badge }), "{name}");
    }
}

#[test]
fn a_fault_has_its_line_key_and_cause() {
    let fault = Server::start().ask("definition", &json!("[x:chess]\r\n\r\nmaxFile = 12")).json();
    assert_eq!([&fault["line"], &fault["key"]], [&json!(3), &json!("maxFile")]);
    assert!(fault["cause"].as_str().unwrap().ends_with("not \"12\""), "{fault}");
}

#[test]
fn a_definition_may_be_the_rules_of_a_text() {
    let (server, route) =
        (Server::start(), "read/%5Bx:gardner%5D%20startFen=k4%2F5%2F5%2F5%2FKQ3/0/1");
    let record = server.post(route, "1. Qb4+").json()["games"][0]["record"].take();
    assert_eq!(record["fen"], "k4/5/5/5/KQ3 w - - 0 1");
    let other = server.post(route, "4k3/8/8/8/8/8/8/R3K3 w Q -").json();
    assert_eq!(
        other["games"][0]["warnings"][0],
        "Read as progressive, since it is not legal in x."
    );
}

#[test]
fn only_a_game_of_series_offers_the_series_solver() {
    let server = Server::start();
    let has =
        |variant| server.ask("position", &json!({ "variant": variant })).json()["hasSolver"].take();
    assert_eq!(
        ["scottish", "[x:gardner] series=scottish", "gardner"].map(has),
        [true, true, false]
    );
}

#[test]
fn a_shuffled_array_is_one_of_chess960() {
    let server = Server::start();
    let fen = |variant, seed| {
        let view = server.ask("position", &json!({ "variant": variant, "shuffle": seed })).json();
        view["fen"].as_str().unwrap().to_owned()
    };
    let fens = BTreeSet::from_iter((0..40).map(|seed| fen("chess960", seed)));
    assert!(fens.len() > 30);
    for fen in fens {
        let (black, rights) = (&fen[..8], fen.split(' ').nth(2).unwrap());
        let bishops = black.match_indices('b').map(|(file, _)| file).sum::<usize>();
        let castlers = black.replace(['b', 'n', 'q'], "");
        assert_eq!((&*castlers, bishops % 2, rights.len()), ("rkr", 1, 4), "{fen}");
        assert!(fen.contains(&format!("/{} ", black.to_uppercase())), "{fen}");
    }
    assert!(fen("gardner", 1).starts_with("rnbqk/"));
}
