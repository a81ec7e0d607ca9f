use serde_json::json;

use crate::{heterodox, json, stdout};

#[test]
fn json_tells_the_player_from_the_side() {
    let shown = json(&["show", "--json", "--fen", "k7/8/1K6/8/8/8/8/6Q1 w - - 0 4", "Qh1+"]);
    assert_eq!(
        shown,
        json!({
            "variant": "progressive", "fen": "k7/8/1K6/8/8/8/8/7Q b - - 1 4",
            "side": "black", "player": "black", "check": true, "result": "*",
            "moves": [{"uci": "a8b8", "san": "Kb8"}], "series": 4, "plies_left": 3,
        })
    );
    let shown = json(&["show", "--json", "1. e4 * e5"]);
    assert_eq!([&shown["side"], &shown["player"]], ["white", "black"]);
    assert!(json(&["show", "--json", "-v", "relay"]).get("series").is_none());
}

#[test]
fn a_crowd_and_the_road_show_without_colour() {
    let fen = "4k3/8/8/8/8/8/(QP)7/4K3 b - - 0 1";
    insta::assert_snapshot!(stdout(&["show", "-v", "zero-relay", "--fen", fen]), @r"
     8  .   .   .   .   k   .   .   .  
     7  .   .   .   .   .   .   .   .  
     6  .   .   .   .   .   .   .   .  
     5  .   .   .   .   .   .   .   .  
     4  .   .   .   .   .   .   .   .  
     3  .   .   .   .   .   .   .   .  
     2  QP  .   .   .   .   .   .   .  
     1  .   .   .   .   K   .   .   .  
        a   b   c   d   e   f   g   h
    a2 is a crowd: Queen, Pawn.

    zero-relay: 4k3/8/8/8/8/8/(QP)7/4K3 b - - 0 1
    Black to move.
    4 legal moves: Kd7 Kd8 Ke7 Kf8
    ");
    let oz = stdout(&["show", "-v", "oz-septimal", "--road", "a3,b3,c3", "b3"]);
    assert!(oz.contains(" 3 [.][P][.] . ") && oz.contains("[ ] is the Road: a3,b3,c3."), "{oz}");
}

#[test]
fn moves_past_an_automatic_draw_are_played_with_a_warning() {
    let args = ["show", "--json", "-v", "zero-relay", "--fen", "4k3/8/8/8/8/8/8/4K3 w - -", "Ke2"];
    let warning = "warning: the game was drawn by insufficient material before Ke2\n";
    heterodox(&args).assert().success().stderr(warning);
    assert_eq!(json(&args)["fen"], "4k3/8/8/8/8/8/4K3/8 b - - 1 1");
}
