//! Scottish and Italian.

use progressive::ordinary::{Color, Draw, Game, Outcome, Position, Rules, SeriesError};

fn after(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(Position::start(rules));
    for text in moves.split(' ') {
        game.play_text(text).unwrap();
    }
    game
}

#[test]
fn a_scottish_series_may_end_at_a_check_and_no_later() {
    let before = after(Rules::SCOTTISH, "e4 f6 a6");
    let mut game = before.clone();
    assert!(matches!(game.play_series(["Qh5+", "Nf3"]), Err(SeriesError::EndedEarly { .. })));
    assert_eq!(game.play_series(["Nf3"]), Err(SeriesError::TooShort { given: 1, expected: 3 }));
    assert_eq!(game, before);
    game.play_series(["Qh5+"]).unwrap();
    assert_eq!((game.position().side(), game.position().series().plies_left()), (Color::Black, 4));
}

#[test]
fn a_refusal_names_its_rule() {
    let refusal = |rules, moves, text| after(rules, moves).play_text(text).unwrap_err().to_string();
    assert_eq!(
        refusal(Rules::ITALIAN, "e4 f6 a6", "Qh5"),
        "Qh5 is illegal: only the last move of a series may give check"
    );
    assert_eq!(
        refusal(Rules::SCOTTISH, "e4 a6 d5 e5", "exd6"),
        "exd6 is illegal: only the first move of a series may capture en passant"
    );
}

#[test]
fn ten_idle_series_allow_a_claim_and_repetition_none() {
    let from = |fen| Game::new(Position::from_fen(Rules::SCOTTISH, fen).unwrap());
    assert_eq!(
        from("4k3/8/8/8/8/8/8/R3K3 w - - 10 21").claim_draw(),
        Ok(Outcome::Draw(Draw::NoProgress))
    );
    assert!(from("4k3/8/8/8/8/8/8/R3K3 w - - 9 21").claim_draw().is_err());

    let mut game = from("4k3/8/8/8/8/8/8/R3K3 w - - 0 21");
    for text in ["Ra2", "Ra1"].repeat(6) {
        game.play_text(text).unwrap();
    }
    assert!(game.outcome().is_none() && game.claim_draw().is_err());
}

#[test]
fn a_fen_must_agree_with_its_series() {
    for (fen, cause) in [
        ("4k3/8/8/8/8/8/8/R3K3 b - - 0 3", "series 3"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 3 3", "3"),
        ("4k3/8/8/8/8/8/4r3/R3K3 w - - 0 3 1", "check"),
    ] {
        let error = Position::from_fen(Rules::SCOTTISH, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}
