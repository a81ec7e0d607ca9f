//! The engine, for a game that is chosen at run time.

use any_game::engine::{Engine, Limits, Score};
use any_game::{AnyAnalysis, AnyGame, AnyProblem, ProblemError, numbered};

use crate::{from_fen, played};

fn analysed(game: &AnyGame) -> AnyAnalysis {
    game.analyse(&mut Engine::new().with_memory(1), &Limits::NONE.with_nodes(20_000)).unwrap()
}

#[test]
fn the_best_moves_run_until_the_player_changes() {
    let series = analysed(&played("progressive", "b3 e5 c3 Ba3 Bxa3 f6"));
    assert_eq!((series.best().len(), series.score()), (4, Score::Mate(4)));
    assert!(series.mates_this_turn() && series.ponder().is_none());
    assert_eq!(series.score_for(any_game::Color::White), Score::Mate(-4));
    let rest = series.rest_of_turn().unwrap();
    assert_eq!((rest.best(), rest.score()), (&series.best()[1..], Score::Mate(3)));

    let single = analysed(&from_fen("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - -"));
    assert_eq!(numbered(single.best()), "1. Ra6");
    assert!(single.rest_of_turn().is_none() && !single.mates_this_turn());
    assert_eq!(single.ponder(), Some(single.line()[1].clone()));
}

#[test]
fn the_engine_takes_a_draw_only_from_a_better_player() {
    for (fen, accepts) in
        [("k7/8/8/8/8/8/1Q6/K7 w - - 100 90", true), ("k7/2q5/8/8/8/8/8/K7 w - - 100 90", false)]
    {
        let fresh = from_fen("chess", &fen.replace("100", "0"));
        let analysis = analysed(&fresh);
        assert_eq!(analysis.accepts_draw(&fresh), accepts, "{fen}");
        assert!(!analysis.claims_draw(&fresh));
        assert_eq!(analysis.claims_draw(&from_fen("chess", fen)), !accepts, "{fen}");
    }
}

#[test]
fn only_a_game_of_series_is_solved() {
    let oz = played("oz-septimal", "");
    assert_eq!(AnyProblem::series(&oz.position()), Err(ProblemError::NoSeries(oz.rules())));
    let start = played("progressive", "").position();
    assert!(matches!(AnyProblem::helpmate(&start, 33), Err(ProblemError::Plies(_))));
}
