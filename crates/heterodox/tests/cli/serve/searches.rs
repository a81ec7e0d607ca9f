//! The engine and the solver.

use std::net::TcpStream;
use std::thread::available_parallelism;
use std::time::Duration;

use serde_json::json;

use super::{Response, Server, column};

#[test]
fn a_mate_is_scored_for_the_player_and_solved() {
    let server = Server::start();
    let question = json!({ "variant": "progressive", "moves": ["b3", "e5", "c3", "Ba3", "Bxa3", "f6"], "movetime": 20_000 });
    let thought = server.ask("think", &question).json();
    assert_eq!([&thought["score"], &thought["player"]], [&json!({ "mate": 4 }), &json!("black")]);
    assert_eq!(column(&thought["best"], "player"), ["black"; 4]);

    let solution = server.ask("solve", &question).json();
    assert_eq!(solution["status"], "mate");
    assert_eq!(column(&solution["mates"][0], "side"), ["white", "black", "white", "black"]);
    let start = json!({ "variant": "progressive", "movetime": 20_000 });
    let solution = server.ask("solve", &start).json();
    assert_eq!([&solution["status"], &solution["mates"]], [&json!("none"), &json!([])]);
}

#[test]
fn a_search_that_cannot_be_made_is_refused() {
    let server = Server::start();
    let mated = ["f3", "e5", "g4", "Qh4"];
    for (api, question, reason) in [
        ("think", json!({ "variant": "relay", "movetime": 30_001 }), "at most 30000 ms"),
        ("think", json!({ "variant": "relay", "movetime": 1, "lines": 0 }), "from 1 to 256"),
        ("think", json!({ "variant": "relay", "movetime": 1, "level": 9 }), "from 1 to 8"),
        ("think", json!({ "variant": "progressive", "movetime": 1, "moves": mated }), "is over"),
        ("solve", json!({ "variant": "relay", "movetime": 1 }), "no series to solve"),
    ] {
        server.ask(api, &question).assert_refused(400, reason);
    }
}

#[test]
fn searches_hold_up_no_move_and_end_when_their_askers_go() {
    let server = Server::start();
    let think = |movetime| {
        let question = json!({ "variant": "zero-relay", "movetime": movetime });
        server.begin("think", question.to_string().as_bytes())
    };
    // Any wait that a search of thirty seconds caused would be far longer than this.
    let promptly = |stream: TcpStream| {
        stream.set_read_timeout(Some(Duration::from_secs(15))).unwrap();
        Response::read(stream).json()
    };
    let askers = Vec::from_iter((0..available_parallelism().unwrap().get()).map(|_| think(30_000)));
    assert_eq!(promptly(server.begin("position", br#"{"variant": "relay"}"#))["size"], 8);
    drop(askers);
    assert_eq!(column(&promptly(think(1))["best"], "side"), ["white"]);
}

#[test]
fn the_engine_claims_a_draw_unless_it_stands_better() {
    let server = Server::start();
    for (fen, claim) in [
        ("7k/8/5K2/8/8/8/8/R7 b - - 100 90", json!("now")),
        ("7k/8/5K2/8/8/8/8/R7 b - - 99 90", json!("after")),
        ("7k/8/6K1/8/8/8/8/R7 w - - 100 90", json!(null)),
    ] {
        let question = json!({ "variant": "chess", "fen": fen, "movetime": 100 });
        assert_eq!(server.ask("think", &question).json()["claimsDraw"], claim, "{fen}");
    }
}
