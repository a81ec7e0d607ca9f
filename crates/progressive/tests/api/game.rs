use progressive::{
    Color, Draw, Game, GameError, MoveError, Outcome, Position, SeriesError, Variant, Win,
};

fn after(moves: &str) -> Game {
    let mut game = Game::default();
    for text in moves.split(' ') {
        game.play_text(text).unwrap();
    }
    game
}

#[test]
fn a_refused_series_leaves_the_game_as_it_was() {
    let before = after("e4 e5 Nf3");
    let mut game = before.clone();
    assert_eq!(
        game.play_series(["Nc6", "Bb5"]),
        Err(SeriesError::TooShort { given: 2, expected: 3 })
    );
    assert_eq!(
        game.play_series(["Nc6", "Bb5", "a6", "Ba4"]),
        Err(SeriesError::TooLong { expected: 3 })
    );
    let error = game.play_series(["Nc6", "Bb5", "Ke6"]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "ply 3 of the series: Ke6 is illegal: the King on e8 cannot reach e6"
    );
    assert_eq!(game, before);
}

#[test]
fn mate_ends_a_series_early_even_when_it_is_the_players_own() {
    let mut game = after("f3 e5 g4");
    assert_eq!(game.position().player(), Color::White);
    game.play_series(["Qh4"]).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black, Win::Checkmate)));
    assert!(matches!(game.play_text("a3"), Err(MoveError::GameOver { .. })));
}

#[test]
fn a_declared_ending_holds_until_it_is_undone() {
    let mut game = after("e4 e5");
    assert_eq!(game.claim_draw(), Err(GameError::NoClaim));
    let lost = Outcome::Win(Color::Black, Win::Resignation);
    assert_eq!(game.resign(Color::White), Ok(lost));
    assert_eq!(game.agree_draw(), Err(GameError::Over(lost)));
    assert!(game.play_text("Nf3").is_err());
    game.undo();
    assert_eq!(game, after("e4"));
    assert_eq!(game.agree_draw(), Ok(Outcome::Draw(Draw::Agreement)));
}

#[test]
fn only_the_search_key_tells_plies_apart() {
    let (start, again) = (Position::default(), after("Nf3 Nf6 Ng1 Ng8"));
    assert_eq!(again.repetitions(), 2);
    assert_eq!(again.position().repetition_key(), start.repetition_key());
    assert_ne!(again.position().search_key(), start.search_key());
    assert_ne!(again.position(), &start);
}

#[test]
fn insufficient_material_can_be_asked_for() {
    for (ranks, expected) in [
        ("8/4K3", true),
        ("8/N3K3", true),
        ("1b6/B1B1K3", true),
        ("8/B3K3", true),
        ("b7/1B2K3", true),
        ("b7/B3K3", false),
        ("8/3QK3", false),
        ("8/NN2K3", false),
        ("n7/B3K3", false),
        ("P7/4K3", false),
        ("8/R3K3", false),
    ] {
        let position: Position = format!("4k3/8/8/8/8/8/{ranks} w - -").parse().unwrap();
        assert_eq!((position.is_insufficient_material(), position.outcome()), (expected, None));
        assert_eq!(Variant::is_insufficient_material(&position), expected);
    }
}
