//! Scores as the search computes with them: one number line for evaluations and mates.

use board_core::{Color, Outcome, Variant};

use crate::{Bound, Score};

/// What a position is worth to the player whose turn it is: centipawns, or near ±[`MATE`] a forced
/// end of the game.
pub(super) type Value = i32;

/// The longest line that is searched.
pub(super) const MAX_PLY: usize = 120;

pub(super) const DRAW: Value = 0;
/// No evaluation is further from a draw than this, which leaves room to add margins to one.
pub(super) const MAX_EVAL: Value = 25_000;
/// The least value that means a forced mate.
pub(super) const WON: Value = 30_000;
const MATE: Value = 32_000;
pub(super) const INFINITE: Value = MATE + 1;

/// The value of having lost, `ply` plies from the root.
#[inline(always)]
pub(super) fn mated_at(ply: usize) -> Value {
    ply as Value - MATE
}

/// The value to `player` of a game that ends `ply` plies from the root.
#[inline(always)]
pub(super) fn of_outcome(outcome: Outcome, player: Color, ply: usize) -> Value {
    outcome
        .winner()
        .map_or(DRAW, |winner| if winner == player { -mated_at(ply) } else { mated_at(ply) })
}

/// The value of a position that has no legal move, `ply` plies from the root.
#[cold]
pub(super) fn without_moves(position: &impl Variant, ply: usize) -> Value {
    position.outcome().map_or(DRAW, |outcome| of_outcome(outcome, position.player(), ply))
}

#[inline(always)]
pub(super) fn is_mate(value: Value) -> bool {
    value.abs() >= WON
}

/// Adds `centipawns` to an evaluation. A mate stays what it is.
#[inline(always)]
pub(super) fn shifted(value: Value, centipawns: i32) -> Value {
    if is_mate(value) { value } else { value + centipawns }
}

/// Counts a mate from `plies` further up the line, or if negative from further down it.
#[inline(always)]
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

/// The values that matter to a node. It need not know by how much a value lies outside them.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Value,
    pub(super) beta: Value,
}

impl Window {
    /// The null window, which only asks whether a value is above `alpha`.
    #[inline(always)]
    pub(super) fn above(alpha: Value) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    #[inline(always)]
    pub(super) fn around(value: Value, margin: Value) -> Self {
        Self { alpha: (value - margin).max(-INFINITE), beta: (value + margin).min(INFINITE) }
    }

    /// What is left of it once a move has reached `alpha`.
    #[inline(always)]
    pub(super) fn raised_to(self, alpha: Value) -> Self {
        Self { alpha, ..self }
    }

    /// The same window, as the other player sees it.
    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether an exact value is wanted, as it is along the principal variation.
    #[inline(always)]
    pub(super) fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    #[inline(always)]
    pub(super) fn bound(self, value: Value) -> Bound {
        match value {
            _ if value >= self.beta => Bound::Lower,
            _ if value <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}
