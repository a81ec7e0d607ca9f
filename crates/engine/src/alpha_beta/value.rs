//! Scores as the search computes with them: one number line for estimates and mates.

use crate::Score;

/// What a position is worth to the side to move: centipawns, or near ±[`MATE`] a forced mate.
pub(super) type Value = i32;

/// The longest line that is searched.
pub(super) const MAX_PLY: usize = 120;

pub(super) const DRAW: Value = 0;
/// No estimate is further from a draw than this, which leaves room to add margins to one.
pub(super) const MAX_ESTIMATE: Value = 25_000;
/// The least value that means a forced mate.
pub(super) const WON: Value = 30_000;
const MATE: Value = 32_000;
pub(super) const INFINITE: Value = MATE + 1;

/// The value of being checkmated `ply` plies from the root.
pub(super) fn mated_at(ply: usize) -> Value {
    ply as Value - MATE
}

pub(super) fn is_mate(value: Value) -> bool {
    value.abs() >= WON
}

/// Adds `centipawns` to an estimate. A mate stays what it is.
pub(super) fn shifted(value: Value, centipawns: i32) -> Value {
    if is_mate(value) { value } else { value + centipawns }
}

/// Counts a mate from `plies` further up the line, or if negative from further down it.
pub(super) fn postponed(value: Value, plies: i32) -> Value {
    if is_mate(value) { value - value.signum() * plies } else { value }
}

pub(super) fn score(value: Value) -> Score {
    if is_mate(value) {
        Score::Mate(value.signum() * MATE - value)
    } else {
        Score::Centipawns(value)
    }
}
