//! Scottish and Italian.

use progressive::ordinary::{
    Color, Counters, Draw, Game, Outcome, Position, Rules, SeriesError, Square, Variant,
};

fn scottish(fen: &str) -> Position {
    Position::from_fen(Rules::SCOTTISH, fen).unwrap()
}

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

#[test]
fn an_ordinary_series_is_one_move_number() {
    let first = scottish("4k3/8/8/8/8/8/8/R3K3 w - - 0 3");
    let second = first.parse_move("Ra2").unwrap().play();
    let told = |it: Position| (it.series_number(), it.starts_move_number());
    assert_eq!([first, second].map(told), [(Some(3), true), (Some(3), false)]);
}

#[test]
fn a_search_tells_one_series_from_another() {
    let key = |series| scottish(&format!("4k3/8/8/8/8/8/8/R3K3 w - - 0 {series}")).search_key();
    assert_ne!(key(3), key(5));
}

#[test]
fn only_one_minor_officer_is_too_little() {
    let is_too_little = |ranks| {
        Variant::is_insufficient_material(&scottish(&format!("4k3/8/8/8/8/8/{ranks} w - -")))
    };
    assert_eq!(["8/4K3", "8/N3K3", "8/B3K3"].map(is_too_little), [true; 3]);
    for ranks in
        ["1b6/B3K3", "b7/1B2K3", "b7/B3K3", "n7/B3K3", "n7/N3K3", "P7/4K3", "8/R3K3", "8/3QK3"]
    {
        assert!(!is_too_little(ranks), "{ranks}");
    }
}

#[test]
fn an_ordinary_position_names_its_rules_and_checkers() {
    let position = scottish("4k3/8/8/8/8/8/8/r3K3 w - - 0 3");
    assert_eq!(position.rules().to_string(), "scottish-progressive");
    assert_eq!(position.checkers(), Square::A1.into());
}

#[test]
fn ordinary_rights_are_mirrored() {
    let setup = scottish("4k3/8/8/8/Pp6/8/8/4K2R w K a3 0 3 1").setup().mirrored();
    let image = setup.with_counters(Counters::new(0, 4).unwrap()).build().unwrap();
    assert_eq!(image.fen(), "4k2r/8/8/pP6/8/8/8/4K3 b k a6 0 4 1");
}

#[test]
fn no_series_has_as_many_moves_made_as_a_counter_can_hold() {
    let fen = format!("4k3/8/8/8/8/8/8/4K3 w - - 0 3 {}", Counters::LIMIT);
    let error = fen.parse::<Position>().unwrap_err().to_string();
    assert!(error.contains("the moves made in this series"), "{error}");
}
