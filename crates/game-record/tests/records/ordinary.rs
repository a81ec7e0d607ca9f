//! Scottish and Italian games, in which a number stands for a whole series.

use progressive::ordinary::{Game, Position, Rules};

use crate::{assert_reads_back, movetext, reading, text};

const MOVES: &str = "1. e4 2. f6 a6 3. Qh5+ 4. g6 gxh5 d5 dxe4 5. d3 dxe4 *";

#[test]
fn a_game_is_read_however_its_series_are_punctuated() {
    for written in [
        MOVES,
        "1. e4\n2. f6, a6\n3. Qh5+\n4. g6, gxh5, d5, dxe4\n5. d3, dxe4",
        "1. (e4) 2. (f6, a6) 3. (Qh5+) 4. (g6, gxh5, d5, dxe4) 5. (d3, dxe4)",
        "1. e4; 2. f6/a6; 3. Qh5+; 4. g6 - gxh5 & d5, and then dxe4; 5. [d3, dxe4]",
        "White 1: e4\nBlack 2: f6 a6\nWhite 3: Qh5+\nBlack 4: g6 gxh5 d5 dxe4\nWhite 5: d3 dxe4",
        "1. White e4\n2. (Black) f6 a6\n3. White: Qh5+\n4. Black g6 gxh5 d5 dxe4\n5. White d3 dxe4",
        "1.e4 2.f6,a6 3.Qh5+ 4.g6,g:h5,d5,d:e4 5.d3,d:e4",
        "1) e2-e4\r\n2) f7-f6 a7-a6\r\n3) Qd1-h5+\r\n4) g7-g6 g6xh5 d7-d5 d5xe4\r\n5) d2-d3 d3xe4\r\n",
        "[Variant \"Scottish\"]\n\n1. e4 2. f6, a6 3. Qh5+ 4. g6, gxh5, d5, dxe4 5. d3, dxe4 *",
    ] {
        let read = reading::<Position>(written);
        assert_eq!(
            (movetext(read.record()), read.warnings()),
            (MOVES.into(), &[][..]),
            "{written}"
        );
        assert_reads_back(read.record());
    }
}

#[test]
fn the_scottish_game_is_no_italian_one() {
    let error = text(MOVES).parse::<Position>(Rules::ITALIAN).unwrap_err().to_string();
    assert!(
        error.contains("Qh5+ is illegal: only the last move of a series may give check"),
        "{error}"
    );
}

#[test]
fn a_series_of_the_wrong_length_is_reported_as_that() {
    let error = |input| text(input).parse::<Position>(Rules::SCOTTISH).unwrap_err().to_string();
    let short = "series 3 is too short: it lacks 1 of its moves, and gives no check";
    assert_eq!(error("1. e4 2. e5 f6 3. Bc4 Bxg8 4. d5"), format!("1:28: {short}"));
    assert_eq!(
        error("1. e4 2. e6 a6 3. d4 Nf3 4. d5 c6 b6 h6 5. Nc3 Be2 *"),
        format!("1:26: {short}")
    );
    let lucky = reading::<Position>("1. e4 2. e6 a6 3. d4 Nf3 4. d5");
    assert_eq!(lucky.warnings()[0].to_string(), format!("1:26: {short}"));
    assert!(error("1. e4 2. e5 Nf6 d5 3. d4").starts_with("1:17: series 2 is too long"));
    assert!(error("1. e4 2. e5 Nf6 3. d5").starts_with("1:20: d5 is illegal"));
}

#[test]
fn the_saved_form_is_pinned() {
    const GAME: &str = r#"{"version":1,"variant":"italian-progressive","start":"4k3/8/8/8/8/8/8/R3K3 w - - 10 21","moves":[],"result":"1/2-1/2","ending":"no-progress"}"#;
    let mut game =
        Game::new(Position::from_fen(Rules::ITALIAN, "4k3/8/8/8/8/8/8/R3K3 w - - 10 21").unwrap());
    game.claim_draw().unwrap();
    assert_eq!(serde_json::to_string(&game).unwrap(), GAME);
    assert_eq!(serde_json::from_str::<Game>(GAME).unwrap(), game);
}
