//! Rules, positions, moves and games.

use any_game::{
    AnyGame, AnyPosition, AnyPositionError, AnyRecord, AnyRules, Color, Draw, Family,
    MoveErrorKind, Outcome, relay,
};
use serde_json::{from_str, json, to_string, to_value};

use crate::{from_fen, played};

#[test]
fn every_rule_set_is_played_shown_saved_and_taken_back() {
    let names = Family::all().flat_map(Family::names).map(|term| term.name());
    let named = AnyRules::named().map(|rules| rules.name());
    assert!(named.eq(names.filter(|&name| name != "different-armies")));
    for rules in AnyRules::named() {
        let mut game = AnyGame::new(rules.clone());
        while game.plies() < 40 && game.outcome().is_none() {
            let (position, moves) = (game.position(), game.legal_moves());
            let mv = &moves[(game.plies() * 7919 + 11) % moves.len()];
            for text in [mv.to_string(), mv.uci(), mv.long()] {
                assert_eq!(position.parse_move(&text).as_ref(), Ok(mv), "{rules}: {position}");
            }
            game.play(mv).unwrap();
            assert_eq!((game.position(), game.last_move()), (mv.play(), Some(mv.clone())));
        }
        let view = game.view();
        assert_eq!(
            (view.variant, view.moves.len()),
            (rules.clone(), game.position().count_moves())
        );
        let drawn = game.diagram().to_string().matches(" transform=\"translate(").count();
        assert!(
            drawn >= view.units.len() && (view.units.len() > 10 || rules.family().is_defined()),
            "{rules}"
        );
        assert_eq!(from_str::<AnyGame>(&to_string(&game).unwrap()).unwrap(), game);
        assert_eq!(AnyRecord::from(&game).to_game().unwrap(), game);
        while game.undo().is_some() {}
        assert_eq!(game, AnyGame::new(rules));
    }
}

#[test]
fn a_damaged_saved_game_is_refused_with_the_cause() {
    let saved = to_string(&played("oz-septimal", "Ne3")).unwrap();
    for (right, wrong, cause) in [
        ("oz-septimal", "oz-septimel", "did you mean oz-septimal?"),
        ("oz-septimal", "progressive", "should have 8 ranks"),
        ("f1e3", "f1f3", "ply 1: f1f3 is illegal"),
        (":1,", ":2,", "unknown format version 2"),
    ] {
        let error = from_str::<AnyGame>(&saved.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn refusals_are_typed() {
    let mut game = from_fen("zero-relay", "7k/P7/8/8/8/8/8/KN3N2 w - -");
    for (text, kind) in [
        ("hello", MoveErrorKind::Syntax),
        ("Nb4", MoveErrorKind::Illegal),
        ("Nd2", MoveErrorKind::Ambiguous),
        ("a8", MoveErrorKind::MissingPromotion),
    ] {
        assert_eq!(game.play_text(text).unwrap_err().kind(), kind, "{text}");
    }
    let error = played("zero-relay", "Qc2 a6").play_text("Pxh7").unwrap_err();
    let lone_pawn = relay::Reason::Rule(relay::Refusal::LonePawn);
    let own = error.downcast::<relay::Position>();
    assert!(matches!(own, Some(relay::MoveError::Illegal { reason, .. }) if *reason == lone_pawn));

    let [oz, chess] = ["oz-septimal", "Standard"].map(|name| name.parse().unwrap());
    assert_eq!(
        AnyPosition::start_with_road(AnyRules::chess(), "c3,d4,e5"),
        Err(AnyPositionError::NoRoad(chess))
    );
    assert!(matches!(
        AnyPosition::start_with_road(AnyRules::clone(&oz), "c3,d4"),
        Err(AnyPositionError::Road { .. })
    ));
    assert!(matches!(AnyGame::from_fen(oz, &game.fen()), Err(AnyPositionError::Fen { .. })));
}

#[test]
fn a_move_of_another_game_is_refused() {
    let (mut game, foreign) =
        (played("zero-relay", ""), played("progressive", "e4").undo().unwrap());
    let error = game.play(foreign).unwrap_err();
    assert_eq!(error.to_string(), "e2e4 is illegal: it is a move of another position");
    assert_eq!(game.plies(), 0);
}

#[test]
fn only_an_automatic_draw_is_played_past() {
    let mut bare = from_fen("chess", "k7/8/8/8/8/8/8/K7 w - -");
    let draw = Outcome::Draw(Draw::InsufficientMaterial);
    assert_eq!(bare.play_text("Kb1").unwrap_err().kind(), MoveErrorKind::GameOver(draw));
    assert_eq!(bare.play_on("Kb1"), Ok(Some(draw)));

    let mut agreed = played("chess", "e4");
    let agreement = agreed.agree_draw().unwrap();
    assert_eq!(agreed.play_on("e5").unwrap_err().kind(), MoveErrorKind::GameOver(agreement));
    assert_eq!((agreed.reopen(), agreed.plies()), (Some(agreement), 1));
    assert_eq!(agreed.play_on("e5"), Ok(None));
}

#[test]
fn a_view_has_crowds_terrain_and_series() {
    let crowd = played("zero-relay+black=rookies", "Qc2").view();
    let on_c2 = crowd.units.iter().filter(|unit| unit.square.to_string() == "c2");
    assert_eq!(on_c2.map(|unit| unit.letter()).collect::<String>(), "QP");
    let letters: String = crowd.guide.kinds.iter().map(|kind| kind.letter).collect();
    assert!(letters.starts_with("KQCR") && letters.ends_with("NP"), "{letters}");
    assert!(crowd.guide.crowds && crowd.guide.officers.iter().all(|it| it.side == Color::Black));

    let oz = played("oz-septimal", "Ne3 a5").position();
    assert_eq!(to_value(oz.parse_move("Nd4").unwrap().tornadoes()).unwrap(), json!(["c2"]));
    assert!(oz.pieces_at("h8".parse().unwrap()).is_empty());

    let mated = to_value(played("progressive", "f3 e5 g4 Qh4").view()).unwrap();
    assert_eq!(mated["series"], json!({"number": 3, "pliesLeft": 2}));
    assert_eq!(mated["ending"], json!({"result": "0-1", "reason": "checkmate"}));
}

#[test]
fn the_names_are_those_of_the_named_rules() {
    assert!(AnyRules::names().eq(AnyRules::named().map(|rules| rules.to_short_string())));
}
