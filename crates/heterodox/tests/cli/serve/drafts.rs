//! Setting up a position.

use serde_json::{Value, json};

use super::{Server, column};

const EMPTY: &str = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";

/// The answer to the last of these edits.
fn after(server: &Server, variant: &str, fen: &str, edits: &[Value]) -> Value {
    let first = json!({ "draft": { "variant": variant, "fen": fen } });
    let edit = |view: Value, edit| {
        server.ask("draft", &json!({ "draft": view["draft"], "edit": edit })).json()
    };
    edits.iter().fold(first, edit)
}

fn put(letter: char, square: &str) -> Value {
    json!({ "type": "put", "letter": letter, "square": square, "joins": true, "toggles": false })
}

fn carry(from: &str, to: &str) -> Value {
    json!({ "type": "move", "from": from, "to": to, "joins": false })
}

fn side(side: &str) -> Value {
    json!({ "type": "side", "side": side })
}

fn set(name: &str, value: &str) -> Value {
    json!({ "type": "set", "name": name, "value": value })
}

fn mark(name: &str, square: &str) -> Value {
    json!({ "type": "mark", "name": name, "square": square })
}

fn rules(variant: &str) -> Value {
    json!({ "type": "rules", "variant": variant })
}

#[test]
fn an_edit_changes_only_what_it_names() {
    let server = Server::start();
    let series = "4k3/8/8/8/8/8/8/R3K3 w Q - 2 3 1";
    let passant = "4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 9";
    let oz = "3k3/7/7/7/7/7/K6 w a4,b4,c4 - 0 1";
    let mildewed = "wilder-mildewed-zero-relay";
    for (variant, fen, edits, expected) in [
        ("scottish", series, vec![put('P', "h2")], "4k3/8/8/8/8/8/7P/R3K3 w Q - 2 3 1"),
        ("scottish", series, vec![side("black")], "4k3/8/8/8/8/8/8/R3K3 b Q - 2 4 1"),
        ("scottish", series, vec![side("black"), side("white")], series),
        (
            "scottish",
            series,
            vec![set("Series", "6"), set("Moves made", "4")],
            "4k3/8/8/8/8/8/8/R3K3 b Q - 2 6 4",
        ),
        ("scottish", series, vec![carry("a1", "a2")], "4k3/8/8/8/8/8/R7/4K3 w - - 2 3 1"),
        ("scottish", series, vec![carry("a1", "a2"), carry("a2", "a1")], series),
        ("scottish", series, vec![rules(mildewed)], "4k3/8/8/8/8/8/8/R3K3 w Q - 2 3 -"),
        ("scottish", series, vec![rules("chess"), rules("italian")], series),
        ("chess", passant, vec![put('P', "a2")], "4k3/8/8/3Pp3/8/8/P7/4K3 w - e6 0 9"),
        (
            "chess",
            EMPTY,
            vec![put('p', "e5"), mark("En passant", "e6"), put('P', "d5"), set("Move number", "9")],
            passant,
        ),
        (
            mildewed,
            EMPTY,
            vec![put('Q', "c2"), mark("Mildew", "c2")],
            "4k3/8/8/8/8/8/2Q5/4K3 w - - 0 1 c2:3",
        ),
        (
            mildewed,
            EMPTY,
            vec![put('Q', "c2"), put('P', "c2"), mark("Mildew", "c2")],
            "4k3/8/8/8/8/8/2(QP)5/4K3 w - - 0 1 c2:1",
        ),
        (
            "zero-relay+captures=not-unmoved-pawn",
            EMPTY,
            vec![put('P', "a2"), put('p', "b7"), mark("Unmoved", "a2")],
            "4k3/1p6/8/8/8/8/P7/4K3 w - - 0 1 b",
        ),
        (
            "oz",
            oz,
            vec![carry("a4", "g5"), set("Black may not shift", "1")],
            "3k3/7/7/7/7/7/K6 w b4,c4,g5 b 0 1",
        ),
        (
            "oz",
            oz,
            vec![rules("chess")],
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        ),
    ] {
        let view = after(&server, variant, fen, &edits);
        assert_eq!([&view["fen"], &view["isValid"]], [&json!(expected), &json!(true)], "{edits:?}");
    }
}

#[test]
fn a_defined_game_keeps_all_its_state() {
    let server = Server::start();
    let inner = "4k3/8/8/8/8/8/8/1K3R1R w F - 0 1";
    let berolina = "4k3/8/8/2pP4/8/8/8/4K3 w - c5d6 0 9";
    let series = "[x:chess] series=scottish";
    let two_steps = "4k3/8/8/pPp5/8/8/8/4K3 w - a6,c6 0 3";
    let (shifting, road) = ("[x:oz-octal] roadShifts=true", format!("{EMPTY} c3,d4,e4,f5/-"));
    let promoted =
        json!({ "type": "put", "letter": "+p", "square": "a4", "joins": false, "toggles": false });
    for (variant, fen, edits, expected) in [
        ("chess960", inner, vec![carry("e8", "d8")], "3k4/8/8/8/8/8/8/1K3R1R w F - 0 1"),
        ("chess960", inner, vec![set("White O-O", "0")], "4k3/8/8/8/8/8/8/1K3R1R w - - 0 1"),
        ("chess960", inner, vec![carry("f1", "f2"), carry("f2", "f1")], inner),
        (
            "chess960",
            inner,
            vec![carry("f1", "f2"), set("White O-O", "1")],
            "4k3/8/8/8/8/8/5R2/1K5R w H - 0 1",
        ),
        ("berolina", berolina, vec![side("white")], berolina),
        ("berolina", berolina, vec![mark("En passant", "d6")], "4k3/8/8/2pP4/8/8/8/4K3 w - - 0 9"),
        ("berolina", berolina, vec![mark("En passant", "d6"); 2], berolina),
        (series, two_steps, vec![mark("En passant", "a6"); 2], two_steps),
        (
            series,
            EMPTY,
            vec![set("Series", "4"), set("Moves made", "2")],
            "4k3/8/8/8/8/8/8/4K3 b - - 0 4 2",
        ),
        (
            "chess",
            EMPTY,
            vec![rules("3check"), set("Black’s checks left", "2")],
            "4k3/8/8/8/8/8/8/4K3 w - - 3+2 0 1",
        ),
        (
            "3check",
            "4k3/8/8/8/8/8/8/4K3 w - - 1+2 5 9",
            vec![rules("chess")],
            "4k3/8/8/8/8/8/8/4K3 w - - 5 9",
        ),
        (
            shifting,
            &road,
            vec![set("White may not shift", "1"), carry("c3", "a1")],
            "4k3/8/8/8/8/8/8/4K3 w - - 0 1 a1,d4,e4,f5/w",
        ),
        (
            "wolf",
            "7k/8/8/8/8/8/8/8/8/1K6 w - - 0 1",
            vec![promoted],
            "7k/8/8/8/8/8/+p7/8/8/1K6 w - - 0 1",
        ),
    ] {
        let view = after(&server, variant, fen, &edits);
        assert_eq!([&view["fen"], &view["isValid"]], [&json!(expected), &json!(true)], "{edits:?}");
    }
    let fixed =
        json!({ "draft": { "variant": "oz-octal", "fen": EMPTY }, "edit": carry("c3", "a1") });
    server.ask("draft", &fixed).assert_refused(400, "does not shift");
}

#[test]
fn a_wrong_fen_is_drawn_and_can_be_mended() {
    let server = Server::start();
    for (text, fault, units, mended) in [
        ("4k3/8/8/8/8/8/8/R7 b - - 0 7", "one King", 2, "4k3/8/8/8/8/8/8/R3K3 b - - 0 7"),
        ("4k3/8/8/8/8/8/8/R?6 w Q e9 3 7", "unexpected '?'", 2, "4k3/8/8/8/8/8/8/R3K3 w Q - 3 7"),
        ("4k3/pppppppppp", "8 ranks", 9, "4k3/pppppppp/8/8/8/8/8/4K3 w - - 0 1"),
    ] {
        let typed = json!({ "type": "fen", "text": text });
        let view = after(&server, "chess", EMPTY, std::slice::from_ref(&typed));
        assert!(view["status"].as_str().unwrap().contains(fault), "{view}");
        assert_eq!((column(&view["units"], "letter").len(), &view["fen"]), (units, &json!(text)));
        assert_eq!(after(&server, "chess", EMPTY, &[typed, put('K', "e1")])["fen"], mended);
    }
}

#[test]
fn an_edit_that_cannot_be_made_is_refused() {
    let server = Server::start();
    for (edit, reason) in [
        (mark("En passant", "e4"), "behind a Pawn"),
        (mark("Mildew", "e1"), "no Mildew"),
        (set("Move number", "x"), "not a number"),
        (put('?', "e4"), "no unit has the letter"),
        (put('P', "i9"), "i9"),
        (carry("e4", "e5"), "e4 is empty"),
    ] {
        let question = json!({ "draft": { "variant": "chess", "fen": EMPTY }, "edit": edit });
        server.ask("draft", &question).assert_refused(400, reason);
    }
}
