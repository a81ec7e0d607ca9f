//! The `serde` feature. The forms that are pinned here are in users' databases, and must not change.

use board_core::Color;
use relay::{Game, Position, Rules};
use serde_json::{Value, from_str, from_value, to_string};

const POSITION: &str = r#"{"version":1,"variant":"pure-zero-relay","fen":"rnbqkbnr/pppppppp/8/8/8/8/PP(QP)PPPPP/RNB1KBNR b KQkq - 1 1"}"#;
const GAME: &str = r#"{"version":1,"variant":"pure-zero-relay","start":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","moves":["d1c2","d8c8","Pc2h7"],"result":"1-0","ending":"resignation"}"#;

fn played(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

#[test]
fn the_saved_forms_are_pinned() {
    let position = *played(Position::start(Rules::PURE), "Qc2").position();
    assert_eq!(to_string(&position).unwrap(), POSITION);
    assert_eq!(from_str::<Position>(POSITION).unwrap(), position);

    let mut game = played(Position::start(Rules::PURE), "Qc2 Qc8 Pxh7");
    game.resign(Color::Black).unwrap();
    assert_eq!(to_string(&game).unwrap(), GAME);
    assert_eq!(from_str::<Game>(GAME).unwrap(), game);
}

#[test]
fn every_ending_has_a_pinned_name() {
    let from_start = |moves: &str| played(Position::default(), moves);
    let from = |fen: &str| Game::new(fen.parse().unwrap());
    let ended =
        |mut game: Game, end: fn(&mut Game) -> Result<_, _>| end(&mut game).map(|_| game).unwrap();
    let repeated = |times| from_start(&"Nf3 Nf6 Ng1 Ng8 ".repeat(times));
    for (game, result, ending) in [
        (from_start("e4"), "*", "none"),
        (from("k6R/8/K7/8/8/8/8/8 b - -"), "1-0", "checkmate"),
        (ended(from_start(""), |game| game.forfeit(Color::White)), "0-1", "forfeit"),
        (from("k7/2Q5/K7/8/8/8/8/8 b - -"), "1/2-1/2", "stalemate"),
        (from("k7/8/K7/8/8/8/8/8 b - -"), "1/2-1/2", "insufficient-material"),
        (ended(repeated(2), Game::claim_draw), "1/2-1/2", "threefold-repetition"),
        (ended(repeated(2), Game::agree_draw), "1/2-1/2", "agreement"),
        (repeated(4), "1/2-1/2", "fivefold-repetition"),
        (
            ended(from("k7/8/K7/8/8/8/8/R7 w - - 100 80"), Game::claim_draw),
            "1/2-1/2",
            "fifty-moves",
        ),
        (from("k7/8/K7/8/8/8/8/R7 w - - 150 80"), "1/2-1/2", "seventy-five-moves"),
    ] {
        let saved = serde_json::to_value(&game).unwrap();
        assert_eq!(
            (&saved["result"], &saved["ending"]),
            (&Value::from(result), &Value::from(ending))
        );
        assert_eq!(from_value::<Game>(saved).unwrap(), game);
    }
}

#[test]
fn what_is_loaded_is_validated() {
    for (old, new, expected) in [
        (":1,", r#":2,"moves":7,"#, "unknown format version 2; this release reads version 1"),
        (r#""version":1,"#, "", "missing field `version`"),
        ("pure-zero-relay", "progressive", "unknown variant \"progressive\""),
        ("pure-zero-relay", "zero-relay", "ply 3: Pc2h7 is illegal"),
        ("RNBQKBNR", "RNBQQBNR", "White should have one King"),
        ("resignation", "checkmate", "is \"checkmate\" (1-0), but the moves lead to \"none\" (*)"),
        (r#"1-0","ending":"resignation"#, r#"1/2-1/2","ending":"fifty-moves"#, "no draw to claim"),
    ] {
        let error = from_str::<Game>(&GAME.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let error = from_str::<Position>(&POSITION.replace(":1,", ":0,")).unwrap_err();
    assert!(error.to_string().starts_with("unknown format version 0"), "{error}");
    assert!(from_str::<progressive::Position>(POSITION).is_err());
}

#[test]
fn a_game_that_was_played_on_with_bishops_of_one_colour_opens_whole() {
    for (result, ending, loaded) in
        [("*", "none", "insufficient-material"), ("0-1", "resignation", "resignation")]
    {
        let saved = format!(
            r#"{{"version":1,"variant":"different-armies","start":"7k/8/8/8/8/8/8/K1B1b3 w - - 0 1",
            "moves":["c1b2","h8h7"],"result":"{result}","ending":"{ending}"}}"#
        );
        let game: Game = from_str(&saved).unwrap();
        let again = serde_json::to_value(&game).unwrap();
        assert_eq!((game.moves().len(), &again["ending"]), (2, &Value::from(loaded)));
        assert_eq!(from_value::<Game>(again).unwrap(), game);
    }
}
