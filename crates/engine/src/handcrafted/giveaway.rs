//! The evaluation of a game that is won by losing one's units, such as antichess.

use board_core::Variant;
use search::{Evaluator, faded};

/// What each unit costs its side, and what each legal move is worth, in centipawns.
const UNIT: i32 = 100;
const MOVE: i32 = 10;

/// Prefers few units and many moves. A side that must capture has few moves, and is being led.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GiveawayEvaluator;

impl<V: Variant> Evaluator<V> for GiveawayEvaluator {
    fn evaluate(&mut self, position: &V) -> i32 {
        let units = |side| position.occupied_by(side).len() as i32;
        let moves = |position: &V| position.count_moves() as i32;
        let more_moves = position.pass().map_or(0, |passed| moves(position) - moves(&passed));
        let more_units = units(position.side()) - units(!position.side());
        faded(MOVE * more_moves - UNIT * more_units, position)
    }

    /// The search must not take a capture for a gain.
    fn piece_value(&self, _: V::Role) -> Option<i32> {
        Some(0)
    }
}
