//! Positions, as the page is told of them.

use serde_json::{Value, json};

use super::{Server, column};

fn move_named<'v>(view: &'v Value, uci: &str) -> &'v Value {
    view["moves"].as_array().unwrap().iter().find(|mv| mv["uci"] == uci).unwrap()
}

#[test]
fn all_that_the_catalogue_offers_can_be_played() {
    let server = Server::start();
    let catalogue = server.get("/api/catalogue").json();
    assert_eq!(
        column(&catalogue["games"], "family"),
        ["progressive", "relay", "oz-septimal", "ordinary-progressive"]
    );
    for game in catalogue["games"].as_array().unwrap() {
        let names =
            column(&game["ruleSets"], "name").into_iter().map(|name| name.as_str().unwrap());
        let armies = game["armies"].as_array().unwrap().iter();
        let armies = armies.map(|army| format!("zero-relay+black={}", army.as_str().unwrap()));
        for variant in names.map(String::from).chain(armies) {
            let view = server.ask("position", &json!({ "variant": variant })).json();
            assert_eq!(view["family"], game["family"], "{variant}");
        }
    }
    let roads = catalogue["games"][2]["roads"].as_array().unwrap();
    assert_eq!((roads.len(), &roads[0]), (128, &json!(["e3", "c4", "d4"])));
}

#[test]
fn the_catalogue_has_titles() {
    let catalogue = Server::start().get("/api/catalogue").json();
    let relay = &catalogue["games"][1];
    assert_eq!(relay["ruleSets"][1]["title"], "Pure Zero Relay");
    assert_eq!(relay["armyTitles"]["forward-fides"], "Forward FIDEs");
    assert_eq!(catalogue["games"][0]["switches"][0]["title"], "Black Starts");
}

#[test]
fn a_view_has_what_a_position_is_set_up_from() {
    let server = Server::start();
    let view = |variant| server.ask("position", &json!({ "variant": variant })).json();
    assert_eq!(column(&view("relay")["kinds"], "letter"), ["K", "Q", "R", "B", "N", "P"]);
    assert_eq!(column(&view("oz-septimal")["kinds"], "letter"), ["K", "R", "B", "N", "P"]);
    let crowds = ["zero-relay", "relay", "progressive"].map(|name| view(name)["crowds"].take());
    assert_eq!(crowds, [true, false, false]);
}

#[test]
fn a_road_beside_a_fen_must_agree_with_it() {
    let server = Server::start();
    let fen = "3k3/p6/7/7/7/P6/K6 w a4,b4,c4 - 0 1";
    let with = |road| {
        server.ask("position", &json!({ "variant": "oz-septimal", "fen": fen, "road": road }))
    };
    assert_eq!(with(["c4", "a4", "b4"]).json()["fen"], fen);
    with(["e3", "f3", "g3"]).assert_refused(400, "Road");
}

#[test]
fn a_series_has_a_player_and_a_side() {
    let question = json!({ "variant": "progressive", "moves": ["e2e4"], "typed": "e5" });
    let view = Server::start().ask("position", &question).json();
    assert_eq!([&view["side"], &view["player"]], ["white", "black"]);
    assert_eq!(view["series"], json!({ "number": 2, "pliesLeft": 1 }));
    assert_eq!([&view["last"]["uci"], &view["last"]["player"]], ["e7e5", "black"]);
}

#[test]
fn borrowed_moves_and_fairy_officers_are_told() {
    let question = json!({ "variant": "zero-relay+black=rookies", "moves": ["Qc2", "a6"] });
    let view = Server::start().ask("position", &question).json();
    assert_eq!(move_named(&view, "Pc2e4")["borrowed"], true);
    assert_eq!(move_named(&view, "Pc2c4")["borrowed"], false);
    assert_eq!(column(&view["officers"], "letter"), ["S", "T", "U", "C"]);
    let woody_rook = json!([[-2, 0], [-1, 0], [0, -2], [0, -1], [0, 1], [0, 2], [1, 0], [2, 0]]);
    assert_eq!(view["officers"][1]["reach"], woody_rook);
}

#[test]
fn the_road_has_shifts_and_tornadoes() {
    let question =
        json!({ "variant": "oz-septimal", "road": ["e3", "a4", "g5"], "moves": ["Ne3", "a5"] });
    let view = Server::start().ask("position", &question).json();
    assert_eq!(view["terrain"], json!(["e3", "a4", "g5"]));
    assert_eq!(move_named(&view, "e3e3")["tornadoes"], json!(["d1", "c2", "g2"]));
    assert_eq!(move_named(&view, "Ya4b4")["letter"], Value::Null);
}

#[test]
fn repetition_is_found_from_the_moves() {
    let server = Server::start();
    let after = |rounds| {
        let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(rounds);
        server.ask("position", &json!({ "variant": "relay", "moves": moves })).json()
    };
    assert_eq!(after(1)["claim"], Value::Null);
    assert_eq!(after(2)["claim"], "threefold repetition");
    assert_eq!(after(4)["ending"], json!({ "result": "1/2-1/2", "reason": "fivefold repetition" }));
    // A record may go on past the draw, and must still be shown. Its earlier positions still count.
    assert_eq!(after(5)["ending"], after(4)["ending"]);
    let onwards = [&["Nf3", "Nf6", "Ng1", "Ng8"].repeat(4)[..], &["e4"]].concat();
    let view = server.ask("position", &json!({ "variant": "relay", "moves": onwards })).json();
    assert_eq!(view["ending"], Value::Null);
}

#[test]
fn bad_input_is_refused_with_its_reason() {
    let server = Server::start();
    for (question, reason) in [
        (json!({ "variant": "progresive" }), "progressive"),
        (json!({ "variant": "relay", "fen": "8/8" }), "not a position of relay"),
        (json!({ "variant": "relay", "road": ["a3"] }), "no Road"),
        (json!({ "variant": "relay", "moves": ["e4", "e4"] }), "ply 2: e4 is illegal"),
        (json!({ "variant": "relay", "typed": "Ng1-g3" }), "cannot reach g3"),
        (json!({ "moves": [] }), "missing field `variant`"),
    ] {
        server.ask("position", &question).assert_refused(400, reason);
    }
}

#[test]
fn a_typed_line_is_played_whole_or_not_at_all() {
    let server = Server::start();
    let after = |typed| server.ask("position", &json!({ "variant": "scottish", "typed": typed }));
    assert_eq!(column(&after("1. e4 2. e5, Nf6").json()["typed"], "san"), ["e4", "e5", "Nf6"]);
    assert_eq!(column(&after("e4 !?").json()["typed"], "san"), ["e4"]);
    after("e4 e5 Ke6").assert_refused(400, "so none of the moves was made");
}

#[test]
fn what_the_board_does_not_show_is_explained() {
    let server = Server::start();
    for (variant, fen, typed, explanation) in [
        (
            "scottish",
            "4k3/8/8/8/8/8/8/R3K3 w - - 0 3",
            "Ra8",
            "White’s series, with 2 moves unused",
        ),
        ("italian", "8/8/8/8/1K5k/8/7r/8 b - - 0 2 1", "Rb2", ""),
        ("italian", "k7/8/8/8/8/6rr/K7/R7 b - - 0 2 1", "Rh2", "as Kb1+ does"),
    ] {
        let view =
            server.ask("position", &json!({ "variant": variant, "fen": fen, "typed": typed }));
        let told = view.json()["explanation"].as_str().unwrap_or_default().to_owned();
        assert!(told.contains(explanation) && told.is_empty() == explanation.is_empty(), "{told}");
    }
}
