//! Playing a game in series for a network to learn from.

use board_core::{Game, Variant};
use search::Random;

use super::ScoredGame;
use super::label::MAX_SCORE;
use crate::{Engine, Limits, Score};

/// A game that lasts so many plies is drawn.
const MAX_PLIES: usize = 200;
/// About one ply in so many is played at random, unless that ends the series. The beam has to judge
/// poor lines too.
const STRAY_EVERY: u32 = 12;

/// Plays the game out, since the plies of a mate are worth learning too.
pub(super) fn play<V: Variant>(
    start: V,
    mut engine: Engine,
    limits: &Limits,
    random: &mut Random,
) -> ScoredGame<V> {
    let (mut game, mut plies) = (Game::new(start.for_thread()), Vec::new());
    while game.outcome().is_none()
        && plies.len() < MAX_PLIES
        && let Ok(found) = engine.analyse(&game, limits)
    {
        let score = match found.score() {
            Score::Centipawns(score) => score.clamp((-MAX_SCORE).into(), MAX_SCORE.into()) as i16,
            Score::Mate(plies) => plies.signum() as i16 * MAX_SCORE,
        };
        if score <= 0 && game.claimable_draw().is_some() {
            break;
        }
        for &planned in found.best() {
            let position = game.position();
            let stray =
                (random.below(STRAY_EVERY) == 0).then(|| random.legal_move(position)).flatten();
            let stray = stray.filter(|mv| !mv.ends_turn() && mv.play().outcome().is_none());
            let mv = stray.map_or(planned, |mv| mv.to_move());
            plies.push((mv, if position.side() == position.player() { score } else { -score }));
            game.play(mv).unwrap_or_else(|_| unreachable!("the engine's moves are legal"));
            if mv != planned {
                break;
            }
        }
    }
    ScoredGame { start, plies, winner: game.outcome().and_then(|outcome| outcome.winner()) }
}
