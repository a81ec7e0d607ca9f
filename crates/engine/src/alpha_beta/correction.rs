//! By how much the evaluation has been wrong before, with the Pawns standing as they do now.
//!
//! One set of weights serves every rule set, so it has faults that last as long as a structure.

use std::fmt;

use board_core::{Key, UnitKind};

use super::value::Value;
use crate::evaluation::Evaluate;

const SLOTS: usize = 1 << 14;
/// A slot counts in this fraction of a centipawn.
const GRAIN: i32 = 64;
/// The largest error that is taken to be the structure's, and not a combination's.
const LIMIT: Value = 128;

/// A running mean of the search's value less the evaluation, for each hashed structure and side.
pub(super) struct Corrections(Box<[i16; SLOTS]>);

impl Corrections {
    pub(super) const BYTES: usize = SLOTS * size_of::<i16>();

    pub(super) fn new() -> Self {
        Self(vec![0; SLOTS].try_into().expect("the lengths are the same"))
    }

    /// What to add to the position's evaluation.
    #[inline(always)]
    pub(super) fn of<V: Evaluate>(&self, position: &V) -> Value {
        i32::from(self.0[slot(position)]) / GRAIN
    }

    /// Notes that a search of this depth found the position worth `error` more than its evaluation.
    pub(super) fn learn<V: Evaluate>(&mut self, position: &V, error: Value, depth: i32) {
        let mean = &mut self.0[slot(position)];
        let gap = error.clamp(-LIMIT, LIMIT) * GRAIN - i32::from(*mean);
        *mean += (gap * (depth + 1).min(16) / 128) as i16;
    }
}

#[inline(always)]
fn slot<V: Evaluate>(position: &V) -> usize {
    let pawns = |color| V::bits(position.squares_of(V::Role::PAWN.of(color)));
    let key = Key::ZERO.with_value(pawns(position.side())).with_value(pawns(!position.side()));
    key.to_bits() as usize % SLOTS
}

impl fmt::Debug for Corrections {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Corrections").finish_non_exhaustive()
    }
}
