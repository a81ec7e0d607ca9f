//! When the engine agrees to a draw, in the terminal and in the browser.

use board_core::{Game, Variant};
use engine::Score;

/// Plies after which a level game is long enough to call a draw.
const LONG_GAME: usize = 60;

/// Whether the engine takes a draw from the player to move, whose position is worth `score`: if
/// the engine stands worse, if a long game is level, or if nobody can mate.
pub(crate) fn is_taken<V: Variant>(game: &Game<V>, score: Score) -> bool {
    let position = game.position();
    // A series is scored before the reply to it, so it flatters whoever is about to play it.
    let centipawns = match (position.series_number(), game.moves().len()) {
        (Some(_), _) => 1000,
        (None, LONG_GAME..) => -25,
        (None, _) => 100,
    };
    position.is_insufficient_material() || score >= Score::Centipawns(centipawns)
}
